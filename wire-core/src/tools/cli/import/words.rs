//! The values of the options for XML. They are spelled as in `#[wire(...)]`, in any letter case.

use crate::dialect::{self, Covers, Dialect, Endian, Format, Len, Prefix, Text, Width};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

type Words<T> = &'static [(&'static str, T)];

#[allow(deprecated, reason = "stored data still has their bytes")]
pub(super) const DIALECTS: Words<Format> = &[
    ("BaseData", dialect::BaseData::FORMAT),
    ("Pdl", dialect::Pdl::FORMAT),
    ("ByteArray", dialect::ByteArray::FORMAT),
    ("DotNet", dialect::DotNet::FORMAT),
    ("UnrealArchive", dialect::UnrealArchive::FORMAT),
    ("LiteNetLib", dialect::LiteNetLib::FORMAT),
    ("Mirror", dialect::Mirror::FORMAT),
    ("Hazel", dialect::Hazel::FORMAT),
    ("DarkRift", dialect::DarkRift::FORMAT),
    ("TomWeiland", dialect::TomWeiland::FORMAT),
    ("Sfml", dialect::Sfml::FORMAT),
    ("Godot", dialect::Godot::FORMAT),
    ("Java", dialect::Java::FORMAT),
    ("Minecraft", dialect::Minecraft::FORMAT),
    ("BinaryWriter", dialect::BinaryWriter::FORMAT),
    ("FArchive", dialect::FArchive::FORMAT),
];

pub(super) const ENDIANS: Words<Endian> = &[("little", Endian::Little), ("big", Endian::Big)];

pub(super) const COVERS: Words<Covers> =
    &[("body", Covers::Body), ("rest", Covers::Rest), ("frame", Covers::Frame)];

pub(super) const TEXTS: Words<Text> = &[
    ("utf8", Text::Utf8),
    ("utf-8", Text::Utf8),
    ("utf16", Text::Utf16),
    ("utf-16", Text::Utf16),
    ("utf16le", Text::Utf16Le),
    ("utf16be", Text::Utf16Be),
    ("fstring", Text::FString),
    ("ascii", Text::Ascii),
    ("latin1", Text::Latin1),
    ("java", Text::Java),
    ("gbk", Text::Gbk),
    ("euc_kr", Text::EucKr),
    ("shift_jis", Text::ShiftJis),
    ("big5", Text::Big5),
];

const PREFIXES: Words<Prefix> = &[
    ("u8", Prefix::U8),
    ("i16", Prefix::I16),
    ("u16", Prefix::U16),
    ("u24", Prefix::U24),
    ("i32", Prefix::I32),
    ("u32", Prefix::U32),
    ("var", Prefix::Var),
    ("mirror", Prefix::Mirror),
];

const WIDTHS: Words<Width> = &[
    ("u8", Width::U8),
    ("i8", Width::I8),
    ("u16", Width::U16),
    ("i16", Width::I16),
    ("u24", Width::U24),
    ("u32", Width::U32),
    ("i32", Width::I32),
    ("var", Width::Var),
    ("mirror", Width::Mirror),
];

/// Words that are accepted, but that the help leaves out.
const HIDDEN: [&str; 4] = ["utf-8", "utf-16", "BinaryWriter", "FArchive"];

#[derive(Clone)]
pub(super) struct HeaderParts(pub(super) Vec<(String, Width)>);

pub(super) fn one_of<T: Copy + Send + Sync>(words: Words<T>) -> impl TypedValueParser<Value = T> {
    let names = words.iter().map(|(name, _)| PossibleValue::new(name).hide(HIDDEN.contains(name)));
    PossibleValuesParser::new(names).try_map(move |word| find(words, &word))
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
    Ok((find(PREFIXES, text.strip_suffix("+1").unwrap_or(&text))?, text.ends_with("+1")))
}

pub(super) fn len(text: &str) -> Result<Len, String> {
    let text = text.replace(' ', "").to_ascii_lowercase();
    let units = text.strip_prefix("units(").and_then(|rest| rest.strip_suffix(')'));
    let len = match (&text[..], text.split_once('+'), units, text.parse()) {
        ("nul", ..) => Ok(Len::Nul),
        ("nul32", ..) => Ok(Len::Nul32),
        (.., Ok(size)) => Ok(Len::Fixed(size)),
        (_, _, Some(prefix), _) => find(PREFIXES, prefix).map(Len::Units),
        (_, Some((prefix, "1")), ..) => find(PREFIXES, prefix).map(Len::Nullable),
        (_, Some((prefix, "nul")), ..) => find(PREFIXES, prefix).map(Len::WithNul),
        _ => find(PREFIXES, &text).map(Len::Prefix),
    };
    len.map_err(|cause| {
        format!("{cause}; the other forms are P+1, P+nul, units(P), nul, nul32 and a size")
    })
}

pub(super) fn header(text: &str) -> Result<HeaderParts, String> {
    let part = |part: &str| match part.split_once('=') {
        Some((name, width)) if !name.trim().is_empty() => {
            Ok((name.trim().into(), find(WIDTHS, width)?))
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
