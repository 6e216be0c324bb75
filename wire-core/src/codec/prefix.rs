//! Integers whose type the format chooses: counts, lengths, tags and header fields.

use crate::dialect::{Context, Prefix, Width};
use crate::error::{Cause, Quantity};
use crate::{Decode, Encode, Failed, Mark, Reader, Writer};

const VAR_MORE: u8 = 0x80;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_int<C: Context>(
    reader: &mut Reader<'_, '_>,
    width: Width,
) -> Result<i64, Failed> {
    Ok(match width {
        Width::U8 => u8::decode::<C>(reader)?.into(),
        Width::I8 => i8::decode::<C>(reader)?.into(),
        Width::U16 => u16::decode::<C>(reader)?.into(),
        Width::I16 => i16::decode::<C>(reader)?.into(),
        Width::U32 => u32::decode::<C>(reader)?.into(),
        Width::I32 => i32::decode::<C>(reader)?.into(),
    })
}

/// Writes a `value` that is known to fit `width`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write_int<C: Context>(
    writer: &mut Writer<'_>,
    width: Width,
    value: i64,
) -> Result<(), Failed> {
    match width {
        Width::U8 | Width::I8 => (value as u8).encode::<C>(writer),
        Width::U16 | Width::I16 => (value as u16).encode::<C>(writer),
        Width::U32 | Width::I32 => (value as u32).encode::<C>(writer),
    }
}

/// Reads a count or length, and holds it to the field's `max`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read<C: Context>(
    reader: &mut Reader<'_, '_>,
    prefix: Prefix,
    of: Quantity,
) -> Result<usize, Failed> {
    let start = reader.mark();
    let value = match prefix.width() {
        Some(width) => read_int::<C>(reader, width)?,
        None => read_var(reader)?.into(),
    };
    if value < 0 {
        return Err(reader.fail(start, Cause::Negative { of, found: value as i32 }));
    }
    within_max::<C>(reader, start, value as usize, of)
}

/// Writes a count or length, if the prefix and the field's `max` allow it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<C: Context>(
    writer: &mut Writer<'_>,
    prefix: Prefix,
    of: Quantity,
    value: usize,
) -> Result<(), Failed> {
    allow::<C>(writer, prefix.max(), of, value)?;
    match prefix.width() {
        Some(width) => write_int::<C>(writer, width, value as i64),
        None => write_var(writer, value),
    }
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

#[inline]
fn read_var(reader: &mut Reader<'_, '_>) -> Result<u32, Failed> {
    let start = reader.mark();
    let mut value = 0;
    for shift in [0, 7, 14, 21] {
        let byte = reader.take_for(start, 1)?[0];
        value |= u32::from(byte & !VAR_MORE) << shift;
        if byte & VAR_MORE == 0 {
            return Ok(value);
        }
    }
    match reader.take_for(start, 1)?[0] {
        top @ 0..8 => Ok(value | u32::from(top) << 28),
        _ => Err(reader.fail(start, Cause::VarTooLarge)),
    }
}

#[inline]
fn write_var(writer: &mut Writer<'_>, mut value: usize) -> Result<(), Failed> {
    while value >= usize::from(VAR_MORE) {
        writer.put(&[value as u8 | VAR_MORE])?;
        value >>= 7;
    }
    writer.put(&[value as u8])
}
