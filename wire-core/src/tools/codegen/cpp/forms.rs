//! The form in the support code that says how a value travels.

use crate::describe::{
    Array, Char, CollectionKind, Count, Encoding, Field, Filler, Flag, FloatForm, Length, Prefix,
    Scalar, Size, Step, Text, Type,
};
use crate::dialect::{Endian, GuidOrder};
use crate::tools::schema::Schema;
use heck::ToUpperCamelCase;
use std::fmt::Display;

/// Measuring a flat value takes this much of the stack at most.
const LARGEST_FLAT: usize = 1024;

pub(super) fn form(schema: &Schema, ty: &Type) -> String {
    let parts: String = ty.parts().iter().map(|part| format!(", {}", form(schema, part))).collect();
    match ty {
        Type::Scalar(of) => scalar(of),
        Type::Text(of) if of.encoding.is_code_page() => format!("InCodePage<{}>", text(*of)),
        Type::Text(of) if of.lossy => format!("Lossy<{}>", text(*of)),
        Type::Text(of) => text(*of),
        Type::Collection(of) if ty.holds_bits() => {
            format!("BitList<{}{}>", count(of.count), most(of.max))
        }
        Type::Array(Array { count: Some(own), .. }) if ty.holds_bits() => {
            format!("BitList<{}>", prefix(*own))
        }
        Type::Collection(of) => {
            let name = match of.kind {
                CollectionKind::List | CollectionKind::Array => "List",
                CollectionKind::Set => "Set",
                CollectionKind::Map => "Map",
            };
            // A vector of bools has no items to point at.
            let has_flat_items = of.key().is_none()
                && matches!(of.count, Count::Prefix(_) | Count::From | Count::Rest)
                && !matches!(of.parts[0], Type::Scalar(Scalar::Bool(_)))
                && is_flat(schema, &of.parts[0]);
            let size = schema.item_size(of);
            format!(
                "{name}<{}{parts}, {}{}>",
                count(of.count),
                if has_flat_items { format!("Flat<{}>", size.min) } else { extent(size) },
                most(of.max)
            )
        }
        Type::Array(Array { count: own, item, .. }) => {
            format!(
                "Array<{}{parts}, {}>",
                own.map_or("NoCount".into(), prefix),
                extent(schema.size(item))
            )
        }
        Type::Option { flag, item } => match (flag, flag.null(item)) {
            (Flag::Bool(flag), _) => format!("Optional<{}{parts}>", word(flag)),
            (_, Some((int, 0))) => format!("OrNull<{}{parts}>", word(int)),
            (_, Some((int, null))) => format!("OrNull<{}{parts}, {null}>", word(int)),
            (_, None) => unreachable!("a step has the form of its value"),
        },
        Type::Tuple(_) => format!("Tuple<{}>", parts.trim_start_matches(", ")),
        Type::Boxed(_) => format!("Boxed<{}>", &parts[", ".len()..]),
        Type::Untagged(_) => "Untagged".into(),
        Type::Named(_) => "Named".into(),
    }
}

/// The size of `fields`, if the support code can treat them as `Flat`.
pub(super) fn flat_size(schema: &Schema, fields: &[Field]) -> Option<usize> {
    let steps = schema.steps(fields);
    let is_flat = |step: &Step<'_>| step.plain_value().is_some_and(|ty| is_flat(schema, ty));
    Some(Step::total(&steps).min)
        .filter(|size| (1..=LARGEST_FLAT).contains(size) && steps.iter().all(is_flat))
}

fn is_flat(schema: &Schema, ty: &Type) -> bool {
    if let Type::Scalar(Scalar::Int(int) | Scalar::Bool(int)) = ty {
        return matches!(int.fixed_size(), Some(1 | 2 | 4 | 8));
    }
    let is_flat_struct = |name: &str| {
        schema.definitions[name].filler().is_none()
            && flat_size(schema, schema.fields_of(name)).is_some()
    };
    matches!(ty, Type::Scalar(Scalar::Float(float)) if !float.is_scaled())
        || ty.as_named().is_some_and(is_flat_struct)
}

fn scalar(scalar: &Scalar) -> String {
    match scalar {
        Scalar::Int(int) => word(int),
        Scalar::Float(float) => match float.form {
            FloatForm::Ieee(_) => word(float),
            FloatForm::Scaled(scale) => {
                format!(
                    "Scaled<{}, {:#x} /* {:?} */>",
                    word(scale.int),
                    scale.factor.to_bits(),
                    scale.factor
                )
            }
        },
        Scalar::Bool(flag) => format!("Flag<{}>", word(flag)),
        // Its list has a form of its own.
        Scalar::Bit => String::new(),
        Scalar::Char(Char::Prefixed(prefix)) => format!("PrefixedCharacter<{}>", word(prefix)),
        Scalar::Char(Char::Utf8) => "Utf8Character".into(),
        Scalar::Char(unit @ Char::Utf16(_)) => format!("Character<{}>", word(unit)),
        Scalar::Guid(GuidOrder::DotNet) => "DotNetGuid".into(),
        Scalar::Guid(GuidOrder::Rfc) => "RfcGuid".into(),
        Scalar::Guid(GuidOrder::Unreal) => "UnrealGuid".into(),
        Scalar::Opaque(_) => unreachable!("refused before any language is generated"),
    }
}

fn text(text: Text) -> String {
    let (Text { encoding, length, .. }, most) = (text, most(text.max));
    let name = word(encoding) + if text.lossy { "Lossy" } else { "" };
    match (encoding, length) {
        (Encoding::FString(Endian::Big), _) => format!("UnrealText<Endian::Big{most}>"),
        (Encoding::FString(_), _) => format!("UnrealText<Endian::Little{most}>"),
        (_, Length::Prefix(own)) => format!("Text<{name}, {}{most}>", prefix(own)),
        (_, Length::WithNul(own)) => format!("TextWithNul<{name}, {}{most}>", prefix(own)),
        (_, Length::Units(own)) => format!("TextInUnits<{name}, {}{most}>", prefix(own)),
        (_, Length::From) => format!("Text<{name}, From{most}>"),
        (_, Length::Rest) => format!("RestText<{name}{most}>"),
        (_, Length::Fixed(size)) => format!("PaddedText<{name}, {size}{most}>"),
        (_, Length::Nul | Length::Nul32) => {
            format!("TerminatedText<{name}, {}{most}>", text.terminator_size())
        }
    }
}

fn count(count: Count) -> String {
    match count {
        Count::Prefix(own) => prefix(own),
        Count::Rest | Count::From => word(count),
        Count::Until(end) => match end.bytes() {
            [byte] => format!("Until<{byte}>"),
            bytes => format!(
                "UntilBytes<{}>",
                bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(", ")
            ),
        },
        Count::Flagged(flag) => format!("Flagged<{}>", word(flag)),
    }
}

fn prefix(prefix: Prefix) -> String {
    let plain = word(Prefix::plain(prefix.int));
    match (prefix.is_nullable, prefix.is_empty_null) {
        (false, _) => plain,
        (true, false) => format!("Nullable<{plain}>"),
        (true, true) => format!("EmptyAsNull<{plain}>"),
    }
}

/// A string literal of any bytes.
pub(super) fn quoted(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", bytes.iter().map(escape).collect::<String>())
}

/// The members of a `Filler`, in braces.
pub(super) fn filler(Filler { size, checked }: Filler<'_>) -> String {
    format!("{{{size}, {}}}", checked.map_or("nullptr".into(), quoted))
}

/// The support code has the schema's words with a capital: `I32le`, `Var`, `Rest`, `Utf8`.
pub(super) fn word(word: impl Display) -> String {
    word.to_string().to_upper_camel_case()
}

pub(super) fn extent(size: Size) -> String {
    format!("{}<{}>", if size.is_fixed { "Exactly" } else { "AtLeast" }, size.min)
}

/// The last argument of a form that has a `max`. One too large for a literal limits nothing.
fn most(max: Option<usize>) -> String {
    max.filter(|&max| i64::try_from(max).is_ok()).map_or(String::new(), |max| format!(", {max}"))
}
