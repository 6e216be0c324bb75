//! What generated code calls. It names everything through here, so that it needs no prelude and
//! is not disturbed by the user's own `Result` or `core`.

pub mod bits;
mod bounds;
#[cfg(feature = "schema")]
pub mod describe;
mod discrete;
mod doubt;
pub mod expr;
pub mod filler;
pub mod framed;
pub mod header;
mod idle_keys;
mod keep_alive;
pub mod links;
mod macros;
mod markers;
pub mod sized;
pub mod tagged;
mod tags;
pub mod untagged;
pub mod via;

pub use crate::codec::facts::{Facts, FieldOffsets, Sum};
pub use crate::codec::inlining::CodeSize;
pub use crate::codec::null::Null;
pub use crate::codec::shape::{Shape, ShapeKey};
#[cfg(feature = "schema")]
pub use crate::describe::{Side, Transport};
pub use crate::dialect::context::{
    Compact, End, Flagged, FromField, Item, Limited, Primitive, Rest, Terminator, Until, UntilBytes,
};
pub use crate::dialect::{
    BoolWidth, CharEncoding, Context, Covers, Dialect, Endian, FloatCode, Format, GuidOrder,
    IntCode, Len, NullCode, Prefix, Text, Width,
};
pub use crate::frame::header::Header;
pub use crate::frame::{HasHeader, Message};
pub use crate::{
    __attempt as attempt, __code_page as code_page, __header_placeholders as header_placeholders,
    __if_schema as if_schema, Decode, Depth, Encode, Failed, Mark, Reader, Writer,
};
pub use bounds::{AboveDecode, Readable, UnlessKnown};
pub use core::clone::Clone;
pub use core::convert::{Into, TryFrom, identity};
pub use core::default::Default;
pub use core::marker::Copy;
pub use core::mem::offset_of;
pub use core::ops::FnOnce;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, f64, i64, i128, isize, str, u8, usize};
pub use core::result::Result::{Err, Ok};
pub use core::{assert, matches, panic, unreachable};
pub use discrete::{Discrete, PlainEnum};
pub use doubt::Doubt;
pub use idle_keys::Contents;
pub use markers::{Collection, Optional, TakesMax, Textual, is_collection, is_text, takes_max};
pub use tags::Tags;

/// The result of a step of a read or write.
pub type Result<T = ()> = core::result::Result<T, Failed>;

/// `format` with `count = none`.
pub const fn without_array_counts(format: Format) -> Format {
    format.without_array_counts()
}

/// `format` with `tag = from(...)`.
pub const fn without_tags(format: Format) -> Format {
    format.without_tags()
}

/// Whether an enum under `C` travels with its tag.
pub const fn has_tags<C: Context>() -> bool {
    C::ACTIVE.has_tags
}

/// Checks once that the input has a value's least size.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn require_input(reader: &Reader<'_, '_>, size: usize, name: &'static str) -> Result {
    match reader.remaining() {
        input if input.len() < size => Err(reader.slot().ended_in(input, size, name)),
        _ => Ok(()),
    }
}

/// Whether the input ends before a `default` field.
#[inline]
pub fn has_ended(reader: &Reader<'_, '_>, name: &'static str) -> Result<bool> {
    reader.require_end().map_err(|failed| reader.slot().in_field(failed, name))?;
    Ok(reader.remaining().is_empty())
}

/// Checks once that the output has room for a value's least size.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn require_room(writer: &Writer<'_>, size: usize) -> Result {
    writer.require(size)
}

/// Calls `read`, which gives it a stack frame of its own in a debug build. Otherwise an enum's
/// frame would hold the temporaries of all its variants at once.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn in_own_stack_frame<R>(read: impl FnOnce() -> R) -> R {
    read()
}

/// Calls `run` in a function of its own, for one variant of a large enum. The optimizer's time grows
/// faster than a function's size.
#[inline(never)]
pub fn in_own_function<A, R>(argument: &mut A, run: impl FnOnce(&mut A) -> R) -> R {
    run(argument)
}
