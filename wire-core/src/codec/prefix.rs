//! Counts and lengths, and the limits on them.

use super::int;
use crate::dialect::{Context, Int, IntForm, PrefixInt};
use crate::error::{Cause, Quantity};
use crate::{Failed, Mark, Reader, Writer};

/// Reads a count or length, and holds it to the field's `max`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read<C: Context>(
    reader: &mut Reader<'_, '_>,
    prefix: PrefixInt,
    of: Quantity,
) -> Result<usize, Failed> {
    let start = reader.mark();
    let found = read_any(reader, prefix.int, of)?.saturating_sub(prefix.is_nullable as usize);
    within_max::<C>(reader, start, found, of)
}

/// Reads a count, length or size that is not negative.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_any(
    reader: &mut Reader<'_, '_>,
    int: Int,
    of: Quantity,
) -> Result<usize, Failed> {
    let start = reader.mark();
    let (found, is_fixed) = match int.form {
        IntForm::Fixed(_) => (int::read(reader, int)?, true),
        _ => (int::read_varying(reader, int, || Cause::OverlongPrefix { ty: int.ty })?, false),
    };
    match found {
        0.. => Ok(found as usize),
        _ if is_fixed || int.form == IntForm::ZigZag => {
            Err(reader.fail(start, Cause::Negative { of, found }))
        }
        _ => Err(reader.fail(start, Cause::OverlongPrefix { ty: int.ty })),
    }
}

/// The count or length that an earlier field holds, held to this field's `max`.
#[inline]
pub(crate) fn from_field<C: Context>(
    reader: &Reader<'_, '_>,
    of: Quantity,
) -> Result<usize, Failed> {
    let start = reader.mark();
    let found = match reader.count_beside_tag {
        _ if const { C::ACTIVE.has_tags } => reader.from_field,
        i32::MAX => i64::MAX,
        count => count.into(),
    };
    if found < 0 {
        return Err(reader.fail(start, Cause::Negative { of, found }));
    }
    within_max::<C>(reader, start, usize::try_from(found).unwrap_or(usize::MAX), of)
}

/// Writes a count or length, if the prefix and the field's `max` allow it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<C: Context>(
    writer: &mut Writer<'_>,
    prefix: PrefixInt,
    of: Quantity,
    count: usize,
) -> Result<(), Failed> {
    allow::<C>(writer, prefix.max(), of, count)?;
    int::write(writer, prefix.int, prefix.value(count))
}

/// Holds a count or length that was read to the field's `max`.
#[cfg_attr(not(debug_assertions), inline(always))]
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

/// Holds a count or length that was read to what its Rust type has room for.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn within_capacity(
    reader: &Reader<'_, '_>,
    start: Mark,
    found: usize,
    capacity: usize,
    of: Quantity,
) -> Result<(), Failed> {
    if found > capacity {
        return Err(reader.fail(start, Cause::OverCapacity { of, found, capacity }));
    }
    Ok(())
}

/// Holds a count or length that is to be written to `most`, and to the field's `max`.
#[cfg_attr(not(debug_assertions), inline(always))]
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
