//! Mistakes in the keys of a type or variant. Each key of a field has its own check, in `keys/`.

mod header;

use crate::attr::{Attrs, Len, Text, Transport, int_literal};
use crate::errors::Errors;
use crate::keys::Fields;
use crate::model::{Container, Role, Variant};
use crate::scope::Scope;
use proc_macro2::TokenStream;

pub(crate) fn check(scope: &Scope<'_>, errors: &mut Errors) {
    let (container, attrs) = (scope.container, &scope.container.attrs);
    if let Some(count) = attrs.count.as_ref().filter(|count| !count.value.is_prefix()) {
        errors.at(count, "on a type, `count` takes only a prefix: put this one on a field");
    }
    if let Some(len) = attrs.len.as_ref().filter(|len| !len.value.is_format()) {
        errors.at(len, "`len = from(...)` and `len = rest` go on a field, not on a type");
    }
    if let (Some(magic), Some(_)) = (&attrs.magic, &attrs.framed) {
        errors.at(
            magic,
            "a frame starts with its header: put `magic` on a header struct, or on a field",
        );
    }
    if let (Some(tag), Some(_)) = (&attrs.tag, &attrs.framed) {
        errors.at(&tag.key, "a framed enum has no tag: set the id's width in the dialect's header");
    }
    if let (Some(over), None) = (&attrs.over, &attrs.framed)
        && over.value == Transport::Tcp
    {
        errors.at(over, "TCP carries frames: put `over = tcp` on a type that is `framed`");
    }
    check_text(attrs, None, errors);
    if attrs.via.is_some() {
        return check_unused_by_via(container, errors);
    }
    header::check(container, errors);
    check_extensible(container, errors);
    for fields in container.field_lists() {
        check_keys(&Fields::new(scope, fields), errors);
    }
    for field in container.all_fields() {
        if let (Some(key), None, Role::Value) =
            (&field.attrs.extensible, &field.attrs.size, field.role)
        {
            errors.at(key, "`extensible` needs to know where the field ends: add `size`");
        }
        check_text(&field.attrs, field.attrs.dialect.is_none().then_some(attrs), errors);
    }
    for (index, variant) in container.variants().iter().filter(|each| each.is_other()).enumerate() {
        if index > 0 {
            errors.at(&variant.attrs.other, "only one variant can be `other`: remove this one");
        }
        check_other(variant, attrs.framed.is_some(), errors);
    }
}

/// Checks `len` and `lossy` against `text`. Each may come from the type, in `outer`.
fn check_text(own: &Attrs, outer: Option<&Attrs>, errors: &mut Errors) {
    let text = own.text.as_ref().or_else(|| outer?.text.as_ref());
    if own.lossy.is_some() && text.is_some_and(|text| text.value.refuses_lossy()) {
        let message = "`lossy` is only for UTF-8 and UTF-16: remove it, or use `text = latin1`, which reads any byte";
        errors.at(&own.lossy, message);
    }
    let len = own.len.as_ref().or_else(|| outer?.len.as_ref());
    let (Some(text), Some(len)) = (text, len) else { return };
    let is_own = own.len.is_some() || own.text.is_some();
    match (text.value, &len.value) {
        (Text::FString, _) if own.len.is_some() => errors.at(
            &len.key,
            "`text = fstring` has its own prefix: remove `len`, or use `text = utf8` or `utf16`",
        ),
        (encoding, Len::Units(_))
            if is_own && !encoding.is_utf16() && encoding != Text::FString =>
        {
            errors.at(
                len,
                "`len = units(...)` counts UTF-16 units: use `text = utf16`, or a plain prefix",
            );
        }
        (encoding, Len::Fixed(size))
            if is_own
                && encoding.is_utf16()
                && int_literal(size).is_some_and(|size| size % 2 == 1) =>
        {
            errors.at(size, "`len` counts bytes, so under `text = utf16` it must be even");
        }
        _ => {}
    }
}

fn check_unused_by_via(container: &Container<'_>, errors: &mut Errors) {
    let own = container.attrs.written.iter().filter(|key| {
        ["tag", "framed", "header", "name", "magic", "extensible", "sent_by", "over"]
            .iter()
            .any(|unused| key == unused)
    });
    let on_variants = container.variants().iter().flat_map(|variant| &variant.attrs.written);
    let on_fields = container.all_fields().flat_map(|field| &field.attrs.written);
    for key in own.chain(on_variants).chain(on_fields) {
        errors.at(
            key,
            format!("`{key}` has no effect, as the whole type travels `via` another: remove it"),
        );
    }
}

fn check_extensible(container: &Container<'_>, errors: &mut Errors) {
    let on_variants = container.variants().iter().flat_map(|variant| &variant.attrs.extensible);
    let keys = container.attrs.extensible.iter().chain(on_variants);
    for key in keys.filter(|_| container.attrs.framed.is_none()) {
        errors.at(
            key,
            "`extensible` needs to know where a value ends: make the type `framed`, or put it on a field with `size`",
        );
    }
}

/// Asks each key of each field. Those of a field that takes no bytes are all one mistake.
fn check_keys(fields: &Fields<'_>, errors: &mut Errors) {
    for step in fields.steps(&|_| TokenStream::new()) {
        let count = if step.field.role == Role::Value { usize::MAX } else { 1 };
        step.layers().take(count).for_each(|layer| layer.check(step, errors));
    }
}

fn check_other(variant: &Variant<'_>, is_framed: bool, errors: &mut Errors) {
    if let Some(id) = &variant.attrs.id {
        errors.at(
            &id.key,
            "an `other` variant holds any unknown tag and has none of its own: remove `id`",
        );
    }
    let name = variant.name();
    match (is_framed, variant.fields.len()) {
        (false, 1) | (true, 2) => {}
        (false, _) => {
            errors.at(variant.ident, format!("`other` keeps the unknown tag: write `{name}(i32)`"))
        }
        (true, _) => errors.at(
            variant.ident,
            format!("`other` keeps the unknown id and body: write `{name}(i32, Vec<u8>)`"),
        ),
    }
    for field in &variant.fields {
        let is_allowed = |key: &&syn::Ident| *key == "max" && field.role == Role::UnknownBody;
        for key in field.attrs.written.iter().filter(|key| !is_allowed(key)) {
            errors
                .at(key, format!("an `other` variant keeps what it read as it is: remove `{key}`"));
        }
    }
}
