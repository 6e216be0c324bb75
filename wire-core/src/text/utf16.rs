//! Conversion between `str` and UTF-16 bytes.

use crate::dialect::{Context, Endian};
use crate::error::Cause;
use alloc::string::String;

/// The length of `text` in UTF-16 units.
#[inline]
pub(super) fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Fills `output`, which has exactly the room for `text`.
pub(super) fn encode<C: Context>(text: &str, output: &mut [u8]) {
    for (unit, place) in text.encode_utf16().zip(output.chunks_exact_mut(2)) {
        place.copy_from_slice(&match C::ACTIVE.endian {
            Endian::Little => unit.to_le_bytes(),
            Endian::Big => unit.to_be_bytes(),
        });
    }
}

fn units_of<C: Context>(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.chunks_exact(2).map(|unit| match C::ACTIVE.endian {
        Endian::Little => u16::from_le_bytes([unit[0], unit[1]]),
        Endian::Big => u16::from_be_bytes([unit[0], unit[1]]),
    })
}

/// The length of the text in UTF-8, if it is valid.
pub(super) fn utf8_length<C: Context>(bytes: &[u8]) -> usize {
    units_of::<C>(bytes).map(|unit| char::from_u32(unit.into()).map_or(2, char::len_utf8)).sum()
}

pub(super) fn decode<C: Context>(bytes: &[u8], output: &mut String) -> Result<(), Cause> {
    for character in char::decode_utf16(units_of::<C>(bytes)) {
        match character {
            Ok(character) => output.push(character),
            Err(_) => return Err(Cause::Surrogate { valid: 2 * units(output) }),
        }
    }
    Ok(())
}
