//! Reads and writes the integers whose type the format chooses. They have at most 32 bits.

use crate::dialect::{Endian, Int, IntForm};
use crate::error::Cause;
use crate::{Failed, Reader, Writer};

const VAR_MORE: u8 = 0x80;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read(reader: &mut Reader<'_, '_>, int: Int) -> Result<i64, Failed> {
    let bits: u32 = match (int.form, int.ty.size) {
        (IntForm::Var, _) => return read_var(reader).map(i64::from),
        (IntForm::Fixed(_), 1) => u8::from_le_bytes(reader.take_array()?).into(),
        (IntForm::Fixed(Endian::Little), 2) => u16::from_le_bytes(reader.take_array()?).into(),
        (IntForm::Fixed(Endian::Big), 2) => u16::from_be_bytes(reader.take_array()?).into(),
        (IntForm::Fixed(Endian::Little), _) => u32::from_le_bytes(reader.take_array()?),
        (IntForm::Fixed(Endian::Big), _) => u32::from_be_bytes(reader.take_array()?),
    };
    let unused = 64 - 8 * int.ty.size;
    Ok(if int.ty.is_signed { i64::from(bits) << unused >> unused } else { bits.into() })
}

/// Writes a `value` that is known to fit.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write(writer: &mut Writer<'_>, int: Int, value: i64) -> Result<(), Failed> {
    match (int.form, int.ty.size) {
        (IntForm::Var, _) => write_var(writer, value as usize),
        (IntForm::Fixed(_), 1) => writer.put(&[value as u8]),
        (IntForm::Fixed(Endian::Little), 2) => writer.put(&(value as u16).to_le_bytes()),
        (IntForm::Fixed(Endian::Big), 2) => writer.put(&(value as u16).to_be_bytes()),
        (IntForm::Fixed(Endian::Little), _) => writer.put(&(value as u32).to_le_bytes()),
        (IntForm::Fixed(Endian::Big), _) => writer.put(&(value as u32).to_be_bytes()),
    }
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
