//! The schema as it is being built, with all that the two languages have in common.

use super::element::Item;
use super::names::Names;
use super::report::Report;
use crate::describe::{
    Alias, CollectionKind, Count, Definition, Enum, Envelope, Field, Float, Int, IntType, Scalar,
    Text, Type, Variant,
};
use crate::dialect::context::End;
use crate::dialect::{self, Format};
use crate::tools::schema::{Problem, Schema};
use std::collections::{BTreeMap, BTreeSet};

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
        let (names, messages) = (Names::default(), Variants::new("id", format.header().id().ty));
        Self { format, names, messages, definitions: BTreeMap::new(), lines: BTreeMap::new() }
    }

    /// The type that C# calls `keyword`, in any letter case.
    pub(super) fn scalar(&self, keyword: &str) -> Option<Type> {
        let endian = self.format.endian;
        let int = |ty| Scalar::Int(Int::fixed(ty, endian));
        Some(Type::Scalar(match &keyword.to_ascii_lowercase()[..] {
            "string" => return Some(Type::Text(Text::of(self.format, End::Usual, None))),
            "bool" => Scalar::Bool(self.format.flag_int()),
            "byte" => int(IntType::unsigned(1)),
            "sbyte" => int(IntType::signed(1)),
            "short" => int(IntType::signed(2)),
            "ushort" => int(IntType::unsigned(2)),
            "int" => int(IntType::signed(4)),
            "uint" => int(IntType::unsigned(4)),
            "long" => int(IntType::signed(8)),
            "ulong" => int(IntType::unsigned(8)),
            "float" => Scalar::Float(Float { size: 4, endian }),
            "double" => Scalar::Float(Float { size: 8, endian }),
            _ => return None,
        }))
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
        Count::Prefix(prefix.under(self.format.endian))
    }

    pub(super) fn collection(&self, kind: CollectionKind, parts: impl Into<Vec<Type>>) -> Type {
        Type::collection(kind, self.count(self.format.count), None, parts)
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
            let envelope = Envelope::Frame(self.format.header());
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
    ty: IntType,
    variants: Vec<Variant>,
    /// The name and line that have each number.
    owners: BTreeMap<i64, (String, usize)>,
    names: BTreeSet<String>,
    aliases: BTreeMap<i64, Vec<Alias>>,
}

impl Variants {
    pub(super) fn new(noun: &'static str, ty: IntType) -> Self {
        let (owners, names, aliases) = Default::default();
        Self { noun, ty, variants: Vec::new(), owners, names, aliases }
    }

    /// `id`, if it fits.
    pub(super) fn fit(&self, item: &Item<'_>, id: i128) -> Option<i64> {
        let Self { noun, ty, .. } = *self;
        i64::try_from(id).ok().filter(|&id| ty.holds(id)).or_else(|| {
            let (min, max) = (ty.min(), ty.max());
            item.fail(format!("has the {noun} {id}, which does not fit {ty} ({min} to {max})"))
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
        Definition::Enum(Enum {
            doc,
            magic: Vec::new(),
            envelope,
            variants: self.variants,
            other: None,
        })
    }
}
