//! The dialects of network libraries, engines and games.

use super::{
    BaseData, BoolList, CharEncoding, Covers, Dialect, Endian, Format, GuidOrder, IntCode, Len,
    Prefix, Text, Width,
};

/// LiteNetLib's `NetDataWriter`, from version 1.1.0 on. A string has a u16 that holds its length plus
/// one, or 0 if it is empty. Counts are u16, and frames are as in [`BaseData`].
#[derive(Clone, Copy, Debug)]
pub struct LiteNetLib;

impl Dialect for LiteNetLib {
    const FORMAT: Format = BaseData::FORMAT
        .len(Len::EmptyAsNull(Prefix::U16))
        .count(Prefix::U16)
        .following_base_types()
        .without_null_lists();
}

/// Mirror's `NetworkWriter`, from version 90.1 on.
///
/// Integers of 32 and 64 bits, tags and counts are compressed. An integer directly in an `Option` is
/// not, and neither are glam's `IVec2` and `IVec3`. Lengths and counts hold one more, and 0 is null.
/// A frame starts with a compressed length of the rest, and a u16 id.
#[derive(Clone, Copy, Debug)]
pub struct Mirror;

impl Dialect for Mirror {
    const FORMAT: Format = BaseData::FORMAT
        .int(IntCode::Mirror)
        .blittable_int(IntCode::Fixed)
        .len(Len::Nullable(Prefix::U16))
        .nullable_count(Prefix::Mirror)
        .tag(Width::SignedMirror)
        .following_base_types()
        .length_then_id(Width::Mirror, Width::U16)
        .length_covers(Covers::Rest);
}

/// Hazel's `MessageWriter`, which Among Us uses. Lengths and counts are `var`. A frame starts with a
/// u16 length of the body, and a u8 id.
#[derive(Clone, Copy, Debug)]
pub struct Hazel;

impl Dialect for Hazel {
    const FORMAT: Format = BaseData::FORMAT
        .len(Len::Prefix(Prefix::Var))
        .count(Prefix::Var)
        .length_then_id(Width::U16, Width::U8);
}

/// The `DarkRiftWriter` of DarkRift 2.
///
/// Numbers are big-endian, and strings are little-endian UTF-16. Lengths and counts are i32, a `char`
/// is a string, and the bools of a list are bits. A frame starts with an i32 length of the rest, a
/// byte of flags, and a u16 id. The flags are written as 0. A frame that has any, such as a command or
/// a ping, is an `UnknownId` error: to read it, give your enum a header struct.
#[derive(Clone, Copy, Debug)]
pub struct DarkRift;

impl Dialect for DarkRift {
    const FORMAT: Format = BaseData::FORMAT
        .endian(Endian::Big)
        .text(Text::Utf16Le)
        .count(Prefix::I32)
        .char(CharEncoding::DarkRift)
        .bool_list(BoolList::Bits)
        .length_then_id(Width::I32, Width::U16)
        .header_filler(1)
        .length_covers(Covers::Rest);
}

/// The `Packet` class of Tom Weiland's Unity networking tutorial. Strings are ASCII, and lengths and
/// counts are i32. A frame starts with an i32 length of the rest, and an i32 id.
#[derive(Clone, Copy, Debug)]
pub struct TomWeiland;

impl Dialect for TomWeiland {
    const FORMAT: Format = BaseData::FORMAT
        .text(Text::Ascii)
        .count(Prefix::I32)
        .length_then_id(Width::I32, Width::I32)
        .length_covers(Covers::Rest);
}

/// SFML's `sf::Packet`. As [`Godot`], but all is big-endian except floats.
#[derive(Clone, Copy, Debug)]
pub struct Sfml;

impl Dialect for Sfml {
    const FORMAT: Format = Godot::FORMAT.endian(Endian::Big).float_endian(Endian::Little);
}

/// Godot's `StreamPeer`, with `put_utf8_string` for strings. Lengths and counts are u32. A frame starts
/// with a u32 length of the rest, and an i32 id.
#[derive(Clone, Copy, Debug)]
pub struct Godot;

impl Dialect for Godot {
    const FORMAT: Format = BaseData::FORMAT
        .len(Len::Prefix(Prefix::U32))
        .count(Prefix::U32)
        .length_then_id(Width::U32, Width::I32)
        .length_covers(Covers::Rest);
}

/// Java's `DataOutput`. It is big-endian, strings are as `writeUTF` writes them, and counts are i32.
/// A frame starts with an i32 length of the rest, and an i32 id.
#[derive(Clone, Copy, Debug)]
pub struct Java;

impl Dialect for Java {
    const FORMAT: Format = BaseData::FORMAT
        .endian(Endian::Big)
        .text(Text::Java)
        .len(Len::Prefix(Prefix::U16))
        .count(Prefix::I32)
        .guid(GuidOrder::Rfc)
        .length_then_id(Width::I32, Width::I32)
        .length_covers(Covers::Rest);
}

/// Minecraft Java Edition, with no compression or encryption.
///
/// It is big-endian. Lengths, counts and tags are `var`, and an integer is too if its field says
/// `int = var`. A frame starts with a `var` length of the rest, and a `var` id.
#[derive(Clone, Copy, Debug)]
pub struct Minecraft;

impl Dialect for Minecraft {
    const FORMAT: Format = BaseData::FORMAT
        .endian(Endian::Big)
        .len(Len::Prefix(Prefix::Var))
        .count(Prefix::Var)
        .tag(Width::Var)
        .guid(GuidOrder::Rfc)
        .length_then_id(Width::Var, Width::Var)
        .length_covers(Covers::Rest);
}
