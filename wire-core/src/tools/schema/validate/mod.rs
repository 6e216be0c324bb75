//! What every schema must satisfy, wherever it came from, so that the tools can rely on it.

mod keys;

pub(super) use keys::keys;

use super::{NamedEnum, Problem, Schema};
use crate::describe::{Alias, Array, Count, Envelope, Field, Flag, Int, IntType, Scalar, Type};
use std::collections::{BTreeMap, BTreeSet};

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

pub(super) fn references(schema: &Schema) -> Result<(), Vec<Flaw>> {
    let mut flaws = Vec::new();
    for (place, field) in schema.all_fields() {
        let unknown = field.ty.named_types().filter(|name| !schema.definitions.contains_key(*name));
        flaws.extend(
            unknown.map(|name| Flaw::new(&place, format!("has the unknown type `{name}`"))),
        );
    }
    unless_empty(flaws)
}

pub(super) fn rules(schema: &Schema) -> Result<(), Vec<Flaw>> {
    let mut flaws = Vec::new();
    schema.enums().for_each(|of| check_enum(of, &mut flaws));
    schema
        .field_lists()
        .for_each(|(owner, fields)| check_fields(schema, &owner, fields, &mut flaws));
    unless_empty(flaws)
}

fn check_enum(of: NamedEnum<'_>, flaws: &mut Vec<Flaw>) {
    let is_whole = |int: Int| matches!(int.fixed_size(), Some(1 | 2 | 4));
    let fault = match of.envelope {
        Envelope::Tag(tag) if !tag.suits_a_tag() => {
            Some("needs a tag of at most 32 bits: one of a fixed size, i32var or u32mirror")
        }
        Envelope::Frame(header) if !header.fields.iter().all(|field| is_whole(field.int)) => {
            Some("needs integers of one, two or four bytes in its header")
        }
        Envelope::Frame(_) if !of.magic.is_empty() => {
            Some("starts with its header, so it can have no `magic`")
        }
        Envelope::Tag(_) | Envelope::Frame(_) => None,
    };
    flaws.extend(fault.map(|fault| Flaw::new(of.name, fault)));
    let mut names: BTreeSet<&str> = of.other.iter().map(|other| &other.name[..]).collect();
    let (mut ids, id, is_plain) = (BTreeMap::new(), of.envelope.id().ty, of.is_plain());
    for variant in &of.variants {
        let mut flaw = |message: String| {
            flaws.push(Flaw::new(&format!("{}.{}", of.name, variant.name), message))
        };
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
        if !id.holds(variant.id) {
            flaw(format!("has the id {}, which does not fit {id}", variant.id));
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
        if !names.insert(&field.name) {
            flaw("is defined twice");
        }
        // A field that depends on another can take no bytes.
        let mut later = fields[index + 1..]
            .iter()
            .filter(|next| next.default || next.sources().next().is_none());
        if field.default && later.next().is_some_and(|next| !next.default) {
            flaw("is `default`, so all fields after it must be too");
        }
        let is_last = field.size.is_some() || index + 1 == fields.len() && field.pad.is_none();
        let rests = field.ty.walk().into_iter().filter(|ty| ty.takes_rest()).count();
        if rests > usize::from(is_last && field.ty.outermost().takes_rest()) {
            flaw(
                "has a `rest` count, which only the outermost collection of the last field can have",
            );
        }
        if field.pad.is_some_and(|size| size > MAX_SIZE) {
            flaw("has a `pad` of more than 2 GiB");
        }
        field
            .ty
            .walk()
            .into_iter()
            .filter_map(|ty| fault(schema, ty))
            .for_each(|fault| flaw(&fault));
    }
}

/// Why no value of `ty` can travel, if none can.
fn fault(schema: &Schema, ty: &Type) -> Option<String> {
    let own = match *ty {
        Type::Scalar(Scalar::Bool(flag)) => {
            let is_flag =
                flag.fixed_size().is_some() && [1, 4].map(IntType::unsigned).contains(&flag.ty);
            (!is_flag).then_some("needs a u8 or u32 for a bool or flag".into())
        }
        Type::Option { flag, ref item } => (flag == Flag::Null && item.null().is_none()).then_some(
            "has the flag `null`, which needs a prefix with `+1` directly inside it".into(),
        ),
        Type::Text(text) => {
            text.encoding.conflict(text.length).map(|reason| format!("cannot travel: {reason}"))
        }
        Type::Collection(ref collection) => {
            let word = if collection.count == Count::Rest { "a `rest`" } else { "an `until`" };
            (collection.count.needs_bytes() && schema.item_size(collection).is_nothing())
                .then(|| format!("has {word} count, which needs items that take bytes"))
        }
        Type::Array(Array { len, count: Some(prefix), .. }) if len > prefix.max() => {
            Some("is an array too long for its count".into())
        }
        Type::Array(Array { len, .. }) => {
            (len > MAX_SIZE).then_some("is an array of more than 2³¹ items".into())
        }
        Type::Scalar(_) | Type::Tuple(_) | Type::Boxed(_) | Type::Named(_) => None,
    };
    own.or((schema.size(ty).min > MAX_SIZE).then_some("takes more than 2 GiB".into()))
}
