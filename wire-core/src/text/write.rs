//! Sizing and writing a string.

use super::{conflict, terminator_size, utf16};
use crate::codec::prefix;
use crate::dialect::{Context, Len, Text};
use crate::error::{Cause, Quantity};
use crate::{Encode, Failed, Writer};

#[inline]
pub(crate) fn size<C: Context>(text: &str) -> usize {
    if C::ACTIVE.text == Text::FString {
        return size_of::<i32>() + FString::of(text).size();
    }
    match C::ACTIVE.len {
        Len::Prefix(prefix) => {
            let length = length::<C>(text);
            prefix.int(C::ACTIVE.endian).size(length) + length
        }
        Len::Nul | Len::Nul32 => length::<C>(text) + terminator_size(C::ACTIVE),
        Len::Fixed(size) => size,
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<C: Context>(text: &str, writer: &mut Writer<'_>) -> Result<(), Failed> {
    if let Some(reason) = const { conflict(C::ACTIVE) } {
        return Err(writer.fail(Cause::Unsupported(reason)));
    }
    if C::ACTIVE.text == Text::FString {
        return write_fstring::<C>(text, writer);
    }
    if let (Text::Utf16, Len::Prefix(prefix)) = (C::ACTIVE.text, C::ACTIVE.len)
        && let prefix = prefix.int(C::ACTIVE.endian)
        && let Some(size) = prefix.fixed_size()
    {
        // The length is filled in afterwards, which saves counting the units.
        return writer.with_header(
            size,
            |writer| utf16::encode::<C>(text, writer),
            |writer, length| prefix::write::<C>(writer, prefix, Quantity::TextBytes, length),
        );
    }
    let length = length::<C>(text);
    let (most, size) = match C::ACTIVE.len {
        Len::Prefix(prefix) => {
            prefix::write::<C>(writer, prefix.int(C::ACTIVE.endian), Quantity::TextBytes, length)?;
            return write_units::<C>(text, writer);
        }
        Len::Nul | Len::Nul32 => (usize::MAX, length + terminator_size(C::ACTIVE)),
        Len::Fixed(size) => (size, size),
    };
    prefix::allow::<C>(writer, most, Quantity::TextBytes, length)?;
    if text.contains('\0') {
        return Err(writer.fail(Cause::NulInText));
    }
    write_units::<C>(text, writer)?;
    writer.put_zeros(size - length)
}

/// The bytes of `text` alone.
#[inline]
fn length<C: Context>(text: &str) -> usize {
    if C::ACTIVE.text == Text::Utf16 { 2 * utf16::units(text) } else { text.len() }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_units<C: Context>(text: &str, writer: &mut Writer<'_>) -> Result<(), Failed> {
    if C::ACTIVE.text == Text::Utf16 {
        utf16::encode::<C>(text, writer)
    } else {
        writer.put_short(text.as_bytes())
    }
}

/// The shape of a text as an `FString`.
struct FString {
    /// Without the NUL.
    units: usize,
    unit_size: usize,
}

impl FString {
    #[inline]
    fn of(text: &str) -> Self {
        if text.is_ascii() {
            Self { units: text.len(), unit_size: 1 }
        } else {
            Self { units: utf16::units(text), unit_size: 2 }
        }
    }

    /// The bytes after the prefix.
    #[inline]
    fn size(&self) -> usize {
        if self.units == 0 { 0 } else { (self.units + 1) * self.unit_size }
    }
}

#[inline]
fn write_fstring<C: Context>(text: &str, writer: &mut Writer<'_>) -> Result<(), Failed> {
    let FString { units, unit_size } = FString::of(text);
    if units == 0 {
        return 0i32.encode::<C>(writer);
    }
    let most = (i32::MAX as usize - 1) * unit_size;
    prefix::allow::<C>(writer, most, Quantity::TextBytes, units * unit_size)?;
    let with_nul = units as i32 + 1;
    if unit_size == 1 {
        with_nul.encode::<C>(writer)?;
        writer.put(text.as_bytes())?;
    } else {
        (-with_nul).encode::<C>(writer)?;
        utf16::encode::<C>(text, writer)?;
    }
    writer.put_zeros(unit_size)
}
