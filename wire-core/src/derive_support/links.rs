//! A field that depends on an earlier one, by `from` or `when`.

use super::{Result, TakesMax};
use crate::codec::SizedWrite;
use crate::codec::limits::Limits;
use crate::dialect::Context;
use crate::error::Refusal;
use crate::{Depth, Encode, Failed, Mark, Reader, Writer};
use alloc::vec::Vec;

/// The names that a contradiction is reported with.
#[derive(Clone, Copy)]
pub struct Link {
    /// The field's step in an error's path.
    pub label: &'static str,
    /// The field's own name.
    pub field: &'static str,
    /// The name of the earlier field, or the whole expression.
    pub source: &'static str,
}

/// Sets the count or length of the field that is read next.
#[inline]
pub fn set_length(reader: &mut Reader<'_, '_>, length: i128) {
    reader.from_field = length.min(i64::MAX.into()) as i64;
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

/// Whether a `default` field is left out, as it or one before it `can_only_be_missing`.
#[inline]
pub fn is_left_out(has_ended: &mut bool, can_only_be_missing: bool) -> bool {
    *has_ended |= can_only_be_missing;
    *has_ended
}

/// Leaves out a `default` field, which is right only if it `is_default` and no bytes follow.
pub fn leave_out(writer: &mut Writer<'_>, is_default: bool, label: &'static str) -> Result {
    if !is_default {
        return Err(refuse(writer, label, Refusal::AfterMissing));
    }
    writer.leave_open(writer.mark()).map_err(|failed| writer.slot().in_field(failed, label))
}

/// Whether two values are written alike.
#[cold]
pub fn have_same_bytes<C: Context, T: Encode + ?Sized>(one: &T, other: &T) -> bool {
    bytes_of::<C, T>(one).is_ok_and(|one| bytes_of::<C, T>(other).is_ok_and(|other| one == other))
}

pub(crate) fn bytes_of<C: Context, T: Encode + ?Sized>(value: &T) -> crate::Result<Vec<u8>> {
    let (depth, type_name) = (Limits::DEFAULT.depth, core::any::type_name::<T>());
    let write = &|writer: &mut Writer<'_>| value.encode::<C>(writer);
    SizedWrite { type_name, size: value.wire_size::<C>(depth), depth, write }.to_vec()
}

#[inline]
pub(super) fn refuse(writer: &Writer<'_>, label: &'static str, refusal: Refusal<'_>) -> Failed {
    writer.slot().in_field(writer.slot().refuse(writer.mark(), refusal), label)
}
