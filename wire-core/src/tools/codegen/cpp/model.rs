//! The C++ types that a schema becomes, with their names.

use crate::describe::{Enum, Field, Filler};
use crate::tools::schema::Schema;
use std::collections::BTreeMap;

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
    /// The types that belong to it. C++ cannot declare a nested type ahead of its owner, so each
    /// is an item of its own, and an alias here.
    pub(super) aliases: Vec<(String, usize)>,
}

pub(super) enum Kind<'a> {
    /// An `enum class`.
    Enum(&'a Enum, Vec<Enumerator<'a>>),
    Struct(Struct<'a>),
    OneOf(OneOf<'a>),
}

/// The name of a variant, or one of its aliases.
pub(super) struct Enumerator<'a> {
    pub(super) name: String,
    pub(super) doc: &'a str,
    pub(super) id: i128,
}

/// A struct derived from `wire::OneOf`.
pub(super) struct OneOf<'a> {
    pub(super) of: &'a Enum,
    /// The struct of each variant, and then that of `other`.
    pub(super) alternatives: Vec<usize>,
}

pub(super) struct Struct<'a> {
    pub(super) role: Role<'a>,
    /// What comes before all else: its own, or that of its enum.
    pub(super) filler: Option<Filler<'a>>,
    pub(super) fields: Vec<Field>,
    /// The identifier of each field.
    pub(super) members: Vec<String>,
    /// Whether the last field is the header of a message, which the envelope reads and writes.
    pub(super) keeps_header: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Plain,
    Case {
        of: &'a Enum,
        id: i128,
        extensible: bool,
    },
    /// Keeps the ids that no other alternative of the item at `owner` has.
    Other {
        of: &'a Enum,
        owner: usize,
    },
}

impl Struct<'_> {
    /// The fields without a message's header.
    pub(super) fn body(&self) -> &[Field] {
        &self.fields[..self.fields.len() - usize::from(self.keeps_header)]
    }
}

impl<'a> Role<'a> {
    /// The enum that it is an alternative of.
    pub(super) fn owner(self) -> Option<&'a Enum> {
        let (Self::Case { of, .. } | Self::Other { of, .. }) = self else { return None };
        Some(of)
    }
}

impl Item<'_> {
    /// The names of its data members.
    pub(super) fn members(&self) -> &[String] {
        match &self.kind {
            Kind::Struct(structure) => &structure.members,
            Kind::Enum(..) | Kind::OneOf(_) => &[],
        }
    }

    /// The field of each of its [`members`](Self::members).
    pub(super) fn fields(&self) -> &[Field] {
        if let Kind::Struct(structure) = &self.kind { &structure.fields } else { &[] }
    }

    /// The names of the types and namespaces that it brings into the header.
    pub(super) fn type_names(&self) -> impl Iterator<Item = &str> {
        let aliases = self.aliases.iter().map(|(alias, _)| &alias[..]);
        self.namespace.split("::").chain([&self.name[..]]).chain(aliases)
    }

    /// A name that no other can hide.
    pub(super) fn qualified(&self) -> String {
        format!("::{}::{}", self.namespace, self.name)
    }
}
