//! The format settings that a layout calls for, and their spelling as keys and in dialects.

use super::choices::{Choice, Spelling, prefix_of, width_of};
use crate::describe::{
    Array, Char, Collection, Count, Encoding, Envelope, Int, Length, Prefix, Scalar, Type,
};
use crate::dialect::{
    self, BoolList, BoolWidth, CharEncoding, Endian, Format, GuidOrder, Len, Text, Width,
};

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
        let (name, value) = self.spelling();
        Some(format!("{} = {}", if name == "bool_list" { "bool" } else { name }, value.word?))
    }

    /// As a call on a `Format`, with the `dialect` module in scope.
    pub(super) fn call(self) -> String {
        let (method, value) = self.spelling();
        format!(".{method}({})", value.argument)
    }

    /// The name of its method and key, and its value.
    fn spelling(self) -> (&'static str, Spelling) {
        let keyless = |argument| Spelling { word: None, argument };
        let pair = |first: Width, second: Width| {
            keyless(format!("{}, {}", first.spelling().argument, second.spelling().argument))
        };
        match self {
            Self::Endian(endian) => ("endian", endian.spelling()),
            Self::Count(count) => ("count", count.spelling()),
            Self::Text(text) => ("text", text.spelling()),
            Self::Len(len) => ("len", len.spelling()),
            Self::Bool(width) | Self::ListBool(width @ BoolWidth::U32) => {
                ("bool", width.spelling())
            }
            Self::ListBool(BoolWidth::U8) => ("bool_list", Spelling::new("u8", "BoolList::Bytes")),
            Self::Char(encoding) => ("char", encoding.spelling()),
            Self::Guid(order) => ("guid", order.spelling()),
            Self::Tag(width) => ("tag", width.spelling()),
            Self::IdThenLength(id, length) => ("id_then_length", pair(id, length)),
            Self::LengthThenId(length, id) => ("length_then_id", pair(length, id)),
            Self::LengthIncludesHeader(includes) => {
                ("length_includes_header", keyless(includes.to_string()))
            }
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
    match envelope {
        Envelope::Tag(tag) => {
            endian(tag).into_iter().chain([Setting::Tag(width_of(tag))]).collect()
        }
        Envelope::Frame(header) => {
            let [first, second] = header.fields.map(|field| width_of(field.int));
            let order =
                if header.is_id_first() { Setting::IdThenLength } else { Setting::LengthThenId };
            let endians = header.fields.into_iter().filter_map(|field| endian(field.int));
            endians
                .chain([
                    order(first, second),
                    Setting::LengthIncludesHeader(header.least_length() > 0),
                ])
                .collect()
        }
    }
}

/// What `ty` and all in it call for, as far as the next named types.
pub(super) fn of_type(ty: &Type) -> Vec<Setting> {
    let mut settings: Vec<Setting> = of_outermost(ty).into_iter().flatten().collect();
    let is_list = matches!(ty, Type::Collection(of) if of.key().is_none())
        || matches!(ty, Type::Array(Array { count: Some(_), .. }));
    for part in ty.parts() {
        if let Type::Scalar(Scalar::Bool(flag)) = *part.unboxed()
            && is_list
        {
            settings.extend(endian(flag).into_iter().chain([Setting::ListBool(bool_width(flag))]));
        } else {
            settings.extend(of_type(part));
        }
    }
    settings
}

fn bool_width(flag: Int) -> BoolWidth {
    if flag.ty.size == 1 { BoolWidth::U8 } else { BoolWidth::U32 }
}

fn of_outermost(ty: &Type) -> Vec<Option<Setting>> {
    let count = |prefix: Prefix| vec![endian(prefix.int), Some(Setting::Count(prefix_of(prefix)))];
    match *ty {
        Type::Scalar(Scalar::Int(int)) => vec![endian(int)],
        Type::Scalar(Scalar::Float(float)) => vec![endian(float.bits())],
        Type::Scalar(Scalar::Char(Char::Utf8)) => vec![Some(Setting::Char(CharEncoding::Utf8))],
        Type::Scalar(Scalar::Char(Char::Utf16(endian))) => {
            vec![Some(Setting::Endian(endian)), Some(Setting::Char(CharEncoding::Utf16))]
        }
        Type::Scalar(Scalar::Guid(order)) => {
            let endian = (order == GuidOrder::Unreal).then_some(Setting::Endian(Endian::Little));
            vec![endian, Some(Setting::Guid(order))]
        }
        Type::Scalar(Scalar::Bool(flag)) | Type::Option { flag, .. } => {
            vec![endian(flag), Some(Setting::Bool(bool_width(flag)))]
        }
        Type::Collection(Collection { count: Count::Prefix(prefix), .. }) => count(prefix),
        Type::Array(ref array) => array.count.map_or(Vec::new(), count),
        Type::Text(layout) => {
            let (text, unit_endian) = match layout.encoding {
                Encoding::Utf8 => (Text::Utf8, None),
                Encoding::Utf16(endian) => (Text::Utf16, Some(Setting::Endian(endian))),
                Encoding::FString(endian) => (Text::FString, Some(Setting::Endian(endian))),
            };
            let (len, len_endian) = match layout.length {
                Length::Prefix(prefix) => (Len::Prefix(prefix_of(prefix)), endian(prefix.int)),
                Length::Nul => (Len::Nul, None),
                Length::Nul32 => (Len::Nul32, None),
                Length::Fixed(size) => (Len::Fixed(size), None),
            };
            let len = (text != Text::FString).then_some(Setting::Len(len));
            vec![unit_endian, len_endian, Some(Setting::Text(text)), len]
        }
        Type::Collection(Collection { count: Count::Rest, .. })
        | Type::Scalar(Scalar::Opaque(_))
        | Type::Tuple(_)
        | Type::Boxed(_)
        | Type::Named(_) => Vec::new(),
    }
}

fn endian(int: Int) -> Option<Setting> {
    int.endian().map(Setting::Endian)
}
