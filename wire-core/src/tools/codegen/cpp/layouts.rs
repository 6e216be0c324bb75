//! The part of the header that says how each type travels, in the forms of the support code.

use super::model::{Item, Kind, Model, Role, Struct};
use super::spelling::integer;
use super::{SUPPORT, return_all, start_list};
use crate::describe::{
    Array, Char, CollectionKind, Encoding, Enum, Envelope, Length, Scalar, Size, Step, Text, Type,
    steps,
};
use crate::dialect::{Endian, GuidOrder};
use crate::tools::codegen::code::Code;
use crate::tools::schema::Schema;
use heck::ToUpperCamelCase;
use std::fmt::Display;

pub(super) fn write(model: &Model<'_>, code: &mut Code) {
    code.gap();
    code.line("// How each type travels. Nothing below is for use in other code.");
    code.line(format!("namespace {SUPPORT}::detail {{"));
    for item in &model.items {
        code.gap();
        match &item.kind {
            Kind::Enum(of, _) => enumeration(code, item, of),
            Kind::Struct(structure) => fields(code, model, item, structure),
            Kind::OneOf(one_of) => choice(code, item, one_of.of),
        }
    }
    code.gap();
    code.line(format!("}} // namespace {SUPPORT}::detail"));
}

/// Starts the layout of `item`, and returns the line that its body follows.
fn start(code: &mut Code, item: &Item<'_>, base: &str) -> String {
    code.line("template <>");
    let head = format!("struct Layout<{}>", item.qualified());
    if head.len() + base.len() + " :  {};".len() <= super::WIDTH {
        return format!("{head} : {base} {{");
    }
    code.line(head);
    format!("    : {base} {{")
}

fn enumeration(code: &mut Code, item: &Item<'_>, of: &Enum) {
    let line = start(code, item, &format!("Enum<{}{}>", word(of.envelope.id()), other_ids(of)));
    code.open(line);
    let mut tags: Vec<i64> = of.variants.iter().map(|variant| variant.id).collect();
    tags.sort_unstable();
    let start = format!("static constexpr std::array<std::int64_t, {}> tags = {{", tags.len());
    let line = start_list(code, &start, &tags.into_iter().map(integer).collect::<Vec<_>>(), "};");
    code.line(line);
    code.close("};");
}

fn choice(code: &mut Code, item: &Item<'_>, of: &Enum) {
    let (outside, variants) = (envelope(of.envelope), &of.variants);
    let line =
        start(code, item, &format!("Choice<{outside}, {}{}>", variants.len(), other_ids(of)));
    if variants.is_empty() {
        return code.line(line + "};");
    }
    code.open(line);
    code.open("static std::size_t index_of(std::int64_t id) {");
    code.line("switch (id) {");
    for (index, variant) in variants.iter().enumerate() {
        code.line(format!("case {}: return {index};", integer(variant.id)));
    }
    code.line("default: return unlisted;");
    code.line("}");
    code.close("}");
    code.close("};");
}

fn fields(code: &mut Code, model: &Model<'_>, item: &Item<'_>, structure: &Struct<'_>) {
    let whole = format!("AtLeast<{}>", model.schema.least_size(&structure.fields));
    let base = match structure.role {
        Role::Plain => format!("Struct<{whole}>"),
        Role::Case { envelope: outside, id } => {
            format!("Case<{}, {}, {whole}>", envelope(outside), integer(id))
        }
        Role::Other { of, owner } => {
            format!(
                "OtherCase<{}{}, {}>",
                envelope(of.envelope),
                other_ids(of),
                model.items[owner].qualified()
            )
        }
    };
    let visits: Vec<String> = steps(&structure.fields)
        .filter_map(|step| visit(model.schema, item, structure, step))
        .collect();
    let line = start(code, item, &base);
    if visits.is_empty() {
        return code.line(line + "};");
    }
    code.open(line);
    code.line("template <class Value, class Visit>");
    code.open("static bool fields(Value& value, Visit visit) {");
    return_all(code, &visits);
    code.close("}");
    code.close("};");
}

/// The call for one step, if it needs one.
fn visit(
    schema: &Schema,
    item: &Item<'_>,
    structure: &Struct<'_>,
    step: Step<'_>,
) -> Option<String> {
    let (members, role) = (&structure.members, structure.role);
    Some(match step {
        // The id of an unknown variant is in the envelope.
        Step::Value(0, _) if matches!(role, Role::Other { .. }) => return None,
        Step::Value(at, field) => {
            format!("visit(value.{}, {}{{}})", members[at], form(schema, &field.ty))
        }
        Step::Trailing(at, field) => {
            format!(
                "visit.trailing(value, &{}::{}, {}{{}})",
                item.qualified(),
                members[at],
                form(schema, &field.ty)
            )
        }
        Step::OpenEnd(at, _) => match role {
            Role::Plain | Role::Case { envelope: Envelope::Tag(_), .. } => {
                format!("visit.name_open_end(\"{}.{}\")", item.name, members[at])
            }
            // Nothing can follow the last field of a frame.
            Role::Case { .. } | Role::Other { .. } => return None,
        },
    })
}

/// The last argument of a form that may keep unknown tags.
fn other_ids(of: &Enum) -> String {
    of.other_ids().map_or(String::new(), |ids| {
        format!(", Ids<{}, {}>", integer(*ids.start()), integer(*ids.end()))
    })
}

fn envelope(envelope: Envelope) -> String {
    match envelope {
        Envelope::Tag(tag) => format!("Tag<{}>", word(tag)),
        Envelope::Frame(header) => format!(
            "Frame<{}, {}, First::{}, Counts::{}>",
            word(header.id()),
            word(header.length()),
            if header.is_id_first() { "Id" } else { "Length" },
            if header.least_length() > 0 { "Whole" } else { "Body" },
        ),
    }
}

fn form(schema: &Schema, ty: &Type) -> String {
    let parts: String = ty.parts().iter().map(|part| format!(", {}", form(schema, part))).collect();
    match ty {
        Type::Scalar(of) => scalar(of),
        Type::Text(of) => text(*of),
        Type::Collection(of) => {
            let name = match of.kind {
                CollectionKind::List | CollectionKind::Array => "List",
                CollectionKind::Set => "Set",
                CollectionKind::Map => "Map",
            };
            format!(
                "{name}<{}{parts}, {}{}>",
                word(of.count),
                extent(schema.item_size(of)),
                most(of.max)
            )
        }
        Type::Array(Array { count, item, .. }) => {
            format!(
                "Array<{}{parts}, {}>",
                count.map_or("NoCount".into(), word),
                extent(schema.size(item))
            )
        }
        Type::Option { flag, .. } => format!("Optional<{}{parts}>", word(flag)),
        Type::Tuple(_) => format!("Tuple<{}{parts}>", extent(schema.size(ty))),
        Type::Boxed(_) => format!("Boxed<{}>", &parts[", ".len()..]),
        Type::Named(_) => "Named".into(),
    }
}

fn scalar(scalar: &Scalar) -> String {
    match scalar {
        Scalar::Int(int) => word(int),
        Scalar::Float(float) => word(float),
        Scalar::Bool(flag) => format!("Flag<{}>", word(flag)),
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
    let name = word(encoding);
    match (encoding, length) {
        (Encoding::FString(Endian::Big), _) => format!("UnrealText<Endian::Big{most}>"),
        (Encoding::FString(_), _) => format!("UnrealText<Endian::Little{most}>"),
        (_, Length::Prefix(prefix)) => format!("Text<{name}, {}{most}>", word(prefix)),
        (_, Length::Fixed(size)) => format!("PaddedText<{name}, {size}{most}>"),
        (_, Length::Nul | Length::Nul32) => {
            format!("TerminatedText<{name}, {}{most}>", text.terminator_size())
        }
    }
}

/// The support code has the schema's words with a capital: `I32le`, `Var`, `Rest`, `Utf8`.
fn word(word: impl Display) -> String {
    word.to_string().to_upper_camel_case()
}

fn extent(size: Size) -> String {
    format!("{}<{}>", if size.is_fixed { "Exactly" } else { "AtLeast" }, size.min)
}

/// The last argument of a form that has a `max`. One too large for a literal limits nothing.
fn most(max: Option<usize>) -> String {
    max.filter(|&max| i64::try_from(max).is_ok()).map_or(String::new(), |max| format!(", {max}"))
}
