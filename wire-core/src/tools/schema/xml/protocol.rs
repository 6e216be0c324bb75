//! The schema as it is being built, with all that the two languages have in common.

use super::Layout;
use super::element::Item;
use super::names::Names;
use super::report::Report;
use crate::describe::{
    Alias, CollectionKind, Count, Definition, Enum, Envelope, Field, Float, HeaderLayout,
    HeaderRole, Int, IntType, Route, Scalar, Struct, Text, Type, Variant, short_name,
};
use crate::dialect::context::End;
use crate::dialect::context::Primitive;
use crate::dialect::{self, Endian, Format};
use crate::tools::schema::{Problem, Schema};
use std::collections::{BTreeMap, BTreeSet};

/// What has a mistake is left out, so that the rest can still be checked as a whole.
pub(super) struct Protocol {
    pub(super) format: Format,
    header: Struct,
    counts_bytes_alike: bool,
    is_extensible: bool,
    pub(super) names: Names,
    pub(super) messages: Variants,
    definitions: BTreeMap<String, Definition>,
    lines: BTreeMap<String, usize>,
}

impl Protocol {
    pub(super) fn new(
        Layout { format, header, counts_bytes_alike, is_extensible, .. }: Layout,
    ) -> Self {
        let id = header
            .fields
            .iter()
            .find(|field| field.role == Some(HeaderRole::Id))
            .and_then(Field::bare_int);
        // The id of a dialect's own header may share its integer with flags.
        let is_own = header == Struct::of_dialect(format.header());
        let id = if is_own { format.frame_id.ty() } else { id.expect("a header has an id").ty };
        let messages = Variants::new("id", id);
        let (names, definitions, lines) = Default::default();
        Self {
            format,
            header,
            counts_bytes_alike,
            is_extensible,
            names,
            messages,
            definitions,
            lines,
        }
    }

    /// The type that C# calls `keyword`, in any letter case.
    pub(super) fn scalar(&self, keyword: &str) -> Option<Type> {
        let int = |ty| Scalar::Int(self.format.value_int(ty));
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
            "float" => Scalar::Float(Float::of(self.format, 4)),
            "double" => Scalar::Float(Float::of(self.format, 8)),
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

    /// PDL's `<bytes>`.
    pub(super) fn bytes(&self) -> Type {
        let format = if self.counts_bytes_alike {
            self.format
        } else {
            self.format.count(dialect::Prefix::I32)
        };
        Type::collection(
            CollectionKind::Array,
            Count::Prefix(format.count_prefix()),
            None,
            [Type::BYTE],
        )
    }

    pub(super) fn collection(&self, kind: CollectionKind, parts: impl Into<Vec<Type>>) -> Type {
        let mut parts = parts.into();
        if let [item @ Type::Scalar(Scalar::Bool(_))] = &mut parts[..] {
            if self.format.packs_bools(End::Usual) {
                *item = Type::BIT;
            } else if Primitive::Bool.is_byte_in_list(self.format) {
                *item = Type::Scalar(Scalar::Bool(Int::fixed(IntType::U8, Endian::Little)));
            }
        }
        Type::collection(kind, Count::Prefix(self.format.count_prefix()), None, parts)
    }

    /// Of two definitions with one name, the first stays.
    pub(super) fn define(&mut self, item: &Item<'_>, mut definition: Definition) {
        if self.format.copies_ints() {
            self.copy_unity_ints(&item.path, &mut definition);
        }
        self.lines.entry(item.path.clone()).or_insert(item.element.line());
        self.definitions.entry(item.path.clone()).or_insert(definition);
    }

    /// Mirror does not compress the integers of these two.
    fn copy_unity_ints(&self, name: &str, definition: &mut Definition) {
        let Definition::Struct(Struct { fields, .. }) = definition else { return };
        let int = Type::int(self.format.value_int(IntType::I32));
        if matches!((short_name(name), fields.len()), ("Vector2Int", 2) | ("Vector3Int", 3))
            && fields.iter().all(|field| field.ty == int)
        {
            let fixed = Type::int(Int::fixed(IntType::I32, Endian::Little));
            fields.iter_mut().for_each(|field| field.ty = fixed.clone());
        }
    }

    /// Puts the messages into a framed enum, and reports what is wrong with the whole.
    pub(super) fn into_schema(mut self, frame_name: &str, report: &Report) -> Option<Schema> {
        let frame_name = self.names.free_name(frame_name);
        for (name, line) in self.messages.places() {
            self.lines.entry(format!("{frame_name}.{name}")).or_insert(line);
        }
        if !self.messages.variants.is_empty() {
            let envelope = Envelope::Frame(self.header.as_pair().map_or_else(
                || {
                    let name = self.names.free_name(&format!("{frame_name}Header"));
                    self.definitions.insert(name.clone(), Definition::Struct(self.header));
                    HeaderLayout::named(name)
                },
                HeaderLayout::of_pair,
            ));
            self.definitions.insert(frame_name, self.messages.into_enum(String::new(), envelope));
        }
        if self.is_extensible {
            self.definitions.values_mut().for_each(Definition::make_extensible);
        }
        let flaws = match Schema::new(self.definitions, None) {
            Ok(schema) => return Some(Schema { format: Some(self.format), ..schema }),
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
    owners: BTreeMap<i128, (String, usize)>,
    names: BTreeSet<String>,
    aliases: BTreeMap<i128, Vec<Alias>>,
}

impl Variants {
    pub(super) fn new(noun: &'static str, ty: IntType) -> Self {
        let (owners, names, aliases) = Default::default();
        Self { noun, ty, variants: Vec::new(), owners, names, aliases }
    }

    /// `id`, if it fits.
    pub(super) fn fit(&self, item: &Item<'_>, id: i128) -> Option<i128> {
        let Self { noun, ty, .. } = *self;
        ty.has(id).then_some(id).or_else(|| {
            let (min, max) = ty.range().into_inner();
            item.fail(format!("has the {noun} {id}, which does not fit {ty} ({min} to {max})"))
        })
    }

    /// A repeated `name` is the caller's to report.
    pub(super) fn add(&mut self, item: &Item<'_>, name: &str, id: i128, fields: Vec<Field>) {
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
    pub(super) fn add_value(&mut self, item: &Item<'_>, name: &str, value: i128) {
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
            route: Route::ANY,
            envelope,
            variants: self.variants,
            other: None,
        })
    }
}
