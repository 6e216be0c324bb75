//! Mistakes that involve more than one key, or a key and its item. Tags are checked by the
//! compiler, in `expand::tags`, since they can be any constant.

use crate::attr::{Attrs, Count, Len, Text, int_literal};
use crate::errors::Errors;
use crate::model::{Container, Field, Role, Variant};

pub(crate) fn check(container: &Container<'_>, errors: &mut Errors) {
    let attrs = &container.attrs;
    if let Some(count) =
        attrs.count.as_ref().filter(|count| !matches!(count.value, Count::Prefix(_)))
    {
        errors.at(&count.key, "`count = none` and `count = rest` go on a field, not on a type");
    }
    if let (Some(tag), Some(_)) = (&attrs.tag, &attrs.framed) {
        errors.at(&tag.key, "a framed enum has no tag: set the id's width in the dialect's header");
    }
    check_text(attrs, None, errors);
    if attrs.via.is_some() {
        return check_unused_by_via(container, errors);
    }
    for fields in container.field_lists() {
        check_order(fields, errors);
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
    match (text.value, &len.value) {
        (Text::FString, _) if own.len.is_some() => errors.at(
            &len.key,
            "`text = fstring` has its own prefix: remove `len`, or use `text = utf8` or `utf16`",
        ),
        (Text::Utf16, Len::Fixed(size))
            if (own.len.is_some() || own.text.is_some())
                && int_literal(size).is_some_and(|size| size % 2 == 1) =>
        {
            errors.at(size, "`len` counts bytes, so under `text = utf16` it must be even");
        }
        _ => {}
    }
}

fn check_unused_by_via(container: &Container<'_>, errors: &mut Errors) {
    let own = container
        .attrs
        .given
        .iter()
        .filter(|key| ["tag", "framed", "name"].iter().any(|unused| key == unused));
    let on_variants = container.variants().iter().flat_map(|variant| &variant.attrs.given);
    let on_fields = container.all_fields().flat_map(|field| &field.attrs.given);
    for key in own.chain(on_variants).chain(on_fields) {
        errors.at(
            key,
            format!("`{key}` has no effect, as the whole type travels `via` another: remove it"),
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

/// Checks the keys that depend on where the input ends.
fn check_order(fields: &[Field<'_>], errors: &mut Errors) {
    let values: Vec<&Field<'_>> = fields.iter().filter(|field| field.role == Role::Value).collect();
    for (index, field) in values.iter().enumerate() {
        let later = &values[index + 1..];
        if let Some(count) =
            field.attrs.count.as_ref().filter(|_| field.takes_rest() && !later.is_empty())
        {
            errors.at(
                &count.key,
                "`count = rest` takes all remaining input: make this the last field",
            );
        }
        let is_trailing = later.iter().all(|field| field.attrs.default.is_some());
        if let Some(key) = field.attrs.default.as_ref().filter(|_| !is_trailing) {
            errors.at(
                key,
                "`default` is for trailing fields: move it last, or mark all after it too",
            );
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
