//! DarkRift writes a `char` as a string of one UTF-16 unit.

use crate::error::Cause;

/// The length of that string: a big-endian 2.
pub(crate) const DARK_RIFT_CHAR_LENGTH: [u8; 4] = [0, 0, 0, 2];
pub(crate) const DARK_RIFT_CHAR_SIZE: usize = 6;

#[inline]
pub(crate) fn dark_rift_char(bytes: [u8; DARK_RIFT_CHAR_SIZE]) -> Result<char, Cause> {
    let [length @ .., low, high] = bytes;
    if length != DARK_RIFT_CHAR_LENGTH {
        return Err(Cause::CharLength { found: i32::from_be_bytes(length) });
    }
    let found = u32::from(u16::from_le_bytes([low, high]));
    char::from_u32(found).ok_or(Cause::Char { found })
}
