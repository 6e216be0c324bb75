//! How C# holds each type, which can depend on where the schema uses it.

use super::engine_types::EngineType;
use crate::describe::{Collection, CollectionKind, Count, Field, Scalar, Type};
use crate::tools::schema::{Kind, Problem, Schema};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Types<'a> {
    pub(super) schema: &'a Schema,
    /// The named types that some field has.
    pub(super) in_fields: BTreeSet<&'a str>,
    /// Those that are keys, or parts of keys.
    pub(super) in_keys: BTreeSet<&'a str>,
    /// The enums that travel without their own tag, in `bits` or after a field that holds it.
    pub(super) untagged: BTreeSet<&'a str>,
    recursive: BTreeSet<&'a str>,
    /// The structs that are UnityEngine's, and so get no class.
    engine_types: BTreeMap<&'a str, &'static EngineType>,
}

impl<'a> Types<'a> {
    pub(super) fn new(schema: &'a Schema, is_for_unity: bool, problems: &mut Vec<Problem>) -> Self {
        let (in_fields, recursive) = (schema.in_fields(), schema.recursive());
        let in_keys = BTreeSet::new();
        let steps = schema.field_lists().flat_map(|(_, fields)| schema.steps(fields));
        let in_bits =
            steps.flat_map(|step| step.bit_fields()).filter_map(|of| of.value_type().as_named());
        let used = schema.all_fields().flat_map(|(_, field)| field.ty.walk());
        let untagged = in_bits.chain(used.filter_map(Type::as_untagged)).collect();
        let names = schema.definitions.keys().filter(|_| is_for_unity);
        let engine_types =
            names.filter_map(|name| Some((&name[..], EngineType::of(schema, name)?))).collect();
        let mut types = Self { schema, in_fields, in_keys, untagged, recursive, engine_types };
        for (place, Field { ty, .. }) in schema.all_fields() {
            for fault in ty.walk().into_iter().filter_map(|ty| types.note_key(ty.key()?)) {
                problems.push(Problem::new(format!("`{place}` has keys that {fault}: use a list")));
            }
        }
        types
    }

    /// Says why `key` cannot be one, if it cannot.
    fn note_key(&mut self, key: &'a Type) -> Option<&'static str> {
        if key.is_option() {
            return Some("are optional, and in C# a key cannot be null");
        }
        let parts = self.schema.reach(key, |_| true);
        self.in_keys.extend(parts.iter().copied().filter_map(Type::as_named));
        parts.into_iter().find_map(|ty| match ty {
            Type::Collection(_) | Type::Array(_) => {
                Some("hold a collection, which C# does not compare by value")
            }
            Type::Named(name) => matches!(self.schema.kind(name), Kind::Framed(..))
                .then_some("hold a message, which C# does not compare by value"),
            Type::Scalar(Scalar::Float(float)) => float
                .is_scaled()
                .then_some("hold a scaled float, so that two of them can have the same bytes"),
            Type::Scalar(_)
            | Type::Text(_)
            | Type::Option { .. }
            | Type::Tuple(_)
            | Type::Boxed(_)
            | Type::Untagged(_) => None,
        })
    }

    /// Whether it is a struct of the schema that gets a class.
    pub(super) fn is_struct(&self, ty: &Type) -> bool {
        ty.as_named().is_some_and(|name| self.is_class(name))
    }

    /// As [`is_struct`](Self::is_struct), by name.
    pub(super) fn is_class(&self, name: &str) -> bool {
        matches!(self.schema.kind(name), Kind::Struct(_)) && self.engine_type(name).is_none()
    }

    pub(super) fn engine_type(&self, name: &str) -> Option<&'static EngineType> {
        self.engine_types.get(name).copied()
    }

    /// The type and the member of each component of an engine type, in their order on the wire.
    pub(super) fn components(&self, name: &str) -> Vec<(&'a Type, String)> {
        let fields = self.schema.definitions[name].all_fields();
        fields.map(|field| (&field.ty, field.name.to_ascii_lowercase())).collect()
    }

    pub(super) fn is_color32(&self, ty: &Type) -> bool {
        ty.unboxed()
            .as_named()
            .and_then(|name| self.engine_type(name))
            .is_some_and(EngineType::is_color32)
    }

    pub(super) fn has_color_keys(&self) -> bool {
        self.in_keys.iter().filter_map(|name| self.engine_type(name)).any(EngineType::is_color32)
    }

    /// Whether what a collection or pointer holds counts as a level of depth.
    pub(super) fn is_level(&self, parts: &[Type]) -> bool {
        parts.iter().flat_map(Type::named_types).any(|name| self.recursive.contains(name))
    }

    /// Whether its C# type can be null as it is.
    pub(super) fn is_reference(&self, ty: &Type) -> bool {
        match ty {
            Type::Text(_) | Type::Collection(_) | Type::Array(_) => true,
            Type::Scalar(_) | Type::Tuple(_) => false,
            Type::Boxed(item) | Type::Untagged(item) => self.is_reference(item),
            Type::Option { item, .. } => self.is_reference(item) && !item.is_option(),
            Type::Named(name) => {
                !matches!(self.schema.kind(name), Kind::Plain(_))
                    && self.engine_type(name).is_none()
            }
        }
    }

    /// Whether a value holds objects that a read can use again. A string cannot be changed.
    pub(super) fn is_reusable(&self, ty: &Type) -> bool {
        let is_object = |part: &Type| {
            matches!(part, Type::Collection(_) | Type::Array(_) | Type::Named(_))
                && self.is_reference(part)
        };
        ty.walk().into_iter().any(is_object)
    }

    /// Whether it is a `T[]`, which takes a count that is known before the items are read.
    pub(super) fn is_array(&self, collection: &Collection) -> bool {
        collection.kind == CollectionKind::Array && !self.is_uncounted(collection)
    }

    /// Whether only reading the items tells how many there are.
    pub(super) fn is_uncounted(&self, collection: &Collection) -> bool {
        match collection.count {
            Count::Prefix(_) | Count::From => false,
            Count::Until(_) | Count::Flagged(_) => true,
            Count::Rest => !self.schema.item_size(collection).is_fixed,
        }
    }

    /// Whether such a collection's items can take no bytes, and so would never reach the end.
    pub(super) fn may_stall(&self, collection: &Collection) -> bool {
        collection.count.needs_bytes() && self.schema.item_size(collection).min == 0
    }
}
