//! What every schema must satisfy, wherever it came from, so that the tools can rely on it.

use super::{Problem, Schema};
use crate::describe::{
    Alias, Definition, Encoding, Envelope, Field, Length, Number, Other, Prefix, Primitive, Type,
    Variant,
};
use std::collections::{BTreeMap, BTreeSet};
use std::prelude::rust_2024::*;

/// C# and C++ count bytes in 32 bits.
const MAX_SIZE: usize = i32::MAX as usize;

/// A problem with the type, variant or field whose dotted name is `place`.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub(crate) place: String,
    pub(crate) message: String,
}

impl Flaw {
    pub(super) fn new(place: &str, message: impl Into<String>) -> Self {
        Self { place: place.into(), message: message.into() }
    }
}

impl From<Flaw> for Problem {
    fn from(flaw: Flaw) -> Self {
        Self::new(format!("`{}` {}", flaw.place, flaw.message))
    }
}

fn unless_empty(flaws: Vec<Flaw>) -> Result<(), Vec<Flaw>> {
    if flaws.is_empty() { Ok(()) } else { Err(flaws) }
}

fn place(name: &str, variant: Option<&Variant>) -> String {
    variant.map_or(name.into(), |variant| format!("{name}.{}", variant.name))
}

/// Every field, with its dotted name.
pub(crate) fn all_fields(
    definitions: &BTreeMap<String, Definition>,
) -> impl Iterator<Item = (String, &Field)> {
    definitions.iter().flat_map(|(name, definition)| {
        definition.field_lists().into_iter().flat_map(move |(variant, fields)| {
            fields
                .iter()
                .map(move |field| (format!("{}.{}", place(name, variant), field.name), field))
        })
    })
}

pub(super) fn references(definitions: &BTreeMap<String, Definition>) -> Result<(), Vec<Flaw>> {
    let mut flaws = Vec::new();
    for (place, field) in all_fields(definitions) {
        for ty in field.ty.walk() {
            match ty {
                Type::Named(name) if !definitions.contains_key(name) => {
                    flaws.push(Flaw::new(&place, format!("has the unknown type `{name}`")));
                }
                _ => {}
            }
        }
    }
    unless_empty(flaws)
}

pub(super) fn rules(schema: &Schema) -> Result<(), Vec<Flaw>> {
    let mut flaws = Vec::new();
    for (name, definition) in &schema.definitions {
        if let Definition::Enum { envelope, variants, other, .. } = definition {
            check_enum(name, *envelope, variants, other.as_ref(), &mut flaws);
        }
        for (variant, fields) in definition.field_lists() {
            check_fields(schema, &place(name, variant), fields, &mut flaws);
        }
    }
    unless_empty(flaws)
}

fn check_enum(
    name: &str,
    envelope: Envelope,
    variants: &[Variant],
    other: Option<&Other>,
    flaws: &mut Vec<Flaw>,
) {
    let (id, length) = match envelope {
        Envelope::Tag(tag) => (tag, tag),
        Envelope::Frame(header) => (header.id, header.length),
    };
    if [id, length].iter().any(|number| number.primitive.width().is_none()) {
        flaws.push(Flaw::new(name, "needs integers of at most 32 bits in its tag or header"));
    }
    if other.is_some_and(|other| other.holds.is_float()) {
        flaws.push(Flaw::new(name, "needs an integer to hold an unknown tag"));
    }
    let mut names: BTreeSet<&str> = other.iter().map(|other| &other.name[..]).collect();
    let mut ids = BTreeMap::new();
    let is_plain =
        matches!(envelope, Envelope::Tag(_)) && variants.iter().all(|each| each.fields.is_empty());
    for variant in variants {
        let mut flaw =
            |message: String| flaws.push(Flaw::new(&place(name, Some(variant)), message));
        if !names.insert(&variant.name) {
            flaw("is defined twice".into());
        }
        for Alias { name, .. } in &variant.aliases {
            if !is_plain {
                flaw(format!(
                    "has the alias `{name}`, but only an enum without fields has aliases"
                ));
            } else if !names.insert(name) {
                flaw(format!("has the alias `{name}`, which is defined twice"));
            }
        }
        if let Some(earlier) = ids.insert(variant.id, &variant.name) {
            flaw(format!("has the id {}, as `{earlier}` does", variant.id));
        }
        if !id.primitive.range().contains(&variant.id) {
            flaw(format!("has the id {}, which does not fit {}", variant.id, id.primitive));
        }
    }
}

fn check_fields(schema: &Schema, owner: &str, fields: &[Field], flaws: &mut Vec<Flaw>) {
    if schema.least_size(fields) > MAX_SIZE {
        flaws.push(Flaw::new(owner, "takes more than 2 GiB"));
    }
    let mut names = BTreeSet::new();
    for (index, field) in fields.iter().enumerate() {
        let mut flaw =
            |message: &str| flaws.push(Flaw::new(&format!("{owner}.{}", field.name), message));
        let next = fields.get(index + 1);
        if !names.insert(&field.name) {
            flaw("is defined twice");
        }
        if field.default && next.is_some_and(|next| !next.default) {
            flaw("is `default`, so all fields after it must be too");
        }
        let rests = field.ty.walk().into_iter().filter(|ty| ty.takes_rest()).count();
        if rests > usize::from(next.is_none() && field.ty.outermost().takes_rest()) {
            flaw(
                "has a `rest` count, which only the outermost collection of the last field can have",
            );
        }
        field.ty.walk().into_iter().filter_map(|ty| fault(schema, ty)).for_each(flaw);
    }
}

/// Why no value of `ty` can travel, if none can.
fn fault(schema: &Schema, ty: &Type) -> Option<&'static str> {
    let takes_no_bytes = |part: &&Type| schema.size(part).is_nothing();
    Some(match *ty {
        Type::Bool(flag) | Type::Option { flag, .. }
            if !matches!(flag.primitive, Primitive::U8 | Primitive::U32) =>
        {
            "needs a u8 or u32 for a bool or flag"
        }
        Type::Text { encoding: Encoding::FString(endian), length, .. }
            if length != Length::Prefix(Prefix::Int(Number::new(Primitive::I32, endian))) =>
        {
            "is an FString, which takes no `len`"
        }
        Type::Text { encoding: Encoding::Utf16(_), length: Length::Fixed(size), .. }
            if size % 2 == 1 =>
        {
            "is UTF-16, which needs an even `len`"
        }
        Type::Array { len, count: Some(prefix), .. } if len > prefix.choice().max() => {
            "is an array too long for its count"
        }
        Type::Array { len, .. } if len > MAX_SIZE => "is an array of more than 2³¹ items",
        _ if schema.size(ty).min > MAX_SIZE => "takes more than 2 GiB",
        _ if ty.takes_rest() && ty.parts().iter().all(takes_no_bytes) => {
            "has a `rest` count, which needs items that take bytes"
        }
        _ => return None,
    })
}
