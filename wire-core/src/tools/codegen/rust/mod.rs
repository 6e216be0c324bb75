//! Generates one file of `#[derive(Wire)]` types. Each pins its dialect, so that its bytes are the
//! schema's whatever the caller's dialect is. The file has no inner attributes, so that it works
//! as a module and under `include!`.

mod dialects;
mod enums;
mod fields;
mod header;
mod lints;
mod names;
mod settings;
mod spelling;
mod traits;
mod values;

use super::Job;
use super::code::Code;
use crate::describe::{Definition, Field, Route, Variant, magic_key};
use crate::tools::schema::{Kind, Problem, Schema};
use dialects::Dialects;
use fields::Owner;
use names::TypeNames;
use std::collections::BTreeSet;
use traits::Traits;

struct File<'a> {
    schema: &'a Schema,
    in_fields: BTreeSet<&'a str>,
    names: TypeNames<'a>,
    traits: Traits<'a>,
    dialects: Dialects,
    imports: BTreeSet<String>,
    code: Code,
    problems: &'a mut Vec<Problem>,
}

#[derive(Clone, Copy)]
struct Derives {
    is_plain: bool,
    has_default: bool,
    is_ordered: bool,
}

pub(super) fn generate(Job { schema, generator, output, problems }: Job<'_>) {
    let mut file = File {
        schema,
        in_fields: schema.in_fields(),
        names: TypeNames::new(schema, problems),
        traits: Traits::new(schema),
        dialects: Dialects::new(schema),
        imports: BTreeSet::new(),
        code: Code::default(),
        problems,
    };
    // The messages are what a reader looks for first.
    let mut definitions: Vec<(&String, &Definition)> = schema.definitions.iter().collect();
    definitions
        .sort_by_key(|(_, definition)| !definition.as_enum().is_some_and(|of| of.is_framed()));
    for (name, definition) in definitions {
        match schema.kind(name) {
            Kind::Struct(fields) => {
                let identifier = file.names.of(name).to_owned();
                file.structure(name, &identifier, definition.doc(), fields, None);
            }
            Kind::Plain(of) | Kind::Variants(of) | Kind::Framed(of, _) => file.enumeration(of),
        }
    }
    output.add(&[&generator.name], &file.finish());
}

impl<'a> File<'a> {
    /// Writes a struct of the schema, or that of a message of the enum `frames`.
    fn structure(
        &mut self,
        name: &str,
        identifier: &str,
        text: &str,
        fields: &'a [Field],
        frames: Option<&str>,
    ) {
        let mut own = self.dialects.of_type(None).expect("a struct has no header");
        own.keys.splice(..0, name_key(name, identifier).filter(|_| frames.is_none()));
        let magic = frames.map_or_else(|| self.schema.definitions[name].magic(), |_| &[]);
        own.keys.extend(magic_key(magic));
        let route = frames.map_or_else(|| self.schema.definitions[name].route(), |_| Route::ANY);
        own.keys.extend(route.keys().map(String::from));
        let needs_own_default = frames.is_none()
            && self.schema.definitions[name].is_header()
            && !self.can_derive_default(fields);
        let derives = Derives {
            is_plain: false,
            has_default: !needs_own_default && self.traits.all_have_default(fields),
            is_ordered: self.traits.is_ordered(frames.unwrap_or(name)),
        };
        self.preamble(text, derives, &own.keys, lints::for_type(identifier, &[], fields.iter()));
        let head = format!("pub struct {identifier}");
        self.fields(Owner { place: name, head, is_struct: true, format: own.format }, fields);
        if needs_own_default {
            self.header_default(identifier, fields);
        }
    }

    fn preamble(&mut self, text: &str, derives: Derives, keys: &[String], lints: BTreeSet<&str>) {
        let Derives { is_plain, has_default, is_ordered } = derives;
        let traits = [
            ("Wire, Clone", true),
            ("Copy", is_plain),
            ("Debug", true),
            ("Default", has_default),
            ("PartialEq", true),
            ("Eq, PartialOrd, Ord, Hash", is_plain || is_ordered),
        ];
        let traits: Vec<&str> =
            traits.iter().filter(|(_, has)| *has).map(|(name, _)| *name).collect();
        self.imports.insert("wire_core::Wire".into());
        self.code.gap();
        doc(&mut self.code, text);
        self.code.line(format!("#[derive({})]", traits.join(", ")));
        self.attribute(keys);
        lints.iter().for_each(|lint| self.code.line(format!("#[allow(clippy::{lint})]")));
    }

    fn attribute(&mut self, keys: &[String]) {
        if !keys.is_empty() {
            self.code.line(format!("#[wire({})]", keys.join(", ")));
        }
    }

    fn finish(mut self) -> String {
        let dialects = self.dialects.imports().into_iter().map(|path| format!("wire_core::{path}"));
        self.imports.extend(dialects);
        self.dialects.write_definitions(&mut self.code);
        let mut imports = Code::default();
        self.imports.iter().for_each(|path| imports.line(format!("use {path};")));
        format!("{}\n{}", imports.text(), self.code.text())
    }
}

/// Whether a message's fields go in a struct, which a handler can then take.
fn is_wrapped(message: &Variant) -> bool {
    !fields::are_positional(&message.fields)
}

/// A message that came from a struct which is also used elsewhere wraps that struct again.
fn has_own_struct(schema: &Schema, message: &Variant) -> bool {
    let twin = schema.definitions.get(&message.name);
    is_wrapped(message)
        && !matches!(twin, Some(Definition::Struct(twin)) if twin.fields == message.fields && twin.magic.is_empty() && twin.route.is_any())
}

fn name_key(name: &str, identifier: &str) -> Option<String> {
    (name != identifier).then(|| format!("name = {name:?}"))
}

/// Keeps users' text from becoming a list, or a block of code that `cargo test` would run.
fn doc(code: &mut Code, text: &str) {
    code.doc_with(text, |line| {
        let line = line.trim_start();
        let (digits, rest) =
            line.split_at(line.find(|digit: char| !digit.is_ascii_digit()).unwrap_or(0));
        let marks: &[&str] = match digits {
            "" => &["- ", "* ", "+ ", ">", "```", "~~~"],
            _ => &[". ", ") "],
        };
        let is_markup = marks.iter().any(|mark| rest.starts_with(mark) || rest == mark.trim_end());
        format!("{digits}{}{rest}", if is_markup { "\\" } else { "" })
    });
}
