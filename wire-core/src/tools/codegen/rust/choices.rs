//! How each choice of a format is spelled, in a key and in Rust.

use crate::describe::Int;
use crate::dialect::{
    BoolWidth, CharEncoding, Endian, GuidOrder, IntCode, Len, Prefix, Text, Width,
};

pub(super) struct Spelling {
    /// In `#[wire(...)]`, if it has a key.
    pub(super) word: Option<String>,
    /// In a call on a `Format`.
    pub(super) argument: String,
}

impl Spelling {
    pub(super) fn keyless(argument: String) -> Self {
        Self { word: None, argument }
    }

    pub(super) fn new(word: &str, path: &str) -> Self {
        Self { word: Some(word.into()), argument: format!("dialect::{path}") }
    }
}

pub(super) trait Choice: Copy + 'static {
    const ALL: &[Self] = &[];

    fn spelling(self) -> Spelling;
}

/// A variant after `;` has no word, so only a dialect can choose it.
macro_rules! choices {
    ($($type:ident { $($variant:ident $word:literal),* $(; $keyless:ident)? })*) => {$(
        impl Choice for $type {
            const ALL: &[Self] = &[$(Self::$variant,)* $(Self::$keyless)?];

            fn spelling(self) -> Spelling {
                match self {
                    $(Self::$variant => Spelling::new($word, concat!(stringify!($type), "::", stringify!($variant))),)*
                    $(Self::$keyless => Spelling::keyless(concat!("dialect::", stringify!($type), "::", stringify!($keyless)).into()),)?
                }
            }
        }
    )*};
}

choices! {
    Endian { Little "little", Big "big" }
    IntCode { Fixed "fixed", Var "var", ZigZag "zigzag", Mirror "mirror" }
    Prefix { U8 "u8", I16 "i16", U16 "u16", U24 "u24", I32 "i32", U32 "u32", Var "var", Mirror "mirror" }
    Text {
        Utf8 "utf8", Utf16 "utf16", FString "fstring", Utf16Le "utf16le", Utf16Be "utf16be",
        Ascii "ascii", Latin1 "latin1", Java "java",
        Gbk "gbk", EucKr "euc_kr", ShiftJis "shift_jis", Big5 "big5"
    }
    BoolWidth { U8 "u8", U32 "u32" }
    CharEncoding { Utf16 "utf16", Utf8 "utf8"; DarkRift }
    GuidOrder { DotNet "dotnet", Rfc "rfc", Unreal "unreal" }
    Width {
        U8 "u8", I8 "i8", U16 "u16", I16 "i16", U24 "u24", U32 "u32", I32 "i32", Var "var",
        Mirror "mirror", SignedMirror "signed_mirror"
    }
}

impl Choice for Len {
    fn spelling(self) -> Spelling {
        let around = |variant: &str, prefix: Prefix, before: &str, after: &str| {
            let Spelling { word, argument } = prefix.spelling();
            let word = word.map(|word| format!("{before}{word}{after}"));
            Spelling { word, argument: format!("dialect::Len::{variant}({argument})") }
        };
        match self {
            Self::Prefix(prefix) => around("Prefix", prefix, "", ""),
            Self::Nullable(prefix) => around("Nullable", prefix, "", " + 1"),
            Self::EmptyAsNull(prefix) => {
                Spelling::keyless(around("EmptyAsNull", prefix, "", "").argument)
            }
            Self::WithNul(prefix) => around("WithNul", prefix, "", " + nul"),
            Self::Units(prefix) => around("Units", prefix, "units(", ")"),
            Self::Nul => Spelling::new("nul", "Len::Nul"),
            Self::Nul32 => Spelling::new("nul32", "Len::Nul32"),
            Self::Fixed(size) => Spelling::new(&size.to_string(), &format!("Len::Fixed({size})")),
        }
    }
}

pub(super) fn width_of(int: Int) -> Width {
    choice_for(int, Width::int)
}

pub(super) fn prefix_of(int: Int) -> Prefix {
    choice_for(int, Prefix::int)
}

fn choice_for<T: Choice>(int: Int, int_of: fn(T, Endian) -> Int) -> T {
    let endian = int.endian().unwrap_or(Endian::Little);
    *T::ALL.iter().find(|choice| int_of(**choice, endian) == int).expect("the schema is valid")
}
