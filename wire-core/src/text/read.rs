//! Reading a string.

use super::{conflict, lossy, terminator_size, utf8, utf16};
use crate::codec::{int, prefix};
use crate::dialect::context::length_of;
use crate::dialect::{Context, Encoding, Int, IntType, Length, Narrow};
use crate::error::{Cause, Quantity, Slot};
use crate::{Failed, Mark, Reader};
use alloc::borrow::Cow;
use alloc::string::String;

/// A string's bytes, without prefix, terminator or padding.
enum Found<'de> {
    Valid(&'de str),
    Utf16(&'de [u8]),
    Narrow(Narrow, &'de [u8]),
    /// It may be invalid, under `lossy`.
    Lossy(&'de [u8]),
}

/// A string type that owns its text.
pub(crate) trait Storage {
    /// The most bytes of UTF-8 that it can ever hold.
    const CAPACITY: usize;

    fn append(&mut self, text: &str);
}

impl Storage for String {
    const CAPACITY: usize = usize::MAX;

    #[inline]
    fn append(&mut self, text: &str) {
        self.push_str(text);
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_borrowed<'de, C: Context>(
    reader: &mut Reader<'de, '_>,
) -> Result<&'de str, Failed> {
    let start = reader.mark();
    if let Some(reason) = const { conflict::<C>() } {
        return Err(reader.fail(start, Cause::Unsupported(reason)));
    }
    if const { C::ACTIVE.replaces_text() } {
        let reason = "`&str` has no room for what `lossy` puts in: use `Cow<str>` or `String`";
        return Err(reader.fail(start, Cause::Unsupported(reason)));
    }
    if const { matches!(C::ACTIVE.encoding(), Encoding::Utf8) } {
        let bytes = delimit::<C>(reader)?;
        return check_utf8(reader, start, bytes);
    }
    if const { matches!(C::ACTIVE.encoding(), Encoding::Narrow(Narrow::Ascii)) } {
        let bytes = delimit::<C>(reader)?;
        Narrow::Ascii.utf8_length(bytes).map_err(|cause| reader.fail(start, cause))?;
        return check_utf8(reader, start, bytes);
    }
    let reason =
        "`&str` can borrow only UTF-8 and ASCII: use `Cow<str>` or `String` in this encoding";
    Err(reader.fail(start, Cause::Unsupported(reason)))
}

#[inline]
pub(crate) fn read_cow<'de, C: Context>(
    reader: &mut Reader<'de, '_>,
) -> Result<Cow<'de, str>, Failed> {
    let start = reader.mark();
    match find::<C>(reader)? {
        Found::Valid(text) => Ok(Cow::Borrowed(text)),
        found => to_owned::<C>(reader, start, found).map(Cow::Owned),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_owned<C: Context>(reader: &mut Reader<'_, '_>) -> Result<String, Failed> {
    let mut output = String::new();
    read_and_store::<C>(reader, &mut output, allocate)?;
    Ok(output)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_into<C: Context>(
    reader: &mut Reader<'_, '_>,
    output: &mut String,
) -> Result<(), Failed> {
    read_and_store::<C>(reader, output, reuse)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn allocate(output: &mut String, length: usize) {
    *output = String::with_capacity(length);
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn reuse(output: &mut String, length: usize) {
    output.clear();
    if length > output.capacity() {
        // As much more as was charged. That also makes growing rare, and a new allocation is
        // quicker than moving the old one.
        let capacity = core::mem::take(output).capacity() + length;
        *output = String::with_capacity(capacity);
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_and_store<C: Context>(
    reader: &mut Reader<'_, '_>,
    output: &mut String,
    prepare: impl FnOnce(&mut String, usize),
) -> Result<(), Failed> {
    let start = reader.mark();
    if const {
        matches!(C::ACTIVE.encoding(), Encoding::Utf8)
            && !C::ACTIVE.replaces_text()
            && conflict::<C>().is_none()
    } {
        let bytes = delimit::<C>(reader)?;
        if bytes.len() > reader.memory() {
            return Err(refuse_utf8(reader.slot(), start, bytes, reader.memory()));
        }
        reader.charge(start, bytes.len())?;
        prepare(output, bytes.len());
        if !utf8::check_and_store(bytes, output) {
            return Err(refuse_utf8(reader.slot(), start, bytes, reader.memory()));
        }
        return Ok(());
    }
    read_to::<C, String>(reader, output, prepare)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_to<C: Context, S: Storage>(
    reader: &mut Reader<'_, '_>,
    output: &mut S,
    prepare: impl FnOnce(&mut S, usize),
) -> Result<(), Failed> {
    let start = reader.mark();
    let found = find::<C>(reader)?;
    store::<C, S>(reader, start, found, output, prepare)
}

/// For text that is invalid, or larger than the memory that is `left`. Invalid text is reported first.
#[cold]
fn refuse_utf8(slot: Slot<'_>, start: Mark, bytes: &[u8], left: usize) -> Failed {
    slot.fail(
        start,
        match utf8::check(bytes) {
            Some(_) => Cause::OutOfMemory { needed: bytes.len(), left },
            None => utf8::fault(bytes),
        },
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn to_owned<C: Context>(
    reader: &mut Reader<'_, '_>,
    start: Mark,
    found: Found<'_>,
) -> Result<String, Failed> {
    let mut output = String::new();
    store::<C, String>(reader, start, found, &mut output, allocate)?;
    Ok(output)
}

/// Puts the text in `output`, once `prepare` has emptied it and made room.
#[cfg_attr(not(debug_assertions), inline(always))]
fn store<C: Context, S: Storage>(
    reader: &mut Reader<'_, '_>,
    start: Mark,
    found: Found<'_>,
    output: &mut S,
    prepare: impl FnOnce(&mut S, usize),
) -> Result<(), Failed> {
    match found {
        Found::Valid(text) => {
            admit::<S>(reader, start, text.len())?;
            prepare(output, text.len());
            output.append(text);
        }
        Found::Utf16(bytes) => {
            let (slot, mut scratch) = (reader.slot(), utf16::Scratch::new());
            let lone =
                || slot.fail(start, Cause::Surrogate { valid: utf16::valid_length::<C>(bytes) });
            let (mut text, mut rest) = scratch.decode::<C>(bytes).ok_or_else(lone)?;
            let later = if rest.is_empty() { 0 } else { utf16::utf8_length::<C>(rest) };
            admit::<S>(reader, start, text.len() + later)?;
            prepare(output, text.len() + later);
            output.append(text);
            while !rest.is_empty() {
                (text, rest) = scratch.decode::<C>(rest).ok_or_else(lone)?;
                output.append(text);
            }
        }
        Found::Narrow(narrow, bytes) => {
            let length = narrow.utf8_length(bytes).map_err(|cause| reader.fail(start, cause))?;
            admit::<S>(reader, start, length)?;
            prepare(output, length);
            narrow.decode(bytes).for_each(|char| output.append(char.encode_utf8(&mut [0; 4])));
        }
        Found::Lossy(bytes) => {
            if const { C::ACTIVE.replaces_text() } {
                let (encoding, mut length) = (const { C::ACTIVE.encoding() }, 0usize);
                lossy::each_piece(encoding, bytes, |text| {
                    length = length.saturating_add(text.len())
                });
                admit::<S>(reader, start, length)?;
                prepare(output, length);
                lossy::each_piece(encoding, bytes, |text| output.append(text));
            }
        }
    }
    Ok(())
}

/// Checks that there is room and memory for `length` bytes of UTF-8.
#[cfg_attr(not(debug_assertions), inline(always))]
fn admit<S: Storage>(
    reader: &mut Reader<'_, '_>,
    start: Mark,
    length: usize,
) -> Result<(), Failed> {
    prefix::within_capacity(reader, start, length, S::CAPACITY, Quantity::TextBytes)?;
    reader.charge(start, length)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn find<'de, C: Context>(reader: &mut Reader<'de, '_>) -> Result<Found<'de>, Failed> {
    let start = reader.mark();
    if let Some(reason) = const { conflict::<C>() } {
        return Err(reader.fail(start, Cause::Unsupported(reason)));
    }
    if const { C::ACTIVE.replaces_text() } {
        let bytes = delimit::<C>(reader)?;
        let is_utf8 = const { matches!(C::ACTIVE.encoding(), Encoding::Utf8) };
        let valid = if is_utf8 { utf8::check(bytes) } else { None };
        return Ok(valid.map_or(Found::Lossy(bytes), Found::Valid));
    }
    match const { C::ACTIVE.encoding() } {
        Encoding::Utf8 => {
            let bytes = delimit::<C>(reader)?;
            check_utf8(reader, start, bytes).map(Found::Valid)
        }
        Encoding::Utf16(_) => match delimit::<C>(reader)? {
            bytes if bytes.len() % 2 == 0 => Ok(Found::Utf16(bytes)),
            bytes => Err(reader.fail(start, Cause::OddUtf16 { length: bytes.len() })),
        },
        Encoding::FString(_) => find_fstring::<C>(reader),
        Encoding::Narrow(narrow) => match delimit::<C>(reader)? {
            bytes if narrow.keeps(bytes) => check_utf8(reader, start, bytes).map(Found::Valid),
            bytes => Ok(Found::Narrow(narrow, bytes)),
        },
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn check_utf8<'de>(
    reader: &Reader<'de, '_>,
    start: Mark,
    bytes: &'de [u8],
) -> Result<&'de str, Failed> {
    match utf8::check(bytes) {
        Some(text) => Ok(text),
        None => Err(reader.fail(start, utf8::fault(bytes))),
    }
}

/// Reads a string as `len` says, and returns the bytes of its text.
#[cfg_attr(not(debug_assertions), inline(always))]
fn delimit<'de, C: Context>(reader: &mut Reader<'de, '_>) -> Result<&'de [u8], Failed> {
    let start = reader.mark();
    let Length::Prefix(prefix) = (const { length_of::<C>() }) else {
        return delimit_otherwise::<C>(reader);
    };
    let length = prefix::read::<C>(reader, prefix, Quantity::TextBytes)?;
    reader.take_for(start, length)
}

/// Kept out of [`delimit`], as only the commonest form is worth inlining always.
#[inline]
fn delimit_otherwise<'de, C: Context>(reader: &mut Reader<'de, '_>) -> Result<&'de [u8], Failed> {
    let (start, of, terminator) = (reader.mark(), Quantity::TextBytes, terminator_size::<C>());
    let within_max =
        |reader: &Reader<'_, '_>, bytes| prefix::within_max::<C>(reader, start, bytes, of);
    let bytes = match const { length_of::<C>() } {
        Length::Prefix(prefix) => prefix::read::<C>(reader, prefix, of)?,
        Length::From => prefix::from_field::<C>(reader, of)?,
        Length::Rest => {
            reader.require_end()?;
            reader.remaining().len()
        }
        Length::Units(prefix) => {
            let units = prefix::read_any(reader, prefix.int, of)?;
            within_max(reader, units.saturating_mul(2))?
        }
        Length::WithNul(prefix) => {
            match prefix::read_any(reader, prefix.int, of)?.checked_sub(terminator) {
                Some(bytes) => within_max(reader, bytes)?,
                None => return Err(reader.fail(start, Cause::BadTerminator)),
            }
        }
        Length::Fixed(size) => {
            let padded = reader.take(size)?;
            let text = before_nul::<C>(padded).unwrap_or(padded);
            return within_max(reader, text.len()).map(|_| text);
        }
        Length::Nul | Length::Nul32 => match before_nul::<C>(reader.remaining()) {
            Some(text) => text.len(),
            None => return Err(reader.fail(start, Cause::Unterminated)),
        },
    };
    let (text, end) = reader.take_for(start, bytes + terminator)?.split_at(bytes);
    if !is_zero(end) {
        return Err(reader.fail(start, Cause::BadTerminator));
    }
    within_max(reader, bytes).map(|_| text)
}

fn before_nul<C: Context>(bytes: &[u8]) -> Option<&[u8]> {
    let unit = const { C::ACTIVE.encoding().unit_size() };
    bytes.chunks_exact(unit).position(is_zero).map(|units| &bytes[..units * unit])
}

#[inline]
fn is_zero(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

#[inline]
fn find_fstring<'de, C: Context>(reader: &mut Reader<'de, '_>) -> Result<Found<'de>, Failed> {
    let start = reader.mark();
    let (units, unit) = match int::read(reader, Int::fixed(IntType::I32, C::ACTIVE.endian))? {
        0 => return Ok(Found::Valid("")),
        found if found == i64::from(i32::MIN) => {
            return Err(reader.fail(start, Cause::Negative { of: Quantity::TextBytes, found }));
        }
        units => (units.unsigned_abs() as usize, if units > 0 { 1 } else { 2 }),
    };
    let length = prefix::within_max::<C>(reader, start, (units - 1) * unit, Quantity::TextBytes)?;
    let (bytes, nul) = reader.take_for(start, length + unit)?.split_at(length);
    if !is_zero(nul) {
        return Err(reader.fail(start, Cause::BadTerminator));
    }
    if unit == 2 {
        return Ok(Found::Utf16(bytes));
    }
    if let Some(ascii) = utf8::check(bytes).filter(|text| text.is_ascii()) {
        return Ok(Found::Valid(ascii));
    }
    // It is written back as UTF-16, which must be within `max` too.
    prefix::within_max::<C>(reader, start, 2 * length, Quantity::TextBytes)?;
    Ok(Found::Narrow(Narrow::Latin1, bytes))
}
