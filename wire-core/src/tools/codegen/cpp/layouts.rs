//! The part of the header that says how each type travels, in the forms of the support code.

use super::forms::{self, extent, flat_size, word};
use super::model::{Item, Kind, Model, Role, Struct};
use super::names::SUPPORT;
use super::spelling::integer;
use super::steps::Visits;
use super::syntax::{WIDTH, return_all, start_list};
use crate::describe::{
    Covers, Enum, Envelope, Filler, HeaderRole, Step, Type, fields_at, split_after_length,
};
use crate::tools::codegen::code::Code;

pub(super) fn write(model: &Model<'_>, code: &mut Code) {
    code.gap();
    code.line("// How each type travels. Nothing below is for use in other code.");
    code.line(format!("namespace {SUPPORT}::detail {{"));
    for item in &model.items {
        code.gap();
        match &item.kind {
            Kind::Enum(of, _) => enumeration(code, item, of),
            Kind::Struct(structure) => fields(code, model, item, structure),
            Kind::OneOf(one_of) => choice(code, model, item, one_of.of),
        }
    }
    code.gap();
    code.line(format!("}} // namespace {SUPPORT}::detail"));
}

/// Starts the layout of `item`, and returns the line that its body follows.
fn start(code: &mut Code, item: &Item<'_>, base: &str) -> String {
    code.line("template <>");
    let head = format!("struct Layout<{}>", item.qualified());
    if head.len() + base.len() + " :  {};".len() <= WIDTH {
        return format!("{head} : {base} {{");
    }
    code.line(head);
    format!("    : {base} {{")
}

fn enumeration(code: &mut Code, item: &Item<'_>, of: &Enum) {
    let line = start(code, item, &format!("Enum<{}{}>", word(of.envelope.id()), other_ids(of)));
    code.open(line);
    filler(code, of.filler());
    let mut tags: Vec<i64> = of.variants.iter().map(|variant| variant.id as i64).collect();
    tags.sort_unstable();
    let start = format!("static constexpr std::array<std::int64_t, {}> tags = {{", tags.len());
    let line = start_list(code, &start, &tags.into_iter().map(integer).collect::<Vec<_>>(), "};");
    code.line(line);
    code.close("};");
}

fn choice(code: &mut Code, model: &Model<'_>, item: &Item<'_>, of: &Enum) {
    let (outside, variants) = (envelope(model, of), &of.variants);
    let line =
        start(code, item, &format!("Choice<{outside}, {}{}>", variants.len(), other_ids(of)));
    if variants.is_empty() && of.filler().is_none() {
        return code.line(line + "};");
    }
    code.open(line);
    filler(code, of.filler());
    code.open("static std::size_t index_of(std::int64_t id) {");
    code.line("switch (id) {");
    for (index, variant) in variants.iter().enumerate() {
        code.line(format!("case {}: return {index};", integer(variant.id as i64)));
    }
    code.line("default: return unlisted;");
    code.line("}");
    code.close("}");
    code.close("};");
}

fn fields(code: &mut Code, model: &Model<'_>, item: &Item<'_>, structure: &Struct<'_>) {
    let flat = flat_size(model.schema, structure.body()).map(|size| format!("Flat<{size}>"));
    let base = match structure.role {
        Role::Plain => format!("Struct<{}>", flat.unwrap_or_default()),
        Role::Case { of, id, .. } => {
            let flat = flat.map_or(String::new(), |flat| format!(", {flat}"));
            format!("Case<{}, {}{flat}>", envelope(model, of), integer(id as i64))
        }
        Role::Other { of, owner } => {
            format!(
                "OtherCase<{}{}, {}>",
                envelope(model, of),
                other_ids(of),
                model.items[owner].qualified()
            )
        }
    };
    let (steps, visitor) =
        (model.schema.steps(structure.body()), Visits { model, item, structure });
    let (to_length, after_length) = split_after_length(&steps);
    let length_ends = (!after_length.is_empty()).then(|| "visit.length_ends()".into());
    let visits =
        [visitor.of(to_length), Vec::from_iter(length_ends), visitor.of(after_length)].concat();
    let line = start(code, item, &base);
    let frame_end = frame_end(item, structure.role);
    if visits.is_empty()
        && structure.filler.is_none()
        && !structure.keeps_header
        && frame_end.is_none()
    {
        return code.line(line + "};");
    }
    code.open(line);
    filler(code, structure.filler);
    frame_end.iter().for_each(|line| code.line(line));
    header_members(code, item, structure);
    if !visits.is_empty() {
        code.line("template <class Value, class Visit>");
        code.open("static bool fields(Value& value, Visit visit) {");
        if Step::may_end_early(&steps) {
            code.line("bool has_ended = false;");
        }
        return_all(code, &visits);
        code.close("}");
    }
    code.close("};");
}

/// The name in the error for bytes after the last field, if a frame of this message may have none.
fn frame_end(item: &Item<'_>, role: Role<'_>) -> Option<String> {
    matches!(role, Role::Case { of, extensible: false, .. } if of.has_length())
        .then(|| format!("static constexpr std::string_view strict_name = \"{}\";", item.name))
}

/// Points out the id and length in a header, and the header in a message.
fn header_members(code: &mut Code, item: &Item<'_>, structure: &Struct<'_>) {
    let roles = || structure.fields.iter().filter_map(|field| field.role);
    if roles().next().is_some() && roles().all(|role| role != HeaderRole::Id) {
        code.line("static constexpr auto id_member = nullptr;");
    }
    for (member, of) in structure.members.iter().zip(fields_at(&structure.fields)) {
        let role = match of.role {
            Some(HeaderRole::Id) => "id",
            Some(HeaderRole::Length(_)) => "length",
            None if of.at == structure.body().len() => "header",
            None => continue,
        };
        code.line(format!(
            "static constexpr auto {role}_member = &{}::{member};",
            item.qualified()
        ));
    }
}

fn filler(code: &mut Code, filler: Option<Filler<'_>>) {
    if let Some(filler) = filler {
        code.line(format!("static constexpr Filler filler{};", forms::filler(filler)));
    }
}

/// The last argument of a form that may keep unknown tags.
fn other_ids(of: &Enum) -> String {
    of.other_ids().map_or(String::new(), |ids| {
        // A `u64` is passed on as the `int64_t` with its bits.
        let (lowest, highest) = i64::try_from(*ids.end())
            .map_or((i64::MIN, i64::MAX), |end| (*ids.start() as i64, end));
        format!(", Ids<{}, {}>", integer(lowest), integer(highest))
    })
}

fn envelope(model: &Model<'_>, of: &Enum) -> String {
    let counts = |covers: Covers| match covers {
        Covers::Body => "Counts::Body",
        Covers::Rest => "Counts::Rest",
        Covers::Frame => "Counts::Whole",
    };
    let Envelope::Frame(header) = &of.envelope else {
        return format!("Tag<{}>", word(of.envelope.id()));
    };
    if let Some(pair) = header.as_pair() {
        let (id, length) = (word(pair.id), word(pair.length));
        let first = if pair.is_id_first { "Id" } else { "Length" };
        return format!("Frame<{id}, {length}, First::{first}, {}>", counts(pair.covers));
    }
    let full_name = header.name.as_deref().expect("only a pair has no name");
    let name = model.items[model.named[full_name]].qualified();
    let length = header.length_field().map(|length| {
        let more = match (length.offset, header.keep_alive_size().unwrap_or(0)) {
            (0, 0) => String::new(),
            (offset, keep_alive_size) => format!(", {offset}, {keep_alive_size}"),
        };
        format!(", {}, {}{more}", counts(length.covers), length.max)
    });
    let size = extent(model.schema.size(&Type::Named(full_name.into())));
    let is_kept = header.kept_struct().is_some();
    format!("FrameWith<{name}, {size}, {is_kept}{}>", length.unwrap_or_default())
}
