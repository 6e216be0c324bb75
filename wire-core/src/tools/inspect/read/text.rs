//! Strings and characters.

use super::{Reader, Result};
use crate::describe::{Char, Encoding, Int, IntType, Length, Text};
use crate::dialect::Endian;
use crate::error::{Cause, Quantity};
use crate::text::{each_lossy_piece, first_char, utf8_char_size};
use crate::tools::inspect::{Aside, Event, Leaf};
use std::borrow::Cow;

impl<'a> Reader<'a, '_> {
    pub(super) fn text(&mut self, layout: Text) -> Result {
        let (Text { encoding, length, max, lossy }, start) = (layout, self.position);
        let (from, text) = match (encoding, length) {
            (Encoding::FString(endian), _) => return self.fstring(endian, max),
            (_, Length::Prefix(prefix)) => {
                let size = self.prefix(prefix, Quantity::TextBytes, max)?;
                (self.position, self.take(start, size)?)
            }
            (_, Length::From) => {
                let size = self.stated_count(Quantity::TextBytes, max)?;
                (start, self.take(start, size)?)
            }
            (_, Length::Rest) => {
                let size = self.rest()?.len();
                (start, self.take(start, size)?)
            }
            (_, Length::Units(prefix)) => {
                let units = self.prefix(prefix, Quantity::TextBytes, None)?;
                let size = self.within(start, units.saturating_mul(2), Quantity::TextBytes, max)?;
                (self.position, self.take(start, size)?)
            }
            (_, Length::WithNul(prefix)) => {
                let (found, nul) =
                    (self.prefix(prefix, Quantity::TextBytes, None)?, layout.terminator_size());
                let size =
                    found.checked_sub(nul).ok_or_else(|| self.fail(start, Cause::BadTerminator))?;
                self.within(start, size, Quantity::TextBytes, max)?;
                (self.position, self.before_terminator(start, size, nul)?)
            }
            (_, Length::Fixed(size)) => {
                let padded = self.take(start, size)?;
                (start, before_nul(padded, encoding).unwrap_or(padded))
            }
            (_, Length::Nul | Length::Nul32) => {
                (start, self.terminated(encoding, layout.terminator_size())?)
            }
        };
        self.within(start, text.len(), Quantity::TextBytes, max)?;
        let decoded = match encoding {
            _ if lossy => {
                let mut whole = String::new();
                each_lossy_piece(encoding, text, |piece| whole.push_str(piece));
                Ok(whole.into())
            }
            Encoding::Utf16(endian) => utf16(text, endian),
            Encoding::Narrow(narrow) => {
                narrow.utf8_length(text).map(|_| narrow.decode(text).collect())
            }
            Encoding::Utf8 | Encoding::FString(_) => utf8(text),
        };
        self.show_text(start, from, text.len(), decoded)
    }

    /// Reads the rest of a `char` that began at `start`.
    pub(super) fn char(&mut self, start: usize, encoding: Char) -> Result<char> {
        let character = match encoding {
            Char::Utf16(endian) => {
                let found = self.int(Int::fixed(IntType::unsigned(2), endian))? as u32;
                char::from_u32(found).ok_or(Cause::Char { found })
            }
            Char::Prefixed(prefix) => match self.int(prefix)? {
                Char::UNIT => return self.char(start, Char::Utf16(Endian::Little)),
                found => Err(Cause::CharLength { found: found as i32 }),
            },
            Char::Utf8 => {
                first_char(self.take(start, utf8_char_size(self.unread()))?).ok_or(Cause::Utf8Char)
            }
        };
        character.map_err(|cause| self.fail(start, cause))
    }

    fn terminated(&mut self, encoding: Encoding, terminator: usize) -> Result<&'a [u8]> {
        let start = self.position;
        let Some(text) = before_nul(self.unread(), encoding) else {
            self.position += self.rest()?.len();
            return Err(self.fail(start, Cause::Unterminated));
        };
        self.before_terminator(start, text.len(), terminator)
    }

    fn before_terminator(
        &mut self,
        start: usize,
        size: usize,
        terminator: usize,
    ) -> Result<&'a [u8]> {
        let (text, end) = self.take(start, size.saturating_add(terminator))?.split_at(size);
        if is_zero(end) { Ok(text) } else { Err(self.fail(start, Cause::BadTerminator)) }
    }

    fn fstring(&mut self, endian: Endian, max: Option<usize>) -> Result {
        let start = self.position;
        let units = self.int(Int::fixed(IntType::I32, endian))?;
        self.emit(start, Event::Aside(Aside::Length(units)));
        let (from, unit) = (self.position, if units < 0 { 2 } else { 1 });
        if units == 0 {
            return self.show_text(start, from, 0, Ok("".into()));
        }
        if units == i64::from(i32::MIN) {
            return Err(self.fail(start, Cause::Negative { of: Quantity::TextBytes, found: units }));
        }
        let size = self.within(
            start,
            (units.unsigned_abs() as usize - 1) * unit,
            Quantity::TextBytes,
            max,
        )?;
        let text = self.before_terminator(start, size, unit)?;
        if unit == 1 && !text.is_ascii() {
            self.within(start, 2 * size, Quantity::TextBytes, max)?;
        }
        let decoded =
            if unit == 2 { utf16(text, endian) } else { Ok(encoding_rs::mem::decode_latin1(text)) };
        self.show_text(start, from, size, decoded)
    }

    /// Tells of the `size` bytes of text at `from`, and of whatever was read after them.
    fn show_text(
        &mut self,
        start: usize,
        from: usize,
        size: usize,
        decoded: Decoded<'_>,
    ) -> Result {
        let text = decoded.map_err(|cause| self.fail(start, cause))?;
        self.sink.event(&self.path, from..from + size, Event::Leaf(Leaf::Text(&text)));
        if from + size < self.position {
            self.emit(from + size, Event::Aside(Aside::End));
        }
        Ok(())
    }
}

type Decoded<'a> = std::result::Result<Cow<'a, str>, Cause>;

fn utf8(bytes: &[u8]) -> Decoded<'_> {
    str::from_utf8(bytes)
        .map(Cow::Borrowed)
        .map_err(|error| Cause::Utf8 { valid: error.valid_up_to() })
}

fn utf16(bytes: &[u8], endian: Endian) -> Decoded<'_> {
    let (units, []) = bytes.as_chunks() else {
        return Err(Cause::OddUtf16 { length: bytes.len() });
    };
    let unit = if endian == Endian::Big { u16::from_be_bytes } else { u16::from_le_bytes };
    let (mut text, mut valid) = (String::new(), 0);
    for character in char::decode_utf16(units.iter().copied().map(unit)) {
        let character = character.map_err(|_| Cause::Surrogate { valid })?;
        text.push(character);
        valid += 2 * character.len_utf16();
    }
    Ok(text.into())
}

fn before_nul(bytes: &[u8], encoding: Encoding) -> Option<&[u8]> {
    let unit = encoding.unit_size();
    bytes.chunks_exact(unit).position(is_zero).map(|units| &bytes[..units * unit])
}

fn is_zero(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}
