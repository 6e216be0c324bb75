//! Makes the model of a schema: gives each C# type its place, and names its members.

use super::memory::Memory;
use super::model::{Base, Item, Kind, Model, joined};
use super::names;
use super::needs::{self, Need};
use super::types::Types;
use crate::describe::{Field, Type, Variant};
use crate::tools::codegen::names::{Scope, is_identifier};
use crate::tools::codegen::{Generator, MemberCase};
use crate::tools::schema::{Problem, Schema};
use heck::{ToLowerCamelCase, ToUpperCamelCase};
use std::collections::{BTreeMap, BTreeSet};

/// The generation that leaves types with no namespace in the global one.
const DEFAULT_NAME: &str = "protocol";

struct Builder<'a, 'p> {
    model: Model<'a>,
    root: Vec<String>,
    struct_base: Base,
    case: Option<MemberCase>,
    /// The classes that a dotted name may nest a type in.
    outer: BTreeMap<String, Vec<String>>,
    namespaces: BTreeSet<Vec<String>>,
    scopes: BTreeMap<Vec<String>, Scope>,
    problems: &'p mut Vec<Problem>,
}

pub(super) fn model<'a>(
    schema: &'a Schema,
    generator: &Generator,
    problems: &mut Vec<Problem>,
) -> Model<'a> {
    let (name, case) = (&generator.name, generator.member_case);
    let types = Types::new(schema, generator.unity, problems);
    let memory = Memory::new(&types);
    let mut needs = needs::all(&types);
    let (items, paths, declared, outer, namespaces, scopes) = Default::default();
    let mut builder = Builder {
        model: Model {
            types,
            memory,
            items,
            paths,
            declared,
            id_member: in_case("id", case),
            has_base_classes: generator.base_classes,
            is_for_unity: generator.unity,
        },
        case,
        root: (name != DEFAULT_NAME).then(|| name.to_upper_camel_case()).into_iter().collect(),
        struct_base: Base::of_structs(schema),
        outer,
        namespaces,
        scopes,
        problems,
    };
    // Outer classes first.
    needs.sort_by_key(|need| need.name.matches('.').count());
    let placed: Vec<_> = needs.into_iter().flat_map(|need| builder.place(need)).collect();
    placed.iter().for_each(|(path, place)| builder.name_members(path, place));
    builder.model
}

impl<'a> Builder<'a, '_> {
    /// Returns the path and place of each item that this adds.
    fn place(&mut self, need: Need<'a>) -> Vec<(Vec<String>, String)> {
        let (prefix, name) = need.name.rsplit_once('.').unwrap_or(("", &need.name));
        let (parent, namespace_len) = match self.outer.get(prefix) {
            Some(outer) => (outer.clone(), self.model.items[outer].namespace_len),
            None => {
                let namespace = self.namespace(prefix);
                (namespace.clone(), namespace.len())
            }
        };
        let path = self.add(&parent, namespace_len, name, &need);
        if matches!(need.kind, Kind::Struct(_) | Kind::Message(..)) {
            self.outer.insert(need.name, path.clone());
        }
        let mut added = vec![(path.clone(), need.place)];
        if let Kind::Variants(of) = need.kind {
            for need in needs::cases(of, Kind::Variant) {
                added.push((self.add(&path, namespace_len, &need.name, &need), need.place));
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
        need: &Need<'a>,
    ) -> Vec<String> {
        let (kind, doc) = (need.kind, need.doc.clone());
        let base = kind.base(self.struct_base);
        let outer = self.model.items.get(parent);
        let keeps_id = matches!(need.kind, Kind::Variant(..) | Kind::Message(_, None));
        let members =
            [kind.members(base), outer.map_or(&[], |outer| outer.kind.members(outer.base))]
                .concat();
        let name = names::avoiding(name, |name| {
            names::is_reserved_for_types(name, &members)
                || names::hides_system(parent, name)
                || keeps_id && name == self.model.id_member
                || outer.is_some_and(|outer| outer.name() == name)
        });
        self.claim(parent, &name, &need.place);
        let (path, fields) = (joined(parent, &name), kind.fields(self.model.types.schema));
        let item = Item {
            path: path.clone(),
            namespace_len,
            kind,
            base,
            doc,
            fields,
            members: Vec::new(),
            header_member: None,
            is_filled_in: false,
        };
        self.model.paths.insert(kind.key(), path.clone());
        self.model.items.insert(path.clone(), item);
        path
    }

    fn claim(&mut self, scope: &[String], name: &str, place: &str) {
        self.scopes.entry(scope.to_vec()).or_default().claim(name, place, self.problems);
        self.model.declared.insert(joined(scope, name));
    }

    fn name_members(&mut self, path: &[String], place: &str) {
        let item = &self.model.items[path];
        if let Kind::Enum(of) | Kind::Ids(of) = item.kind {
            let mut scope = Scope::default();
            for (name, _) in of.variants.iter().flat_map(Variant::names) {
                scope.claim(&names::of_value(name), &format!("{}.{name}", of.name), self.problems);
            }
        }
        // A variant inherits the names of all the others from the class that holds them.
        let is_variant = matches!(item.kind, Kind::Variant(..));
        let inner = if is_variant { &path[..path.len() - 1] } else { path };
        let is_taken = |name: &str| {
            names::is_reserved(name, item.kind.members(item.base))
                || name == item.name()
                || self.model.items.contains_key(&joined(inner, name))
        };
        let has_value = |field: &&Field| field.ty != Type::Tuple(Vec::new());
        let name = |field| {
            Some(field)
                .filter(has_value)
                .map(|field| names::avoiding(&in_case(&wanted_name(field), self.case), is_taken))
        };
        let members: Vec<Option<String>> = item.fields.iter().map(name).collect();
        let keeps_header = matches!(item.kind, Kind::Message(of, _) if self.model.types.schema.kept_header(of.name).is_some());
        let header_member = keeps_header.then(|| {
            names::avoiding(&in_case("header", self.case), |name| {
                is_taken(name) || members.iter().flatten().any(|member| member == name)
            })
        });
        for (member, field) in members.iter().zip(item.fields.clone()) {
            member
                .iter()
                .for_each(|name| self.claim(path, name, &format!("{place}.{}", field.name)));
        }
        header_member.iter().for_each(|name| self.claim(path, name, &format!("{place}.header")));
        let item = self.model.items.get_mut(path).expect("it was placed");
        (item.members, item.header_member) = (members, header_member);
    }
}

/// Fields that Rust numbers from 0 are named as in a C# tuple.
fn wanted_name(field: &Field) -> String {
    let position = field.name.parse::<u16>().ok().map(|at| format!("Item{}", u32::from(at) + 1));
    field.csharp_name.clone().or(position).unwrap_or_else(|| field.name.clone())
}

fn in_case(name: &str, case: Option<MemberCase>) -> String {
    // Changing the case drops other characters, which must be refused and not hidden.
    match case.filter(|_| is_identifier(name)) {
        Some(MemberCase::Pascal) => name.to_upper_camel_case(),
        Some(MemberCase::Camel) => name.to_lower_camel_case(),
        None => name.into(),
    }
}
