//! The bytes of `magic` and `pad`, which belong to no value.

use super::Result;
use crate::error::Cause;
use crate::{Reader, Writer};

/// Writes a `magic`.
#[inline]
pub fn write_magic(writer: &mut Writer<'_>, magic: &[u8]) -> Result {
    writer.put(magic)
}

/// Reads and checks the `magic` of the field `name`.
#[inline]
pub fn read_magic(reader: &mut Reader<'_, '_>, magic: &[u8], name: &'static str) -> Result {
    let start = reader.mark();
    let failed = match reader.take(magic.len()) {
        Ok(found) if found == magic => return Ok(()),
        Ok(found) => reader.fail(start, wrong_magic(found, magic)),
        Err(failed) => failed,
    };
    Err(reader.slot().in_field(failed, name))
}

/// `found` has the length of `magic`, and differs from it.
#[cold]
pub(crate) fn wrong_magic(found: &[u8], magic: &[u8]) -> Cause {
    let at = found.iter().zip(magic).take_while(|(found, expected)| found == expected).count();
    Cause::Magic { at, found: found[at], expected: magic[at] }
}

/// Writes the zeros of a `pad`.
#[inline]
pub fn write_pad(writer: &mut Writer<'_>, size: usize) -> Result {
    writer.put_zeros(size)
}

/// Skips the `pad` of the field `name`.
#[inline]
pub fn skip_pad(reader: &mut Reader<'_, '_>, size: usize, name: &'static str) -> Result {
    reader.take(size).map(drop).map_err(|failed| reader.slot().in_field(failed, name))
}
