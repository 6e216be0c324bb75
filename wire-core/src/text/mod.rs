//! Strings, in every encoding and with every way to find their end.

#[cfg(feature = "encoding_rs")]
mod code_page;
mod lossy;
mod narrow;
mod read;
mod utf16;
mod utf8;
mod windows_1252;
mod write;

#[cfg(feature = "schema")]
pub(crate) use lossy::each_piece as each_lossy_piece;
#[cfg(any(feature = "arrayvec", feature = "compact_str"))]
pub(crate) use read::{Storage, read_to};
pub(crate) use read::{read_borrowed, read_cow, read_into, read_owned};
pub(crate) use utf8::{char_size as utf8_char_size, first_char};
pub(crate) use write::{length, size, write};

use crate::codec::facts::Facts;
use crate::codec::null::Null;
use crate::dialect::context::length_of;
use crate::dialect::{Context, Length};

#[inline]
pub(crate) fn facts<T: ?Sized, C: Context>() -> Facts<T> {
    match const { length_of::<C>() } {
        Length::Fixed(size) => Facts::exactly(size),
        _ => Facts::at_least(const { length_of::<C>().size(C::ACTIVE.encoding(), 0) }),
    }
}

#[inline]
pub(crate) fn null<C: Context>() -> Null {
    const { Null::of_text(C::ACTIVE, C::END) }
}

/// Why no string can travel under `C`, if none can.
const fn conflict<C: Context>() -> Option<&'static str> {
    length_of::<C>().conflict(C::ACTIVE.encoding(), C::ACTIVE.replaces_text())
}

const fn terminator_size<C: Context>() -> usize {
    length_of::<C>().terminator_size(C::ACTIVE.encoding())
}
