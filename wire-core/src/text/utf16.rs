//! Conversion between `str` and UTF-16 bytes.
//!
//! Safety depends on this file: what it converts is taken as UTF-8 without a check.
#![allow(unsafe_code)]

use crate::codec::short_bytes::{self, piece};
use crate::dialect::{Context, Encoding, Endian};
use crate::{Failed, Writer};

/// The most bytes that [`Scratch::decode`] takes at once.
const CHUNK: usize = 192;
/// Three bytes for each unit, and room for the last to be stored as four.
const SCRATCH: usize = CHUNK / 2 * 3 + 1;

/// The length of `text` in UTF-16 units.
#[inline]
pub(super) fn units(text: &str) -> usize {
    const BLOCK: usize = 64;
    const CONTINUATION: u8 = 0x80;
    // A character is one unit, at a byte that is not 10xxxxxx, and two if that byte is 11110xxx.
    let units_at = |byte: &u8| u8::from(*byte as i8 >= -0x40) + u8::from(*byte >= 0xF0);
    let in_block = |block: &[u8; BLOCK]| usize::from(block.iter().map(units_at).sum::<u8>());
    let (blocks, rest) = text.as_bytes().as_chunks();
    let mut last = [CONTINUATION; BLOCK];
    short_bytes::copy(rest, &mut last);
    blocks.iter().map(in_block).sum::<usize>() + in_block(&last)
}

/// Writes the units of `text`.
#[inline]
pub(super) fn encode<C: Context>(text: &str, writer: &mut Writer<'_>) -> Result<(), Failed> {
    let bytes = text.as_bytes();
    if short_bytes::is_ascii(bytes) {
        return writer.put_widened(bytes, |byte| to_bytes::<C>(byte.into()));
    }
    writer.in_own_function(writer.depth(), |writer| encode_any::<C>(bytes, writer))
}

#[inline]
fn encode_any<C: Context>(mut bytes: &[u8], writer: &mut Writer<'_>) -> Result<(), Failed> {
    let low = |byte: u8| u16::from(byte & 0x3F);
    loop {
        let (unit, size) = match *bytes {
            [first @ 0xE0..0xF0, second, third, ..] => {
                (u16::from(first) << 12 | low(second) << 6 | low(third), 3)
            }
            [first @ 0..0x80, ..] => (first.into(), 1),
            [first @ 0x80..0xE0, second, ..] => (low(first) << 6 | low(second), 2),
            [first, second, third, fourth, ..] => {
                let above = u16::from(first & 7) << 8 | low(second) << 2 | low(third) >> 4;
                writer.put(&to_bytes::<C>(0xD800 - 0x40 + above))?;
                (0xDC00 | (low(third) & 0xF) << 6 | low(fourth), 4)
            }
            _ => return Ok(()),
        };
        writer.put(&to_bytes::<C>(unit))?;
        bytes = &bytes[size..];
    }
}

const fn endian<C: Context>() -> Endian {
    if let Encoding::Utf16(endian) = C::ACTIVE.encoding() { endian } else { C::ACTIVE.endian }
}

#[inline]
fn to_bytes<C: Context>(unit: u16) -> [u8; 2] {
    match const { endian::<C>() } {
        Endian::Little => unit.to_le_bytes(),
        Endian::Big => unit.to_be_bytes(),
    }
}

#[inline]
fn unit_at<C: Context>(bytes: &[u8], at: usize) -> u16 {
    match const { endian::<C>() } {
        Endian::Little => u16::from_le_bytes(piece(bytes, at)),
        Endian::Big => u16::from_be_bytes(piece(bytes, at)),
    }
}

#[inline]
fn units_of<C: Context>(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.chunks_exact(2).map(|unit| unit_at::<C>(unit, 0))
}

/// The length of the text in UTF-8, if it is valid.
pub(super) fn utf8_length<C: Context>(bytes: &[u8]) -> usize {
    let length = |unit: u16| {
        1 + usize::from(unit >= 0x80) + usize::from(unit >= 0x800 && unit >> 11 != 0x1B)
    };
    units_of::<C>(bytes).map(length).sum()
}

/// How many of `bytes` come before the first lone surrogate.
#[cold]
pub(super) fn valid_length<C: Context>(bytes: &[u8]) -> usize {
    char::decode_utf16(units_of::<C>(bytes))
        .map_while(Result::ok)
        .map(|valid| 2 * valid.len_utf16())
        .sum()
}

/// Room on the stack for the UTF-8 of one chunk, so that short text is converted in one pass and
/// then allocated at its exact size.
pub(super) struct Scratch([u8; SCRATCH]);

impl Scratch {
    #[inline]
    pub(super) fn new() -> Self {
        Self([0; SCRATCH])
    }

    /// Converts a chunk from the start of `bytes`, and returns it with the bytes that are left. It
    /// is `None` for a lone surrogate.
    #[inline]
    pub(super) fn decode<'a, C: Context>(&mut self, bytes: &'a [u8]) -> Option<(&str, &'a [u8])> {
        let splits_pair = bytes.len() > CHUNK && unit_at::<C>(bytes, CHUNK) >> 10 == 0x37;
        let (chunk, rest) =
            bytes.split_at(bytes.len().min(if splits_pair { CHUNK - 2 } else { CHUNK }));
        let length =
            if self.narrow::<C>(chunk) { chunk.len() / 2 } else { self.convert::<C>(chunk)? };
        // SAFETY: either `narrow` filled this much with ASCII, or `convert` with whole characters.
        Some((unsafe { core::str::from_utf8_unchecked(&self.0[..length]) }, rest))
    }

    /// Stores the low byte of each unit, and returns whether the text is ASCII, so that this is it.
    #[inline]
    fn narrow<C: Context>(&mut self, chunk: &[u8]) -> bool {
        let mut all = 0;
        short_bytes::in_pieces!(chunk.len() / 2, |at, N| {
            let (from, mut to) = (&chunk[2 * at..][..2 * N], [0; N]);
            for (byte, unit) in to.iter_mut().zip(units_of::<C>(from)) {
                all |= unit;
                *byte = unit as u8;
            }
            self.0[at..][..N].copy_from_slice(&to);
        });
        all < 0x80
    }

    /// Stores any text as UTF-8, and returns its length.
    fn convert<C: Context>(&mut self, chunk: &[u8]) -> Option<usize> {
        let (mut units, mut length) = (units_of::<C>(chunk), 0);
        while let Some(unit) = units.next() {
            let place = &mut self.0[length..][..4];
            if matches!(unit, 0x80..0x800 | 0xD800..0xE000) {
                let pair = core::iter::once(unit).chain(units.by_ref());
                length += char::decode_utf16(pair).next()?.ok()?.encode_utf8(place).len();
                continue;
            }
            // With no branch between ASCII and three bytes, which alternate in Korean.
            let unit = u32::from(unit);
            let three = 0x0080_80E0 | unit >> 12 | (unit >> 6 & 0x3F) << 8 | (unit & 0x3F) << 16;
            let (bytes, size) =
                core::hint::select_unpredictable(unit < 0x80, (unit, 1), (three, 3));
            place.copy_from_slice(&bytes.to_le_bytes());
            length += size;
        }
        Some(length)
    }
}
