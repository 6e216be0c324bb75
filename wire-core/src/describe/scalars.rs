//! The types that have no other type inside them, and the ways to find where a value ends.

use super::{Int, IntForm, IntType};
use crate::dialect::{self, CharEncoding, Endian, Format, GuidOrder, Len};
use alloc::string::String;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scalar {
    Int(Int),
    Float(Float),
    Bool(Int),
    Char(Char),
    /// The order has the byte order applied: `Unreal` is little-endian.
    Guid(GuidOrder),
    /// A hand-written impl, by its Rust name. Every tool refuses a schema that has one.
    Opaque(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Float {
    pub(crate) size: usize,
    pub(crate) endian: Endian,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Char {
    /// One unit.
    Utf16(Endian),
    Utf8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Text {
    pub(crate) encoding: Encoding,
    pub(crate) length: Length,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) max: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16(Endian),
    /// Its length is always an `i32` prefix in the same byte order.
    FString(Endian),
}

/// How the end of a string is found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Length {
    Prefix(Prefix),
    Nul,
    Nul32,
    Fixed(usize),
}

/// How the end of a collection is found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Count {
    Prefix(Prefix),
    /// The items fill the rest of the input or frame.
    Rest,
}

/// A count or length before what it counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Prefix {
    pub(crate) int: Int,
}

impl Int {
    /// Its byte order, if that makes a difference.
    pub(crate) fn endian(self) -> Option<Endian> {
        match self.form {
            IntForm::Fixed(endian) => (self.ty.size > 1).then_some(endian),
            IntForm::Var => None,
        }
    }
}

impl Float {
    /// The integer that has the same bytes.
    pub(crate) fn bits(self) -> Int {
        Int::fixed(IntType::unsigned(self.size), self.endian)
    }
}

impl Char {
    pub(crate) fn of(format: Format) -> Self {
        match format.char {
            CharEncoding::Utf16 => Self::Utf16(format.endian),
            CharEncoding::Utf8 => Self::Utf8,
        }
    }
}

impl Text {
    pub(crate) fn of(format: Format, max: Option<usize>) -> Self {
        let encoding = match format.text {
            dialect::Text::Utf8 => Encoding::Utf8,
            dialect::Text::Utf16 => Encoding::Utf16(format.endian),
            dialect::Text::FString => Encoding::FString(format.endian),
        };
        let length = match format.len {
            Len::Prefix(prefix) => Length::Prefix(Prefix::of(prefix, format)),
            Len::Nul => Length::Nul,
            Len::Nul32 => Length::Nul32,
            Len::Fixed(size) => Length::Fixed(size),
        };
        Self { encoding, length, max }
    }

    /// The bytes of the NUL that ends it, if one does.
    pub(crate) fn terminator_size(self) -> usize {
        match self.length {
            Length::Nul => self.encoding.unit_size(),
            Length::Nul32 => 4,
            Length::Prefix(_) | Length::Fixed(_) => 0,
        }
    }
}

impl Encoding {
    /// The size of a NUL, unless the text itself decides that.
    pub(crate) fn unit_size(self) -> usize {
        match self {
            Self::Utf16(_) => 2,
            Self::Utf8 | Self::FString(_) => 1,
        }
    }
}

impl Prefix {
    pub(crate) fn of(prefix: dialect::Prefix, format: Format) -> Self {
        Self { int: prefix.int(format.endian) }
    }

    /// The greatest count or length that it can state.
    pub(crate) fn max(self) -> usize {
        self.int.ty.max() as usize
    }
}
