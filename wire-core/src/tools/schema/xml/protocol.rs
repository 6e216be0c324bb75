//! The schema as it is being built, with all that the two languages have in common.

use super::element::Item;
use super::names::Names;
use super::report::Report;
use crate::describe::{
    Alias, Count, Definition, Envelope, Field, Header, ListKind, Number, Prefix, Primitive, Type,
    Variant,
};
use crate::dialect::{self, Format, Width};
use crate::tools::schema::{Problem, Schema};
use std::collections::{BTreeMap, BTreeSet};
use std::prelude::rust_2024::*;

/// What has a mistake is left out, so that the rest can still be checked as a whole.
pub(super) struct Protocol {
    pub(super) format: Format,
    pub(super) names: Names,
    pub(super) messages: Variants,
    definitions: BTreeMap<String, Definition>,
    lines: BTreeMap<String, usize>,
}

impl Protocol {
    pub(super) fn new(format: Format) -> Self {
        let (names, messages) = (Names::default(), Variants::new("id", format.header.id));
        Self { format, names, messages, definitions: BTreeMap::new(), lines: BTreeMap::new() }
    }

    /// The type that C# calls `keyword`, in any letter case.
    pub(super) fn scalar(&self, keyword: &str) -> Option<Type> {
        let primitive = match &keyword.to_ascii_lowercase()[..] {
            "bool" => return Some(Type::Bool(Number::flag(self.format))),
            "string" => return Some(Type::text(self.format, None)),
            "byte" => Primitive::U8,
            "sbyte" => Primitive::I8,
            "short" => Primitive::I16,
            "ushort" => Primitive::U16,
            "int" => Primitive::I32,
            "uint" => Primitive::U32,
            "long" => Primitive::I64,
            "ulong" => Primitive::U64,
            "float" => Primitive::F32,
            "double" => Primitive::F64,
            _ => return None,
        };
        Some(Type::Number(Number::of(primitive, self.format)))
    }

    /// `built_in`, unless the file gives its `name` to something else too.
    pub(super) fn unshadowed(&self, user: &Item<'_>, name: &str, built_in: Type) -> Option<Type> {
        if self.names.has_exactly(name) {
            let cause = "it is built in, and also defined in this file: rename the definition";
            return user.fail(format!("has the ambiguous type `{name}`; {cause}"));
        }
        Some(built_in)
    }

    pub(super) fn count(&self, prefix: dialect::Prefix) -> Count {
        Count::Prefix(Prefix::of(prefix, self.format))
    }

    pub(super) fn list(&self, kind: ListKind, item: Type) -> Type {
        Type::List { kind, count: self.count(self.format.count), max: None, item: item.into() }
    }

    /// Of two definitions with one name, the first stays.
    pub(super) fn define(&mut self, item: &Item<'_>, definition: Definition) {
        self.lines.entry(item.path.clone()).or_insert(item.element.line());
        self.definitions.entry(item.path.clone()).or_insert(definition);
    }

    /// Puts the messages into a framed enum, and reports what is wrong with the whole.
    pub(super) fn into_schema(mut self, frame_name: &str, report: &Report) -> Option<Schema> {
        let frame_name = self.names.free_name(frame_name);
        for (name, line) in self.messages.places() {
            self.lines.entry(format!("{frame_name}.{name}")).or_insert(line);
        }
        if !self.messages.variants.is_empty() {
            let envelope = Envelope::Frame(Header::of(self.format));
            self.definitions.insert(frame_name, self.messages.into_enum(String::new(), envelope));
        }
        let flaws = match Schema::new(self.definitions) {
            Ok(schema) => return Some(schema),
            Err(flaws) => flaws,
        };
        for flaw in flaws {
            let owner = flaw.place.rsplit_once('.').map_or("", |(owner, _)| owner);
            let line = self.lines.get(&flaw.place).or(self.lines.get(owner)).copied();
            report.error(Problem { line, ..flaw.into() });
        }
        None
    }
}

pub(super) fn field(item: &Item<'_>, name: &str, ty: Type) -> Field {
    Field { doc: item.element.doc(), ..Field::new(name, ty) }
}

/// The messages of a file, or the values of an enum.
pub(super) struct Variants {
    /// What the file calls their numbers.
    noun: &'static str,
    width: Width,
    variants: Vec<Variant>,
    /// The name and line that have each number.
    owners: BTreeMap<i64, (String, usize)>,
    names: BTreeSet<String>,
    aliases: BTreeMap<i64, Vec<Alias>>,
}

impl Variants {
    pub(super) fn new(noun: &'static str, width: Width) -> Self {
        let (owners, names, aliases) = Default::default();
        Self { noun, width, variants: Vec::new(), owners, names, aliases }
    }

    /// `id`, if it fits.
    pub(super) fn fit(&self, item: &Item<'_>, id: i128) -> Option<i64> {
        let (noun, width) = (self.noun, self.width);
        i64::try_from(id).ok().filter(|&id| width.holds(id)).or_else(|| {
            let (name, min, max) = (width.name(), width.min(), width.max());
            item.fail(format!("has the {noun} {id}, which does not fit {name} ({min} to {max})"))
        })
    }

    /// A repeated `name` is the caller's to report.
    pub(super) fn add(&mut self, item: &Item<'_>, name: &str, id: i64, fields: Vec<Field>) {
        if let Some((owner, line)) = self.owners.get(&id) {
            return item
                .error(format!("has the {} {id}, as `{owner}` on line {line} does", self.noun));
        }
        self.owners.insert(id, (name.into(), item.element.line()));
        if self.names.insert(name.into()) {
            self.variants.push(Variant::new(name.into(), id, item.element.doc(), fields));
        }
    }

    /// Adds a value of an enum. A second name for one value is an alias of the first.
    pub(super) fn add_value(&mut self, item: &Item<'_>, name: &str, value: i64) {
        let alias = || Alias { name: name.into(), doc: item.element.doc() };
        match self.owners.contains_key(&value) {
            true => self.aliases.entry(value).or_default().push(alias()),
            false => self.add(item, name, value, Vec::new()),
        }
    }

    fn places(&self) -> impl Iterator<Item = (&str, usize)> {
        self.owners.values().map(|(name, line)| (&name[..], *line))
    }

    pub(super) fn into_enum(mut self, doc: String, envelope: Envelope) -> Definition {
        for variant in &mut self.variants {
            variant.aliases = self.aliases.remove(&variant.id).unwrap_or_default();
        }
        Definition::Enum { doc, envelope, variants: self.variants, other: None }
    }
}
