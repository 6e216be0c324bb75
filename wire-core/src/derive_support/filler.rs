//! Bytes that belong to no value.

use super::Result;
use crate::error::Cause;
use crate::{Reader, Writer};

/// Reads and checks the `magic` of the field `name`.
#[inline]
pub fn expect(reader: &mut Reader<'_, '_>, magic: &[u8], name: &'static str) -> Result {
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

/// Writes `size` zeros.
#[inline]
pub fn write_zeros(writer: &mut Writer<'_>, size: usize) -> Result {
    writer.put_zeros(size)
}

/// Skips `size` bytes of the field `name`.
#[inline]
pub fn skip(reader: &mut Reader<'_, '_>, size: usize, name: &'static str) -> Result {
    reader.take(size).map(drop).map_err(|failed| reader.slot().in_field(failed, name))
}
