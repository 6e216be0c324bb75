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
mod syntax;
mod values;

use super::Job;
use super::code::Code;
use names::SUPPORT;

const SUPPORT_FILES: &[(&str, &str)] = support_files! { "wire/", ".hpp":
    bit_lists bits collections deframer encodings enums envelopes fields flat functions headers keys layouts math
    lossy narrow one_of outputs prefixes reader result scalars scaled text values wire wrappers
};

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
