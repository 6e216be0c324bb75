//! Every C# type of a protocol, with its place and the names of its members.

use super::facts::{Enum, Facts};
use super::legacy::Shape;
use super::wishes::{self, Wish};
use super::{enums, names};
use crate::describe::{Count, Field, Header, ListKind, Type, Variant};
use crate::tools::codegen::names::Scope;
use crate::tools::schema::Problem;
use heck::ToUpperCamelCase;
use std::collections::{BTreeMap, BTreeSet};
use std::prelude::rust_2024::*;

/// The generation that leaves types with no namespace in the global one.
const DEFAULT_NAME: &str = "protocol";

/// A variant's index, or `None` for the one that keeps what is unknown.
pub(super) type Case = Option<usize>;

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Struct(&'a str),
    Enum(Enum<'a>),
    /// Reads and writes an [`Enum`](Self::Enum).
    Tags(Enum<'a>),
    /// The base class of an enum's variants.
    Variants(Enum<'a>),
    Variant(Enum<'a>, Case),
    Message(Enum<'a>, Case),
    /// The header of a framed enum, and its messages by id.
    Frames(Enum<'a>, Header),
    /// The type of a field that holds any message of a framed enum.
    Interface(Enum<'a>),
    /// `PacketID`.
    Ids(Enum<'a>),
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

pub(super) struct Item<'a> {
    /// Namespaces, outer classes and its own name, none of them escaped.
    pub(super) path: Vec<String>,
    pub(super) namespace_len: usize,
    pub(super) kind: Kind<'a>,
    pub(super) shape: Shape,
    pub(super) doc: String,
    /// Each with its name in C#.
    pub(super) fields: Vec<(String, Field)>,
}

pub(super) struct Plan<'a> {
    pub(super) facts: &'a Facts<'a>,
    items: BTreeMap<Vec<String>, Item<'a>>,
    paths: BTreeMap<(&'a str, Role), Vec<String>>,
    /// Every namespace, type and field.
    declared: BTreeSet<Vec<String>>,
}

struct Planner<'a, 'p> {
    plan: Plan<'a>,
    root: Vec<String>,
    data_shape: Shape,
    /// The classes that a dotted name may nest a type in.
    outer: BTreeMap<String, Vec<String>>,
    namespaces: BTreeSet<Vec<String>>,
    scopes: BTreeMap<Vec<String>, Scope>,
    problems: &'p mut Vec<Problem>,
}

impl Item<'_> {
    pub(super) fn name(&self) -> &str {
        self.path.last().expect("an item has a name")
    }

    pub(super) fn is_outermost(&self) -> bool {
        self.path.len() == self.namespace_len + 1
    }

    fn members(&self) -> &'static [&'static str] {
        members(self.kind, self.shape)
    }
}

impl<'a> Kind<'a> {
    pub(super) fn case(self) -> Case {
        match self {
            Self::Variant(_, case) | Self::Message(_, case) => case,
            _ => None,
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

impl<'a> Plan<'a> {
    pub(super) fn new(facts: &'a Facts<'a>, name: &str, problems: &mut Vec<Problem>) -> Self {
        let (items, paths, declared, outer, namespaces, scopes) = Default::default();
        let mut planner = Planner {
            plan: Self { facts, items, paths, declared },
            root: (name != DEFAULT_NAME).then(|| name.to_upper_camel_case()).into_iter().collect(),
            data_shape: Shape::of_structs(facts),
            outer,
            namespaces,
            scopes,
            problems,
        };
        let mut wishes = wishes::all(facts);
        // Outer classes first.
        wishes.sort_by_key(|wish| wish.name.matches('.').count());
        let placed: Vec<_> = wishes.into_iter().flat_map(|wish| planner.place(wish)).collect();
        placed.iter().for_each(|(path, place)| planner.name_members(path, place));
        planner.plan
    }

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

impl<'a> Planner<'a, '_> {
    /// Returns the path and place of each item that this adds.
    fn place(&mut self, wish: Wish<'a>) -> Vec<(Vec<String>, String)> {
        let (prefix, name) = wish.name.rsplit_once('.').unwrap_or(("", &wish.name));
        let (parent, namespace_len) = match self.outer.get(prefix) {
            Some(outer) => (outer.clone(), self.plan.items[outer].namespace_len),
            None => {
                let namespace = self.namespace(prefix);
                (namespace.clone(), namespace.len())
            }
        };
        let path = self.add(&parent, namespace_len, name, &wish);
        if matches!(wish.kind, Kind::Struct(_) | Kind::Message(..)) {
            self.outer.insert(wish.name, path.clone());
        }
        let mut added = vec![(path.clone(), wish.place)];
        if let Kind::Variants(of) = wish.kind {
            for wish in wishes::cases(of, Kind::Variant) {
                added.push((self.add(&path, namespace_len, &wish.name, &wish), wish.place));
            }
        }
        added
    }

    fn namespace(&mut self, dotted: &str) -> Vec<String> {
        let parts: Vec<String> = match dotted {
            "" => self.root.clone(),
            _ => dotted.split('.').map(String::from).collect(),
        };
        let mut path = Vec::new();
        for part in &parts {
            let is_taken = |name: &str| {
                names::is_reserved_for_types(name, &[])
                    || !path.is_empty() && names::hides_system(&path, name)
            };
            let name = names::avoiding(part, is_taken);
            if self.namespaces.insert(joined(&path, &name)) {
                self.claim(&path, &name, &format!("namespace {}", parts.join(".")));
            }
            path.push(name);
        }
        path
    }

    fn add(
        &mut self,
        parent: &[String],
        namespace_len: usize,
        name: &str,
        wish: &Wish<'a>,
    ) -> Vec<String> {
        let shape = match wish.kind {
            Kind::Struct(_) => self.data_shape,
            Kind::Message(of, _) => Shape::of_messages(of),
            _ => Shape::Bare,
        };
        let outer = self.plan.items.get(parent);
        let keeps_id = matches!(wish.kind, Kind::Variant(..) | Kind::Message(_, None));
        let members = [members(wish.kind, shape), outer.map_or(&[], Item::members)].concat();
        let name = names::avoiding(name, |name| {
            names::is_reserved_for_types(name, &members)
                || names::hides_system(parent, name)
                || keeps_id && name == "id"
                || outer.is_some_and(|outer| outer.name() == name)
        });
        self.claim(parent, &name, &wish.place);
        let (path, kind, doc) = (joined(parent, &name), wish.kind, wish.doc.clone());
        let item = Item { path: path.clone(), namespace_len, kind, shape, doc, fields: Vec::new() };
        self.plan.paths.insert(kind.key(), path.clone());
        self.plan.items.insert(path.clone(), item);
        path
    }

    fn claim(&mut self, scope: &[String], name: &str, place: &str) {
        self.scopes.entry(scope.to_vec()).or_default().claim(name, place, self.problems);
        self.plan.declared.insert(joined(scope, name));
    }

    fn name_members(&mut self, path: &[String], place: &str) {
        let item = &self.plan.items[path];
        if let Kind::Enum(of) | Kind::Ids(of) = item.kind {
            let mut scope = Scope::default();
            for (name, _) in of.variants.iter().flat_map(Variant::names) {
                scope.claim(
                    &enums::value_name(name),
                    &format!("{}.{name}", of.name),
                    self.problems,
                );
            }
        }
        // A variant inherits the names of all the others from the class that holds them.
        let is_variant = matches!(item.kind, Kind::Variant(..));
        let inner = if is_variant { &path[..path.len() - 1] } else { path };
        let is_taken = |name: &str| {
            names::is_reserved(name, item.members())
                || name == item.name()
                || self.plan.items.contains_key(&joined(inner, name))
        };
        let name = |field: Field| (names::avoiding(&wanted_name(&field), is_taken), field);
        let fields: Vec<_> = fields(self.plan.facts, item.kind).into_iter().map(name).collect();
        for (name, field) in &fields {
            self.claim(path, name, &format!("{place}.{}", field.name));
        }
        self.plan.items.get_mut(path).expect("it was placed").fields = fields;
    }
}

/// The members that only some classes have.
fn members(kind: Kind<'_>, shape: Shape) -> &'static [&'static str] {
    match kind {
        Kind::Variants(_) | Kind::Variant(..) => enums::MEMBERS,
        _ => shape.members(matches!(kind, Kind::Message(..))),
    }
}

fn joined(scope: &[String], name: &str) -> Vec<String> {
    scope.iter().cloned().chain([name.to_owned()]).collect()
}

/// Fields that Rust numbers from 0 are named as in a C# tuple.
fn wanted_name(field: &Field) -> String {
    let position = field.name.parse::<u16>().ok().map(|at| format!("Item{}", u32::from(at) + 1));
    field.csharp_name.clone().or(position).unwrap_or_else(|| field.name.clone())
}

fn fields(facts: &Facts<'_>, kind: Kind<'_>) -> Vec<Field> {
    let mut fields = match kind {
        Kind::Struct(name) => facts.schema.definitions[name].all_fields().cloned().collect(),
        Kind::Variant(of, Some(at)) | Kind::Message(of, Some(at)) => of.variants[at].fields.clone(),
        Kind::Message(of, None) => {
            let (max, item) = (of.other.and_then(|other| other.max), Type::BYTE.into());
            let body = Type::List { kind: ListKind::Array, count: Count::Rest, max, item };
            vec![Field::new("body", body)]
        }
        _ => Vec::new(),
    };
    fields.retain(|field| field.ty != Type::Tuple(Vec::new()));
    fields
}
