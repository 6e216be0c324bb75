//! C++17: one header of plain structs and of their layouts, over the support code in `wire/`.

mod declarations;
mod layouts;
mod lower;
mod model;
mod names;
mod namespaces;
mod order;
mod spelling;

use super::code::Code;
use super::{Generator, Output};
use crate::schema::{Problem, Schema};
use std::prelude::rust_2024::*;

/// The folder and the namespace of the support code.
const SUPPORT: &str = "wire";

macro_rules! support_files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("wire/", $name, ".hpp")))),*]
    };
}

const SUPPORT_FILES: &[(&str, &str)] = support_files!(
    "collections" "deframer" "encodings" "enums" "envelopes" "functions" "keys" "layouts" "one_of"
    "outputs" "reader" "result" "scalars" "text" "values" "wire" "wrappers"
);

/// The width, without one indent, past which a list is given a line for each part.
const WIDTH: usize = 96;

pub(super) fn generate(
    schema: &Schema,
    generator: &Generator,
    output: &mut Output,
    problems: &mut Vec<Problem>,
) {
    let model = lower::model(schema, &generator.name, problems);
    if !problems.is_empty() {
        return;
    }
    let mut code = Code::default();
    code.line("#pragma once");
    code.gap();
    code.line(format!("#include \"{SUPPORT}/wire.hpp\""));
    declarations::write(&model, &mut code);
    layouts::write(&model, &mut code);
    output.add(&[&generator.name], code.text());
    for (name, text) in SUPPORT_FILES {
        output.add_support(&[SUPPORT, name], text);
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
