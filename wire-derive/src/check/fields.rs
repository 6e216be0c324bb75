//! Mistakes in the keys that relate a field to its neighbours.

use crate::attr::Source;
use crate::bounds::is_generic;
use crate::errors::Errors;
use crate::model::{Container, Field, Role};

/// The keys that a field with `bits` can also have.
const BESIDE_BITS: [&str; 10] = [
    "bits",
    "dialect",
    "endian",
    "via",
    "name",
    "default",
    "magic",
    "pad",
    "frame_id",
    "frame_length",
];

pub(super) fn check(container: &Container<'_>, fields: &[Field<'_>], errors: &mut Errors) {
    let values: Vec<&Field<'_>> = fields.iter().filter(|field| field.role == Role::Value).collect();
    for (index, field) in values.iter().enumerate() {
        check_end(field, &values[index + 1..], errors);
        check_bits(container, field, errors);
        for source in field.sources() {
            check_source(container, source, &values[..index], fields, errors);
        }
        if let (Some(value), Some(source)) = (field.default_value(), field.sources().next()) {
            let name = &source.name;
            errors
                .at(value, format!("this value could contradict `{name}`: write `default` alone"));
        }
        if let (Some(key), None) = (&field.attrs.extensible, &field.attrs.size) {
            errors.at(key, "`extensible` needs to know where the field ends: add `size`");
        }
        if let (Some(_), Some(via)) = (&field.attrs.when, &field.attrs.via) {
            errors.at(via, "`when` needs the `Option` itself: put `via` on the type inside it");
        }
        if let Some(len) =
            field.attrs.len.as_ref().filter(|_| field.needs_text() && field.needs_collection())
        {
            errors.at(len, "`len = from(...)` is for a string, and this `count` is for a collection: remove one");
        }
    }
}

/// Checks the keys that depend on where the input ends.
fn check_end(field: &Field<'_>, later: &[&Field<'_>], errors: &mut Errors) {
    let attrs = &field.attrs;
    if field.takes_rest() && attrs.size.is_none() {
        if !later.is_empty() {
            errors.at(
                &attrs.count,
                "`count = rest` takes all remaining input: make this the last field",
            );
        }
        if let Some(pad) = &attrs.pad {
            errors.at(
                pad,
                "`count = rest` would read this padding as items: remove `pad`, or add `size`",
            );
        }
    }
    // A field that depends on another can take no bytes.
    let may_be_missing =
        |field: &&Field<'_>| field.attrs.default.is_some() || field.sources().next().is_some();
    if let Some(key) = attrs.default.as_ref().filter(|_| !later.iter().all(may_be_missing)) {
        errors.at(key, "`default` is for trailing fields: move it last, or mark all after it too");
    }
}

fn check_bits(container: &Container<'_>, field: &Field<'_>, errors: &mut Errors) {
    let Some(bits) = &field.attrs.bits else { return };
    for key in field.attrs.given.iter().filter(|key| !BESIDE_BITS.iter().any(|other| key == other))
    {
        errors.at(key, format!("`{key}` does not go with `bits`: remove one of them"));
    }
    if is_generic(container, field.wire_type()) || is_generic(container, &bits.value) {
        errors.at(bits, "`bits` cannot depend on a generic parameter");
    }
}

fn check_source(
    container: &Container<'_>,
    source: &Source,
    earlier: &[&Field<'_>],
    all: &[Field<'_>],
    errors: &mut Errors,
) {
    let name = &source.name;
    let message = match all.iter().find(|field| field.name() == *name) {
        None => format!("there is no field `{name}` here"),
        Some(field) if field.role != Role::Value => {
            format!("`{name}` is skipped, so a reader does not know it")
        }
        Some(field) if !earlier.iter().any(|known| known.member == field.member) => {
            format!("a reader does not know `{name}` yet: name an earlier field")
        }
        Some(field) if is_generic(container, field.wire_type()) => {
            format!("the type of `{name}` cannot depend on a generic parameter")
        }
        Some(_) => return,
    };
    errors.at(source, message);
}
