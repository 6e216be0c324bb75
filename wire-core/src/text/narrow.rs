//! ASCII, Latin-1, Java's modified UTF-8 and the code pages, one character at a time.

use super::windows_1252;
use crate::codec::short_bytes;
use crate::dialect::Narrow;
use crate::error::Cause;

/// Room for the bytes of one character. Java writes an emoji as six.
pub(super) type Units = [u8; 8];

impl Narrow {
    /// Whether `bytes` are the same text in UTF-8 and in this encoding.
    #[inline]
    pub(crate) fn keeps(self, bytes: &[u8]) -> bool {
        short_bytes::is_ascii(bytes) && !(self == Self::Java && bytes.contains(&0))
    }

    /// The bytes that `text` takes, if it can be written.
    pub(crate) fn length(self, text: &str) -> usize {
        if self.keeps(text.as_bytes()) {
            return text.len();
        }
        text.chars().map(|each| self.encode_char(each, &mut Units::default()).unwrap_or(1)).sum()
    }

    /// The bytes that `text` takes, or why it cannot be written.
    pub(crate) fn checked_length(self, text: &str) -> Result<usize, Cause> {
        let size = |found: char| {
            let size = self.encode_char(found, &mut Units::default());
            size.ok_or(Cause::NotInEncoding { found, encoding: self })
        };
        if self.keeps(text.as_bytes()) { Ok(text.len()) } else { text.chars().map(size).sum() }
    }

    /// Gives `put` the bytes of a text that [`checked_length`](Self::checked_length) has accepted.
    pub(crate) fn encode<E>(
        self,
        text: &str,
        mut put: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.keeps(text.as_bytes()) {
            return put(text.as_bytes());
        }
        text.chars().try_for_each(|character| {
            let mut units = Units::default();
            let size = self.encode_char(character, &mut units).unwrap_or(0);
            put(&units[..size])
        })
    }

    /// The length of the text in UTF-8, or why it cannot be read. Each character must be in its
    /// usual number of bytes.
    pub(crate) fn utf8_length(self, bytes: &[u8]) -> Result<usize, Cause> {
        let (mut valid, mut length) = (0, 0);
        while valid < bytes.len() {
            let is_usual = |&(found, size): &(char, usize)| self.usual_size(found) == Some(size);
            let Some((character, size)) = self.first_char(&bytes[valid..]).filter(is_usual) else {
                return Err(Cause::Malformed { valid, encoding: self });
            };
            (valid, length) = (valid + size, length + character.len_utf8());
        }
        Ok(length)
    }

    /// The characters of bytes that [`utf8_length`](Self::utf8_length) has accepted.
    pub(crate) fn decode(self, mut bytes: &[u8]) -> impl Iterator<Item = char> {
        core::iter::from_fn(move || {
            let (character, size) = self.first_char(bytes)?;
            bytes = &bytes[size..];
            Some(character)
        })
    }

    /// The number of bytes of a character that can be read, even if it cannot be written.
    fn usual_size(self, character: char) -> Option<usize> {
        #[cfg(feature = "encoding_rs")]
        if let Self::CodePage(page) = self {
            return page.encode_by_table(character, &mut Units::default());
        }
        self.encode_char(character, &mut Units::default())
    }

    /// Stores `character`, and returns the number of its bytes.
    fn encode_char(self, character: char, units: &mut Units) -> Option<usize> {
        match self {
            Self::Ascii if !character.is_ascii() => None,
            Self::Ascii | Self::Latin1 => {
                units[0] = u8::try_from(character).ok()?;
                Some(1)
            }
            Self::Windows1252 => {
                units[0] = windows_1252::encode(character)?;
                Some(1)
            }
            Self::Java => {
                let mut pair = [0; 2];
                let pair = character.encode_utf16(&mut pair).iter();
                Some(pair.fold(0, |size, &unit| size + encode_java_unit(unit, &mut units[size..])))
            }
            #[cfg(feature = "encoding_rs")]
            Self::CodePage(page) => page.encode_char(character, units),
        }
    }

    /// The first character of `bytes`, and the number of its bytes.
    fn first_char(self, bytes: &[u8]) -> Option<(char, usize)> {
        match self {
            Self::Ascii | Self::Latin1 => Some(((*bytes.first()?).into(), 1)),
            Self::Windows1252 => Some((windows_1252::decode(*bytes.first()?), 1)),
            Self::Java => {
                let (first, size) = first_java_unit(bytes)?;
                if let Some(character) = char::from_u32(first.into()) {
                    return Some((character, size));
                }
                let (second, more) = first_java_unit(&bytes[size..])?;
                Some((char::decode_utf16([first, second]).next()?.ok()?, size + more))
            }
            #[cfg(feature = "encoding_rs")]
            Self::CodePage(page) => page.first_char(bytes),
        }
    }
}

/// Java writes each UTF-16 unit as UTF-8 would write that number, but NUL as two bytes.
fn encode_java_unit(unit: u16, bytes: &mut [u8]) -> usize {
    let later = |shift: u16| 0x80 | (unit >> shift & 0x3F) as u8;
    let encoded: &[u8] = match unit {
        1..0x80 => &[unit as u8],
        0 | 0x80..0x800 => &[0xC0 | (unit >> 6) as u8, later(0)],
        _ => &[0xE0 | (unit >> 12) as u8, later(6), later(0)],
    };
    bytes[..encoded.len()].copy_from_slice(encoded);
    encoded.len()
}

fn first_java_unit(bytes: &[u8]) -> Option<(u16, usize)> {
    let low = |byte: u8| u16::from(byte & 0x3F);
    match *bytes {
        [first @ 0..0x80, ..] => Some((first.into(), 1)),
        [first @ 0xC0..0xE0, second @ 0x80..0xC0, ..] => Some((low(first) << 6 | low(second), 2)),
        [first @ 0xE0..0xF0, second @ 0x80..0xC0, third @ 0x80..0xC0, ..] => {
            Some((u16::from(first) << 12 | low(second) << 6 | low(third), 3))
        }
        _ => None,
    }
}
