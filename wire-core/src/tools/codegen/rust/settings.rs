//! The format settings that a layout calls for, and their spelling as keys and in dialects.

use super::spelling::Spelling;
use crate::describe::words::Choice;
use crate::describe::{
    Array, Char, Count, Encoding, Envelope, Field, Flag, FloatForm, Int, IntForm, Length, Prefix,
    Scalar, Type,
};
use crate::dialect::{
    self, BaseData, BoolList, BoolWidth, CharEncoding, Covers, Dialect, Endian, FloatCode, Format,
    GuidOrder, IntCode, Len, NullCode, Text, Width,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Endian(Endian),
    FloatEndian(Endian),
    Int(IntCode),
    /// `var` or `zigzag`, which are the same for an unsigned integer.
    UnsignedVar,
    Count(dialect::Prefix),
    NullableCount(dialect::Prefix),
    Text(Text),
    Len(Len),
    /// `P + 1` directly in an option, where LiteNetLib's length is the same.
    OptionalLen(dialect::Prefix),
    Bool(BoolWidth),
    /// The width of the bools that are items of a list.
    ListBool(BoolWidth),
    ListBit,
    Char(CharEncoding),
    Guid(GuidOrder),
    Tag(Width),
    IdThenLength(Width, Width),
    LengthThenId(Width, Width),
    LengthCovers(Covers),
    Lossy(bool),
    Null(NullCode),
    Float(FloatCode),
}

impl Setting {
    /// Settings of one rank exclude each other, and are applied from the lowest.
    pub(super) fn rank(self) -> usize {
        match self {
            Self::Endian(_) => 0,
            Self::FloatEndian(_) => 1,
            Self::Int(_) => 2,
            Self::UnsignedVar => 3,
            Self::Count(_) | Self::NullableCount(_) => 4,
            Self::Text(_) => 5,
            Self::Len(_) => 6,
            Self::OptionalLen(_) => 7,
            Self::Bool(_) => 8,
            Self::ListBool(_) | Self::ListBit => 9,
            Self::Char(_) => 10,
            Self::Guid(_) => 11,
            Self::Tag(_) => 12,
            Self::IdThenLength(..) | Self::LengthThenId(..) => 13,
            Self::LengthCovers(_) => 14,
            Self::Lossy(_) => 15,
            Self::Null(_) => 16,
            Self::Float(_) => 17,
        }
    }

    /// What it says of the dialect that a schema came from.
    pub(super) fn in_dialect(self) -> Option<Self> {
        if let Self::OptionalLen(prefix) = self {
            return Some(Self::Len(Len::Nullable(prefix)));
        }
        (!matches!(
            self,
            Self::UnsignedVar
                | Self::FloatEndian(_)
                | Self::Lossy(_)
                | Self::Null(_)
                | Self::Float(_)
        ))
        .then_some(self)
    }

    pub(super) fn apply(self, format: Format) -> Format {
        match self {
            Self::Endian(endian) => format.endian(endian),
            Self::FloatEndian(endian) => format.float_endian(endian),
            Self::Int(code) if format.int == code => format,
            Self::Int(code) => format.int(code),
            Self::UnsignedVar if format.int == IntCode::ZigZag => format,
            Self::UnsignedVar => format.int(IntCode::Var),
            Self::Count(count) => format.count(count),
            Self::NullableCount(count) => format.nullable_count(count),
            Self::Text(text) => format.text(text),
            Self::Len(_) if format.text == Text::FString => format,
            Self::Len(len) => format.len(len),
            Self::OptionalLen(prefix) if format.len == Len::EmptyAsNull(prefix) => format,
            Self::OptionalLen(prefix) => format.len(Len::Nullable(prefix)),
            Self::Bool(width) if format.bool == width => format,
            Self::ListBit => format.bool_list(BoolList::Bits),
            Self::ListBool(width) if format.bool_list == BoolList::Bits => format.bool(width),
            Self::ListBool(width) if list_bool(format) == width => format,
            Self::Bool(width) | Self::ListBool(width @ BoolWidth::U32) => format.bool(width),
            Self::ListBool(BoolWidth::U8) => format.bool_list(BoolList::Bytes),
            Self::Char(encoding) => format.char(encoding),
            Self::Guid(order) => format.guid(order),
            Self::Tag(width) => format.tag(width),
            Self::IdThenLength(id, length) => format.id_then_length(id, length),
            Self::LengthThenId(length, id) => format.length_then_id(length, id),
            Self::LengthCovers(covers) => format.length_covers(covers),
            Self::Lossy(is_lossy) => format.lossy(is_lossy),
            Self::Null(null) => format.null(null),
            Self::Float(float) => format.float(float),
        }
    }

    /// As a key of `#[wire(...)]`, if it is one.
    pub(super) fn key(self) -> Option<String> {
        let (name, value) = self.spelling();
        Some(match (name, value.word?) {
            ("lossy", word) => word,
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
        let keyless = Spelling::keyless;
        let pair = |first: Width, second: Width| {
            keyless(format!("{}, {}", Spelling::of(first).argument, Spelling::of(second).argument))
        };
        match self {
            Self::Endian(endian) => ("endian", Spelling::of(endian)),
            Self::FloatEndian(endian) => ("float_endian", keyless(Spelling::of(endian).argument)),
            Self::Int(code) => ("int", Spelling::of(code)),
            Self::UnsignedVar => ("int", Spelling::of(IntCode::Var)),
            Self::Count(count) => ("count", Spelling::of(count)),
            Self::NullableCount(count) => ("nullable_count", Spelling::of(count)),
            Self::Text(text) => ("text", Spelling::of(text)),
            Self::Len(len) => ("len", Spelling::of_len(len)),
            Self::OptionalLen(prefix) => ("len", Spelling::of_len(Len::Nullable(prefix))),
            Self::ListBit => ("bool_list", keyless("dialect::BoolList::Bits".into())),
            Self::Bool(width) | Self::ListBool(width @ BoolWidth::U32) => {
                ("bool", Spelling::of(width))
            }
            Self::ListBool(BoolWidth::U8) => ("bool_list", Spelling::new("u8", "BoolList::Bytes")),
            Self::Lossy(is_lossy) => (
                "lossy",
                Spelling { word: is_lossy.then(|| "lossy".into()), argument: is_lossy.to_string() },
            ),
            Self::Null(null) => ("null", Spelling::of(null)),
            Self::Float(float) => ("float", Spelling::of_float(float)),
            Self::Char(encoding) => ("char", Spelling::of(encoding)),
            Self::Guid(order) => ("guid", Spelling::of(order)),
            Self::Tag(width) => ("tag", Spelling::of(width)),
            Self::IdThenLength(id, length) => ("id_then_length", pair(id, length)),
            Self::LengthThenId(length, id) => ("length_then_id", pair(length, id)),
            Self::LengthCovers(covers) => ("length_covers", keyless(Spelling::of(covers).argument)),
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
            || matches!(*pair, [Setting::Len(len), Setting::OptionalLen(prefix)] if len != Len::Nullable(prefix) && len != Len::EmptyAsNull(prefix))
            || pair == [Setting::Bool(BoolWidth::U8), Setting::ListBool(BoolWidth::U32)]
            || matches!(
                pair,
                [Setting::Int(IntCode::Fixed | IntCode::Mirror), Setting::UnsignedVar]
            )
    };
    (!settings.windows(2).any(contradict)).then_some(settings)
}

/// All that `format` has chosen, except its header. Floats with a byte order of their own get a key.
pub(super) fn of_format(format: Format) -> Vec<Setting> {
    let count =
        if format.count_prefix().is_nullable { Setting::NullableCount } else { Setting::Count };
    vec![
        Setting::Endian(format.endian),
        Setting::Int(format.int),
        count(format.count),
        Setting::Text(format.text),
        Setting::Len(format.len),
        Setting::Bool(format.bool),
        if format.bool_list == BoolList::Bits {
            Setting::ListBit
        } else {
            Setting::ListBool(list_bool(format))
        },
        Setting::Char(format.char),
        Setting::Guid(format.guid),
        Setting::Tag(format.tag),
    ]
}

pub(super) fn of_envelope(envelope: &Envelope) -> Vec<Setting> {
    match *envelope {
        Envelope::Tag(tag) => {
            endian(tag).into_iter().chain([Setting::Tag(tag.as_width())]).collect()
        }
        Envelope::Frame(ref header) => {
            let Some(pair) = header.as_pair() else { return Vec::new() };
            let (id, length) = (pair.id.as_width(), pair.length.as_width());
            let order = if pair.is_id_first {
                Setting::IdThenLength(id, length)
            } else {
                Setting::LengthThenId(length, id)
            };
            let endians = [pair.id, pair.length].into_iter().filter_map(endian);
            endians.chain([order, Setting::LengthCovers(pair.covers)]).collect()
        }
    }
}

/// The parts of a field that get a byte order of their own.
#[derive(Clone, Copy, PartialEq)]
enum OwnEndian {
    Nothing,
    Utf16,
    Utf16AndFloats,
}

/// What a field calls for. UTF-16 and floats get a byte order of their own only if the field has two.
pub(super) fn of_field(field: &Field) -> Vec<Setting> {
    let of_keys = || field.keys().filter_map(|key| key.endian()).map(Setting::Endian);
    if field.bits.is_some() {
        return of_keys().collect();
    }
    let with =
        |own_endian| -> Vec<Setting> { of_keys().chain(of_type(&field.ty, own_endian)).collect() };
    let mut simpler = [OwnEndian::Nothing, OwnEndian::Utf16].into_iter().map(with);
    simpler
        .find(|settings| agreed(settings.clone()).is_some())
        .unwrap_or_else(|| with(OwnEndian::Utf16AndFloats))
}

/// What `ty` and all in it call for, as far as the next named types.
fn of_type(ty: &Type, own_endian: OwnEndian) -> Vec<Setting> {
    let mut settings: Vec<Setting> = of_outermost(ty, own_endian).into_iter().flatten().collect();
    let is_list = matches!(ty, Type::Collection(of) if of.key().is_none())
        || matches!(ty, Type::Array(Array { count: Some(_), .. }));
    for part in ty.parts() {
        if let Type::Scalar(Scalar::Bool(flag)) = *part.unboxed()
            && is_list
        {
            settings.extend(endian(flag).into_iter().chain([Setting::ListBool(bool_width(flag))]));
        } else {
            settings.extend(of_type(part, own_endian));
        }
    }
    if let Type::Option { flag: flag @ (Flag::Bool(_) | Flag::Null | Flag::MinusOne), item } = ty
        && matches!(
            item.unboxed(),
            Type::Text(_) | Type::Collection(_) | Type::Array(Array { count: Some(_), .. })
        )
    {
        settings.push(Setting::Null(if *flag == Flag::MinusOne {
            NullCode::MinusOne
        } else {
            NullCode::Flag
        }));
    }
    if let Type::Option { flag: Flag::Null, item } = ty
        && let Type::Text(_) = item.unboxed()
    {
        for setting in &mut settings {
            if let Setting::Len(Len::Nullable(prefix)) = *setting {
                *setting = Setting::OptionalLen(prefix);
            }
        }
    }
    settings
}

fn bool_width(flag: Int) -> BoolWidth {
    if flag.ty.size == 1 { BoolWidth::U8 } else { BoolWidth::U32 }
}

fn of_outermost(ty: &Type, own_endian: OwnEndian) -> Vec<Option<Setting>> {
    let count = |Prefix { int, is_nullable, .. }| {
        let setting = if is_nullable { Setting::NullableCount } else { Setting::Count };
        vec![endian(int), Some(setting(int.as_prefix()))]
    };
    let flag = |flag: Int| vec![endian(flag), Some(Setting::Bool(bool_width(flag)))];
    match *ty {
        Type::Scalar(Scalar::Int(int)) => vec![endian(int), int_code(int)],
        Type::Scalar(Scalar::Float(float)) => {
            let (order, code) = match float.form {
                FloatForm::Ieee(endian) if own_endian == OwnEndian::Utf16AndFloats => {
                    (Some(Setting::FloatEndian(endian)), FloatCode::Ieee)
                }
                FloatForm::Ieee(endian) => (Some(Setting::Endian(endian)), FloatCode::Ieee),
                FloatForm::Scaled(scale) => {
                    (endian(scale.int), FloatCode::Scaled(scale.int.as_width(), scale.factor))
                }
            };
            vec![order, Some(Setting::Float(code))]
        }
        Type::Scalar(Scalar::Bit) => vec![Some(Setting::ListBit)],
        Type::Scalar(Scalar::Char(Char::Prefixed(_))) => {
            vec![Some(Setting::Text(Text::Utf16Le)), Some(Setting::Char(CharEncoding::DarkRift))]
        }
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
            let (text, unit_endian) = text(layout.encoding, own_endian != OwnEndian::Nothing);
            let len = len(layout.length).filter(|_| text != Text::FString).map(Setting::Len);
            let len_endian = layout.length.prefix().and_then(|prefix| endian(prefix.int));
            vec![
                unit_endian.map(Setting::Endian),
                len_endian,
                Some(Setting::Text(text)),
                len,
                Some(Setting::Lossy(layout.lossy)),
            ]
        }
        Type::Option { flag: Flag::Null | Flag::MinusOne | Flag::When, .. }
        | Type::Scalar(Scalar::Opaque(_))
        | Type::Tuple(_)
        | Type::Boxed(_)
        | Type::Untagged(_)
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
fn text(encoding: Encoding, has_own_endian: bool) -> (Text, Option<Endian>) {
    match encoding {
        Encoding::Utf16(endian) if !has_own_endian => (Text::Utf16, Some(endian)),
        Encoding::FString(endian) => (Text::FString, Some(endian)),
        Encoding::Utf8 | Encoding::Utf16(_) | Encoding::Narrow(_) => {
            let is_it = |&text: &Text| {
                text != Text::Utf16 && BaseData::FORMAT.text(text).encoding() == encoding
            };
            (Text::all().find(is_it).expect("each encoding has a word"), None)
        }
    }
}

fn len(length: Length) -> Option<Len> {
    Some(match length {
        Length::Prefix(Prefix { int, is_empty_null: true, .. }) => {
            Len::EmptyAsNull(int.as_prefix())
        }
        Length::Prefix(Prefix { int, is_nullable: true, .. }) => Len::Nullable(int.as_prefix()),
        Length::Prefix(Prefix { int, .. }) => Len::Prefix(int.as_prefix()),
        Length::WithNul(prefix) => Len::WithNul(prefix.int.as_prefix()),
        Length::Units(prefix) => Len::Units(prefix.int.as_prefix()),
        Length::Nul => Len::Nul,
        Length::Nul32 => Len::Nul32,
        Length::Fixed(size) => Len::Fixed(size),
        Length::From | Length::Rest => return None,
    })
}

fn endian(int: Int) -> Option<Setting> {
    int.endian().map(Setting::Endian)
}
