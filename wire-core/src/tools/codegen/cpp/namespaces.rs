//! Which parts of a dotted name are namespaces, and which names each of those holds.

use super::names;
use crate::tools::codegen::names::{Scope, is_identifier, split_namespace};
use crate::tools::schema::{Problem, Schema};
use std::collections::BTreeMap;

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
        let messages = schema.frames().flat_map(|of| of.definition.case_names());
        for name in schema.definitions.keys().map(String::as_str).chain(messages) {
            *uses.entry(name).or_default() += 1;
        }
        Self { root, uses, scopes: BTreeMap::new() }
    }

    /// Whether just one definition or message has this name.
    pub(super) fn is_unique(&self, full_name: &str) -> bool {
        self.uses[full_name] == 1
    }

    pub(super) fn path(&self, full_name: &'a str) -> Path<'a> {
        let (namespace, name) = split_namespace(full_name, |name| self.uses.contains_key(name));
        let has_namespace = name.len() < full_name.len();
        Path {
            namespace: namespace.split('.').filter(|_| has_namespace).collect(),
            name: name.replace('.', "_"),
        }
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
