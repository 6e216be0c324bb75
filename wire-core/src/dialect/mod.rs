//! The byte conventions of game clients.
//!
//! If your client uses a library such as [`Mirror`] or [`LiteNetLib`], its dialect is in the list below.
//!
//! A dialect of your own is a unit struct with one constant, built from an existing one:
//!
//! ```
//! use wire_core::dialect::{BaseData, Covers, Dialect, Format, Prefix};
//!
//! struct Studio;
//!
//! impl Dialect for Studio {
//!     const FORMAT: Format = BaseData::FORMAT.count(Prefix::I32).length_covers(Covers::Frame);
//! }
//!
//! assert_eq!(wire_core::Codec::<Studio>::new().to_vec(&vec![9u8])?, [1, 0, 0, 0, 9]);
//! # Ok::<(), wire_core::Error>(())
//! ```

mod choices;
pub(crate) mod context;
mod encoding;
mod endian;
mod ends;
mod format;
mod hashed_ids;
pub(crate) mod header;
mod int;
mod libraries;
mod scale;
mod terminator;

pub use choices::{
    BoolList, BoolWidth, CharEncoding, Covers, GuidOrder, IntCode, Len, NullCode, Prefix, Text,
    Width,
};
pub use context::Context;
#[cfg(feature = "encoding_rs")]
pub(crate) use encoding::CodePage;
pub(crate) use encoding::{Char, Encoding, Narrow};
pub use endian::Endian;
pub(crate) use ends::{Count, Length};
pub use format::Format;
pub(crate) use header::FrameHeader;
pub(crate) use int::{Int, IntForm, IntType, PrefixInt};
pub use libraries::{
    DarkRift, Godot, Hazel, Java, LiteNetLib, Minecraft, Mirror, Sfml, TomWeiland,
};
pub use scale::FloatCode;
pub(crate) use scale::Scale;
pub(crate) use terminator::{FalseEnds, Terminator};

/// One client's byte conventions.
pub trait Dialect {
    /// The conventions.
    const FORMAT: Format;
}

/// Unity classes with `GetBytesNum`, `Writing` and `Reading`; the default. UTF-8 after an i32
/// length, i16 counts, i32 tags, and frames that start with an i32 id and an i32 body length.
#[derive(Clone, Copy, Debug)]
pub struct BaseData;

impl Dialect for BaseData {
    const FORMAT: Format = Format::BASE_DATA;
}

/// C# `Packet` classes, written by hand or from `PDL.xml`. UTF-16 after a u16 byte length, u16
/// counts and tags, and frames that start with their whole size and an id, both u16.
#[derive(Clone, Copy, Debug)]
pub struct Pdl;

impl Dialect for Pdl {
    const FORMAT: Format = BaseData::FORMAT
        .text(Text::Utf16)
        .len(Len::Prefix(Prefix::U16))
        .count(Prefix::U16)
        .tag(Width::U16)
        .length_then_id(Width::U16, Width::U16)
        .length_covers(Covers::Frame);
}

/// Unreal clients that copy values into a `TArray<uint8>`. As [`BaseData`], with u32 string
/// lengths and i32 counts.
#[derive(Clone, Copy, Debug)]
pub struct ByteArray;

impl Dialect for ByteArray {
    const FORMAT: Format = BaseData::FORMAT.len(Len::Prefix(Prefix::U32)).count(Prefix::I32);
}

/// Unreal's `FArchive`. As [`BaseData`], with `FString` text, i32 counts, u8 tags and `FGuid`s. A
/// bool takes four bytes, but one byte as an item of a list.
///
/// These rules come from reading source code, and were not run against the engine.
#[derive(Clone, Copy, Debug)]
pub struct UnrealArchive;

impl Dialect for UnrealArchive {
    const FORMAT: Format = BaseData::FORMAT
        .text(Text::FString)
        .count(Prefix::I32)
        .bool(BoolWidth::U32)
        .bool_list(BoolList::Bytes)
        .guid(GuidOrder::Unreal)
        .tag(Width::U8);
}

/// .NET's `BinaryWriter`. As [`BaseData`], with 7-bit encoded string lengths, i32 counts, and a
/// `char` in UTF-8.
#[derive(Clone, Copy, Debug)]
pub struct DotNet;

impl Dialect for DotNet {
    const FORMAT: Format =
        BaseData::FORMAT.len(Len::Prefix(Prefix::Var)).count(Prefix::I32).char(CharEncoding::Utf8);
}
