//! The values that a [`Format`](super::Format) is built from.

use super::{Char, Endian, Int, IntForm, IntType, PrefixInt};

/// How integers of 32 and 64 bits travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IntCode {
    /// As four or eight bytes.
    Fixed,
    /// Seven bits a byte, lowest first (LEB128). 300 is `ac 02`, and `-1i32` is `ff ff ff ff 0f`.
    Var,
    /// As [`Var`](Self::Var), but small negative numbers are short too: -1 is `01`, and 1 is `02`.
    ZigZag,
    /// As the Mirror library compresses them. 300 is `f1 3c`.
    Mirror,
}

/// The number before a collection or string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prefix {
    /// One byte, up to 255.
    U8,
    /// Two bytes, up to 32,767.
    I16,
    /// Two bytes, up to 65,535.
    U16,
    /// Four bytes, up to `i32::MAX`.
    I32,
    /// Four bytes, up to `u32::MAX`.
    U32,
    /// Unsigned LEB128 of one to five bytes, up to `i32::MAX`: .NET's 7-bit encoded int.
    Var,
    /// Three bytes, up to 16,777,215.
    U24,
    /// One to five bytes in [`IntCode::Mirror`], up to `u32::MAX`.
    Mirror,
    /// One to five bytes in [`IntCode::ZigZag`], up to `i32::MAX`.
    ZigZag,
}

impl Prefix {
    #[inline]
    pub(crate) const fn int(self, endian: Endian) -> Int {
        match self {
            Self::U8 => Width::U8.int(endian),
            Self::I16 => Width::I16.int(endian),
            Self::U16 => Width::U16.int(endian),
            Self::I32 => Width::I32.int(endian),
            Self::U32 => Width::U32.int(endian),
            Self::Var => Width::Var.int(endian),
            Self::U24 => Width::U24.int(endian),
            Self::Mirror => Width::Mirror.int(endian),
            Self::ZigZag => Int { ty: IntType::I32, form: IntForm::ZigZag },
        }
    }

    #[inline]
    pub(crate) const fn under(self, endian: Endian) -> PrefixInt {
        PrefixInt::plain(self.int(endian))
    }
}

/// How the end of a string is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Len {
    /// Its length in bytes comes first.
    Prefix(Prefix),
    /// One zero unit follows it.
    Nul,
    /// Four zero bytes follow it.
    Nul32,
    /// It is padded with zeros to this many bytes.
    Fixed(usize),
    /// Its length in bytes plus one comes first, and zero means null. An `Option` around the string
    /// has no flag. Without an `Option`, null is read as an empty string.
    Nullable(Prefix),
    /// Its length in bytes comes first, and one zero unit follows it. The length counts that too.
    WithNul(Prefix),
    /// Its length in UTF-16 units comes first. The text must be UTF-16.
    Units(Prefix),
    /// As [`Nullable`](Self::Nullable), but an empty string is written as null, as LiteNetLib does.
    /// Directly inside an `Option` it is written as 1, so that it is not read back as `None`.
    EmptyAsNull(Prefix),
}

/// The encoding of strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Text {
    /// UTF-8.
    Utf8,
    /// UTF-16, in the format's byte order.
    Utf16,
    /// Unreal's `FString`, which has its own prefix and terminator.
    FString,
    /// UTF-16, little-endian in any format.
    Utf16Le,
    /// UTF-16, big-endian in any format.
    Utf16Be,
    /// ISO 8859-1: one byte for each character up to U+00FF.
    Latin1,
    /// Java's modified UTF-8, as `DataOutput.writeUTF` writes it.
    Java,
    /// One byte for each character up to U+007F.
    Ascii,
    /// Code page 1252, for western Europe: Latin-1, with signs such as `€` from 0x80 to 0x9F.
    Windows1252,
    /// Code page 936, for simplified Chinese.
    #[cfg(feature = "encoding_rs")]
    Gbk,
    /// Code page 949, for Korean.
    #[cfg(feature = "encoding_rs")]
    EucKr,
    /// Code page 932, for Japanese.
    #[cfg(feature = "encoding_rs")]
    ShiftJis,
    /// Code page 950, for traditional Chinese.
    #[cfg(feature = "encoding_rs")]
    Big5,
}

/// How an `Option` directly around a string or collection says `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NullCode {
    /// With a flag, unless the prefix holds one more than it counts.
    Flag,
    /// With the length or count -1. It is `Unsupported` unless that prefix has a sign.
    MinusOne,
}

/// The size of bools and of `Option` flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoolWidth {
    /// One byte.
    U8,
    /// Four bytes.
    U32,
}

/// How the bools in a list travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoolList {
    /// As any other bool.
    Usual,
    /// As one byte each, even where other bools take four. Unreal's `TArray<bool>` is so.
    Bytes,
    /// As one bit each, highest first, as DarkRift does. The last byte is filled with zeros. A list
    /// with no count before it has one byte for each bool.
    Bits,
}

/// The encoding of a `char`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CharEncoding {
    /// One UTF-16 unit, in the format's byte order. It holds no character above U+FFFF.
    Utf16,
    /// One to four bytes of UTF-8.
    Utf8,
    /// As DarkRift writes a string of one UTF-16 unit: `A` is `00000002 4100`. It is `Unsupported` in
    /// a list, and where strings are not little-endian UTF-16.
    DarkRift,
}

impl CharEncoding {
    #[inline]
    pub(crate) const fn under(self, endian: Endian) -> Char {
        match self {
            Self::Utf16 => Char::Utf16(endian),
            Self::Utf8 => Char::Utf8,
            Self::DarkRift => Char::Prefixed(Width::I32.int(Endian::Big)),
        }
    }
}

/// The order of the 16 bytes of a GUID. The examples are `00112233-4455-6677-8899-aabbccddeeff`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GuidOrder {
    /// As .NET's `Guid.ToByteArray`: `33221100 5544 7766 8899aabbccddeeff`.
    DotNet,
    /// As it is printed: `00112233 4455 6677 8899aabbccddeeff`.
    Rfc,
    /// As Unreal's `FGuid`, which is four u32 in the format's byte order. If that is little-endian:
    /// `33221100 77665544 bbaa9988 ffeeddcc`.
    Unreal,
}

impl GuidOrder {
    /// The same order with `endian` applied, so that [`Self::Unreal`] means little-endian.
    #[cfg(feature = "uuid")]
    #[inline]
    pub(crate) const fn under(self, endian: Endian) -> Self {
        if matches!((self, endian), (Self::Unreal, Endian::Big)) { Self::Rfc } else { self }
    }

    /// Turns the printed order into this one, or back.
    #[cfg(any(feature = "uuid", feature = "schema"))]
    #[inline]
    pub(crate) fn swap(self, bytes: [u8; 16]) -> [u8; 16] {
        let places: [usize; 16] = match self {
            Self::DotNet => [3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15],
            Self::Rfc => return bytes,
            Self::Unreal => [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12],
        };
        places.map(|place| bytes[place])
    }
}

/// The integer type of an enum's tag, or of a field of a frame's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Width {
    /// `u8`
    U8,
    /// `i8`
    I8,
    /// `u16`
    U16,
    /// `i16`
    I16,
    /// `u32`
    U32,
    /// `i32`
    I32,
    /// Three bytes, unsigned.
    U24,
    /// An `i32` in [`IntCode::Var`].
    Var,
    /// A `u32` in [`IntCode::Mirror`].
    Mirror,
    /// An `i32` in [`IntCode::Mirror`], which is how that library writes an enum.
    SignedMirror,
    /// `u64`
    U64,
    /// `i64`
    I64,
}

impl Width {
    #[inline]
    pub(crate) const fn ty(self) -> IntType {
        match self {
            Self::U8 => IntType::unsigned(1),
            Self::I8 => IntType::signed(1),
            Self::U16 => IntType::unsigned(2),
            Self::I16 => IntType::signed(2),
            Self::U24 => IntType::unsigned(3),
            Self::U64 => IntType::unsigned(8),
            Self::I64 => IntType::signed(8),
            Self::U32 | Self::Mirror => IntType::unsigned(4),
            Self::I32 | Self::Var | Self::SignedMirror => IntType::signed(4),
        }
    }

    #[inline]
    pub(crate) const fn int(self, endian: Endian) -> Int {
        match self {
            Self::Var => Int { ty: self.ty(), form: IntForm::Var },
            Self::Mirror | Self::SignedMirror => Int { ty: self.ty(), form: IntForm::Mirror },
            _ => Int::fixed(self.ty(), endian),
        }
    }
}

/// What the length in a frame's header counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Covers {
    /// The body.
    Body,
    /// All that follows the length: the rest of the header, and the body.
    Rest,
    /// The whole header, and the body.
    Frame,
}
