//! Which parts of a dotted name are namespaces, and which names each of those holds.

use super::names;
use crate::describe::{Definition, Envelope};
use crate::tools::codegen::names::{Scope, is_identifier};
use crate::tools::schema::{Problem, Schema};
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;

/// Where a type goes, before any escaping.
pub(super) struct Path<'a> {
    pub(super) namespace: Vec<&'a str>,
    /// `Owner_Part` if it belongs to another type.
    pub(super) name: String,
}

pub(super) struct Namespaces<'a> {
    root: &'a str,
    /// How many definitions and messages have each full name.
    uses: BTreeMap<&'a str, usize>,
    scopes: BTreeMap<Vec<&'a str>, Scope>,
}

impl<'a> Namespaces<'a> {
    pub(super) fn new(schema: &'a Schema, root: &'a str) -> Self {
        let mut uses = BTreeMap::new();
        for (name, definition) in &schema.definitions {
            for name in message_names(definition).into_iter().chain([&name[..]]) {
                *uses.entry(name).or_default() += 1;
            }
        }
        Self { root, uses, scopes: BTreeMap::new() }
    }

    /// Whether just one definition or message has this name.
    pub(super) fn is_unique(&self, full_name: &str) -> bool {
        self.uses[full_name] == 1
    }

    /// The name starts at the first prefix that is a type, as that cannot be a namespace too.
    pub(super) fn path(&self, full_name: &'a str) -> Path<'a> {
        let prefixes = full_name.match_indices('.').map(|(at, _)| &full_name[..at]);
        let depth = prefixes.take_while(|prefix| !self.uses.contains_key(prefix)).count();
        let mut namespace: Vec<&str> = full_name.split('.').collect();
        let name = namespace.split_off(depth).join("_");
        Path { namespace, name }
    }

    /// Gives `identifier` in `namespace` to `place`, and returns the namespace as C++ spells it.
    pub(super) fn claim(
        &mut self,
        namespace: Vec<&'a str>,
        identifier: &str,
        place: &str,
        problems: &mut Vec<Problem>,
    ) -> String {
        let mut spelled = self.root.to_owned();
        if let Some(part) = namespace.iter().find(|part| !is_identifier(part)) {
            problems.push(Problem::new(format!(
                "`{place}` cannot have `{part}` as a namespace in code: rename it"
            )));
            return spelled;
        }
        for (depth, part) in namespace.iter().enumerate() {
            let (part, path) = (names::of_type(part), &namespace[..=depth]);
            if !self.scopes.contains_key(path) {
                self.scopes.insert(path.into(), Scope::default());
                let parent = self.scopes.entry(path[..depth].into()).or_default();
                names::claim(parent, &part, &path.join("."), problems);
            }
            spelled = format!("{spelled}::{part}");
        }
        names::claim(self.scopes.entry(namespace).or_default(), identifier, place, problems);
        spelled
    }
}

fn message_names(definition: &Definition) -> Vec<&str> {
    let Definition::Enum { envelope: Envelope::Frame(_), variants, other, .. } = definition else {
        return Vec::new();
    };
    let known = variants.iter().map(|variant| &variant.name[..]);
    known.chain(other.iter().map(|other| &other.name[..])).collect()
}
