//! Mistakes in a header struct, and in the key that names one.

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

fn check_struct(container: &Container<'_>, errors: &mut Errors) {
    let mut ids = container.all_fields().filter_map(|field| field.attrs.frame_id.as_ref());
    let mut lengths = container.all_fields().filter_map(|field| field.attrs.frame_length.as_ref());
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
