//! How a choice of a format is spelled, in a key and in Rust.

use crate::describe::words::Choice;
use crate::dialect::{FloatCode, Len, Prefix};

pub(super) struct Spelling {
    /// In `#[wire(...)]`, if it has a key.
    pub(super) word: Option<String>,
    /// In a call on a `Format`.
    pub(super) argument: String,
}

impl Spelling {
    pub(super) fn of<T: Choice>(choice: T) -> Self {
        let argument = format!("dialect::{}::{choice:?}", T::TYPE_NAME);
        Self { word: choice.word().map(String::from), argument }
    }

    pub(super) fn keyless(argument: String) -> Self {
        Self { word: None, argument }
    }

    pub(super) fn new(word: &str, path: &str) -> Self {
        Self { word: Some(word.into()), argument: format!("dialect::{path}") }
    }

    pub(super) fn of_float(float: FloatCode) -> Self {
        let FloatCode::Scaled(width, factor) = float else {
            return Self::new("ieee", "FloatCode::Ieee");
        };
        let Self { word, argument } = Self::of(width);
        let word = word.map(|word| format!("scaled({word}, {factor:?})"));
        Self { word, argument: format!("dialect::FloatCode::Scaled({argument}, {factor:?})") }
    }

    pub(super) fn of_len(len: Len) -> Self {
        let around = |variant: &str, prefix: Prefix, before: &str, after: &str| {
            let Self { word, argument } = Self::of(prefix);
            let word = word.map(|word| format!("{before}{word}{after}"));
            Self { word, argument: format!("dialect::Len::{variant}({argument})") }
        };
        match len {
            Len::Prefix(prefix) => around("Prefix", prefix, "", ""),
            Len::Nullable(prefix) => around("Nullable", prefix, "", " + 1"),
            Len::EmptyAsNull(prefix) => {
                Self::keyless(around("EmptyAsNull", prefix, "", "").argument)
            }
            Len::WithNul(prefix) => around("WithNul", prefix, "", " + nul"),
            Len::Units(prefix) => around("Units", prefix, "units(", ")"),
            Len::Nul => Self::new("nul", "Len::Nul"),
            Len::Nul32 => Self::new("nul32", "Len::Nul32"),
            Len::Fixed(size) => Self::new(&size.to_string(), &format!("Len::Fixed({size})")),
        }
    }
}
