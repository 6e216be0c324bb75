//! Sizing and writing a string.

use super::{conflict, terminator_size, utf16};
use crate::codec::{int, prefix};
use crate::dialect::context::length_of;
use crate::dialect::{Context, Encoding, Int, IntType, Length, Narrow};
use crate::error::{Cause, Quantity};
use crate::{Failed, Writer};

#[inline]
pub(crate) fn size<C: Context>(text: &str) -> usize {
    match const { (C::ACTIVE.encoding(), length_of::<C>()) } {
        (Encoding::FString(_), _) => size_of::<i32>() + FString::of(text).size(),
        (_, Length::Fixed(size)) => size,
        (_, Length::Prefix(prefix)) => {
            let bytes = length::<C>(text);
            prefix.size(bytes) + bytes
        }
        (encoding, end) => end.size(encoding, length::<C>(text)),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<C: Context>(text: &str, writer: &mut Writer<'_>) -> Result<(), Failed> {
    if let Some(reason) = const { conflict::<C>() } {
        return Err(writer.fail(Cause::Unsupported(reason)));
    }
    // The commonest forms come first, in `const` tests, so that no other is compiled for them.
    if const { matches!((C::ACTIVE.encoding(), length_of::<C>()), (Encoding::Utf8, Length::Prefix(_))) }
    {
        write_length::<C>(writer, text.len())?;
        writer.put_short(text.as_bytes())
    } else if const { matches!(C::ACTIVE.encoding(), Encoding::FString(_)) } {
        write_fstring::<C>(text, writer)
    } else if const { later_prefix_size::<C>() > 0 } {
        writer.with_header(
            const { later_prefix_size::<C>() },
            |writer| utf16::encode::<C>(text, writer),
            write_length::<C>,
        )
    } else if const { matches!(length_of::<C>(), Length::Rest) } {
        let start = writer.mark();
        write_measured::<C>(text, writer)?;
        writer.leave_open(start)
    } else {
        write_measured::<C>(text, writer)
    }
}

/// The size of a prefix that is filled in after UTF-16 text, which saves counting the units. It is
/// 0 if there is none.
const fn later_prefix_size<C: Context>() -> usize {
    match (C::ACTIVE.encoding(), length_of::<C>()) {
        (Encoding::Utf16(_), Length::Prefix(prefix) | Length::Units(prefix))
            if prefix.int.fixed_size().is_some() =>
        {
            prefix.int.ty.size
        }
        _ => 0,
    }
}

#[inline]
fn write_measured<C: Context>(text: &str, writer: &mut Writer<'_>) -> Result<(), Failed> {
    let (encoding, end) = const { (C::ACTIVE.encoding(), length_of::<C>()) };
    let bytes = match encoding {
        Encoding::Narrow(narrow) => {
            narrow.checked_length(text).map_err(|cause| writer.fail(cause))?
        }
        _ => length::<C>(text),
    };
    write_length::<C>(writer, bytes)?;
    if end.stops_at_nul() && encoding != Encoding::Narrow(Narrow::Java) && text.contains('\0') {
        return Err(writer.fail(Cause::NulInText));
    }
    match encoding {
        Encoding::Utf16(_) => utf16::encode::<C>(text, writer)?,
        Encoding::Narrow(narrow) => narrow.encode(text, |bytes| writer.put_short(bytes))?,
        Encoding::Utf8 | Encoding::FString(_) => writer.put_short(text.as_bytes())?,
    }
    writer.put_zeros(if let Length::Fixed(size) = end {
        size - bytes
    } else {
        terminator_size::<C>()
    })
}

/// Checks that `bytes` of text are allowed, and writes their prefix if they have one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn write_length<C: Context>(writer: &mut Writer<'_>, bytes: usize) -> Result<(), Failed> {
    let room = const { length_of::<C>().room(C::ACTIVE.encoding()) };
    prefix::allow::<C>(writer, room, Quantity::TextBytes, bytes)?;
    match const { (C::ACTIVE.encoding(), length_of::<C>()) } {
        (_, Length::Prefix(prefix)) => int::write(writer, prefix.int, prefix.value(bytes)),
        (encoding, end @ (Length::WithNul(prefix) | Length::Units(prefix))) => {
            int::write(writer, prefix.int, prefix.value(end.counted(encoding, bytes)))
        }
        (_, Length::Nul | Length::Nul32 | Length::Fixed(_) | Length::From | Length::Rest) => Ok(()),
    }
}

/// The bytes of `text` alone.
#[inline]
pub(crate) fn length<C: Context>(text: &str) -> usize {
    match const { C::ACTIVE.encoding() } {
        Encoding::Utf16(_) => 2 * utf16::units(text),
        Encoding::Narrow(narrow) => narrow.length(text),
        Encoding::Utf8 | Encoding::FString(_) => text.len(),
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
    let prefix = Int::fixed(IntType::I32, C::ACTIVE.endian);
    if units == 0 {
        return int::write(writer, prefix, 0);
    }
    let most = (i32::MAX as usize - 1) * unit_size;
    prefix::allow::<C>(writer, most, Quantity::TextBytes, units * unit_size)?;
    let with_nul = units as i64 + 1;
    if unit_size == 1 {
        int::write(writer, prefix, with_nul)?;
        writer.put(text.as_bytes())?;
    } else {
        int::write(writer, prefix, -with_nul)?;
        utf16::encode::<C>(text, writer)?;
    }
    writer.put_zeros(unit_size)
}
