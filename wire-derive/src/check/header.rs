//! Mistakes in a header struct, and in the key that names one.

use crate::bounds::is_generic;
use crate::errors::Errors;
use crate::model::{Container, Field};

pub(super) fn check(container: &Container<'_>, errors: &mut Errors) {
    if let Some(header) = &container.attrs.header {
        if container.attrs.framed.is_none() {
            errors.at(header, "only a frame has a header: add `framed`");
        } else if is_generic(container, &header.value) {
            errors.at(header, "`header` cannot depend on a generic parameter");
        }
    }
    for field in container.variants().iter().flat_map(|variant| &variant.fields) {
        for key in
            field.attrs.given.iter().filter(|key| *key == "frame_id" || *key == "frame_length")
        {
            errors.at(
                key,
                format!(
                    "`{key}` goes on a field of a header struct: name that with `header = Type`"
                ),
            );
        }
    }
    if let Some(fields) = container.header_fields() {
        check_struct(container, fields, errors);
        fields.iter().for_each(|field| check_field(field, errors));
    }
}

fn check_struct(container: &Container<'_>, fields: &[Field<'_>], errors: &mut Errors) {
    let mut ids = fields.iter().filter_map(|field| field.attrs.frame_id.as_ref());
    let mut lengths = fields.iter().filter_map(|field| field.attrs.frame_length.as_ref());
    if let (None, Some(length)) = (ids.next(), lengths.next()) {
        errors.at(length, "a header also needs an id: mark one of its fields `frame_id`");
    }
    ids.for_each(|id| errors.at(id, "a header has only one `frame_id`: remove this one"));
    lengths.for_each(|length| {
        errors.at(length, "a header has only one `frame_length`: remove this one")
    });
    if !container.generics.params.is_empty() {
        errors.at(container.generics, "a header cannot have generic parameters");
    }
    if let Some(key) = &container.attrs.write_only {
        errors.at(key, "a header must be readable: remove `write_only`");
    }
}

fn check_field(field: &Field<'_>, errors: &mut Errors) {
    let attrs = &field.attrs;
    for key in attrs
        .given
        .iter()
        .filter(|key| ["when", "default", "size"].iter().any(|other| key == other))
    {
        errors.at(key, format!("`{key}` does not go in a header: put this field in the messages"));
    }
    if let (Some(_), Some(length)) = (&attrs.frame_id, &attrs.frame_length) {
        errors.at(
            length,
            "one field cannot be both the id and the length: to share its bytes, use `bits`",
        );
    }
    if let Some(via) = attrs.via.as_ref().filter(|_| field.is_filled_in()) {
        errors.at(via, "Wire fills in this field, so it must be an integer: remove `via`");
    }
}
