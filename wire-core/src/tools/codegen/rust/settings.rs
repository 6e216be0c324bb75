//! The format settings that a layout calls for, and their spelling as keys and in dialects.

use crate::describe::{Char, Count, Encoding, Envelope, Length, ListKind, Number, Prefix, Type};
use crate::dialect::{
    self, BoolList, BoolWidth, CharEncoding, Endian, Format, GuidOrder, Len, Text, Width,
};
use std::prelude::rust_2024::*;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Endian(Endian),
    Count(dialect::Prefix),
    Text(Text),
    Len(Len),
    Bool(BoolWidth),
    /// The width of the bools that are items of a list.
    ListBool(BoolWidth),
    Char(CharEncoding),
    Guid(GuidOrder),
    Tag(Width),
    IdThenLength(Width, Width),
    LengthThenId(Width, Width),
    LengthIncludesHeader(bool),
}

impl Setting {
    /// Settings of one rank exclude each other, and are applied from the lowest.
    pub(super) fn rank(self) -> usize {
        match self {
            Self::Endian(_) => 0,
            Self::Count(_) => 1,
            Self::Text(_) => 2,
            Self::Len(_) => 3,
            Self::Bool(_) => 4,
            Self::ListBool(_) => 5,
            Self::Char(_) => 6,
            Self::Guid(_) => 7,
            Self::Tag(_) => 8,
            Self::IdThenLength(..) | Self::LengthThenId(..) => 9,
            Self::LengthIncludesHeader(_) => 10,
        }
    }

    pub(super) fn apply(self, format: Format) -> Format {
        match self {
            Self::Endian(endian) => format.endian(endian),
            Self::Count(count) => format.count(count),
            Self::Text(text) => format.text(text),
            Self::Len(_) if format.text == Text::FString => format,
            Self::Len(len) => format.len(len),
            Self::Bool(width) if format.bool == width => format,
            Self::ListBool(width) if list_bool(format) == width => format,
            Self::Bool(width) | Self::ListBool(width @ BoolWidth::U32) => format.bool(width),
            Self::ListBool(BoolWidth::U8) => format.bool_list(BoolList::Bytes),
            Self::Char(encoding) => format.char(encoding),
            Self::Guid(order) => format.guid(order),
            Self::Tag(width) => format.tag(width),
            Self::IdThenLength(id, length) => format.id_then_length(id, length),
            Self::LengthThenId(length, id) => format.length_then_id(length, id),
            Self::LengthIncludesHeader(includes) => format.length_includes_header(includes),
        }
    }

    /// As a key of `#[wire(...)]`, if it is one.
    pub(super) fn key(self) -> Option<String> {
        let key = match self {
            Self::Endian(endian) => format!("endian = {endian:?}"),
            Self::Count(count) => format!("count = {count:?}"),
            Self::Text(text) => format!("text = {text:?}"),
            Self::Len(Len::Prefix(prefix)) => format!("len = {prefix:?}"),
            Self::Len(Len::Fixed(size)) => format!("len = {size}"),
            Self::Len(len) => format!("len = {len:?}"),
            Self::Bool(width) | Self::ListBool(width) => format!("bool = {width:?}"),
            Self::Char(encoding) => format!("char = {encoding:?}"),
            Self::Guid(order) => format!("guid = {order:?}"),
            Self::Tag(width) => format!("tag = {width:?}"),
            _ => return None,
        };
        Some(key.to_lowercase())
    }

    /// As a call on a `Format`, with the `dialect` module in scope.
    pub(super) fn call(self) -> String {
        let widths =
            |first, second| format!("dialect::Width::{first:?}, dialect::Width::{second:?}");
        match self {
            Self::Endian(endian) => format!(".endian(dialect::Endian::{endian:?})"),
            Self::Count(count) => format!(".count(dialect::Prefix::{count:?})"),
            Self::Text(text) => format!(".text(dialect::Text::{text:?})"),
            Self::Len(Len::Prefix(prefix)) => {
                format!(".len(dialect::Len::Prefix(dialect::Prefix::{prefix:?}))")
            }
            Self::Len(len) => format!(".len(dialect::Len::{len:?})"),
            Self::Bool(width) | Self::ListBool(width @ BoolWidth::U32) => {
                format!(".bool(dialect::BoolWidth::{width:?})")
            }
            Self::ListBool(BoolWidth::U8) => ".bool_list(dialect::BoolList::Bytes)".into(),
            Self::Char(encoding) => format!(".char(dialect::CharEncoding::{encoding:?})"),
            Self::Guid(order) => format!(".guid(dialect::GuidOrder::{order:?})"),
            Self::Tag(width) => format!(".tag(dialect::Width::{width:?})"),
            Self::IdThenLength(id, length) => format!(".id_then_length({})", widths(id, length)),
            Self::LengthThenId(length, id) => format!(".length_then_id({})", widths(length, id)),
            Self::LengthIncludesHeader(includes) => format!(".length_includes_header({includes})"),
        }
    }
}

fn list_bool(format: Format) -> BoolWidth {
    if format.bool_list == BoolList::Bytes { BoolWidth::U8 } else { format.bool }
}

/// Applies `settings` to `format`, and returns those that changed it.
pub(super) fn apply(settings: &[Setting], format: &mut Format) -> Vec<Setting> {
    let changes = |setting: &Setting| std::mem::replace(format, setting.apply(*format)) != *format;
    settings.iter().copied().filter(changes).collect()
}

/// `settings` in order and without repeats, unless two of them contradict each other.
pub(super) fn agreed(mut settings: Vec<Setting>) -> Option<Vec<Setting>> {
    settings.sort_by_key(|setting| setting.rank());
    settings.dedup();
    let contradict = |pair: &[Setting]| {
        pair[0].rank() == pair[1].rank()
            || pair == [Setting::Bool(BoolWidth::U8), Setting::ListBool(BoolWidth::U32)]
    };
    (!settings.windows(2).any(contradict)).then_some(settings)
}

pub(super) fn of_envelope(envelope: Envelope) -> Vec<Setting> {
    let width = |number: Number| number.primitive.width().expect("a valid schema's tags have one");
    match envelope {
        Envelope::Tag(tag) => endian(tag).into_iter().chain([Setting::Tag(width(tag))]).collect(),
        Envelope::Frame(header) => {
            let (id, length) = (width(header.id), width(header.length));
            let order = match header.id_first {
                true => Setting::IdThenLength(id, length),
                false => Setting::LengthThenId(length, id),
            };
            let endians = endian(header.id).into_iter().chain(endian(header.length));
            endians
                .chain([order, Setting::LengthIncludesHeader(header.length_includes_header)])
                .collect()
        }
    }
}

/// What `ty` and all in it call for, as far as the next named types.
pub(super) fn of_type(ty: &Type) -> Vec<Setting> {
    let mut settings: Vec<Setting> = of_outermost(ty).into_iter().flatten().collect();
    let is_list = matches!(
        ty,
        Type::List { kind: ListKind::List | ListKind::Array, .. }
            | Type::Array { count: Some(_), .. }
    );
    for part in ty.parts() {
        match part.unboxed() {
            Type::Bool(flag) if is_list => {
                settings.extend(
                    endian(*flag).into_iter().chain([Setting::ListBool(bool_width(*flag))]),
                );
            }
            _ => settings.extend(of_type(part)),
        }
    }
    settings
}

fn bool_width(flag: Number) -> BoolWidth {
    if flag.size() == 1 { BoolWidth::U8 } else { BoolWidth::U32 }
}

fn of_outermost(ty: &Type) -> Vec<Option<Setting>> {
    match *ty {
        Type::Number(number) => vec![endian(number)],
        Type::Char(Char::Utf8) => vec![Some(Setting::Char(CharEncoding::Utf8))],
        Type::Char(Char::Utf16(endian)) => {
            vec![Some(Setting::Endian(endian)), Some(Setting::Char(CharEncoding::Utf16))]
        }
        Type::Guid(order) => {
            let endian = (order == GuidOrder::Unreal).then_some(Setting::Endian(Endian::Little));
            vec![endian, Some(Setting::Guid(order))]
        }
        Type::Bool(flag) | Type::Option { flag, .. } => {
            vec![endian(flag), Some(Setting::Bool(bool_width(flag)))]
        }
        Type::List { count: Count::Prefix(prefix), .. }
        | Type::Map { count: Count::Prefix(prefix), .. }
        | Type::Array { count: Some(prefix), .. } => {
            vec![prefix_endian(prefix), Some(Setting::Count(prefix.choice()))]
        }
        Type::Text { encoding, length, .. } => {
            let (text, unit_endian) = match encoding {
                Encoding::Utf8 => (Text::Utf8, None),
                Encoding::Utf16(endian) => (Text::Utf16, Some(Setting::Endian(endian))),
                Encoding::FString(endian) => (Text::FString, Some(Setting::Endian(endian))),
            };
            let (len, len_endian) = match length {
                Length::Prefix(prefix) => (Len::Prefix(prefix.choice()), prefix_endian(prefix)),
                Length::Nul => (Len::Nul, None),
                Length::Nul32 => (Len::Nul32, None),
                Length::Fixed(size) => (Len::Fixed(size), None),
            };
            let len = (text != Text::FString).then_some(Setting::Len(len));
            vec![unit_endian, len_endian, Some(Setting::Text(text)), len]
        }
        _ => Vec::new(),
    }
}

fn endian(number: Number) -> Option<Setting> {
    (number.size() > 1).then_some(Setting::Endian(number.endian))
}

fn prefix_endian(prefix: Prefix) -> Option<Setting> {
    match prefix {
        Prefix::Int(number) => endian(number),
        Prefix::Var => None,
    }
}
