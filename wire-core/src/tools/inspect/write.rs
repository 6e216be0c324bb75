//! Writes numbers, prefixes, text and headers in a layout that is known only at run time.

use super::failure::allow;
use crate::codec::varint;
use crate::describe::{
    Char, Encoding, Filler, Float, FloatForm, Int, IntForm, IntType, Length, Narrow, Prefix,
    SizePrefix, Text,
};
use crate::dialect::Endian;
use crate::error::{Cause, Quantity};
use std::convert::Infallible;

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

    pub(super) fn filler(&mut self, filler: Option<Filler<'_>>) -> Result<(), Cause> {
        match filler {
            Some(Filler { checked: Some(bytes), .. }) => self.put(bytes),
            Some(Filler { size, .. }) => self.zeros(size),
            None => Ok(()),
        }
    }

    fn check_room(&self, count: usize) -> Result<(), Cause> {
        let (size, allowed) = (self.bytes.len() as u64 + count as u64, self.max_size as u64);
        if size > allowed { Err(Cause::FrameTooLarge { size, allowed }) } else { Ok(()) }
    }

    /// Writes the low bits of `bits`.
    pub(super) fn int(&mut self, int: Int, bits: u128) -> Result<(), Cause> {
        self.put(&bytes_of(int, bits))
    }

    /// Writes the float that has these `bits` in memory.
    pub(super) fn float(&mut self, float: Float, bits: u128) -> Result<(), Cause> {
        let FloatForm::Scaled(scale) = float.form else { return self.int(float.bits(), bits) };
        let value = if float.size == 4 {
            f32::from_bits(bits as u32).into()
        } else {
            f64::from_bits(bits as u64)
        };
        let rounded = scale.round(value).map_err(|fault| Cause::Invalid(fault.to_string()))?;
        self.int(scale.int, rounded as u128)
    }

    pub(super) fn char(&mut self, encoding: Char, character: char) -> Result<(), Cause> {
        match (encoding, u32::from(character)) {
            (Char::Utf8, _) => self.put(character.encode_utf8(&mut [0; 4]).as_bytes()),
            (Char::Utf16(_) | Char::Prefixed(_), found @ 0x10000..) => Err(Cause::Char { found }),
            (Char::Prefixed(prefix), _) => self
                .int(prefix, Char::UNIT as u128)
                .and_then(|()| self.char(Char::Utf16(Endian::Little), character)),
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
        self.int(prefix.int, prefix.value(value) as u128)
    }

    /// Returns the bytes of the text alone.
    pub(super) fn text(&mut self, layout: Text, text: &str) -> Result<usize, Cause> {
        let Text { encoding, length, max, .. } = layout;
        let units = match encoding {
            Encoding::Utf8 => text.as_bytes().to_vec(),
            Encoding::Narrow(narrow) => {
                let mut units = Vec::with_capacity(narrow.checked_length(text)?);
                let Ok(()) = narrow.encode(text, append_to(&mut units));
                units
            }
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
            _ => {
                allow(units.len(), Quantity::TextBytes, Some(length.room(encoding)))?;
                if let Some(prefix) = length.prefix() {
                    self.prefix(
                        prefix,
                        Quantity::TextBytes,
                        length.counted(encoding, units.len()),
                    )?;
                }
                if length.stops_at_nul()
                    && encoding != Encoding::Narrow(Narrow::Java)
                    && text.contains('\0')
                {
                    return Err(Cause::NulInText);
                }
                if let Length::Fixed(size) = length {
                    size - units.len()
                } else {
                    layout.terminator_size()
                }
            }
        };
        self.put(&units).and_then(|()| self.zeros(zeros)).map(|()| units.len())
    }

    /// Puts the size of all that follows `start` before it.
    pub(super) fn size(&mut self, start: usize, prefix: SizePrefix) -> Result<(), Cause> {
        let bytes = bytes_of(prefix.int, prefix.value(self.bytes.len() - start)? as u128);
        self.check_room(bytes.len()).map(|()| drop(self.bytes.splice(start..start, bytes)))
    }
}

fn bytes_of(int: Int, bits: u128) -> Vec<u8> {
    match int.form {
        IntForm::Fixed(Endian::Little) => bits.to_le_bytes()[..int.ty.size].to_vec(),
        IntForm::Fixed(Endian::Big) => bits.to_be_bytes()[16 - int.ty.size..].to_vec(),
        IntForm::Var | IntForm::ZigZag | IntForm::Mirror => {
            let mut bytes = Vec::new();
            let Ok(()) = varint::write(int, bits as i64, append_to(&mut bytes));
            bytes
        }
    }
}

fn append_to(bytes: &mut Vec<u8>) -> impl FnMut(&[u8]) -> Result<(), Infallible> {
    |more| {
        bytes.extend_from_slice(more);
        Ok(())
    }
}
