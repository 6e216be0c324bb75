//! The format settings that a layout calls for, and their spelling as keys and in dialects.

use super::choices::{Choice, Spelling, prefix_of, width_of};
use crate::describe::{
    Array, Char, Count, Encoding, Envelope, Field, Flag, Int, IntForm, Length, Prefix, Scalar, Type,
};
use crate::dialect::{
    self, BaseData, BoolList, BoolWidth, CharEncoding, Dialect, Endian, Format, GuidOrder, IntCode,
    Len, Text, Width,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Endian(Endian),
    Int(IntCode),
    /// `var` or `zigzag`, which are the same for an unsigned integer.
    UnsignedVar,
    Count(dialect::Prefix),
    NullableCount(dialect::Prefix),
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
            Self::Int(_) => 1,
            Self::UnsignedVar => 2,
            Self::Count(_) | Self::NullableCount(_) => 3,
            Self::Text(_) => 4,
            Self::Len(_) => 5,
            Self::Bool(_) => 6,
            Self::ListBool(_) => 7,
            Self::Char(_) => 8,
            Self::Guid(_) => 9,
            Self::Tag(_) => 10,
            Self::IdThenLength(..) | Self::LengthThenId(..) => 11,
            Self::LengthIncludesHeader(_) => 12,
        }
    }

    pub(super) fn apply(self, format: Format) -> Format {
        match self {
            Self::Endian(endian) => format.endian(endian),
            Self::Int(code) => format.int(code),
            Self::UnsignedVar if format.int == IntCode::ZigZag => format,
            Self::UnsignedVar => format.int(IntCode::Var),
            Self::Count(count) => format.count(count),
            Self::NullableCount(count) => format.nullable_count(count),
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
        Some(match (name, value.word?) {
            ("bool_list", word) => format!("bool = {word}"),
            ("nullable_count", word) => format!("count = {word} + 1"),
            (_, word) => format!("{name} = {word}"),
        })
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
            Self::Int(code) => ("int", code.spelling()),
            Self::UnsignedVar => ("int", IntCode::Var.spelling()),
            Self::Count(count) => ("count", count.spelling()),
            Self::NullableCount(count) => ("nullable_count", count.spelling()),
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
            || matches!(
                pair,
                [Setting::Int(IntCode::Fixed | IntCode::Mirror), Setting::UnsignedVar]
            )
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

/// What a field calls for. UTF-16 gets a byte order of its own only if the field has two.
pub(super) fn of_field(field: &Field) -> Vec<Setting> {
    if let Some(bits) = field.bits {
        return vec![Setting::Endian(bits.endian())];
    }
    let with = |is_utf16_apart| -> Vec<Setting> {
        let size = field.size.and_then(|size| endian(size.int));
        size.into_iter().chain(of_type(&field.ty, is_utf16_apart)).collect()
    };
    let usual = with(false);
    if agreed(usual.clone()).is_some() { usual } else { with(true) }
}

/// What `ty` and all in it call for, as far as the next named types.
fn of_type(ty: &Type, is_utf16_apart: bool) -> Vec<Setting> {
    let mut settings: Vec<Setting> =
        of_outermost(ty, is_utf16_apart).into_iter().flatten().collect();
    let is_list = matches!(ty, Type::Collection(of) if of.key().is_none())
        || matches!(ty, Type::Array(Array { count: Some(_), .. }));
    for part in ty.parts() {
        if let Type::Scalar(Scalar::Bool(flag)) = *part.unboxed()
            && is_list
        {
            settings.extend(endian(flag).into_iter().chain([Setting::ListBool(bool_width(flag))]));
        } else {
            settings.extend(of_type(part, is_utf16_apart));
        }
    }
    settings
}

fn bool_width(flag: Int) -> BoolWidth {
    if flag.ty.size == 1 { BoolWidth::U8 } else { BoolWidth::U32 }
}

fn of_outermost(ty: &Type, is_utf16_apart: bool) -> Vec<Option<Setting>> {
    let count = |Prefix { int, is_nullable }| {
        let setting = if is_nullable { Setting::NullableCount } else { Setting::Count };
        vec![endian(int), Some(setting(prefix_of(int)))]
    };
    let flag = |flag: Int| vec![endian(flag), Some(Setting::Bool(bool_width(flag)))];
    match *ty {
        Type::Scalar(Scalar::Int(int)) => vec![endian(int), int_code(int)],
        Type::Scalar(Scalar::Float(float)) => vec![endian(float.bits())],
        Type::Scalar(Scalar::Char(Char::Utf8)) => vec![Some(Setting::Char(CharEncoding::Utf8))],
        Type::Scalar(Scalar::Char(Char::Utf16(endian))) => {
            vec![Some(Setting::Endian(endian)), Some(Setting::Char(CharEncoding::Utf16))]
        }
        Type::Scalar(Scalar::Guid(order)) => {
            let endian = (order == GuidOrder::Unreal).then_some(Setting::Endian(Endian::Little));
            vec![endian, Some(Setting::Guid(order))]
        }
        Type::Scalar(Scalar::Bool(int)) | Type::Option { flag: Flag::Bool(int), .. } => flag(int),
        Type::Collection(ref collection) => match collection.count {
            Count::Prefix(prefix) => count(prefix),
            Count::Flagged(int) => flag(int),
            Count::Rest | Count::Until(_) | Count::From => Vec::new(),
        },
        Type::Array(ref array) => array.count.map_or(Vec::new(), count),
        Type::Text(layout) => {
            let (text, unit_endian) = text(layout.encoding, is_utf16_apart);
            let len = len(layout.length).filter(|_| text != Text::FString).map(Setting::Len);
            let len_endian = layout.length.prefix().and_then(|prefix| endian(prefix.int));
            vec![unit_endian.map(Setting::Endian), len_endian, Some(Setting::Text(text)), len]
        }
        Type::Option { flag: Flag::Null | Flag::When, .. }
        | Type::Scalar(Scalar::Opaque(_))
        | Type::Tuple(_)
        | Type::Boxed(_)
        | Type::Named(_) => Vec::new(),
    }
}

fn int_code(int: Int) -> Option<Setting> {
    let setting = match int.form {
        IntForm::Fixed(_) => Setting::Int(IntCode::Fixed),
        IntForm::Var if int.ty.is_signed => Setting::Int(IntCode::Var),
        IntForm::Var => Setting::UnsignedVar,
        IntForm::ZigZag => Setting::Int(IntCode::ZigZag),
        IntForm::Mirror => Setting::Int(IntCode::Mirror),
    };
    matches!(int.ty.size, 4 | 8).then_some(setting)
}

/// The `text` for `encoding`, and the byte order that this needs.
fn text(encoding: Encoding, is_utf16_apart: bool) -> (Text, Option<Endian>) {
    match encoding {
        Encoding::Utf16(endian) if !is_utf16_apart => (Text::Utf16, Some(endian)),
        Encoding::FString(endian) => (Text::FString, Some(endian)),
        Encoding::Utf8 | Encoding::Utf16(_) | Encoding::Narrow(_) => {
            let is_it = |text: &&Text| {
                **text != Text::Utf16 && BaseData::FORMAT.text(**text).encoding() == encoding
            };
            (*Text::ALL.iter().find(is_it).expect("each encoding has a word"), None)
        }
    }
}

fn len(length: Length) -> Option<Len> {
    Some(match length {
        Length::Prefix(Prefix { int, is_nullable: false }) => Len::Prefix(prefix_of(int)),
        Length::Prefix(Prefix { int, is_nullable: true }) => Len::Nullable(prefix_of(int)),
        Length::WithNul(prefix) => Len::WithNul(prefix_of(prefix.int)),
        Length::Units(prefix) => Len::Units(prefix_of(prefix.int)),
        Length::Nul => Len::Nul,
        Length::Nul32 => Len::Nul32,
        Length::Fixed(size) => Len::Fixed(size),
        Length::From => return None,
    })
}

fn endian(int: Int) -> Option<Setting> {
    int.endian().map(Setting::Endian)
}
