//! The support code's names for scalars, prefixes and text.

use crate::describe::{
    Char, Encoding, Filler, FloatForm, Int, IntForm, IntType, Length, Prefix, Scalar, Text,
};
use crate::dialect::{Endian, GuidOrder, Terminator};
use heck::ToUpperCamelCase;

/// Its type, and the method of `WireReader` and `WireWriter` for it.
pub(super) fn scalar(scalar: &Scalar) -> (&'static str, String) {
    match *scalar {
        Scalar::Int(int) => (keyword(int.ty), int_method(int)),
        Scalar::Float(float) => {
            let (keyword, name) =
                if float.size == 4 { ("float", "Single") } else { ("double", "Double") };
            match float.form {
                FloatForm::Ieee(endian) => (keyword, ordered(name, endian)),
                FloatForm::Scaled(_) => (keyword, format!("Scaled{name}")),
            }
        }
        Scalar::Bool(flag) => ("bool", flag_method(flag)),
        Scalar::Char(Char::Utf16(endian)) => ("char", ordered("Char", endian)),
        Scalar::Bit => ("bool", "BitList".into()),
        Scalar::Char(Char::Prefixed(_)) => ("char", "PrefixedChar".into()),
        Scalar::Char(Char::Utf8) => ("WireRune", "Rune".into()),
        Scalar::Guid(GuidOrder::DotNet) => ("global::System.Guid", "Guid".into()),
        Scalar::Guid(GuidOrder::Rfc) => ("global::System.Guid", "RfcGuid".into()),
        Scalar::Guid(GuidOrder::Unreal) => ("global::System.Guid", "UnrealGuid".into()),
        Scalar::Opaque(_) => unreachable!("refused before any language is generated"),
    }
}

/// What those methods take after the input or output.
pub(super) fn scalar_arguments(scalar: &Scalar) -> String {
    if let Scalar::Float(float) = *scalar
        && let FloatForm::Scaled(scale) = float.form
    {
        return format!(", {}, {:?}", prefix(scale.int), scale.factor);
    }
    let Scalar::Char(Char::Prefixed(int)) = *scalar else { return String::new() };
    format!(", {}", prefix(int))
}

pub(super) fn keyword(ty: IntType) -> &'static str {
    let unsigned = ["byte", "ushort", "uint", "ulong", "WireUInt128"];
    let signed = ["sbyte", "short", "int", "long", "WireInt128"];
    (if ty.is_signed { signed } else { unsigned })[ty.size.next_power_of_two().ilog2() as usize]
}

pub(super) fn int_method(Int { ty, form }: Int) -> String {
    let name = match (ty.size, ty.is_signed) {
        (1, false) => "Byte".into(),
        (1, true) => "SByte".into(),
        (size, false) => format!("UInt{}", 8 * size),
        (size, true) => format!("Int{}", 8 * size),
    };
    match form {
        IntForm::Fixed(endian) => ordered(&name, endian),
        IntForm::Var => format!("Var{name}"),
        IntForm::ZigZag => format!("ZigZag{name}"),
        IntForm::Mirror => format!("Mirror{name}"),
    }
}

pub(super) fn flag_method(flag: Int) -> String {
    flag.endian().map_or("Bool".into(), |endian| ordered("Bool32", endian))
}

pub(super) fn prefix(int: Int) -> String {
    match int.form {
        IntForm::Fixed(_) => format!("WirePrefix.{}", int_method(int)),
        IntForm::Var => "WirePrefix.Var".into(),
        IntForm::ZigZag => "WirePrefix.ZigZag".into(),
        IntForm::Mirror if int.ty.is_signed => "WirePrefix.SignedMirror".into(),
        IntForm::Mirror => "WirePrefix.Mirror".into(),
    }
}

/// A string with one character for each byte, which unlike an array makes no garbage.
pub(super) fn bytes(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("\\u{byte:04X}"),
    };
    format!("\"{}\"", bytes.iter().map(escape).collect::<String>())
}

/// One byte has faster methods of its own.
pub(super) fn terminator(end: Terminator) -> String {
    if let [byte] = end.bytes() { byte.to_string() } else { bytes(end.bytes()) }
}

/// The arguments of the methods `Filler`, after the input or output.
pub(super) fn filler(Filler { size, checked }: Filler<'_>) -> String {
    format!("{size}, {}", checked.map_or("null".into(), bytes))
}

fn ordered(name: &str, endian: Endian) -> String {
    format!("{name}{}", if endian == Endian::Big { "BigEndian" } else { "" })
}

pub(super) fn encoding(encoding: Encoding) -> String {
    match encoding {
        Encoding::Utf8 => "WireEncoding.Utf8".into(),
        Encoding::Utf16(endian) | Encoding::FString(endian) => {
            ordered("WireEncoding.Utf16", endian)
        }
        Encoding::Narrow(narrow) => format!("WireEncoding.{}", narrow.name().to_upper_camel_case()),
    }
}

/// The last argument for a type with a `max`. No collection in C# can pass a larger one.
pub(super) fn max(max: Option<usize>) -> String {
    max.map_or(String::new(), |max| format!(", max: {}", max.min(i32::MAX as usize)))
}

/// The arguments for a string's prefix and for what that holds, if it has one.
pub(super) fn text_prefix(length: Length) -> Option<String> {
    let holds = match length {
        Length::Prefix(Prefix { is_nullable: false, .. }) => "Bytes",
        Length::Prefix(Prefix { is_empty_null: true, .. }) => "EmptyAsNull",
        Length::Prefix(Prefix { is_nullable: true, .. }) => "Nullable",
        Length::WithNul(_) => "WithNul",
        Length::Units(_) => "Units",
        Length::Nul | Length::Nul32 | Length::Fixed(_) | Length::From | Length::Rest => {
            return None;
        }
    };
    Some(format!("{}, WireLength.{holds}", prefix(length.prefix()?.int)))
}

/// The method of `WireReader` and `WireWriter` for a string, and its arguments after the text. A
/// reader has the length that earlier fields have `stated`.
pub(super) fn text(text: Text, stated: Option<&str>) -> (&'static str, String) {
    let (method, argument) = match (text.encoding, text.length) {
        (Encoding::FString(_), _) => ("FString", None),
        (_, Length::Prefix(Prefix { int, is_nullable: false, .. })) => ("Text", Some(prefix(int))),
        (_, Length::Prefix(_) | Length::WithNul(_) | Length::Units(_)) => {
            ("Text", text_prefix(text.length))
        }
        (_, Length::From) => ("StatedText", stated.map(String::from)),
        (_, Length::Rest) => ("RestText", None),
        (_, Length::Fixed(size)) => ("FixedText", Some(format!("size: {size}"))),
        (_, Length::Nul | Length::Nul32) => {
            ("TerminatedText", Some(format!("terminator: {}", text.terminator_size())))
        }
    };
    let argument = argument.map_or(String::new(), |argument| format!(", {argument}"));
    let lossy = if text.lossy { "Lossy" } else { "" };
    (method, format!("{}{lossy}{argument}{}", encoding(text.encoding), max(text.max)))
}
