//! Prints the model as C#.

mod calls;
mod class;
mod debug;
mod early_end;
mod enums;
mod expr;
mod frames;
mod header;
mod legacy;
mod method;
mod read;
mod size;
mod spelling;
mod steps;
mod syntax;
mod values;
mod write;

use super::model::{Item, Kind, Model, Role};
use super::{names, support};
use crate::tools::codegen::code::Code;
use spelling::Speller;
use syntax::{block, doc};

/// Written in this order at the top of each file that has one of the words beside them.
const IMPORTS: [(&str, &[&str]); 3] = [
    ("System", &["Span<", "ValueTuple<"]),
    ("System.Collections.Generic", &["List<", "HashSet<", "Dictionary<"]),
    (support::NAMESPACE, &["WireReader", "IWireMessage"]),
];

pub(super) fn file(model: &Model<'_>, item: &Item<'_>) -> String {
    let mut code = Code::default();
    let contents = |code: &mut Code| {
        declare(model, item, code);
        if let Kind::Enum(of) = item.kind
            && model.types.in_fields.contains(of.name)
        {
            declare(model, model.item(of.name, Role::Helper), code);
        }
    };
    match &item.path[..item.namespace_len] {
        [] => contents(&mut code),
        namespace => block(&mut code, format!("namespace {}", names::dotted(namespace)), contents),
    }
    let is_used = |words: &[&str]| words.iter().any(|word| code.text().contains(word));
    let used = IMPORTS.iter().filter(|(_, words)| is_used(words));
    let imports: String = used.map(|(namespace, _)| format!("using {namespace};\n")).collect();
    format!("{imports}{}{}", if imports.is_empty() { "" } else { "\n" }, code.text())
}

/// Writes `item` with the types that are nested in it.
fn declare(model: &Model<'_>, item: &Item<'_>, code: &mut Code) {
    let (speller, name) = (Speller { model, scope: &item.path }, names::escaped(item.name()));
    code.gap();
    doc(code, &item.doc);
    let nested = |code: &mut Code| {
        let mut nested: Vec<&Item<'_>> = model.nested_in(&item.path).collect();
        // Variants keep the order of the schema.
        if let Kind::Variants(_) = item.kind {
            nested.sort_by_key(|variant| {
                variant.kind.as_case().and_then(|(_, at)| at).unwrap_or(usize::MAX)
            });
        }
        nested.into_iter().for_each(|item| declare(model, item, code));
    };
    match item.kind {
        Kind::Struct(_) | Kind::Message(..) | Kind::Variant(..) => {
            class::write(speller, item, code, nested)
        }
        Kind::Enum(of) => enums::plain(item, of, code),
        Kind::Tags(of) => enums::tags(speller, item, of, code),
        Kind::Variants(of) => enums::base_class(speller, item, of, code, nested),
        Kind::Frames(of, header) => frames::frames(speller, item, of, header, code),
        Kind::Interface(of) => {
            let base = frames::interface(speller, of);
            block(code, format!("public interface {name} : {base}"), |_| {})
        }
        Kind::Ids(of) => legacy::ids(item, of, code),
    }
}
