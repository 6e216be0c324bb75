//! Strings, in every encoding and with every way to find their end.

mod read;
mod utf16;
mod utf8;
mod write;

pub(crate) use read::{read_borrowed, read_cow, read_into, read_owned};
pub(crate) use utf8::{char_size as utf8_char_size, first_char};
pub(crate) use write::{size, write};

use crate::codec::facts::Facts;
use crate::dialect::{Context, Format, Len, Prefix, Text};

#[inline]
pub(crate) fn facts<T: ?Sized, C: Context>() -> Facts<T> {
    match C::ACTIVE.len {
        Len::Fixed(size) => Facts::exactly(size),
        Len::Prefix(prefix) => Facts::at_least(prefix.int(C::ACTIVE.endian).size(0)),
        Len::Nul | Len::Nul32 => Facts::at_least(terminator_size(C::ACTIVE)),
    }
}

/// Why no string can travel in `format`, if none can.
const fn conflict(format: Format) -> Option<&'static str> {
    match (format.text, format.len) {
        (Text::FString, Len::Prefix(Prefix::I32)) => None,
        (Text::FString, _) => {
            Some("an FString takes no `len`: add `text = utf8` or `text = utf16`")
        }
        (Text::Utf16, Len::Fixed(size)) if size % 2 == 1 => {
            Some("UTF-16 needs an even `len`, which counts bytes")
        }
        _ => None,
    }
}

#[inline]
const fn unit_size(text: Text) -> usize {
    match text {
        Text::Utf16 => 2,
        Text::Utf8 | Text::FString => 1,
    }
}

#[inline]
const fn terminator_size(format: Format) -> usize {
    match format.len {
        Len::Nul32 => 4,
        _ => unit_size(format.text),
    }
}
