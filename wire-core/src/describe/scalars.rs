//! Numbers, prefixes and encodings. In JSON each is one word, such as `i32le`.

use crate::dialect::{self, CharEncoding, Endian, Format, Width};
use alloc::format;
use alloc::string::String;
use core::fmt;
use core::ops::RangeInclusive;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Primitive {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    U128,
    I128,
    F32,
    F64,
}

impl Primitive {
    const ALL: [Self; 12] = {
        use Primitive::*;
        [U8, I8, U16, I16, U32, I32, U64, I64, U128, I128, F32, F64]
    };

    /// The primitive that Rust calls `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|primitive| format!("{primitive}") == name)
    }

    pub(crate) const fn size(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
            Self::U128 | Self::I128 => 16,
        }
    }

    pub(crate) fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// Whether it is a signed integer.
    pub(crate) fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64 | Self::I128)
    }

    /// The values of an integer, as far as an `i64` reaches.
    pub(crate) fn range(self) -> RangeInclusive<i64> {
        match (self.width(), self.is_signed()) {
            (Some(width), _) => width.min()..=width.max(),
            (None, true) => i64::MIN..=i64::MAX,
            (None, false) => 0..=i64::MAX,
        }
    }

    /// The same as the type of a tag, if a tag can have it.
    pub(crate) fn width(self) -> Option<Width> {
        let widths = [Width::U8, Width::I8, Width::U16, Width::I16, Width::U32, Width::I32];
        widths.into_iter().find(|&width| Self::from(width) == self)
    }
}

impl From<Width> for Primitive {
    fn from(width: Width) -> Self {
        match width {
            Width::U8 => Self::U8,
            Width::I8 => Self::I8,
            Width::U16 => Self::U16,
            Width::I16 => Self::I16,
            Width::U32 => Self::U32,
            Width::I32 => Self::I32,
        }
    }
}

/// Its name in Rust.
impl fmt::Display for Primitive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = if self.is_float() {
            'f'
        } else if self.is_signed() {
            'i'
        } else {
            'u'
        };
        write!(f, "{letter}{}", 8 * self.size())
    }
}

/// A primitive in a byte order. One of a single byte is always little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    pub(crate) primitive: Primitive,
    pub(crate) endian: Endian,
}

impl Number {
    pub(crate) const fn new(primitive: Primitive, endian: Endian) -> Self {
        Self { primitive, endian: if primitive.size() == 1 { Endian::Little } else { endian } }
    }

    pub(crate) fn of(primitive: impl Into<Primitive>, format: Format) -> Self {
        Self::new(primitive.into(), format.endian)
    }

    pub(crate) fn size(self) -> usize {
        self.primitive.size()
    }

    fn all() -> impl Iterator<Item = Self> {
        Primitive::ALL
            .into_iter()
            .flat_map(|primitive| ENDIANS.map(|endian| Self::new(primitive, endian)))
    }
}

const ENDIANS: [Endian; 2] = [Endian::Little, Endian::Big];

fn suffix(endian: Endian) -> &'static str {
    if endian == Endian::Big { "be" } else { "le" }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.primitive, if self.size() == 1 { "" } else { suffix(self.endian) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prefix {
    /// Never an `i8`, or wider than 32 bits.
    Int(Number),
    Var,
}

impl Prefix {
    pub(crate) fn of(prefix: dialect::Prefix, format: Format) -> Self {
        prefix.width().map_or(Self::Var, |width| Self::Int(Number::of(width, format)))
    }

    /// The same without its byte order.
    pub(crate) fn choice(self) -> dialect::Prefix {
        match self {
            Self::Int(Number { primitive: Primitive::U8, .. }) => dialect::Prefix::U8,
            Self::Int(Number { primitive: Primitive::I16, .. }) => dialect::Prefix::I16,
            Self::Int(Number { primitive: Primitive::U16, .. }) => dialect::Prefix::U16,
            Self::Int(Number { primitive: Primitive::U32, .. }) => dialect::Prefix::U32,
            Self::Int(_) => dialect::Prefix::I32,
            Self::Var => dialect::Prefix::Var,
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        let is_prefix =
            |number: &Number| number.primitive.width().is_some_and(|width| width != Width::I8);
        Number::all().filter(is_prefix).map(Self::Int).chain([Self::Var])
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => number.fmt(f),
            Self::Var => f.write_str("var"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Prefix(Prefix),
    /// The items fill the rest of the input or frame.
    Rest,
}

impl Count {
    fn all() -> impl Iterator<Item = Self> {
        Prefix::all().map(Self::Prefix).chain([Self::Rest])
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Prefix(prefix) => prefix.fmt(f),
            Self::Rest => f.write_str("rest"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16(Endian),
    /// Its length is always an `i32` prefix in the same byte order.
    FString(Endian),
}

impl Encoding {
    /// The size of a NUL, unless the text itself decides that.
    pub(crate) fn unit_size(self) -> usize {
        if let Self::Utf16(_) = self { 2 } else { 1 }
    }

    fn all() -> impl Iterator<Item = Self> {
        [Self::Utf8].into_iter().chain(ENDIANS.map(Self::Utf16)).chain(ENDIANS.map(Self::FString))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Utf8 => f.write_str("utf8"),
            Self::Utf16(endian) => write!(f, "utf16{}", suffix(endian)),
            Self::FString(endian) => write!(f, "fstring_{}", suffix(endian)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Char {
    /// One unit.
    Utf16(Endian),
    Utf8,
}

impl Char {
    pub(crate) fn of(format: Format) -> Self {
        match format.char {
            CharEncoding::Utf16 => Self::Utf16(format.endian),
            CharEncoding::Utf8 => Self::Utf8,
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        ENDIANS.map(Self::Utf16).into_iter().chain([Self::Utf8])
    }
}

impl fmt::Display for Char {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Utf16(endian) => Number::new(Primitive::U16, endian).fmt(f),
            Self::Utf8 => f.write_str("utf8"),
        }
    }
}

/// How the end of a string is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Length {
    Prefix(Prefix),
    Nul,
    Nul32,
    Fixed(usize),
}

macro_rules! json_words {
    ($($type:ty: $expected:literal,)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let word = String::deserialize(deserializer)?;
                let found = Self::all().find(|value| format!("{value}") == word);
                found.ok_or_else(|| de::Error::invalid_value(de::Unexpected::Str(&word), &$expected))
            }
        }
    )*};
}

json_words! {
    Number: "a number such as u8, i32le or f64be",
    Prefix: "a prefix such as u8, i16le, u32be or var",
    Count: "a count such as u8, i16le, u32be, var or rest",
    Char: "u16le, u16be or utf8",
    Encoding: "utf8, utf16le, utf16be, fstring_le or fstring_be",
}
