//! Mistakes that involve more than one key, or a key and its item. Tags and the widths of `bits`
//! are checked by the compiler, in `expand`, since they can be any constant.

mod fields;
mod header;

use crate::attr::{Attrs, Len, Text, Transport, int_literal};
use crate::errors::Errors;
use crate::model::{Container, Field, Role, Variant};

pub(crate) fn check(container: &Container<'_>, errors: &mut Errors) {
    let attrs = &container.attrs;
    if let Some(count) = attrs.count.as_ref().filter(|count| !count.value.is_prefix()) {
        errors.at(count, "on a type, `count` takes only a prefix: put this one on a field");
    }
    if let Some(len) = attrs.len.as_ref().filter(|len| matches!(len.value, Len::From(_))) {
        errors.at(len, "`len = from(...)` goes on a field, not on a type");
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
        errors.at(over, "TCP carries frames: put `over = tcp` on an enum that is `framed`");
    }
    check_text(attrs, None, errors);
    if attrs.via.is_some() {
        return check_unused_by_via(container, errors);
    }
    header::check(container, errors);
    check_extensible(container, errors);
    for fields in container.field_lists() {
        fields::check(container, fields, errors);
    }
    for field in container.all_fields() {
        check_skip(field, errors);
        check_text(&field.attrs, field.attrs.dialect.is_none().then_some(attrs), errors);
    }
    for (index, variant) in container.variants().iter().filter(|each| each.is_other()).enumerate() {
        if index > 0 {
            errors.at(&variant.attrs.other, "only one variant can be `other`: remove this one");
        }
        check_other(variant, attrs.framed.is_some(), errors);
    }
}

/// Checks `len` and `text` against each other. Either may come from the type, in `outer`.
fn check_text(own: &Attrs, outer: Option<&Attrs>, errors: &mut Errors) {
    let text = own.text.as_ref().or_else(|| outer?.text.as_ref());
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
    let own = container.attrs.given.iter().filter(|key| {
        ["tag", "framed", "header", "name", "magic", "extensible", "sent_by", "over"]
            .iter()
            .any(|unused| key == unused)
    });
    let on_variants = container.variants().iter().flat_map(|variant| &variant.attrs.given);
    let on_fields = container.all_fields().flat_map(|field| &field.attrs.given);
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
            "`extensible` needs to know where a value ends: make the enum `framed`, or put it on a field with `size`",
        );
    }
}

fn check_skip(field: &Field<'_>, errors: &mut Errors) {
    if field.role == Role::Skipped {
        for key in field.attrs.given.iter().filter(|key| *key != "skip") {
            errors.at(key, format!("`{key}` has no effect on a skipped field: remove one of them"));
        }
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
        for key in field.attrs.given.iter().filter(|key| !is_allowed(key)) {
            errors
                .at(key, format!("an `other` variant keeps what it read as it is: remove `{key}`"));
        }
    }
}
