//! The model as a schema's JSON spells it, where that is not plain from its own types. A released
//! word keeps its meaning for good. The tools show the same words.

use super::{
    Array, Char, Collection, CollectionKind, Count, Covers, Encoding, Float, FrameHeader, Int,
    IntForm, IntType, Prefix, Scalar, Text, Type,
};
use crate::dialect::{Endian, GuidOrder};
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum SavedType {
    Number(Number),
    Bool(Int),
    Char(Char),
    Guid,
    GuidRfc,
    GuidUnreal,
    Text(Text),
    List {
        kind: CollectionKind,
        count: Count,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        max: Option<usize>,
        item: Type,
    },
    Map {
        count: Count,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        max: Option<usize>,
        key: Type,
        value: Type,
    },
    Array(Array),
    Option {
        flag: Int,
        item: Box<Type>,
    },
    Tuple(Vec<Type>),
    Boxed(Box<Type>),
    Named(String),
    Opaque(String),
}

pub(super) enum Number {
    Int(Int),
    Float(Float),
}

/// Implements `From` both ways. Each pair is a pattern and an expression at once.
macro_rules! both_ways {
    ($([$($model:tt)*] [$($saved:tt)*],)*) => {
        impl From<Type> for SavedType {
            fn from(ty: Type) -> Self {
                match ty {
                    $(Type::$($model)* => Self::$($saved)*,)*
                    Type::Collection(Collection { kind, count, max, mut parts }) => {
                        let last = parts.pop().expect("a collection has items");
                        match parts.pop() {
                            Some(key) => Self::Map { count, max, key, value: last },
                            None => Self::List { kind, count, max, item: last },
                        }
                    }
                }
            }
        }

        impl From<SavedType> for Type {
            fn from(saved: SavedType) -> Self {
                match saved {
                    $(SavedType::$($saved)* => Self::$($model)*,)*
                    SavedType::List { kind, count, max, item } => {
                        Self::collection(kind, count, max, [item])
                    }
                    SavedType::Map { count, max, key, value } => {
                        Self::collection(CollectionKind::Map, count, max, [key, value])
                    }
                }
            }
        }
    };
}

both_ways! {
    [Scalar(Scalar::Int(int))] [Number(Number::Int(int))],
    [Scalar(Scalar::Float(float))] [Number(Number::Float(float))],
    [Scalar(Scalar::Bool(flag))] [Bool(flag)],
    [Scalar(Scalar::Char(char))] [Char(char)],
    [Scalar(Scalar::Guid(GuidOrder::DotNet))] [Guid],
    [Scalar(Scalar::Guid(GuidOrder::Rfc))] [GuidRfc],
    [Scalar(Scalar::Guid(GuidOrder::Unreal))] [GuidUnreal],
    [Scalar(Scalar::Opaque(name))] [Opaque(name)],
    [Text(text)] [Text(text)],
    [Array(array)] [Array(array)],
    [Option { flag, item }] [Option { flag, item }],
    [Tuple(items)] [Tuple(items)],
    [Boxed(item)] [Boxed(item)],
    [Named(name)] [Named(name)],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedHeader {
    id: Int,
    length: Int,
    id_first: bool,
    length_includes_header: bool,
}

impl Serialize for FrameHeader {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (id, length, id_first) = (self.id(), self.length(), self.is_id_first());
        SavedHeader { id, length, id_first, length_includes_header: self.least_length() > 0 }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for FrameHeader {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedHeader::deserialize(deserializer)?;
        let covers = if saved.length_includes_header { Covers::Frame } else { Covers::Body };
        Ok(Self::new(saved.id, saved.length, saved.id_first, covers))
    }
}

const ENDIANS: [Endian; 2] = [Endian::Little, Endian::Big];

fn suffix(endian: Endian) -> &'static str {
    if endian == Endian::Big { "be" } else { "le" }
}

fn int_types() -> impl Iterator<Item = IntType> {
    [1, 2, 4, 8, 16].into_iter().flat_map(|size| [IntType::unsigned(size), IntType::signed(size)])
}

fn ints() -> impl Iterator<Item = Int> {
    int_types().flat_map(|ty| ENDIANS.map(|endian| Int::fixed(ty, endian)))
}

fn floats() -> impl Iterator<Item = Float> {
    [4, 8].into_iter().flat_map(|size| ENDIANS.map(|endian| Float { size, endian }))
}

fn prefixes() -> impl Iterator<Item = Prefix> {
    let fixed = ints().filter(|int| int.ty.size <= 4 && int.ty != IntType::signed(1));
    fixed.chain([Int { ty: IntType::I32, form: IntForm::Var }]).map(|int| Prefix { int })
}

/// For the types that are one word: all their values, and how a value is spelled.
macro_rules! words {
    ($($type:ty: $expected:literal, $all:expr $(, |$value:ident, $f:ident| $spell:expr)?;)*) => {$(
        $(impl fmt::Display for $type {
            fn fmt(&self, $f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let $value = self;
                $spell
            }
        })?

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let word = String::deserialize(deserializer)?;
                let found = $all.find(|value| value.to_string() == word);
                found.ok_or_else(|| de::Error::invalid_value(de::Unexpected::Str(&word), &$expected))
            }
        }
    )*};
}

words! {
    IntType: "an integer type such as u8 or i32", int_types();
    Int: "an integer such as u8, i32le or u16be", ints(), |int, f| match int.form {
        IntForm::Fixed(_) => write!(f, "{}{}", int.ty, int.endian().map_or("", suffix)),
        IntForm::Var => f.write_str("var"),
    };
    Float: "a float such as f32le", floats(), |float, f| {
        write!(f, "f{}{}", 8 * float.size, suffix(float.endian))
    };
    Number: "a number such as u8, i32le or f64be",
        ints().map(Number::Int).chain(floats().map(Number::Float)),
        |number, f| match number {
            Number::Int(int) => int.fmt(f),
            Number::Float(float) => float.fmt(f),
        };
    Prefix: "a prefix such as u8, i16le, u32be or var", prefixes(), |prefix, f| prefix.int.fmt(f);
    Count: "a count such as u8, i16le, u32be, var or rest",
        prefixes().map(Count::Prefix).chain([Count::Rest]),
        |count, f| match count {
            Count::Prefix(prefix) => prefix.fmt(f),
            Count::Rest => f.write_str("rest"),
        };
    Char: "u16le, u16be or utf8",
        ENDIANS.map(Char::Utf16).into_iter().chain([Char::Utf8]),
        |char, f| match *char {
            Char::Utf16(endian) => write!(f, "u16{}", suffix(endian)),
            Char::Utf8 => f.write_str("utf8"),
        };
    Encoding: "utf8, utf16le, utf16be, fstring_le or fstring_be",
        [Encoding::Utf8].into_iter().chain(ENDIANS.map(Encoding::Utf16)).chain(ENDIANS.map(Encoding::FString)),
        |encoding, f| match *encoding {
            Encoding::Utf8 => f.write_str("utf8"),
            Encoding::Utf16(endian) => write!(f, "utf16{}", suffix(endian)),
            Encoding::FString(endian) => write!(f, "fstring_{}", suffix(endian)),
        };
}

impl Type {
    /// The first version of the JSON form that can state it, apart from the types inside it.
    pub(crate) fn json_version(&self) -> u64 {
        match self {
            Self::Scalar(
                Scalar::Char(Char::Utf8) | Scalar::Guid(GuidOrder::Rfc | GuidOrder::Unreal),
            ) => 2,
            Self::Scalar(
                Scalar::Int(_)
                | Scalar::Float(_)
                | Scalar::Bool(_)
                | Scalar::Char(Char::Utf16(_))
                | Scalar::Guid(GuidOrder::DotNet)
                | Scalar::Opaque(_),
            )
            | Self::Text(_)
            | Self::Collection(_)
            | Self::Array(_)
            | Self::Option { .. }
            | Self::Tuple(_)
            | Self::Boxed(_)
            | Self::Named(_) => 1,
        }
    }
}
