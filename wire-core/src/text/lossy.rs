//! UTF-8 and UTF-16 with U+FFFD in place of what is invalid, by Unicode's rule, which .NET follows.

use crate::dialect::{Encoding, Endian};

const REPLACEMENT: &str = "\u{FFFD}";

/// Gives `put` the text of `bytes`, in pieces.
#[inline]
pub(crate) fn each_piece(encoding: Encoding, bytes: &[u8], mut put: impl FnMut(&str)) {
    let Encoding::Utf16(endian) = encoding else {
        for chunk in bytes.utf8_chunks() {
            put(chunk.valid());
            if !chunk.invalid().is_empty() {
                put(REPLACEMENT);
            }
        }
        return;
    };
    let (units, half) = bytes.as_chunks();
    let unit = if endian == Endian::Big { u16::from_be_bytes } else { u16::from_le_bytes };
    for character in char::decode_utf16(units.iter().copied().map(unit)) {
        put(character.unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut [0; 4]));
    }
    if !half.is_empty() {
        put(REPLACEMENT);
    }
}
