//! Finds a key that reaches nothing in its field. Only the compiler knows what a field's type is, so
//! the derive asks in a constant.

/// What a type holds that format keys apply to, up to the next derived type.
#[derive(Clone, Copy)]
#[allow(clippy::len_without_is_empty, reason = "`len` is a key")]
pub struct Reach(u8);

impl Reach {
    /// Nothing: a derived type, for example.
    pub const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u8::MAX);
    pub(crate) const NUMBER: Self = Self(1);
    pub(crate) const BOOL: Self = Self(1 << 1).and(Self::NUMBER);
    pub(crate) const CHAR: Self = Self(1 << 2).and(Self::NUMBER);
    pub(crate) const GUID: Self = Self(1 << 3).and(Self::NUMBER);
    pub(crate) const TEXT: Self = Self(1 << 4).and(Self::NUMBER);
    pub(crate) const COLLECTION: Self = Self(1 << 5).and(Self::NUMBER);
    pub(crate) const ARRAY: Self = Self(1 << 6).and(Self::COLLECTION);
    pub(crate) const INT: Self = Self(1 << 7).and(Self::NUMBER);

    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    const fn has(self, part: Self) -> bool {
        self.0 & part.0 == part.0
    }
}

macro_rules! keys {
    ($($key:ident reaches $part:ident, else $miss:literal $(, unless $near:ident: $advice:literal)?;)*) => {
        impl Reach {$(
            /// What is wrong with this key, if it has no effect.
            pub const fn $key(self) -> Option<&'static str> {
                match self.has(Self::$part) {
                    true => None,
                    $(false if self.has(Self::$near) => Some($advice),)?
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
    char reaches CHAR,
        else "`char` has no effect: this field has no `char`. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type",
        unless TEXT: "`char` has no effect on a string. Did you mean `text`?";
    bool reaches BOOL,
        else "`bool` has no effect: this field has no bool or `Option`. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type";
    guid reaches GUID,
        else "`guid` has no effect: this field has no `Uuid`. To reach into a type that derives `Wire`, use `dialect`, or put the key on that type";
}
