//! A field that depends on an earlier one, by `from` or `when`.

use super::discrete::{Discrete, Integer, Truth};
use super::{Result, TakesMax};
use crate::dialect::Context;
use crate::error::Refusal;
use crate::{Depth, Failed, Mark, Reader, Writer};

/// The names that a contradiction is reported with.
#[derive(Clone, Copy)]
pub struct Link {
    /// The field's step in an error's path.
    pub label: &'static str,
    /// The field's own name.
    pub field: &'static str,
    /// The name of the earlier field.
    pub source: &'static str,
}

/// A value that `==` or `!=` compares.
#[inline]
pub fn discrete(value: &impl Discrete) -> i128 {
    value.number()
}

/// A value that is a count, or that `&`, `<` or `>` looks at.
#[inline]
pub fn integer(value: &impl Integer) -> i128 {
    value.number()
}

/// A value that is a condition by itself.
#[inline]
pub fn truth(value: &impl Truth) -> bool {
    value.number() != 0
}

/// Sets the count or length of the field that is read next.
#[inline]
pub fn set_length(reader: &mut Reader<'_, '_>, length: i128) {
    reader.length_from_field = length.min(i64::MAX.into()) as i64;
}

/// Checks that `value` has the count or length that the earlier field has `stated`.
#[inline]
pub fn check_length<C: Context>(
    writer: &Writer<'_>,
    value: &(impl TakesMax + ?Sized),
    stated: i128,
    is_text: bool,
    link: &Link,
) -> Result {
    let Link { label, field, source } = *link;
    match value.length::<C>() {
        Some(found) if found as i128 != stated => {
            Err(refuse(writer, label, Refusal::Length { field, source, stated, found, is_text }))
        }
        _ => Ok(()),
    }
}

/// Checks that an option has a value just if its condition `holds`.
#[inline]
pub fn check_condition<T>(
    writer: &Writer<'_>,
    option: &Option<T>,
    holds: bool,
    link: &Link,
) -> Result {
    let (Link { label, field, source }, has_value) = (*link, option.is_some());
    if has_value != holds {
        return Err(refuse(writer, label, Refusal::Condition { field, source, has_value }));
    }
    Ok(())
}

/// The place of the next byte.
#[inline]
pub fn mark(writer: &Writer<'_>) -> Mark {
    writer.mark()
}

/// Checks that the value of a `default` field, which began at `start`, has taken some bytes or
/// `is_default`.
#[inline]
pub fn check_taken(
    writer: &Writer<'_>,
    start: Mark,
    label: &'static str,
    is_default: impl FnOnce(Depth) -> bool,
) -> Result {
    if writer.mark().0 == start.0 && !is_default(writer.depth()) {
        return Err(refuse(writer, label, Refusal::NoBytes));
    }
    Ok(())
}

#[inline]
pub(super) fn refuse(writer: &Writer<'_>, label: &'static str, refusal: Refusal<'_>) -> Failed {
    writer.slot().in_field(writer.slot().refuse(writer.mark(), refusal), label)
}
