//! Writes numbers, prefixes, text and headers in a layout that is known only at run time.

use crate::describe::{
    Char, Encoding, Envelope, FieldMark, Int, IntForm, IntType, Length, Prefix, Text,
};
use crate::dialect::Endian;
use crate::error::{Cause, Quantity};

pub(super) struct Output {
    pub(super) bytes: Vec<u8>,
    pub(super) max_size: usize,
}

impl Output {
    pub(super) fn put(&mut self, bytes: &[u8]) -> Result<(), Cause> {
        self.check_room(bytes.len()).map(|()| self.bytes.extend_from_slice(bytes))
    }

    pub(super) fn zeros(&mut self, count: usize) -> Result<(), Cause> {
        self.check_room(count).map(|()| self.bytes.resize(self.bytes.len() + count, 0))
    }

    fn check_room(&self, count: usize) -> Result<(), Cause> {
        let (size, allowed) = (self.bytes.len() as u64 + count as u64, self.max_size as u64);
        if size > allowed { Err(Cause::FrameTooLarge { size, allowed }) } else { Ok(()) }
    }

    /// Writes the low bits of `bits`.
    pub(super) fn int(&mut self, int: Int, bits: u128) -> Result<(), Cause> {
        self.put(&bytes_of(int, bits))
    }

    pub(super) fn char(&mut self, encoding: Char, character: char) -> Result<(), Cause> {
        match (encoding, u32::from(character)) {
            (Char::Utf8, _) => self.put(character.encode_utf8(&mut [0; 4]).as_bytes()),
            (Char::Utf16(_), found @ 0x10000..) => Err(Cause::Char { found }),
            (Char::Utf16(endian), unit) => {
                self.int(Int::fixed(IntType::unsigned(2), endian), unit.into())
            }
        }
    }

    pub(super) fn prefix(
        &mut self,
        prefix: Prefix,
        of: Quantity,
        value: usize,
    ) -> Result<(), Cause> {
        allow(value, of, Some(prefix.max()))?;
        self.int(prefix.int, value as u128)
    }

    pub(super) fn text(&mut self, layout: Text, text: &str) -> Result<(), Cause> {
        let Text { encoding, length, max } = layout;
        let units = match encoding {
            Encoding::Utf8 => text.as_bytes().to_vec(),
            Encoding::FString(_) if text.is_ascii() => text.as_bytes().to_vec(),
            Encoding::Utf16(Endian::Big) | Encoding::FString(Endian::Big) => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            Encoding::Utf16(Endian::Little) | Encoding::FString(Endian::Little) => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
        };
        allow(units.len(), Quantity::TextBytes, max)?;
        let zeros = match (encoding, length) {
            (Encoding::FString(endian), _) => {
                let (count, terminator) = match text {
                    "" => (0, 0),
                    _ if text.is_ascii() => (units.len() as i128 + 1, 1),
                    _ => (-(units.len() as i128 / 2 + 1), 2),
                };
                self.int(Int::fixed(IntType::I32, endian), count as u128)?;
                terminator
            }
            (_, Length::Prefix(prefix)) => {
                self.prefix(prefix, Quantity::TextBytes, units.len()).map(|()| 0)?
            }
            _ if text.contains('\0') => return Err(Cause::NulInText),
            (_, Length::Nul | Length::Nul32) => layout.terminator_size(),
            (_, Length::Fixed(size)) => {
                allow(units.len(), Quantity::TextBytes, Some(size)).map(|()| size - units.len())?
            }
        };
        self.put(&units).and_then(|()| self.zeros(zeros))
    }

    /// Fills in the tag or header that was left blank at `start`, now that its fields follow it.
    pub(super) fn envelope(
        &mut self,
        start: usize,
        envelope: Envelope,
        id: i64,
    ) -> Result<(), Cause> {
        let bytes = match envelope {
            Envelope::Tag(tag) => bytes_of(tag, id as u128),
            Envelope::Frame(header) => {
                let (size, allowed) = (self.bytes.len() - start, header.largest_frame());
                if size as u64 > allowed {
                    return Err(Cause::FrameTooLarge { size: size as u64, allowed });
                }
                let value = |mark| match mark {
                    FieldMark::Id => id as u128,
                    FieldMark::Length(_) => (size - header.size() + header.least_length()) as u128,
                };
                header.fields.map(|field| bytes_of(field.int, value(field.mark))).concat()
            }
        };
        self.bytes[start..start + bytes.len()].copy_from_slice(&bytes);
        Ok(())
    }
}

pub(super) fn allow(found: usize, of: Quantity, max: Option<usize>) -> Result<(), Cause> {
    match max {
        Some(allowed) if found > allowed => Err(Cause::TooLong { of, found, allowed }),
        _ => Ok(()),
    }
}

fn bytes_of(int: Int, bits: u128) -> Vec<u8> {
    match int.form {
        IntForm::Fixed(Endian::Little) => bits.to_le_bytes()[..int.ty.size].to_vec(),
        IntForm::Fixed(Endian::Big) => bits.to_be_bytes()[16 - int.ty.size..].to_vec(),
        IntForm::Var => {
            let size = int.size(bits as usize);
            (0..size)
                .map(|at| (bits >> (7 * at)) as u8 & 0x7F | u8::from(at + 1 < size) << 7)
                .collect()
        }
    }
}
