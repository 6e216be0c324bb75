//! C++17: one header of plain structs and of their layouts, over the support code in `wire/`.

mod declarations;
mod forms;
mod layouts;
mod lower;
mod macros;
mod model;
mod names;
mod namespaces;
mod order;
mod spelling;
mod steps;
mod values;

use super::Job;
use super::code::Code;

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
    let name = &generator.name[..];
    let [hide, restore] = macros::files(&model);
    let include = |(file, _): &(&str, Code)| format!("#include \"{SUPPORT}/{name}/{file}.hpp\"");
    let mut code = Code::default();
    code.line("#pragma once");
    code.gap();
    code.line(include(&hide));
    declarations::write(&model, &mut code);
    layouts::write(&model, &mut code);
    code.gap();
    code.line(include(&restore));
    output.add(&[name], code.text());
    for (file, code) in [hide, restore] {
        output.add(&[SUPPORT, name, file], code.text());
    }
    for (file, text) in SUPPORT_FILES {
        output.add_support(&[SUPPORT, file], text);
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
