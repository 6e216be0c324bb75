//! Finds a key that reaches nothing in its field. Only the compiler knows what a field's type is, so
//! the derive asks in a constant.

use crate::codec::shape::Shape;

/// What a type holds that format keys apply to, up to the next derived type.
#[derive(Clone, Copy)]
#[allow(clippy::len_without_is_empty, reason = "`len` is a key")]
pub struct Contents(u16);

const NUMBER: u16 = 1;
const BOOL: u16 = 1 << 1 | NUMBER;
const CHAR: u16 = 1 << 2 | NUMBER;
const GUID: u16 = 1 << 3 | NUMBER;
const TEXT: u16 = 1 << 4 | NUMBER;
const COLLECTION: u16 = 1 << 5 | NUMBER;
const ARRAY: u16 = 1 << 6 | COLLECTION;
const INT: u16 = 1 << 7 | NUMBER;
const FLOAT: u16 = 1 << 8 | NUMBER;
/// An `Option` directly around a string or collection.
const NULL: u16 = 1 << 9;
const NULL_TEXT: u16 = 1 << 10 | NULL;
const NULL_COLLECTION: u16 = 1 << 11 | NULL;

const NO_SIGN: &str = "`null = -1` needs a prefix that can be -1: use i16, i32, var or zigzag";

impl Contents {
    /// Of a type with this shape of its own.
    pub const fn of(shape: &Shape) -> Self {
        Self(match *shape {
            Shape::Derived | Shape::Bytes(_) | Shape::Int(1) | Shape::All([]) => 0,
            Shape::Int(4 | 8) => INT,
            Shape::Int(_) => NUMBER,
            Shape::Float(_) => FLOAT,
            Shape::Bool => BOOL,
            Shape::Char => CHAR,
            Shape::Guid => GUID,
            Shape::Text => TEXT,
            Shape::List(item, _) => COLLECTION | Self::of(item).0,
            Shape::Array(_, item, _) => ARRAY | Self::of(item).0,
            Shape::Option(item, _) => {
                let null = match item {
                    Shape::Text => NULL_TEXT,
                    Shape::List(..) | Shape::Array(..) => NULL_COLLECTION,
                    _ => 0,
                };
                BOOL | null | Self::of(item).0
            }
            Shape::UnityInts(parts) => Self::of(parts).0,
            Shape::All([first, rest @ ..]) => Self::of(first).0 | Self::of(&Shape::All(rest)).0,
            // A hand-written impl may pass on any key.
            _ => u16::MAX,
        })
    }

    /// What is wrong with a `len` that cannot be -1, beside `null = -1`.
    pub const fn unsigned_len(self) -> Option<&'static str> {
        if self.surely_has(NULL_TEXT) { Some(NO_SIGN) } else { self.len() }
    }

    /// The same for a `count`.
    pub const fn unsigned_count(self) -> Option<&'static str> {
        if self.surely_has(NULL_COLLECTION) { Some(NO_SIGN) } else { self.count() }
    }

    const fn surely_has(self, part: u16) -> bool {
        self.0 != u16::MAX && self.has(part)
    }

    const fn has(self, part: u16) -> bool {
        self.0 & part == part
    }
}

macro_rules! keys {
    ($($key:ident reaches $part:ident, else $miss:literal $(, unless $near:ident: $advice:literal)?;)*) => {
        impl Contents {$(
            /// What is wrong with this key, if it has no effect.
            pub const fn $key(self) -> Option<&'static str> {
                match self.has($part) {
                    true => None,
                    $(false if self.has($near) => Some($advice),)?
                    false => Some($miss),
                }
            }
        )*}
    };
}

keys! {
    endian reaches NUMBER,
        else "`endian` has no effect: this field has no number of two or more bytes. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type";
    int reaches INT,
        else "`int` has no effect: this field has no integer of 32 or 64 bits. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type (for an enum's tag, that is `tag`)",
        unless COLLECTION: "`int` has no effect: this collection has no integer of 32 or 64 bits. For its prefix, use `count`";
    count reaches COLLECTION,
        else "`count` has no effect: this field has no collection. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type (for an enum's tag, that is `tag`)",
        unless TEXT: "`count` has no effect on a string. Did you mean `len`?";
    count_none reaches ARRAY,
        else "`count = none` has no effect: this field has no array `[T; N]`. For a string with no prefix, did you mean `len = N` or `len = nul`?",
        unless COLLECTION: "`count = none` has no effect on a list. Did you mean `count = rest`, or an array `[T; N]`?";
    len reaches TEXT,
        else "`len` has no effect: this field has no string. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type",
        unless COLLECTION: "`len` has no effect on a collection. Did you mean `count`? For a fixed size, use `[T; N]` with `count = none`";
    text reaches TEXT,
        else "`text` has no effect: this field has no string. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type",
        unless CHAR: "`text` has no effect on a `char`. Did you mean `char`?";
    lossy reaches TEXT,
        else "`lossy` has no effect: this field has no string. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type";
    null reaches NULL,
        else "`null` has no effect: this field has no `Option` directly around a string or collection. Did you mean `Option<String>` or `Option<Vec<T>>`?";
    float reaches FLOAT,
        else "`float` has no effect: this field has no `f32` or `f64`. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type";
    char reaches CHAR,
        else "`char` has no effect: this field has no `char`. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type",
        unless TEXT: "`char` has no effect on a string. Did you mean `text`?";
    bool reaches BOOL,
        else "`bool` has no effect: this field has no bool or `Option`. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type";
    guid reaches GUID,
        else "`guid` has no effect: this field has no `Uuid`. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type";
}
