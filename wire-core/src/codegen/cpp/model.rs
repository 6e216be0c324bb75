//! The C++ types that a schema becomes, with their names.

use crate::layout::{Envelope, Field, Number, Other, Variant};
use crate::schema::Schema;
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;

pub(super) struct Model<'a> {
    pub(super) schema: &'a Schema,
    /// Others refer to these by index.
    pub(super) items: Vec<Item<'a>>,
    /// The item of each of the schema's definitions.
    pub(super) named: BTreeMap<&'a str, usize>,
}

/// A type at namespace scope.
pub(super) struct Item<'a> {
    /// Such as `protocol::Shop`.
    pub(super) namespace: String,
    pub(super) name: String,
    pub(super) doc: &'a str,
    pub(super) kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    /// An `enum class`.
    Enum {
        tag: Number,
        enumerators: Vec<(String, &'a Variant)>,
        other: Option<&'a Other>,
    },
    Struct(Struct<'a>),
    /// An alias of a `std::variant` of these structs.
    Variant(Vec<usize>),
}

pub(super) struct Struct<'a> {
    pub(super) role: Role<'a>,
    pub(super) fields: Vec<Field>,
    /// The identifier of each field.
    pub(super) members: Vec<String>,
    /// The types that belong to it. C++ cannot declare a nested type ahead of its owner, so each
    /// is an item of its own, and an alias here.
    pub(super) aliases: Vec<(String, usize)>,
}

#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Plain,
    Case {
        envelope: Envelope,
        id: i64,
    },
    /// Keeps the ids that no other alternative of `variant` has.
    Other {
        envelope: Envelope,
        other: &'a Other,
        variant: usize,
    },
}

impl Item<'_> {
    /// A name that no other can hide.
    pub(super) fn qualified(&self) -> String {
        format!("::{}::{}", self.namespace, self.name)
    }
}
