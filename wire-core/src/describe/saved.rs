//! The model as a schema's JSON spells it, where that is not plain from its own types. A released
//! word keeps its meaning for good. The tools show the same words.

use super::words::Choice;
use super::{
    Array, Char, Collection, CollectionKind, Count, Covers, Encoding, Flag, Float, FloatForm,
    FrameHeader, HeaderLayout, Int, IntForm, IntType, Prefix, Scalar, Text, Type,
};
use crate::dialect::{self, BaseData, CharEncoding, Dialect, Endian, GuidOrder, IntCode, Width};
use crate::dialect::{Scale, Terminator};
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum SavedType {
    Number(Number),
    Bool(Int),
    Bit,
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
        flag: Flag,
        item: Box<Type>,
    },
    Tuple(Vec<Type>),
    Boxed(Box<Type>),
    Untagged(Box<Type>),
    Named(String),
    Opaque(String),
}

enum Number {
    Int(Int),
    Float(Float),
}

/// Saves and loads a type. Each pair is a pattern and an expression at once.
macro_rules! both_ways {
    ($([$($model:tt)*] [$($saved:tt)*],)*) => {
        impl Serialize for Type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let saved = match self.clone() {
                    $(Self::$($model)* => SavedType::$($saved)*,)*
                    Self::Collection(Collection { kind, count, max, mut parts }) => {
                        let last = parts.pop().expect("a collection has items");
                        match parts.pop() {
                            Some(key) => SavedType::Map { count, max, key, value: last },
                            None => SavedType::List { kind, count, max, item: last },
                        }
                    }
                };
                saved.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for Type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(match SavedType::deserialize(deserializer)? {
                    $(SavedType::$($saved)* => Self::$($model)*,)*
                    SavedType::List { kind, count, max, item } => {
                        Self::collection(kind, count, max, [item])
                    }
                    SavedType::Map { count, max, key, value } => {
                        Self::collection(CollectionKind::Map, count, max, [key, value])
                    }
                })
            }
        }
    };
}

both_ways! {
    [Scalar(Scalar::Int(int))] [Number(Number::Int(int))],
    [Scalar(Scalar::Float(float))] [Number(Number::Float(float))],
    [Scalar(Scalar::Bool(flag))] [Bool(flag)],
    [Scalar(Scalar::Bit)] [Bit],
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
    [Untagged(item)] [Untagged(item)],
    [Named(name)] [Named(name)],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedHeader {
    id: Int,
    length: Int,
    id_first: bool,
    length_includes_header: bool,
    /// Whether a length that comes first counts the id, though not itself.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    length_includes_id: bool,
}

/// A struct is given by its name.
impl Serialize for HeaderLayout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some(FrameHeader { id, length, is_id_first, covers, .. }) = self.as_pair() else {
            return self.name.serialize(serializer);
        };
        SavedHeader {
            id,
            length,
            id_first: is_id_first,
            length_includes_header: covers == Covers::Frame,
            length_includes_id: covers == Covers::Rest,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for HeaderLayout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(HeaderVisitor)
    }
}

struct HeaderVisitor;

impl<'de> de::Visitor<'de> for HeaderVisitor {
    type Value = HeaderLayout;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an id and a length, or the name of a struct")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<HeaderLayout, E> {
        Ok(HeaderLayout::named(name.into()))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<HeaderLayout, A::Error> {
        let saved = SavedHeader::deserialize(de::value::MapAccessDeserializer::new(map))?;
        let covers = match (saved.length_includes_header, saved.length_includes_id, saved.id_first)
        {
            (true, ..) => Covers::Frame,
            (false, false, _) => Covers::Body,
            (false, true, false) => Covers::Rest,
            (false, true, true) => {
                return Err(de::Error::custom(
                    "`length_includes_id` needs the length to come first",
                ));
            }
        };
        Ok(HeaderLayout::of_pair(FrameHeader::new(saved.id, saved.length, saved.id_first, covers)))
    }
}

const ENDIANS: [Endian; 2] = [Endian::Little, Endian::Big];

fn suffix(endian: Endian) -> &'static str {
    if endian == Endian::Big { "be" } else { "le" }
}

fn int_types() -> impl Iterator<Item = IntType> {
    [1, 2, 4, 8, 16].into_iter().flat_map(|size| [IntType::unsigned(size), IntType::signed(size)])
}

/// Those that a field can have.
fn ints() -> impl Iterator<Item = Int> {
    let fixed = int_types().flat_map(|ty| ENDIANS.map(|endian| Int::fixed(ty, endian)));
    let codes = [IntCode::Var, IntCode::ZigZag, IntCode::Mirror].into_iter();
    fixed.chain(
        codes.flat_map(|code| int_types().map(move |ty| BaseData::FORMAT.int(code).value_int(ty))),
    )
}

fn ints_and_u24() -> impl Iterator<Item = Int> {
    ints().chain(ENDIANS.map(|endian| Width::U24.int(endian)))
}

fn flags() -> impl Iterator<Item = Int> {
    [1, 4]
        .into_iter()
        .flat_map(|size| ENDIANS.map(|endian| Int::fixed(IntType::unsigned(size), endian)))
}

impl Int {
    /// Whether a tag can be this.
    pub(crate) fn suits_a_tag(self) -> bool {
        self.is_narrow() || self.fixed_size() == Some(8)
    }

    /// Whether it is a `Width` of at most 32 bits.
    pub(crate) fn is_narrow(self) -> bool {
        let others =
            [Width::Var, Width::Mirror, Width::SignedMirror].map(|width| width.int(Endian::Little));
        self.fixed_size().is_some_and(|size| size <= 4) || others.contains(&self)
    }

    /// Whether a count, length or size can be this.
    pub(crate) fn suits_a_prefix(self) -> bool {
        dialect::Prefix::all()
            .any(|prefix| ENDIANS.iter().any(|&endian| prefix.int(endian) == self))
    }
}

fn floats() -> impl Iterator<Item = Float> {
    [4, 8]
        .into_iter()
        .flat_map(|size| ENDIANS.map(|endian| Float { size, form: FloatForm::Ieee(endian) }))
}

/// Reads `f32 as i16le * 100.0`. A JSON number might not keep every bit of the factor.
fn scaled_float(word: &str) -> Option<Number> {
    let (float, rest) = word.split_once(" as ")?;
    let (int, factor) = rest.split_once(" * ")?;
    let size = [4, 8].into_iter().find(|size| float == alloc::format!("f{}", 8 * size))?;
    let scale =
        Scale::new(ints_and_u24().find(|each| each.to_string() == int)?, factor.parse().ok()?)?;
    Some(Number::Float(Float { size, form: FloatForm::Scaled(scale) }))
}

/// Reads `until(255)` or `until(13,10)`.
fn until(word: &str) -> Option<Count> {
    let bytes = word.strip_prefix("until(")?.strip_suffix(')')?.split(',');
    let bytes: Vec<u8> = bytes.map(|byte| byte.parse::<u8>().ok()).collect::<Option<_>>()?;
    Terminator::new(&bytes).map(Count::Until)
}

fn prefixes() -> impl Iterator<Item = Prefix> {
    let ints = || ints_and_u24().filter(|int| int.suits_a_prefix());
    let empty_as_null = ints().map(|int| Prefix { is_empty_null: true, ..Prefix::nullable(int) });
    ints().map(Prefix::plain).chain(ints().map(Prefix::nullable)).chain(empty_as_null)
}

fn encodings() -> impl Iterator<Item = Encoding> {
    let formats = ENDIANS.map(|endian| BaseData::FORMAT.endian(endian));
    dialect::Text::all().flat_map(move |text| formats.map(|format| format.text(text).encoding()))
}

/// For the types that are one word: all their values, and how a value is spelled. Values that are too
/// many to list have a function in brackets, which reads them.
macro_rules! words {
    ($($type:ty $([$parse:ident])?: $expected:literal, $all:expr $(, |$value:ident, $f:ident| $spell:expr)?;)*) => {$(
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
                let found = $all.find(|value| value.to_string() == word)$(.or_else(|| $parse(&word)))?;
                found.ok_or_else(|| de::Error::invalid_value(de::Unexpected::Str(&word), &$expected))
            }
        }
    )*};
}

words! {
    IntType: "an integer type such as u8 or i32", int_types();
    Int: "an integer such as u8, i32le, u16be or i32var", ints_and_u24(), |int, f| match int.form {
        IntForm::Fixed(_) => write!(f, "{}{}", int.ty, int.endian().map_or("", suffix)),
        IntForm::Var => write!(f, "{}var", int.ty),
        IntForm::ZigZag => write!(f, "{}zigzag", int.ty),
        IntForm::Mirror => write!(f, "{}mirror", int.ty),
    };
    Flag: "a flag such as u8, u32le, null, -1 or when",
        flags().map(Flag::Bool).chain([Flag::Null, Flag::MinusOne, Flag::When]),
        |flag, f| match flag {
            Flag::Bool(int) => int.fmt(f),
            Flag::Null => f.write_str("null"),
            Flag::MinusOne => f.write_str("-1"),
            Flag::When => f.write_str("when"),
        };
    Float: "a float such as f32le", floats(), |float, f| match float.form {
        FloatForm::Ieee(endian) => write!(f, "f{}{}", 8 * float.size, suffix(endian)),
        FloatForm::Scaled(Scale { int, factor }) => write!(f, "f{} as {int} * {factor:?}", 8 * float.size),
    };
    Number [scaled_float]: "a number such as u8, i32le, f64be or `f32 as i16le * 100.0`",
        ints().map(Number::Int).chain(floats().map(Number::Float)),
        |number, f| match number {
            Number::Int(int) => int.fmt(f),
            Number::Float(float) => float.fmt(f),
        };
    Prefix: "a prefix such as u8, i16le, u32be, var or u16le+1", prefixes(), |prefix, f| {
        match prefix.int.form {
            IntForm::Fixed(_) => prefix.int.fmt(f),
            IntForm::Var => f.write_str("var"),
            IntForm::ZigZag => f.write_str("zigzag"),
            IntForm::Mirror => f.write_str("mirror"),
        }?;
        f.write_str(if prefix.is_nullable { "+1" } else { "" })?;
        f.write_str(if prefix.is_empty_null { "_or_0" } else { "" })
    };
    Count [until]: "a count such as u8, i16le, u32be, var, rest, from, flagged(u8) or until(255)",
        prefixes()
            .map(Count::Prefix)
            .chain([Count::Rest, Count::From])
            .chain(flags().map(Count::Flagged)),
        |count, f| match count {
            Count::Prefix(prefix) => prefix.fmt(f),
            Count::Rest => f.write_str("rest"),
            Count::From => f.write_str("from"),
            Count::Flagged(flag) => write!(f, "flagged({flag})"),
            Count::Until(end) => {
                write!(f, "until({})", end.bytes().iter().map(u8::to_string).collect::<Vec<_>>().join(","))
            }
        };
    Char: "u16le, u16be, utf8 or darkrift",
        ENDIANS.map(Char::Utf16).into_iter().chain([Char::Utf8, CharEncoding::DarkRift.under(Endian::Big)]),
        |char, f| match *char {
            Char::Utf16(endian) => write!(f, "u16{}", suffix(endian)),
            Char::Utf8 => f.write_str("utf8"),
            Char::Prefixed(_) => f.write_str("darkrift"),
        };
    Encoding: "an encoding such as utf8, utf16le, fstring_be, latin1 or gbk", encodings(),
        |encoding, f| match *encoding {
            Encoding::Utf8 => f.write_str("utf8"),
            Encoding::Utf16(endian) => write!(f, "utf16{}", suffix(endian)),
            Encoding::FString(endian) => write!(f, "fstring_{}", suffix(endian)),
            Encoding::Narrow(narrow) => f.write_str(narrow.name()),
        };
}
