//! What the C# form of a type depends on, beyond its own definition.

use crate::describe::{
    Char, Count, Definition, Envelope, Field, Header, ListKind, Number, Other, Type, Variant,
};
use crate::tools::schema::{Problem, Schema, Size, held_inline};
use std::collections::{BTreeMap, BTreeSet};
use std::prelude::rust_2024::*;

/// Memory is estimated for a 64-bit runtime.
const REFERENCE: usize = 8;
const OBJECT: usize = 24;
const LIST: usize = 40;
const TABLE: usize = 80;
const TABLE_ENTRY: usize = 16;
/// An item that needs no input still takes time, so it costs at least what it does in Rust.
const EMPTY_ITEM: usize = 33;

#[derive(Clone, Copy)]
pub(super) struct Enum<'a> {
    pub(super) name: &'a str,
    pub(super) envelope: Envelope,
    pub(super) variants: &'a [Variant],
    pub(super) other: Option<&'a Other>,
}

/// What a named type is in C#.
#[derive(Clone, Copy)]
pub(super) enum Form<'a> {
    Class(&'a [Field]),
    /// An `enum`, as no variant has fields.
    Plain(Enum<'a>),
    /// An abstract class, with a class for each variant.
    Variants(Enum<'a>),
    /// A class for each message.
    Framed(Enum<'a>, Header),
}

pub(super) struct Facts<'a> {
    pub(super) schema: &'a Schema,
    /// The named types that some field has.
    pub(super) in_fields: BTreeSet<&'a str>,
    /// Those that are keys, or parts of keys.
    pub(super) in_keys: BTreeSet<&'a str>,
    /// The structs that are emptied when a `default` field is missing.
    pub(super) in_defaults: BTreeSet<&'a str>,
    /// Those whose values can nest without end.
    unbounded: BTreeSet<&'a str>,
    memory: BTreeMap<&'a str, usize>,
}

impl<'a> Facts<'a> {
    pub(super) fn new(schema: &'a Schema, problems: &mut Vec<Problem>) -> Self {
        let fields = schema.definitions.values().flat_map(Definition::all_fields);
        let mut facts = Self {
            schema,
            in_fields: fields.flat_map(Field::named_types).collect(),
            in_keys: BTreeSet::new(),
            in_defaults: BTreeSet::new(),
            unbounded: unbounded(schema),
            memory: BTreeMap::new(),
        };
        for (name, definition) in &schema.definitions {
            facts.estimate_memory(name);
            for (variant, fields) in definition.field_lists() {
                let owner = variant.map_or(name.clone(), |each| format!("{name}.{}", each.name));
                fields.iter().for_each(|field| facts.note_field(&owner, field, problems));
            }
        }
        facts
    }

    pub(super) fn form(&self, name: &str) -> Form<'a> {
        let (name, definition) = self.schema.definitions.get_key_value(name).expect("validated");
        match definition {
            Definition::Struct { fields, .. } => Form::Class(fields),
            Definition::Enum { envelope, variants, other, .. } => {
                let of = Enum { name, envelope: *envelope, variants, other: other.as_ref() };
                match envelope {
                    Envelope::Frame(header) => Form::Framed(of, *header),
                    _ if definition.all_fields().next().is_none() => Form::Plain(of),
                    _ => Form::Variants(of),
                }
            }
        }
    }

    /// Whether what a collection or pointer holds counts as a level of depth.
    pub(super) fn is_level(&self, holder: &Type) -> bool {
        let is_unbounded =
            |ty: &Type| matches!(ty, Type::Named(name) if self.unbounded.contains(&name[..]));
        holder.walk().into_iter().any(is_unbounded)
    }

    /// Whether its C# type can be null as it is.
    pub(super) fn is_reference(&self, ty: &Type) -> bool {
        match ty {
            Type::Text { .. } | Type::List { .. } | Type::Map { .. } | Type::Array { .. } => true,
            Type::Boxed(item) => self.is_reference(item),
            Type::Option { item, .. } => self.is_reference(item) && !is_option(item),
            Type::Named(name) => !matches!(self.form(name), Form::Plain(_)),
            _ => false,
        }
    }

    /// Whether a value holds objects that a read can use again.
    pub(super) fn is_reusable(&self, ty: &Type) -> bool {
        ty.walk().into_iter().any(|part| match part {
            Type::List { .. } | Type::Map { .. } | Type::Array { .. } => true,
            Type::Named(_) => self.is_reference(part),
            _ => false,
        })
    }

    /// The least input of one item or entry of `collection`.
    pub(super) fn item_size(&self, collection: &Type) -> Size {
        let sizes = collection.parts().into_iter().map(|part| self.schema.size(part));
        sizes.reduce(|sum, next| sum.then(next)).expect("a collection has items")
    }

    /// What one item of a collection, or the value behind a pointer, is charged.
    pub(super) fn item_memory(&self, holder: &Type) -> usize {
        let least = if self.item_size(holder).min == 0 { EMPTY_ITEM } else { 1 };
        let is_table = matches!(holder, Type::Map { .. } | Type::List { kind: ListKind::Set, .. });
        let own = if is_table { TABLE_ENTRY } else { 0 };
        self.sum(own, holder.parts()).clamp(least, i32::MAX as usize)
    }

    fn sum<'t>(&self, start: usize, types: impl IntoIterator<Item = &'t Type>) -> usize {
        types.into_iter().fold(start, |sum, ty| sum.saturating_add(self.memory_of(ty)))
    }

    /// The memory of a value, apart from its text, its items and what its pointers lead to.
    fn memory_of(&self, ty: &Type) -> usize {
        match ty {
            Type::Char(Char::Utf8) => size_of::<u32>(),
            Type::Text { .. } | Type::Boxed(_) => REFERENCE,
            Type::Map { .. } | Type::List { kind: ListKind::Set, .. } => REFERENCE + TABLE,
            Type::List { .. } => REFERENCE + LIST,
            Type::Array { len, item, .. } => {
                self.memory_of(item).max(1).saturating_mul(*len).saturating_add(REFERENCE + OBJECT)
            }
            Type::Option { item, .. } => self.memory_of(item).saturating_add(REFERENCE),
            Type::Tuple(items) => self.sum(0, items),
            Type::Named(name) => self.memory[&name[..]],
            _ => self.schema.size(ty).min,
        }
    }

    fn estimate_memory(&mut self, name: &'a str) {
        if self.memory.contains_key(name) {
            return;
        }
        let definition = &self.schema.definitions[name];
        let held = definition.all_fields().flat_map(|field| held_inline(&field.ty));
        held.for_each(|name| self.estimate_memory(name));
        let of_class = |(_, fields): (_, &[Field])| {
            self.sum(REFERENCE + OBJECT, fields.iter().map(|field| &field.ty))
        };
        let memory = match self.form(name) {
            Form::Plain(of) => of.envelope.size(),
            _ => definition.field_lists().into_iter().map(of_class).max().unwrap_or(OBJECT),
        };
        self.memory.insert(name, memory);
    }

    fn note_field(&mut self, owner: &str, field: &'a Field, problems: &mut Vec<Problem>) {
        if field.default {
            self.note_default(&field.ty);
        }
        for ty in field.ty.walk() {
            let (Type::Map { key, .. } | Type::List { kind: ListKind::Set, item: key, .. }) = ty
            else {
                continue;
            };
            if let Some(fault) = self.note_key(key) {
                problems.push(Problem::new(format!(
                    "`{owner}.{}` has keys that {fault}: use a list",
                    field.name
                )));
            }
        }
    }

    fn note_default(&mut self, ty: &'a Type) {
        if let Type::Named(name) = ty
            && let Form::Class(fields) = self.form(name)
            && self.in_defaults.insert(name)
        {
            fields.iter().for_each(|field| self.note_default(&field.ty));
        }
    }

    /// Says why `key` cannot be one, if it cannot.
    fn note_key(&mut self, key: &'a Type) -> Option<&'static str> {
        if is_option(key) {
            return Some("are optional, and in C# a key cannot be null");
        }
        let (mut unvisited, mut seen) = (key.walk(), BTreeSet::new());
        while let Some(ty) = unvisited.pop() {
            match ty {
                Type::List { .. } | Type::Map { .. } | Type::Array { .. } => {
                    return Some("hold a collection, which C# does not compare by value");
                }
                Type::Named(name) if matches!(self.form(name), Form::Framed(..)) => {
                    return Some("hold a message, which C# does not compare by value");
                }
                Type::Named(name) if seen.insert(&name[..]) => {
                    let fields = self.schema.definitions[name].all_fields();
                    unvisited.extend(fields.flat_map(|field| field.ty.walk()));
                }
                _ => {}
            }
        }
        self.in_keys.extend(seen);
        None
    }

    /// Whether a list is a `T[]`, which takes a count that is known before the items are read.
    pub(super) fn is_array(&self, list: &Type) -> bool {
        matches!(list, Type::List { kind: ListKind::Array, .. }) && !self.is_open_ended(list)
    }

    /// Whether only reading a collection's items tells how many there are.
    pub(super) fn is_open_ended(&self, collection: &Type) -> bool {
        collection.takes_rest() && !self.item_size(collection).is_fixed
    }

    /// Whether such a collection's items can take no bytes, and so would never reach the end.
    pub(super) fn may_stall(&self, collection: &Type) -> bool {
        self.is_open_ended(collection) && self.item_size(collection).min == 0
    }
}

impl Enum<'_> {
    pub(super) fn id(&self) -> Number {
        self.envelope.id()
    }

    /// A C# condition: whether `value` fits both the tag and the integer that keeps an unknown one.
    pub(super) fn keeps(&self, other: &Other, value: &str) -> String {
        let (tag, holds) = (self.id().primitive.range(), other.holds.range());
        let (least, most) = (tag.start().max(holds.start()), tag.end().min(holds.end()));
        format!("{value} >= {least} && {value} <= {most}")
    }

    /// The variant that stands for an empty value: the one with tag 0, or else the first.
    pub(super) fn empty_variant(&self) -> Option<usize> {
        let zero = self.variants.iter().position(|variant| variant.id == 0);
        zero.or((!self.variants.is_empty()).then_some(0))
    }
}

pub(super) fn count_of(collection: &Type) -> Count {
    match collection {
        Type::List { count, .. } | Type::Map { count, .. } => *count,
        _ => unreachable!("only lists and maps have a count of their own"),
    }
}

/// Whether its C# type already uses null for `None`.
pub(super) fn is_option(ty: &Type) -> bool {
    matches!(ty.unboxed(), Type::Option { .. })
}

/// Peels off the types that hold only peeled ones. What is left contains a cycle.
fn unbounded(schema: &Schema) -> BTreeSet<&str> {
    let (mut waiting, mut holders) = (BTreeMap::new(), BTreeMap::<&str, Vec<&str>>::new());
    for (name, definition) in &schema.definitions {
        let held: Vec<&str> = definition.all_fields().flat_map(Field::named_types).collect();
        held.iter().for_each(|part| holders.entry(part).or_default().push(name));
        waiting.insert(&name[..], held.len());
    }
    let mut ready: Vec<&str> =
        waiting.iter().filter(|(_, held)| **held == 0).map(|(name, _)| *name).collect();
    while let Some(name) = ready.pop() {
        waiting.remove(name);
        for holder in holders.remove(name).unwrap_or_default() {
            let held = waiting.get_mut(holder).expect("it waits for this one");
            *held -= 1;
            if *held == 0 {
                ready.push(holder);
            }
        }
    }
    waiting.into_keys().collect()
}
