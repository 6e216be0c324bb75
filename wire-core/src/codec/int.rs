//! Reads and writes the integers whose type the format chooses. A `u64` is passed as the `i64` with
//! its bits.

use super::varint::{self, Fault};
use crate::dialect::{Endian, Int, IntForm};
use crate::error::Cause;
use crate::{Failed, Reader, Writer};

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read(reader: &mut Reader<'_, '_>, int: Int) -> Result<i64, Failed> {
    let IntForm::Fixed(endian) = int.form else {
        return read_varying(reader, int, || Cause::Overlong { ty: int.ty });
    };
    let bits: u32 = match (endian, int.ty.size) {
        (_, 1) => u8::from_le_bytes(reader.take_array()?).into(),
        (Endian::Little, 2) => u16::from_le_bytes(reader.take_array()?).into(),
        (Endian::Big, 2) => u16::from_be_bytes(reader.take_array()?).into(),
        (_, 3) => read_word(reader, endian, 3)? as u32,
        (_, 8) => return Ok(read_word(reader, endian, 8)? as i64),
        (Endian::Little, _) => u32::from_le_bytes(reader.take_array()?),
        (Endian::Big, _) => u32::from_be_bytes(reader.take_array()?),
    };
    let unused = 64 - 8 * int.ty.size;
    Ok(if int.ty.is_signed { i64::from(bits) << unused >> unused } else { bits.into() })
}

/// Writes a `value` that is known to fit.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write(writer: &mut Writer<'_>, int: Int, value: i64) -> Result<(), Failed> {
    let IntForm::Fixed(endian) = int.form else { return write_varying(writer, int, value) };
    match (endian, int.ty.size) {
        (_, 1) => writer.put(&[value as u8]),
        (Endian::Little, 2) => writer.put(&(value as u16).to_le_bytes()),
        (Endian::Big, 2) => writer.put(&(value as u16).to_be_bytes()),
        (_, size @ (3 | 8)) => write_word(writer, endian, size, value as u64),
        (Endian::Little, _) => writer.put(&(value as u32).to_le_bytes()),
        (Endian::Big, _) => writer.put(&(value as u32).to_be_bytes()),
    }
}

/// Reads an unsigned integer of up to eight bytes.
#[inline]
pub(crate) fn read_word(
    reader: &mut Reader<'_, '_>,
    endian: Endian,
    size: usize,
) -> Result<u64, Failed> {
    let mut bytes = [0; 8];
    bytes[..size].copy_from_slice(reader.take(size)?);
    Ok(match endian {
        Endian::Little => u64::from_le_bytes(bytes),
        Endian::Big => u64::from_be_bytes(bytes) >> (64 - 8 * size),
    })
}

/// Writes the `size` low bytes of `word`.
#[inline]
pub(crate) fn write_word(
    writer: &mut Writer<'_>,
    endian: Endian,
    size: usize,
    word: u64,
) -> Result<(), Failed> {
    match endian {
        Endian::Little => writer.put(&word.to_le_bytes()[..size]),
        Endian::Big => writer.put(&word.to_be_bytes()[8 - size..]),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_varying(
    reader: &mut Reader<'_, '_>,
    int: Int,
    overlong: impl FnOnce() -> Cause,
) -> Result<i64, Failed> {
    let input = reader.remaining();
    match varint::read(int, input) {
        Ok((value, rest)) => {
            reader.resume_at(rest);
            Ok(value)
        }
        Err(Fault::Ended { needed }) => {
            Err(reader.slot().ended(reader.mark(), needed, input.len()))
        }
        Err(Fault::Overlong) => Err(reader.fail(reader.mark(), overlong())),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write_varying(writer: &mut Writer<'_>, int: Int, value: i64) -> Result<(), Failed> {
    varint::write(
        int,
        value,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |bytes| writer.put(bytes),
    )
}
