//! A protocol as data: made from Rust types, XML or C#, saved as JSON, and read by every tool.
//!
//! It needs the `schema` feature.
//!
//! ```
//! use wire_core::{Wire, schema::Schema};
//!
//! /// A place in the world.
//! #[derive(Wire)]
//! struct Point {
//!     x: f32,
//!     y: f32,
//! }
//!
//! let schema = Schema::of::<Point>()?;
//! assert!(schema.to_json().contains("A place in the world."));
//! assert_eq!(Schema::from_json(&schema.to_json())?, schema);
//! # Ok::<(), wire_core::schema::Error>(())
//! ```

#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the other tools use these"))]

mod diff;
mod error;
mod from_rust;
mod graph;
mod json;
mod load;
mod missing;
mod options;
#[cfg(feature = "import")]
mod overrides;
mod routes;
mod sizes;
mod text;
mod validate;
mod xml;

pub use diff::{Change, Diff, Rollout};
pub use error::Error;
pub(crate) use error::Problem;
pub use load::{Loaded, Loader};
#[cfg(feature = "cli")]
pub(crate) use text::TextDecoder;
pub(crate) use validate::Flaw;
#[cfg(feature = "import")]
pub use {
    super::import::{Imported, Importer},
    crate::describe::Side,
};
#[cfg(feature = "import")]
pub(crate) use {diff::spell, options::header_in_words, overrides::Overrides};

use crate::describe::{
    Collection, Definition, Enum, Envelope, Field, HeaderLayout, Scalar, Size, Step, Type, Value,
    Variant, resolve_terms, steps,
};
use crate::dialect::Format;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

/// The named types of a protocol, with every prefix, tag and header made explicit.
#[derive(Clone, Debug)]
pub struct Schema {
    /// By full name. They have passed [`validate`]: every name in them is among the keys.
    pub(crate) definitions: BTreeMap<String, Definition>,
    /// The types that the user named, or may have.
    roots: BTreeSet<String>,
    /// The messages that an import from C# did not understand.
    pub(crate) left_out: BTreeSet<String>,
    sizes: BTreeMap<String, Size>,
    /// That under which its XML was read. JSON has none, and Rust types can each have their own.
    pub(crate) format: Option<Format>,
}

/// Two schemas are equal if their JSON is.
impl PartialEq for Schema {
    fn eq(&self, other: &Self) -> bool {
        self.definitions == other.definitions
            && self.roots == other.roots
            && self.left_out == other.left_out
    }
}

/// What a named type is. Each kind is a different thing in generated code.
#[derive(Clone, Copy)]
pub(crate) enum Kind<'a> {
    Struct(&'a [Field]),
    /// An enum with a tag and no fields.
    Plain(NamedEnum<'a>),
    /// An enum with a tag and fields.
    Variants(NamedEnum<'a>),
    Framed(NamedEnum<'a>, &'a HeaderLayout),
}

#[derive(Clone, Copy)]
pub(crate) struct NamedEnum<'a> {
    pub(crate) name: &'a str,
    pub(crate) definition: &'a Enum,
}

impl<'a> NamedEnum<'a> {
    /// If it stands for a framed struct: its one message, which has no id and the same name.
    pub(crate) fn as_struct(self) -> Option<&'a Variant> {
        let [message] = &self.definition.variants[..] else { return None };
        let has_no_id = self.header().is_some_and(|header| !header.has_id());
        (has_no_id && message.id == 0 && message.name == self.name).then_some(message)
    }
}

impl Deref for NamedEnum<'_> {
    type Target = Enum;

    fn deref(&self) -> &Enum {
        self.definition
    }
}

impl Schema {
    /// Checks `definitions`, and reports every problem in them. XML and older files have no `roots`.
    pub(crate) fn new(
        definitions: BTreeMap<String, Definition>,
        roots: Option<BTreeSet<String>>,
    ) -> Result<Self, Vec<validate::Flaw>> {
        let (has_roots, roots) = (roots.is_some(), roots.unwrap_or_default());
        let mut schema = Self {
            definitions,
            roots,
            left_out: BTreeSet::new(),
            sizes: BTreeMap::new(),
            format: None,
        };
        validate::references(&schema)?;
        resolve_terms(&mut schema.definitions);
        validate::keys(&schema)?;
        validate::headers(&schema)?;
        schema.resolve_headers();
        if !has_roots {
            schema.roots = schema.outermost();
        }
        let routed = schema.definitions.iter().filter(|(_, each)| !each.route().is_any());
        schema.roots.extend(routed.map(|(name, _)| name.clone()));
        schema.sizes = sizes::of_all(&schema.definitions)?;
        validate::rules(&schema)?;
        schema.resolve_missing_values().map(|()| schema)
    }

    fn resolve_headers(&mut self) {
        let as_header = |(name, each): (&String, &Definition)| match each {
            Definition::Struct(of) if of.is_header() => Some((name.clone(), of.clone())),
            Definition::Struct(_) | Definition::Enum(_) => None,
        };
        let structs: BTreeMap<_, _> = self.definitions.iter().filter_map(as_header).collect();
        for header in self.definitions.values_mut().filter_map(Definition::header_mut) {
            if let Some(name) = &header.name {
                header.resolve(structs[name].clone());
            }
        }
    }

    /// The fields of the struct `name`.
    pub(crate) fn fields_of(&self, name: &str) -> &[Field] {
        if let Definition::Struct(of) = &self.definitions[name] { &of.fields } else { &[] }
    }

    /// If `name` has messages that keep their header, the name of that struct.
    pub(crate) fn kept_header(&self, name: &str) -> Option<&str> {
        self.definitions[name].as_enum()?.header()?.kept_struct()
    }

    /// The bool, integer or tag in a `value` of the type `ty`, if it is one.
    pub(crate) fn number_in(&self, ty: &Type, value: &Value) -> Option<i128> {
        match (value, ty.as_named()) {
            (Value::Bool(flag), _) => Some((*flag).into()),
            (Value::Int(number), _) => Some(*number),
            (value, name) => self.definitions[name?].as_enum()?.id_of(value),
        }
    }

    /// The value that a `field` of a header has in a new one.
    pub(crate) fn initial_value(&self, field: &Field) -> Value {
        let value = |ty: &Type, number: i128| match (ty, ty.as_named().map(|name| self.kind(name)))
        {
            (_, Some(Kind::Plain(of))) => of.value_of(number),
            (Type::Scalar(Scalar::Int(_)), _) => Value::Int(number),
            (Type::Scalar(Scalar::Float(float)), _) if float.size == 4 => Value::F32(number as u32),
            (Type::Scalar(Scalar::Float(_)), _) => Value::F64(number as u64),
            _ => Value::Bool(number != 0),
        };
        field.fold_initial(&value, &|_, items| Value::Parts(items))
    }

    /// The size of a tag or header.
    pub(crate) fn envelope_size(&self, of: &Enum) -> Size {
        of.envelope.size(&|name| self.sizes[name])
    }

    pub(crate) fn kind(&self, name: &str) -> Kind<'_> {
        match self.definitions.get_key_value(name).expect("every name is defined") {
            (_, Definition::Struct(of)) => Kind::Struct(&of.fields),
            (name, Definition::Enum(definition)) => {
                match (&definition.envelope, NamedEnum { name, definition }) {
                    (Envelope::Frame(header), of) => Kind::Framed(of, header),
                    (Envelope::Tag(_), of) if of.is_plain() => Kind::Plain(of),
                    (Envelope::Tag(_), of) => Kind::Variants(of),
                }
            }
        }
    }

    /// The enum of an [untagged](Type::Untagged) type.
    pub(crate) fn untagged(&self, ty: &Type) -> NamedEnum<'_> {
        match ty.as_untagged().map(|name| self.kind(name)) {
            Some(Kind::Plain(of) | Kind::Variants(of)) => of,
            Some(Kind::Struct(_) | Kind::Framed(..)) | None => unreachable!("the schema is valid"),
        }
    }

    pub(crate) fn enums(&self) -> impl Iterator<Item = NamedEnum<'_>> {
        let all = self.definitions.iter();
        all.filter_map(|(name, each)| Some(NamedEnum { name, definition: each.as_enum()? }))
    }

    pub(crate) fn frames(&self) -> impl Iterator<Item = NamedEnum<'_>> {
        self.enums().filter(|of| of.is_framed())
    }

    /// Every field, with its dotted name.
    pub(crate) fn all_fields(&self) -> impl Iterator<Item = (String, &Field)> {
        self.field_lists().flat_map(|(owner, fields)| {
            fields.iter().map(move |field| (format!("{owner}.{}", field.name), field))
        })
    }

    /// The fields of every struct and variant, with its dotted name.
    pub(crate) fn field_lists(&self) -> impl Iterator<Item = (String, &[Field])> {
        self.definitions.iter().flat_map(|(name, definition)| {
            let owner = move |variant: &Variant| format!("{name}.{}", variant.name);
            let lists = definition.field_lists().into_iter();
            lists.map(move |(variant, fields)| (variant.map_or(name.clone(), owner), fields))
        })
    }

    /// The size of `ty`.
    pub(crate) fn size(&self, ty: &Type) -> Size {
        ty.size(&|name| self.sizes[name])
    }

    /// The size of one item, or of a key and its value.
    pub(crate) fn item_size(&self, collection: &Collection) -> Size {
        collection.parts.iter().map(|part| self.size(part)).sum()
    }

    /// What a reader or writer does for `fields`.
    pub(crate) fn steps<'a>(&self, fields: &'a [Field]) -> Vec<Step<'a>> {
        steps(fields, &|name| self.sizes[name])
    }

    /// Refuses, by name, each field whose impl is hand-written.
    pub(crate) fn refuse_opaque(&self) -> Result<(), Error> {
        let mut problems = Vec::new();
        for (place, field) in self.all_fields() {
            for ty in field.ty.walk() {
                if let Type::Scalar(Scalar::Opaque(name)) = ty {
                    let advice = "derive it, use `via`, or implement `Encode::describe`";
                    problems.push(Problem::new(format!(
                        "`{place}`: the bytes of `{name}` are not known: {advice}"
                    )));
                }
            }
        }
        Error::unless_empty(problems)
    }
}
