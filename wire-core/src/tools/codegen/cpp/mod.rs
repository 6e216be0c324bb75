//! C++17: one header of plain structs and of their layouts, over the support code in `wire/`.

mod declarations;
mod forms;
mod layouts;
mod lower;
mod model;
mod names;
mod namespaces;
mod order;
mod spelling;
mod steps;

use super::Job;
use super::code::Code;
use model::{Item, Kind};
use std::collections::BTreeSet;

/// The folder and the namespace of the support code.
const SUPPORT: &str = "wire";

const SUPPORT_FILES: &[(&str, &str)] = support_files! { "wire/", ".hpp":
    bit_lists bits collections deframer encodings enums envelopes fields flat functions headers keys layouts
    narrow one_of outputs prefixes reader result scalars text values wire wrappers
};

/// The width, without one indent, past which a list is given a line for each part.
const WIDTH: usize = 96;

pub(super) fn generate(Job { schema, generator, output, problems }: Job<'_>) {
    let model = lower::model(schema, &generator.name, problems);
    if !problems.is_empty() {
        return;
    }
    let mut code = Code::default();
    code.line("#pragma once");
    code.gap();
    code.line(format!("#include \"{SUPPORT}/wire.hpp\""));
    let mut macros = model.items.iter().flat_map(identifiers).collect::<BTreeSet<_>>();
    macros.retain(|identifier| names::is_guarded(identifier));
    put_aside(&macros, &mut code);
    declarations::write(&model, &mut code);
    layouts::write(&model, &mut code);
    code.gap();
    macros.iter().for_each(|name| code.line(format!("#pragma pop_macro(\"{name}\")")));
    output.add(&[&generator.name], code.text());
    for (name, text) in SUPPORT_FILES {
        output.add_support(&[SUPPORT, name], text);
    }
}

/// The names from the schema that `item` brings into the header.
fn identifiers<'a>(item: &'a Item<'_>) -> impl Iterator<Item = &'a str> {
    let enumerators = match &item.kind {
        Kind::Enum(_, enumerators) => &enumerators[..],
        Kind::Struct(_) | Kind::OneOf(_) => &[],
    };
    let inner = item.members().iter().chain(enumerators.iter().map(|each| &each.name));
    inner.map(String::as_str).chain(type_names(item))
}

/// Those of its [`identifiers`] that are types or namespaces.
fn type_names<'a>(item: &'a Item<'_>) -> impl Iterator<Item = &'a str> {
    let aliases = item.aliases.iter().map(|(alias, _)| &alias[..]);
    item.namespace.split("::").chain([&item.name[..]]).chain(aliases)
}

fn put_aside(macros: &BTreeSet<&str>, code: &mut Code) {
    if macros.is_empty() {
        return;
    }
    code.gap();
    code.line("// These are macros on some platforms. There, use the names that end in `_`.");
    for name in macros {
        code.line(format!("#pragma push_macro(\"{name}\")"));
        code.line(format!("#undef {name}"));
    }
}

/// Writes `parts` with commas between `start` and `end`, but returns the last line unwritten.
fn start_list(code: &mut Code, start: &str, parts: &[String], end: &str) -> String {
    let line = format!("{start}{}{end}", parts.join(", "));
    if line.len() <= WIDTH {
        return line;
    }
    code.line(start);
    for (index, part) in parts.iter().enumerate() {
        code.line(format!("    {part}{}", if index + 1 < parts.len() { "," } else { "" }));
    }
    end.into()
}

/// Writes a statement that returns whether all `conditions` hold.
fn return_all(code: &mut Code, conditions: &[String]) {
    for (index, condition) in conditions.iter().enumerate() {
        let start = if index == 0 { "return" } else { "    &&" };
        let end = if index + 1 == conditions.len() { ";" } else { "" };
        code.line(format!("{start} {condition}{end}"));
    }
}
