//! What the keys of fields must satisfy, so that they can be turned into steps.

use super::{Flaw, unless_empty};
use crate::describe::{
    BitPlace, Condition, Count, Enum, Field, Flag, IntType, Scalar, Type, bit_places,
};
use crate::tools::schema::Schema;
use std::collections::BTreeMap;

/// A type that `bits` and `when` take as a number.
enum Discrete<'a> {
    Bool,
    Int(IntType),
    Enum(&'a Enum),
}

pub(in crate::tools::schema) fn keys(schema: &Schema) -> Result<(), Vec<Flaw>> {
    let mut flaws = Vec::new();
    for (owner, fields) in schema.field_lists() {
        let mut earlier: BTreeMap<&str, &Field> = BTreeMap::new();
        for (at, (field, place)) in fields.iter().zip(bit_places(fields)).enumerate() {
            let source =
                |name: &str| earlier.get(name).and_then(|field| discrete(schema, &field.ty));
            let faults = [
                condition_fault(field, field.when.as_ref().and_then(|when| source(&when.field))),
                end_fault(field, field.from.as_deref().and_then(source)),
                size_fault(field),
                place.and_then(|place| bits_fault(schema, field, fields[..at].last(), place)),
            ];
            let place = || format!("{owner}.{}", field.name);
            flaws.extend(faults.into_iter().flatten().map(|fault| Flaw::new(&place(), fault)));
            earlier.insert(&field.name, field);
        }
    }
    unless_empty(flaws)
}

fn discrete<'a>(schema: &'a Schema, ty: &Type) -> Option<Discrete<'a>> {
    if let Type::Scalar(Scalar::Int(int)) = ty {
        return (int.ty.size <= 8).then_some(Discrete::Int(int.ty));
    }
    if let Type::Scalar(Scalar::Bool(_)) = ty {
        return Some(Discrete::Bool);
    }
    let of = schema.definitions[ty.as_named()?].as_enum()?;
    (of.is_plain() && of.magic.is_empty()).then_some(Discrete::Enum(of))
}

fn condition_fault(field: &Field, source: Option<Discrete<'_>>) -> Option<&'static str> {
    let has_no_flag = |ty: &Type| matches!(ty, Type::Option { flag: Flag::When, .. });
    let flagless = field.ty.walk().into_iter().filter(|ty| has_no_flag(ty)).count();
    if flagless != usize::from(field.when.is_some())
        || has_no_flag(&field.ty) != field.when.is_some()
    {
        return Some("needs both a `when` and an option with the flag `when`, or neither");
    }
    let condition @ Condition { value, .. } = field.when.as_ref()?;
    let fits = match source {
        None => return Some("needs an earlier bool, integer or enum without fields in its `when`"),
        Some(Discrete::Int(ty)) => ty.has(*value),
        Some(_) if !condition.is_equality() => {
            return Some("can compare a bool or enum only by `==` or `!=`");
        }
        Some(Discrete::Bool) => matches!(value, 0 | 1),
        Some(Discrete::Enum(of)) => of.has_tag(*value),
    };
    (!fits).then_some("has a value in its `when` that the earlier field cannot have")
}

fn end_fault(field: &Field, source: Option<Discrete<'_>>) -> Option<&'static str> {
    let is_special = |ty: &Type| {
        let count = ty.as_collection().map(|collection| collection.count);
        ty.has_given_length() || matches!(count, Some(Count::Until(_) | Count::Flagged(_)))
    };
    let outermost = field.ty.outermost();
    if field.ty.walk().into_iter().filter(|ty| is_special(ty)).count()
        > usize::from(is_special(outermost))
    {
        return Some(
            "has `from`, `until` or `flagged` on a string or collection that is not its outermost",
        );
    }
    match (outermost.has_given_length(), &field.from, source) {
        (false, None, _) | (true, Some(_), Some(Discrete::Int(_))) => None,
        (true, Some(_), _) => Some("needs an earlier integer of at most 64 bits in its `from`"),
        (false, Some(_), _) | (true, None, _) => {
            Some("needs both a `from` and a count or length `from`, or neither")
        }
    }
}

fn size_fault(field: &Field) -> Option<&'static str> {
    let prefix = field.size?;
    if !prefix.int.suits_a_prefix() {
        return Some("needs a `size` that a count could have too");
    }
    let most = prefix.int.ty.max().min(i32::MAX.into()) as usize;
    (prefix.plus > most).then_some("adds more to its `size` than that can hold")
}

fn bits_fault(
    schema: &Schema,
    field: &Field,
    previous: Option<&Field>,
    place: BitPlace,
) -> Option<&'static str> {
    let (width, shared) =
        (place.width, |field: &Field| (field.bits.map(|bits| bits.endian()), field.default));
    let most = match discrete(schema, &field.ty) {
        None => {
            return Some("has `bits`, so it must be a bool, an integer or an enum without fields");
        }
        Some(Discrete::Int(ty)) => 8 * ty.size,
        Some(Discrete::Bool) => 32,
        Some(Discrete::Enum(of)) => {
            let highest = (1 << width.min(32)) - 1;
            if of.variants.iter().any(|variant| !(0..=highest).contains(&variant.id)) {
                return Some("has too few `bits` for the tags of its enum");
            }
            // C# and C++ keep an unknown tag in the type of the enum's tag.
            if of
                .other
                .as_ref()
                .is_some_and(|other| other.holds.max().min(highest) > of.envelope.id().ty.max())
            {
                return Some("has more `bits` than the tag of its enum: give that a wider `tag`");
            }
            32
        }
    };
    let faults = [
        (!(1..=most).contains(&width), "has no `bits`, or more than its type can have"),
        (place.leaves_a_gap(), "ends `bits` that do not fill whole bytes"),
        (place.overflows(), "has `bits` that take more than 8 bytes before they fill a whole byte"),
        (field.size.is_some(), "has `bits`, so it can have no `size`"),
        (
            !place.is_first() && !field.magic.is_empty(),
            "starts inside a byte, where `magic` cannot go",
        ),
        (!place.is_last() && field.pad.is_some(), "ends inside a byte, where `pad` cannot go"),
        (
            !place.is_first() && previous.map(shared) != Some(shared(field)),
            "shares a byte with a field that differs in its byte order or in `default`",
        ),
    ];
    faults.into_iter().find_map(|(is_at_fault, fault)| is_at_fault.then_some(fault))
}
