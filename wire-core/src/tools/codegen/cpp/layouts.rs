//! The part of the header that says how each type travels, in the forms of the support code.

use super::model::{Enumerator, Item, Kind, Model, OneOf, Role, Struct};
use super::spelling::integer;
use super::{SUPPORT, return_all, start_list};
use crate::describe::{Char, Encoding, Envelope, Length, ListKind, Number, Other, Type};
use crate::dialect::{Endian, GuidOrder};
use crate::tools::codegen::code::Code;
use crate::tools::schema::{Schema, Size};
use heck::ToUpperCamelCase;
use std::fmt::Display;
use std::prelude::rust_2024::*;

pub(super) fn write(model: &Model<'_>, code: &mut Code) {
    code.gap();
    code.line("// How each type travels. Nothing below is for use in other code.");
    code.line(format!("namespace {SUPPORT}::detail {{"));
    for item in &model.items {
        code.gap();
        match &item.kind {
            Kind::Enum { tag, enumerators, other } => {
                enumeration(code, item, *tag, enumerators, *other)
            }
            Kind::Struct(structure) => fields(code, model, item, structure),
            Kind::OneOf(one_of) => choice(code, item, one_of),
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

fn enumeration(
    code: &mut Code,
    item: &Item<'_>,
    tag: Number,
    enumerators: &[Enumerator<'_>],
    other: Option<&Other>,
) {
    let line = start(code, item, &format!("Enum<{}{}>", word(tag), others(tag, other)));
    code.open(line);
    let mut tags: Vec<i64> = enumerators.iter().map(|enumerator| enumerator.id).collect();
    tags.sort_unstable();
    tags.dedup();
    let start = format!("static constexpr std::array<std::int64_t, {}> tags = {{", tags.len());
    let line = start_list(code, &start, &tags.into_iter().map(integer).collect::<Vec<_>>(), "};");
    code.line(line);
    code.close("};");
}

fn choice(code: &mut Code, item: &Item<'_>, one_of: &OneOf<'_>) {
    let OneOf { envelope: outside, variants, other, .. } = *one_of;
    let others = others(outside.id(), other);
    let line =
        start(code, item, &format!("Choice<{}, {}{others}>", envelope(outside), variants.len()));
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
        Role::Other { envelope: outside, other, owner } => {
            let (ids, owner) = (ids(outside.id(), other), model.items[owner].qualified());
            format!("OtherCase<{}, {ids}, {owner}>", envelope(outside))
        }
    };
    let in_envelope = usize::from(matches!(structure.role, Role::Other { .. }));
    let members = structure.members.iter().zip(&structure.fields).skip(in_envelope);
    let visits = members.map(|(member, field)| {
        let form = form(model.schema, &field.ty);
        if field.default {
            format!("visit.trailing(value, &{}::{member}, {form}{{}})", item.qualified())
        } else {
            format!("visit(value.{member}, {form}{{}})")
        }
    });
    let open_end = open_field(structure)
        .map(|member| format!("visit.name_open_end(\"{}.{member}\")", item.name));
    let (visits, line) = (visits.chain(open_end).collect::<Vec<_>>(), start(code, item, &base));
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

/// The member that takes the rest of the input, if bytes could follow it.
fn open_field<'a>(structure: &'a Struct<'_>) -> Option<&'a String> {
    let can_be_followed =
        matches!(structure.role, Role::Plain | Role::Case { envelope: Envelope::Tag(_), .. });
    let is_open = structure.fields.last()?.ty.outermost().takes_rest();
    structure.members.last().filter(|_| can_be_followed && is_open)
}

/// The last argument of a form that may keep unknown tags.
fn others(tag: Number, other: Option<&Other>) -> String {
    other.map_or(String::new(), |other| format!(", {}", ids(tag, other)))
}

/// The unknown tags that `other` keeps.
fn ids(tag: Number, other: &Other) -> String {
    let (travel, fit) = (tag.primitive.range(), other.holds.range());
    let (lowest, highest) = (travel.start().max(fit.start()), travel.end().min(fit.end()));
    format!("Ids<{}, {}>", integer(*lowest), integer(*highest))
}

fn envelope(envelope: Envelope) -> String {
    match envelope {
        Envelope::Tag(tag) => format!("Tag<{}>", word(tag)),
        Envelope::Frame(header) => format!(
            "Frame<{}, {}, First::{}, Counts::{}>",
            word(header.id),
            word(header.length),
            if header.id_first { "Id" } else { "Length" },
            if header.length_includes_header { "Whole" } else { "Body" },
        ),
    }
}

fn form(schema: &Schema, ty: &Type) -> String {
    let (form, each) = (|ty| form(schema, ty), |ty| extent(schema.size(ty)));
    match ty {
        Type::Number(number) => word(number),
        Type::Bool(number) => format!("Flag<{}>", word(number)),
        Type::Char(Char::Utf8) => "Utf8Character".into(),
        Type::Char(unit) => format!("Character<{}>", word(unit)),
        Type::Guid(GuidOrder::DotNet) => "DotNetGuid".into(),
        Type::Guid(GuidOrder::Rfc) => "RfcGuid".into(),
        Type::Guid(GuidOrder::Unreal) => "UnrealGuid".into(),
        Type::Text { encoding, length, max } => text(*encoding, *length, &most(*max)),
        Type::List { kind, count, max, item } => {
            let name = if *kind == ListKind::Set { "Set" } else { "List" };
            format!("{name}<{}, {}, {}{}>", word(count), form(item), each(item), most(*max))
        }
        Type::Map { count, max, key, value } => {
            let (count, entry) = (word(count), schema.size(key).then(schema.size(value)));
            format!("Map<{count}, {}, {}, {}{}>", form(key), form(value), extent(entry), most(*max))
        }
        Type::Array { count, item, .. } => {
            format!(
                "Array<{}, {}, {}>",
                count.map_or("NoCount".into(), word),
                form(item),
                each(item)
            )
        }
        Type::Option { flag, item } => format!("Optional<{}, {}>", word(flag), form(item)),
        Type::Tuple(items) => {
            let parts: Vec<String> = [each(ty)].into_iter().chain(items.iter().map(form)).collect();
            format!("Tuple<{}>", parts.join(", "))
        }
        Type::Boxed(item) => format!("Boxed<{}>", form(item)),
        Type::Named(_) => "Named".into(),
        Type::Opaque(_) => unreachable!("refused before any language is generated"),
    }
}

fn text(encoding: Encoding, length: Length, most: &str) -> String {
    let name = word(encoding);
    match (encoding, length) {
        (Encoding::FString(Endian::Big), _) => format!("UnrealText<Endian::Big{most}>"),
        (Encoding::FString(_), _) => format!("UnrealText<Endian::Little{most}>"),
        (_, Length::Prefix(prefix)) => format!("Text<{name}, {}{most}>", word(prefix)),
        (_, Length::Fixed(size)) => format!("PaddedText<{name}, {size}{most}>"),
        (_, Length::Nul32) => format!("TerminatedText<{name}, 4{most}>"),
        (Encoding::Utf8, Length::Nul) => format!("TerminatedText<{name}, 1{most}>"),
        (Encoding::Utf16(_), Length::Nul) => format!("TerminatedText<{name}, 2{most}>"),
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
