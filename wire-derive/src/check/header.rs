//! Mistakes in a header struct, and in the types that name one.

use crate::bounds::is_generic;
use crate::errors::Errors;
use crate::model::Container;

pub(super) fn check(container: &Container<'_>, errors: &mut Errors) {
    if let Some(header) = &container.attrs.header {
        if container.attrs.framed.is_none() {
            errors.at(header, "only a frame has a header: add `framed`");
        } else if is_generic(container, &header.value) {
            errors.at(header, "`header` cannot depend on a generic parameter");
        }
    }
    if container.is_framed_struct() {
        check_framed_struct(container, errors);
    }
    check_keep_alive(container, errors);
    for field in container.variants().iter().flat_map(|variant| &variant.fields) {
        for key in
            field.attrs.written.iter().filter(|key| *key == "frame_id" || *key == "frame_length")
        {
            errors.at(
                key,
                format!(
                    "`{key}` goes on a field of a header struct: name that with `header = Type`"
                ),
            );
        }
    }
    if container.is_header {
        check_struct(container, errors);
    }
}

fn check_framed_struct(container: &Container<'_>, errors: &mut Errors) {
    if container.attrs.header.is_none() {
        errors.at(
            &container.attrs.framed,
            "a framed struct has no id: add `header = Type`, with a struct that has only a `frame_length`",
        );
    }
    if container.is_packed {
        errors.at(
            &container.attrs.framed,
            "a framed struct cannot be `packed`: put the packed struct in a field",
        );
    }
}

fn check_keep_alive(container: &Container<'_>, errors: &mut Errors) {
    for variant in container.variants().iter().filter(|variant| variant.is_keep_alive()) {
        let (key, has_id) = (&variant.attrs.keep_alive, variant.attrs.id.is_some());
        if container.attrs.header.is_none() {
            errors.at(
                key,
                "a keep-alive needs a header struct: add `framed` and `header = Type` to the enum",
            );
        } else if !variant.fields.is_empty() {
            errors.at(key, "a keep-alive has no body: remove the variant's fields");
        } else if has_id || variant.discriminant.is_some() {
            errors.at(key, "a keep-alive has no id: remove the variant's own");
        }
    }
    for key in container.variants().iter().flat_map(|variant| &variant.attrs.keep_alive).skip(1) {
        errors.at(key, "only one variant can be the keep-alive: remove this one");
    }
    for (at, field) in container.all_fields().filter(|field| field.is_on_wire()).enumerate() {
        let (Some(key), attrs) = (&field.attrs.keep_alive, &field.attrs) else { continue };
        let has_magic = attrs.magic.is_some() || container.attrs.magic.is_some();
        if attrs.frame_length.is_none() {
            errors.at(
                key,
                "`keep_alive` goes on a variant, and on the `frame_length` field of its header",
            );
        } else if at > 0 || has_magic || attrs.bits.is_some() || attrs.pad.is_some() {
            errors.at(
                key,
                "a keep-alive is only a length: put this field first, with no `magic`, `bits` or `pad`",
            );
        }
    }
}

fn check_struct(container: &Container<'_>, errors: &mut Errors) {
    let ids = container.all_fields().filter_map(|field| field.attrs.frame_id.as_ref());
    let lengths = container.all_fields().filter_map(|field| field.attrs.frame_length.as_ref());
    ids.skip(1).for_each(|id| errors.at(id, "a header has only one `frame_id`: remove this one"));
    lengths.skip(1).for_each(|length| {
        errors.at(length, "a header has only one `frame_length`: remove this one")
    });
    if !container.generics.params.is_empty() {
        errors.at(container.generics, "a header cannot have generic parameters");
    }
    if let Some(key) = &container.attrs.write_only {
        errors.at(key, "a header must be readable: remove `write_only`");
    }
}
