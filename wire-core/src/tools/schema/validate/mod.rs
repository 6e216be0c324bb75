//! What every schema must satisfy, wherever it came from, so that the tools can rely on it.

mod headers;

pub(super) use headers::headers;

use super::{NamedEnum, Problem, Schema};
use crate::describe::{
    Alias, Array, Char, Count, Envelope, Field, FieldList, Flag, IntType, Scalar, Step, Transport,
    Type,
};
use crate::describe::{KEEP_ALIVE_ID, id_in_words};
use std::collections::{BTreeMap, BTreeSet};

/// C# and C++ count bytes in 32 bits.
const MAX_SIZE: usize = i32::MAX as usize;

const STRAY_BIT: &str = "has a `bit`, which can only be the item of a list or array with a prefix";

/// A problem with the type, variant or field whose dotted name is `place`.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub(crate) place: String,
    pub(crate) message: String,
}

impl Flaw {
    pub(crate) fn new(place: &str, message: impl Into<String>) -> Self {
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
    let unknown = |name: &&String| !schema.definitions.contains_key(*name);
    let roots = schema.roots.iter().filter(unknown);
    let mut flaws: Vec<Flaw> =
        roots.map(|name| Flaw::new(name, "is among the `roots`, but is not defined")).collect();
    for (place, field) in schema.all_fields() {
        let unknown = field.ty.named_types().filter(|name| !schema.definitions.contains_key(*name));
        flaws.extend(
            unknown.map(|name| Flaw::new(&place, format!("has the unknown type `{name}`"))),
        );
    }
    unless_empty(flaws)
}

/// Checks that the keys of all fields can be turned into steps.
pub(super) fn keys(schema: &Schema) -> Result<(), Vec<Flaw>> {
    let mut flaws = Vec::new();
    for (owner, fields) in schema.field_lists() {
        for site in FieldList::new(fields).sites() {
            let flaw = |fault| Flaw::new(&format!("{owner}.{}", site.field().name), fault);
            flaws.extend(site.faults(&schema.definitions).map(flaw));
        }
    }
    unless_empty(flaws)
}

pub(super) fn rules(schema: &Schema) -> Result<(), Vec<Flaw>> {
    let mut flaws = Vec::new();
    for (name, definition) in &schema.definitions {
        let is_framed = definition.as_enum().is_some_and(|of| of.is_framed());
        if definition.route().over == Some(Transport::Tcp) && !is_framed {
            flaws.push(Flaw::new(name, "is sent over TCP, so it must be a framed enum"));
        }
    }
    schema.enums().for_each(|of| check_enum(of, &mut flaws));
    schema
        .field_lists()
        .for_each(|(owner, fields)| check_fields(schema, &owner, fields, &mut flaws));
    unless_empty(flaws)
}

fn check_enum(of: NamedEnum<'_>, flaws: &mut Vec<Flaw>) {
    let fault = match &of.envelope {
        Envelope::Tag(tag) if !tag.suits_a_tag() => Some(
            "needs a tag of at most 64 bits: one of a fixed size, i32var, u32mirror or i32mirror",
        ),
        Envelope::Frame(header)
            if header
                .as_pair()
                .is_some_and(|pair| !(pair.id.is_narrow() && pair.length.is_narrow())) =>
        {
            Some("needs integers of at most 32 bits in its header, or a header struct")
        }
        Envelope::Frame(_) if !of.magic.is_empty() => {
            Some("starts with its header, so it can have no `magic`")
        }
        Envelope::Frame(header) => headers::misfit(&of, header),
        Envelope::Tag(_) => None,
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
        if variant.extensible && !of.is_framed() {
            flaw("is `extensible`, but only a message can be".into());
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
            flaw(format!("has the id {}, as `{earlier}` does", id_in_words(variant.id)));
        }
        if variant.id == KEEP_ALIVE_ID && of.is_framed() {
            continue;
        }
        if variant.id != 0 && of.header().is_some_and(|header| !header.has_id()) {
            flaw("needs the id 0, as its header has no id".into());
        } else if !id.has(variant.id) {
            flaw(format!("has the id {}, which does not fit {id}", id_in_words(variant.id)));
        } else if !of.envelope.ids().contains(&variant.id) {
            flaw(format!("has the id {}, which does not fit the `bits` in its header", variant.id));
        }
    }
}

fn check_fields(schema: &Schema, owner: &str, fields: &[Field], flaws: &mut Vec<Flaw>) {
    if Step::total(&schema.steps(fields)).min > MAX_SIZE {
        flaws.push(Flaw::new(owner, "takes more than 2 GiB"));
    }
    let mut names = BTreeSet::new();
    for (index, field) in fields.iter().enumerate() {
        let mut flaw =
            |message: &str| flaws.push(Flaw::new(&format!("{owner}.{}", field.name), message));
        if !names.insert(&field.name) {
            flaw("is defined twice");
        }
        let is_last =
            field.size.is_some() || index + 1 == fields.len() && field.ends_with_its_value();
        let rests = field.ty.walk().into_iter().filter(|ty| ty.takes_rest()).count();
        if rests > usize::from(is_last && field.ty.outermost().takes_rest()) {
            flaw(
                "has a `rest` count or length, which only the outermost string or collection of the last field can have",
            );
        }
        if field.ty == Type::BIT {
            flaw(STRAY_BIT);
        }
        let specials = field.ty.walk().into_iter().filter(|ty| has_special_end(ty)).count();
        if specials > usize::from(has_special_end(field.ty.outermost())) {
            flaw(
                "has `from`, `until` or `flagged` on a string or collection that is not its outermost",
            );
        }
        field
            .ty
            .walk()
            .into_iter()
            .filter_map(|ty| fault(schema, ty))
            .for_each(|fault| flaw(&fault));
    }
}

fn has_special_end(ty: &Type) -> bool {
    let count = ty.as_collection().map(|collection| collection.count);
    ty.has_given_length() || matches!(count, Some(Count::Until(_) | Count::Flagged(_)))
}

/// Why no value of `ty` can travel, if none can.
fn fault(schema: &Schema, ty: &Type) -> Option<String> {
    let own = match *ty {
        Type::Scalar(Scalar::Bool(flag)) => {
            let is_flag =
                flag.fixed_size().is_some() && [1, 4].map(IntType::unsigned).contains(&flag.ty);
            (!is_flag).then_some("needs a u8 or u32 for a bool or flag".into())
        }
        Type::Option { flag: flag @ Flag::MinusOne, ref item } => flag.null(item).is_none().then_some(
            "has the flag `-1`, which needs a prefix with a sign directly inside it, and no FString".into(),
        ),
        Type::Option { flag, ref item } => (flag == Flag::Null && item.null().is_none()).then_some(
            "has the flag `null`, which needs a prefix with `+1` directly inside it".into(),
        ),
        Type::Text(text) => {
            text.length.conflict(text.encoding, text.lossy).map(|reason| format!("cannot travel: {reason}"))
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
        Type::Scalar(_) | Type::Tuple(_) | Type::Boxed(_) | Type::Untagged(_) | Type::Named(_) => None,
    };
    own.or_else(|| dialect_fault(ty).map(String::from))
        .or((schema.size(ty).min > MAX_SIZE).then_some("takes more than 2 GiB".into()))
}

/// Checks the forms that only some library has, and only in some places.
fn dialect_fault(ty: &Type) -> Option<&'static str> {
    let prefix = ty.prefix().filter(|_| !matches!(ty, Type::Boxed(_)));
    let is_list = ty.key().is_none()
        && matches!(ty, Type::Collection(_) | Type::Array(Array { count: Some(_), .. }));
    let is_empty_null = |ty: &Type| ty.prefix().is_some_and(|prefix| prefix.is_empty_null);
    let is_char =
        |item: &Type| matches!(item.unboxed(), Type::Scalar(Scalar::Char(Char::Prefixed(_))));
    if ty.parts().contains(&Type::BIT) && !(is_list && prefix.is_some()) {
        Some(STRAY_BIT)
    } else if is_list && ty.parts().iter().any(is_char) {
        Some("is a list of `darkrift` chars, which DarkRift writes as one string: use a string")
    } else if prefix.is_some_and(|prefix| prefix.is_empty_null) && !matches!(ty, Type::Text(_))
        || matches!(ty, Type::Option { flag: Flag::Null, item } if is_empty_null(item))
    {
        Some("has a prefix with `_or_0`, which is only for a string that is not optional")
    } else {
        None
    }
}
