//! The words for the choices of a format, as in `#[wire(...)]`. All tools share them.

use super::Int;
use crate::dialect::{
    self, BoolWidth, CharEncoding, Covers, Dialect, Endian, Format, GuidOrder, IntCode, NullCode,
    Prefix, Text, Width,
};
use core::fmt::Debug;

macro_rules! dialects {
    ($($name:ident)*) => {
        [$((stringify!($name), dialect::$name::FORMAT)),*]
    };
}

/// Generated Rust starts from the first of those that fit equally well.
pub(crate) const DIALECTS: &[(&str, Format)] = &dialects! {
    BaseData Pdl ByteArray UnrealArchive DotNet LiteNetLib Hazel Godot Java Minecraft TomWeiland
    Mirror DarkRift Sfml
};

/// An enum of the `dialect` module.
pub(crate) trait Choice: Copy + Debug + PartialEq + 'static {
    const TYPE_NAME: &str;
    /// Only a dialect can choose a variant that is not here.
    const WORDS: &[(&str, Self)];

    fn all() -> impl Iterator<Item = Self> {
        Self::WORDS.iter().map(|&(_, choice)| choice)
    }

    fn word(self) -> Option<&'static str> {
        Self::WORDS.iter().find(|(_, choice)| *choice == self).map(|&(word, _)| word)
    }
}

macro_rules! choices {
    ($($type:ident { $($variant:ident $word:literal),* })*) => {$(
        impl Choice for $type {
            const TYPE_NAME: &str = stringify!($type);
            const WORDS: &[(&str, Self)] = &[$(($word, Self::$variant)),*];
        }
    )*};
}

choices! {
    Endian { Little "little", Big "big" }
    IntCode { Fixed "fixed", Var "var", ZigZag "zigzag", Mirror "mirror" }
    Prefix { U8 "u8", I16 "i16", U16 "u16", U24 "u24", I32 "i32", U32 "u32", Var "var", Mirror "mirror", ZigZag "zigzag" }
    NullCode { Flag "flag", MinusOne "-1" }
    Text {
        Utf8 "utf8", Utf16 "utf16", Utf16Le "utf16le", Utf16Be "utf16be", FString "fstring",
        Ascii "ascii", Latin1 "latin1", Windows1252 "windows_1252", Java "java",
        Gbk "gbk", EucKr "euc_kr", ShiftJis "shift_jis", Big5 "big5"
    }
    BoolWidth { U8 "u8", U32 "u32" }
    CharEncoding { Utf16 "utf16", Utf8 "utf8" }
    GuidOrder { DotNet "dotnet", Rfc "rfc", Unreal "unreal" }
    Width {
        U8 "u8", I8 "i8", U16 "u16", I16 "i16", U24 "u24", U32 "u32", I32 "i32", Var "var",
        Mirror "mirror", SignedMirror "signed_mirror", U64 "u64", I64 "i64"
    }
    Covers { Body "body", Rest "rest", Frame "frame" }
}

impl Int {
    /// The choice that gives this tag, which must have been validated.
    pub(crate) fn as_width(self) -> Width {
        self.as_choice(Width::int)
    }

    /// The same for a count, length or size.
    pub(crate) fn as_prefix(self) -> Prefix {
        self.as_choice(Prefix::int)
    }

    fn as_choice<T: Choice>(self, int_of: fn(T, Endian) -> Self) -> T {
        let endian = self.endian().unwrap_or(Endian::Little);
        T::all().find(|&choice| int_of(choice, endian) == self).expect("the schema is valid")
    }
}
