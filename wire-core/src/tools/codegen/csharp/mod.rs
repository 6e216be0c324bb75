//! Generates C# for Unity: one class a file, over the support code in `support/`. It keeps to what
//! Mono's `mcs` takes by default, which is less than C# 7.

mod class;
mod enums;
mod facts;
mod frames;
mod legacy;
mod method;
mod names;
mod plan;
mod read;
mod size;
mod spelling;
mod support;
mod wishes;
mod write;

use super::code::Code;
use super::output::portable_names;
use super::{Generator, Output};
use crate::tools::schema::{Problem, Schema};
use facts::Facts;
use plan::{Item, Kind, Plan, Role};
use spelling::Speller;
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;

/// Written in this order at the top of each file that has one of the words beside them.
const IMPORTS: [(&str, &[&str]); 3] = [
    ("System", &["Span<", "ValueTuple<"]),
    ("System.Collections.Generic", &["List<", "HashSet<", "Dictionary<"]),
    (names::SUPPORT_NAMESPACE, &["WireReader", "IWireMessage"]),
];

pub(super) fn generate(
    schema: &Schema,
    generator: &Generator,
    output: &mut Output,
    problems: &mut Vec<Problem>,
) {
    let facts = Facts::new(schema, problems);
    let plan = Plan::new(&facts, &generator.name, problems);
    if !problems.is_empty() {
        return;
    }
    let has_file = |item: &&Item<'_>| item.is_outermost() && !matches!(item.kind, Kind::Tags(_));
    let items: Vec<&Item<'_>> = plan.items().filter(has_file).collect();
    for (item, path) in items.iter().zip(paths(&items)) {
        output.add(&path.iter().map(String::as_str).collect::<Vec<_>>(), &file(&plan, item));
    }
    support::add(output);
    if generator.base_classes {
        legacy::add_base_classes(&plan, output);
    }
}

/// Each item's namespace if it has one, folder and name, changed where a platform needs it.
fn paths(items: &[&Item<'_>]) -> Vec<Vec<String>> {
    let place = |item: &&Item<'_>| (item.path[..item.namespace_len].join("."), folder(&item.kind));
    let places: Vec<(String, &str)> = items.iter().map(place).collect();
    // The folders that are not namespaces come first, and so keep their names.
    let fixed = places.iter().filter(|(namespace, _)| namespace.is_empty()).map(|place| place.1);
    let namespaces = places.iter().map(|(namespace, _)| &namespace[..]);
    let top = portable_names([names::SUPPORT_NAMESPACE].into_iter().chain(fixed).chain(namespaces));
    let mut neighbours = BTreeMap::<_, Vec<&str>>::new();
    for (item, place) in items.iter().zip(&places) {
        neighbours.entry(place).or_default().push(item.name());
    }
    let files: BTreeMap<_, _> =
        neighbours.into_iter().map(|(place, names)| (place, portable_names(names))).collect();
    let path = |(item, place @ (namespace, folder)): (&&Item<'_>, &(String, &str))| {
        let namespace = (!namespace.is_empty()).then(|| top[&namespace[..]].clone());
        namespace.into_iter().chain([(*folder).into(), files[place][item.name()].clone()]).collect()
    };
    items.iter().zip(&places).map(path).collect()
}

fn folder(kind: &Kind<'_>) -> &'static str {
    match kind {
        Kind::Struct(_) | Kind::Variants(_) | Kind::Variant(..) => "Data",
        Kind::Enum(_) | Kind::Tags(_) | Kind::Ids(_) => "Enum",
        Kind::Message(..) | Kind::Frames(..) | Kind::Interface(_) => "Msg",
    }
}

fn file(plan: &Plan<'_>, item: &Item<'_>) -> String {
    let mut code = Code::default();
    let contents = |code: &mut Code| {
        declare(plan, item, code);
        if let Kind::Enum(of) = item.kind
            && plan.facts.in_fields.contains(of.name)
        {
            declare(plan, plan.item(of.name, Role::Helper), code);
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
fn declare(plan: &Plan<'_>, item: &Item<'_>, code: &mut Code) {
    let speller = Speller { plan, scope: &item.path };
    code.gap();
    doc(code, &item.doc);
    match item.kind {
        Kind::Struct(_) | Kind::Message(..) | Kind::Variant(..) => {
            class::write(speller, item, code)
        }
        Kind::Enum(of) => enums::plain(item, of, code),
        Kind::Tags(of) => enums::tags(speller, item, of, code),
        Kind::Variants(of) => enums::base_class(speller, item, of, code),
        Kind::Frames(of, header) => frames::frames(speller, item, of, header, code),
        Kind::Interface(_) => frames::interface(item, code),
        Kind::Ids(of) => legacy::ids(item, of, code),
    }
}

fn block(code: &mut Code, head: impl AsRef<str>, body: impl FnOnce(&mut Code)) {
    code.line(head);
    code.open("{");
    body(code);
    code.close("}");
}

fn doc(code: &mut Code, text: &str) {
    let escape = |text: &str| {
        // XML has no way to write the last two.
        let text = text.replace(['\u{FFFE}', '\u{FFFF}'], " ");
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    };
    match escape(text.trim()) {
        text if text.is_empty() => {}
        text if text.contains('\n') => code.doc(&format!("<summary>\n{text}\n</summary>")),
        text => code.doc(&format!("<summary>{text}</summary>")),
    }
}
