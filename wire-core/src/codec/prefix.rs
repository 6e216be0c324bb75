//! Counts and lengths, and the limits on them.

use super::int;
use crate::dialect::{Context, Int};
use crate::error::{Cause, Quantity};
use crate::{Failed, Mark, Reader, Writer};

/// Reads a count or length, and holds it to the field's `max`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read<C: Context>(
    reader: &mut Reader<'_, '_>,
    prefix: Int,
    of: Quantity,
) -> Result<usize, Failed> {
    let start = reader.mark();
    let value = int::read(reader, prefix)?;
    if value < 0 {
        return Err(reader.fail(start, Cause::Negative { of, found: value as i32 }));
    }
    within_max::<C>(reader, start, value as usize, of)
}

/// Writes a count or length, if the prefix and the field's `max` allow it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<C: Context>(
    writer: &mut Writer<'_>,
    prefix: Int,
    of: Quantity,
    value: usize,
) -> Result<(), Failed> {
    allow::<C>(writer, prefix.ty.max() as usize, of, value)?;
    int::write(writer, prefix, value as i64)
}

/// Holds a count or length that was read to the field's `max`.
#[inline]
pub(crate) fn within_max<C: Context>(
    reader: &Reader<'_, '_>,
    start: Mark,
    found: usize,
    of: Quantity,
) -> Result<usize, Failed> {
    if found > C::MAX {
        return Err(reader.fail(start, Cause::TooLong { of, found, allowed: C::MAX }));
    }
    Ok(found)
}

/// Holds a count or length that is to be written to `most`, and to the field's `max`.
#[inline]
pub(crate) fn allow<C: Context>(
    writer: &Writer<'_>,
    most: usize,
    of: Quantity,
    found: usize,
) -> Result<(), Failed> {
    let allowed = most.min(C::MAX);
    if found > allowed {
        return Err(writer.fail(Cause::TooLong { of, found, allowed }));
    }
    Ok(())
}
