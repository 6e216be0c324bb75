//! Named types: structs and enums.

use super::{
    CollectionKind, Count, Field, Filler, HeaderLayout, Int, IntType, Route, Size, Struct, Type,
    Value,
};
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;
use serde::{Deserialize, Serialize};

/// A named type. Its full name is dotted: `Namespace.Name`, or `Outer.Name` for a type that C#
/// nests in a struct or message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Definition {
    Struct(Struct),
    Enum(Enum),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Enum {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) doc: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "hex")]
    pub(crate) magic: Vec<u8>,
    #[serde(default, skip_serializing_if = "Route::is_any")]
    pub(crate) route: Route,
    pub(crate) envelope: Envelope,
    pub(crate) variants: Vec<Variant>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) other: Option<Other>,
}

/// What comes before a variant's fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Envelope {
    Tag(Int),
    /// The variants are messages.
    Frame(HeaderLayout),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Variant {
    /// A message's may have a namespace, as a definition's does.
    pub(crate) name: String,
    #[serde(with = "super::ids")]
    pub(crate) id: i128,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) doc: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) fields: Vec<Field>,
    /// Whether bytes may follow the last field of a message.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub(crate) extensible: bool,
    /// Only in an enum with a tag and no fields.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) aliases: Vec<Alias>,
}

/// A further name for a variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Alias {
    pub(crate) name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) doc: String,
}

/// The variant that keeps an unknown tag or, with its body, an unknown frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Other {
    pub(crate) name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) doc: String,
    /// The integer that keeps the tag. A tag that does not fit it is still unknown.
    pub(crate) holds: IntType,
    /// The most bytes of a body.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) max: Option<usize>,
}

impl Definition {
    pub(crate) fn doc(&self) -> &str {
        let (Self::Struct(Struct { doc, .. }) | Self::Enum(Enum { doc, .. })) = self;
        doc
    }

    /// The bytes that come before all else.
    pub(crate) fn magic(&self) -> &[u8] {
        let (Self::Struct(Struct { magic, .. }) | Self::Enum(Enum { magic, .. })) = self;
        magic
    }

    /// The primitive that its magic comes to.
    pub(crate) fn filler(&self) -> Option<Filler<'_>> {
        Filler::constant(self.magic())
    }

    pub(crate) fn route(&self) -> Route {
        let (Self::Struct(Struct { route, .. }) | Self::Enum(Enum { route, .. })) = self;
        *route
    }

    pub(crate) fn as_enum(&self) -> Option<&Enum> {
        if let Self::Enum(of) = self { Some(of) } else { None }
    }

    /// The struct's fields, or each variant's with that variant.
    pub(crate) fn field_lists(&self) -> Vec<(Option<&Variant>, &[Field])> {
        match self {
            Self::Struct(of) => alloc::vec![(None, &of.fields[..])],
            Self::Enum(of) => {
                of.variants.iter().map(|each| (Some(each), &each.fields[..])).collect()
            }
        }
    }

    pub(crate) fn all_fields(&self) -> impl Iterator<Item = &Field> {
        self.field_lists().into_iter().flat_map(|(_, fields)| fields)
    }

    pub(crate) fn all_fields_mut(&mut self) -> impl Iterator<Item = &mut Field> {
        let lists = match self {
            Self::Struct(of) => alloc::vec![&mut of.fields],
            Self::Enum(of) => of.variants.iter_mut().map(|each| &mut each.fields).collect(),
        };
        lists.into_iter().flatten()
    }

    /// The name of the struct that is its header.
    pub(crate) fn header_name(&self) -> Option<&str> {
        self.as_enum()?.header()?.name.as_deref()
    }

    pub(crate) fn header_mut(&mut self) -> Option<&mut HeaderLayout> {
        let Self::Enum(Enum { envelope: Envelope::Frame(header), .. }) = self else { return None };
        Some(header)
    }

    pub(crate) fn is_header(&self) -> bool {
        matches!(self, Self::Struct(of) if of.is_header())
    }

    /// The names that its fields and its header refer to.
    pub(crate) fn named_types(&self) -> impl Iterator<Item = &str> {
        self.all_fields().flat_map(|field| field.ty.named_types()).chain(self.header_name())
    }

    /// The named types that a value holds in its own memory.
    pub(crate) fn held_inline(&self) -> impl Iterator<Item = &str> {
        self.all_fields().flat_map(|field| field.ty.held_inline()).chain(self.header_name())
    }

    pub(crate) fn rename(&mut self, rename: &mut dyn FnMut(&mut String)) {
        if let Some(name) = self.header_mut().and_then(|header| header.name.as_mut()) {
            rename(name);
        }
        self.all_fields_mut().for_each(|field| field.ty.rename(rename));
    }

    /// Lets bytes follow every message, and the value of every field with `size`.
    pub(crate) fn make_extensible(&mut self) {
        self.all_fields_mut().for_each(Field::make_extensible);
        if let Self::Enum(Enum { envelope: Envelope::Frame(_), variants, .. }) = self {
            variants.iter_mut().for_each(|message| message.extensible = true);
        }
    }
}

impl Enum {
    /// As [`Definition::filler`].
    pub(crate) fn filler(&self) -> Option<Filler<'_>> {
        Filler::constant(&self.magic)
    }

    pub(crate) fn is_framed(&self) -> bool {
        matches!(self.envelope, Envelope::Frame(_))
    }

    pub(crate) fn header(&self) -> Option<&HeaderLayout> {
        if let Envelope::Frame(header) = &self.envelope { Some(header) } else { None }
    }

    /// Whether a length says where a value ends.
    pub(crate) fn has_length(&self) -> bool {
        self.header().is_some_and(|header| header.length_field().is_some())
    }

    /// Whether it has no fields, so that other languages can have it as an `enum`.
    pub(crate) fn is_plain(&self) -> bool {
        !self.is_framed() && self.variants.iter().all(|variant| variant.fields.is_empty())
    }

    /// The ids that `other` can keep, if there is one: those that fit both it and the envelope.
    pub(crate) fn other_ids(&self) -> Option<RangeInclusive<i128>> {
        let (sent, kept) = (self.envelope.ids(), self.other.as_ref()?.holds.range());
        Some(*kept.start().max(sent.start())..=*kept.end().min(sent.end()))
    }

    /// Whether a variant has `tag`, or `other` can keep it.
    pub(crate) fn has_tag(&self, tag: i128) -> bool {
        self.variants.iter().any(|variant| variant.id == tag)
            || self.other_ids().is_some_and(|ids| ids.contains(&tag))
    }

    /// The field in which `other` keeps the body of an unknown frame.
    pub(crate) fn other_body(&self) -> Option<Field> {
        let max = self.other.as_ref().filter(|_| self.is_framed())?.max;
        let bytes = Type::collection(CollectionKind::Array, Count::Rest, max, [Type::BYTE]);
        Some(Field::new("body", bytes))
    }

    /// The tag or id that a `value` of it has.
    pub(crate) fn id_of(&self, value: &Value) -> Option<i128> {
        let Value::Variant(label, fields) = value else { return self.id_of(value.parts().last()?) };
        match (self.labelled_variants().into_iter().find(|each| each.0 == label), fields.first()) {
            (Some((_, variant)), _) => Some(variant.id),
            (None, Some(&Value::Int(kept))) => Some(kept),
            (None, _) => None,
        }
    }

    /// The value with this tag, which it must [have](Self::has_tag), of an enum without fields.
    pub(crate) fn value_of(&self, tag: i128) -> Value {
        match (self.labelled_variants().into_iter().find(|each| each.1.id == tag), &self.other) {
            (Some((label, _)), _) => Value::Variant(label.into(), Vec::new()),
            (None, other) => {
                let name = other.as_ref().expect("it has this tag").name.clone();
                Value::Variant(name, alloc::vec![Value::Int(tag)])
            }
        }
    }

    /// The names of the variants, and then that of `other`.
    pub(crate) fn case_names(&self) -> impl Iterator<Item = &str> {
        let known = self.variants.iter().map(|variant| &variant.name[..]);
        known.chain(self.other.iter().map(|other| &other.name[..]))
    }

    /// The variants, each with its short name or, if another has that too, its full one.
    pub(crate) fn labelled_variants(&self) -> Vec<(&str, &Variant)> {
        let mut uses: BTreeMap<&str, usize> =
            self.other.iter().map(|other| (&other.name[..], 1)).collect();
        for variant in &self.variants {
            *uses.entry(short_name(&variant.name)).or_default() += 1;
        }
        let label = |name| if uses[short_name(name)] == 1 { short_name(name) } else { name };
        self.variants.iter().map(|variant| (label(&variant.name), variant)).collect()
    }

    /// The variants that its empty value may have, best first: those without fields, and then the others.
    pub(crate) fn empty_candidates(&self) -> Vec<(&str, &Variant)> {
        let mut variants = self.labelled_variants();
        variants.sort_by_key(|(_, variant)| !variant.fields.is_empty());
        variants
    }
}

impl Variant {
    pub(crate) fn new(name: String, id: i128, doc: String, fields: Vec<Field>) -> Self {
        Self { name, id, doc, fields, extensible: false, aliases: Vec::new() }
    }

    /// Its own name and then its aliases, each with its doc comment.
    pub(crate) fn names(&self) -> impl Iterator<Item = (&str, &str)> {
        let aliases = self.aliases.iter().map(|alias| (&alias.name[..], &alias.doc[..]));
        core::iter::once((&self.name[..], &self.doc[..])).chain(aliases)
    }
}

impl Envelope {
    /// The integer that holds the tag or id.
    pub(crate) fn id(&self) -> Int {
        match self {
            Self::Tag(tag) => *tag,
            Self::Frame(header) => header.id.int,
        }
    }

    /// The numbers that the tag or id can be.
    pub(crate) fn ids(&self) -> RangeInclusive<i128> {
        if let Self::Frame(header) = self {
            return header.id.range();
        }
        self.id().ty.range()
    }

    /// The bytes that it takes. `named` gives the size of a named type.
    pub(crate) fn size(&self, named: &dyn Fn(&str) -> Size) -> Size {
        match self {
            Self::Tag(tag) => Size::of_int(*tag, 0),
            Self::Frame(header) => match header.keep_alive_size() {
                Some(min) => Size { min, is_fixed: false },
                None => header.layout.size(named),
            },
        }
    }
}

/// The last part of a dotted name.
pub(crate) fn short_name(full_name: &str) -> &str {
    full_name.rsplit('.').next().unwrap_or(full_name)
}
