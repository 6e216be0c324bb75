//! Every C# type of a protocol, with its place and the names of its members.

use super::memory::Memory;
use super::names;
use super::types::Types;
use crate::describe::{Field, HeaderLayout};
use crate::tools::schema::{NamedEnum, Schema};
use std::collections::{BTreeMap, BTreeSet};

/// A variant's index, or `None` for the one that keeps what is unknown.
pub(super) type Case = Option<usize>;

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Struct(&'a str),
    Enum(NamedEnum<'a>),
    /// Reads and writes an [`Enum`](Self::Enum).
    Tags(NamedEnum<'a>),
    /// The base class of an enum's variants.
    Variants(NamedEnum<'a>),
    Variant(NamedEnum<'a>, Case),
    Message(NamedEnum<'a>, Case),
    /// The header of a framed enum, and its messages by id.
    Frames(NamedEnum<'a>, &'a HeaderLayout),
    /// The type of a field that holds any message of a framed enum.
    Interface(NamedEnum<'a>),
    /// `PacketID`.
    Ids(NamedEnum<'a>),
}

/// Picks one of the items that come from a named type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// The type of a field.
    Value,
    /// The class with its static methods, where that is another.
    Helper,
    Ids,
    Case(Case),
}

#[derive(Clone)]
pub(super) struct Item<'a> {
    /// Namespaces, outer classes and its own name, none of them escaped.
    pub(super) path: Vec<String>,
    pub(super) namespace_len: usize,
    pub(super) kind: Kind<'a>,
    pub(super) base: Base,
    pub(super) doc: String,
    pub(super) fields: Vec<Field>,
    /// The name of each field. One of the type `()` has no member.
    pub(super) members: Vec<Option<String>>,
    /// The name of the member in which a message keeps its header.
    pub(super) header_member: Option<String>,
    /// Whether a header's id and length come from parameters, in place of its members.
    pub(super) is_filled_in: bool,
}

pub(super) struct Model<'a> {
    pub(super) types: Types<'a>,
    pub(super) memory: Memory<'a>,
    pub(super) items: BTreeMap<Vec<String>, Item<'a>>,
    pub(super) paths: BTreeMap<(&'a str, Role), Vec<String>>,
    /// Every namespace, type and field.
    pub(super) declared: BTreeSet<Vec<String>>,
    /// The member in which an `other` variant keeps its tag.
    pub(super) id_member: String,
    /// Whether `BaseData` is Wire's, which has a `ToString`.
    pub(super) has_base_classes: bool,
    pub(super) is_for_unity: bool,
}

/// What a class inherits, so that code written for the usual XML generators can call it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Base {
    /// `BaseData`, or `BaseMsg` for a message.
    Data,
    /// `IPacket`.
    Packet,
    Bare,
}

impl Base {
    pub(super) fn of_messages(of: NamedEnum<'_>) -> Self {
        let is_length_first = of.header().is_some_and(HeaderLayout::is_length_first);
        // `IPacket.Protocol` is a `ushort`.
        let ids_fit = of.variants.iter().all(|variant| u16::try_from(variant.id).is_ok());
        if is_length_first && ids_fit { Self::Packet } else { Self::Data }
    }

    /// Structs have no base class where all messages are packets.
    pub(super) fn of_structs(schema: &Schema) -> Self {
        let mut bases = schema.frames().map(Self::of_messages).peekable();
        let only_packets = bases.peek().is_some() && bases.all(|base| base == Self::Packet);
        if only_packets { Self::Bare } else { Self::Data }
    }

    pub(super) fn members(self, is_message: bool) -> &'static [&'static str] {
        match self {
            Self::Data if is_message => &["GetBytesNum", "Writing", "Reading", "GetID"],
            Self::Data => &["GetBytesNum", "Writing", "Reading"],
            Self::Packet => &["Protocol", "get_Protocol", "Read", "Write"],
            Self::Bare => &[],
        }
    }
}

impl Item<'_> {
    pub(super) fn name(&self) -> &str {
        self.path.last().expect("an item has a name")
    }

    pub(super) fn is_outermost(&self) -> bool {
        self.path.len() == self.namespace_len + 1
    }

    /// The fields that have a member, each with its name.
    pub(super) fn named_fields(&self) -> impl Iterator<Item = (&str, &Field)> {
        self.members
            .iter()
            .zip(&self.fields)
            .filter_map(|(name, field)| Some((name.as_deref()?, field)))
    }
}

impl<'a> Kind<'a> {
    /// The enum and the case of a variant or message.
    pub(super) fn as_case(self) -> Option<(NamedEnum<'a>, Case)> {
        let (Self::Variant(of, case) | Self::Message(of, case)) = self else { return None };
        Some((of, case))
    }

    pub(super) fn base(self, of_structs: Base) -> Base {
        if let Self::Message(of, _) = self {
            return Base::of_messages(of);
        }
        if matches!(self, Self::Struct(_)) { of_structs } else { Base::Bare }
    }

    /// The members that only some classes have.
    pub(super) fn members(self, base: Base) -> &'static [&'static str] {
        match matches!(self, Self::Variants(_) | Self::Variant(..)) {
            true => names::VARIANT_MEMBERS,
            false => base.members(matches!(self, Self::Message(..))),
        }
    }

    pub(super) fn fields(self, schema: &Schema) -> Vec<Field> {
        match (self, self.as_case()) {
            (Self::Struct(name), _) => schema.definitions[name].all_fields().cloned().collect(),
            (_, Some((of, Some(at)))) => of.variants[at].fields.clone(),
            (_, Some((of, None))) => Vec::from_iter(of.other_body()),
            (_, None) => Vec::new(),
        }
    }

    /// The named type that it comes from, and its part in that.
    pub(super) fn key(self) -> (&'a str, Role) {
        match self {
            Self::Struct(name) => (name, Role::Value),
            Self::Enum(of) | Self::Variants(of) | Self::Interface(of) => (of.name, Role::Value),
            Self::Tags(of) | Self::Frames(of, _) => (of.name, Role::Helper),
            Self::Ids(of) => (of.name, Role::Ids),
            Self::Variant(of, case) | Self::Message(of, case) => (of.name, Role::Case(case)),
        }
    }
}

impl<'a> Model<'a> {
    pub(super) fn items(&self) -> impl Iterator<Item = &Item<'a>> {
        self.items.values()
    }

    pub(super) fn nested_in(&self, outer: &[String]) -> impl Iterator<Item = &Item<'a>> {
        let after = self.items.range(outer.to_vec()..).map(|(_, item)| item);
        after
            .take_while(move |item| item.path.starts_with(outer))
            .filter(move |item| item.path.len() == outer.len() + 1)
    }

    pub(super) fn item(&self, name: &'a str, role: Role) -> &Item<'a> {
        &self.items[&self.paths[&(name, role)]]
    }

    pub(super) fn declares(&self, scope: &[String], name: &str) -> bool {
        self.declared.contains(&joined(scope, name))
    }
}

pub(super) fn joined(scope: &[String], name: &str) -> Vec<String> {
    scope.iter().cloned().chain([name.to_owned()]).collect()
}
