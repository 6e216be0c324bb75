//! The values of the options for XML. They are spelled as in `#[wire(...)]`, in any letter case.

use crate::describe::words::Choice;
use crate::dialect::{Len, Prefix, Width};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

type Words<T> = &'static [(&'static str, T)];

#[derive(Clone)]
pub(super) struct HeaderParts(pub(super) Vec<(String, Width)>);

pub(in crate::tools::cli) fn one_of<T: Copy + Send + Sync>(
    words: Words<T>,
) -> impl TypedValueParser<Value = T> {
    let names = words.iter().map(|&(name, _)| {
        let with_hyphen =
            ["utf-8", "utf-16"].into_iter().find(|other| other.replace('-', "") == name);
        PossibleValue::new(name).aliases(with_hyphen)
    });
    PossibleValuesParser::new(names).try_map(move |word| find(words, &word.replace('-', "")))
}

fn find<T: Copy>(words: Words<T>, word: &str) -> Result<T, String> {
    let found = words.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = words.iter().map(|&(name, _)| name).collect();
        format!("`{}` is not one of {}", word.trim(), names.join(", "))
    })
}

/// A prefix, and whether it holds one more.
pub(super) fn count(text: &str) -> Result<(Prefix, bool), String> {
    let text = text.replace(' ', "");
    Ok((find(Prefix::WORDS, text.strip_suffix("+1").unwrap_or(&text))?, text.ends_with("+1")))
}

pub(super) fn len(text: &str) -> Result<Len, String> {
    let text = text.replace(' ', "").to_ascii_lowercase();
    let units = text.strip_prefix("units(").and_then(|rest| rest.strip_suffix(')'));
    let len = match (&text[..], text.split_once('+'), units, text.parse()) {
        ("nul", ..) => Ok(Len::Nul),
        ("nul32", ..) => Ok(Len::Nul32),
        (.., Ok(size)) => Ok(Len::Fixed(size)),
        (_, _, Some(prefix), _) => find(Prefix::WORDS, prefix).map(Len::Units),
        (_, Some((prefix, "1")), ..) => find(Prefix::WORDS, prefix).map(Len::Nullable),
        (_, Some((prefix, "nul")), ..) => find(Prefix::WORDS, prefix).map(Len::WithNul),
        _ => find(Prefix::WORDS, &text).map(Len::Prefix),
    };
    len.map_err(|cause| {
        format!("{cause}; the other forms are P+1, P+nul, units(P), nul, nul32 and a size")
    })
}

pub(super) fn header(text: &str) -> Result<HeaderParts, String> {
    let part = |part: &str| match part.split_once('=') {
        Some((name, width)) if !name.trim().is_empty() => {
            Ok((name.trim().into(), find(Width::WORDS, width)?))
        }
        _ => Err(format!(
            "`{}` is not NAME=TYPE: write the header as in `length=u16,id=u16`",
            part.trim()
        )),
    };
    text.trim()
        .trim_end_matches(',')
        .split(',')
        .map(part)
        .collect::<Result<_, _>>()
        .map(HeaderParts)
}
