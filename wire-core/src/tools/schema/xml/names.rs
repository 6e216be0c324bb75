//! What a file defines, and how a name that it uses is looked up.

use super::element::{Element, Item, join};
use crate::describe::short_name;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Enum,
    Struct,
    Message,
}

pub(super) struct Declared {
    pub(super) path: String,
    /// `None` if a mistake hides it. Uses of the name are then no further mistakes.
    pub(super) kind: Option<Kind>,
    line: usize,
}

/// Positions in [`Names::declared`].
#[derive(Default)]
struct Index {
    by_path: BTreeMap<String, Vec<usize>>,
    by_short_name: BTreeMap<String, Vec<usize>>,
}

impl Index {
    fn add(&mut self, path: &str, position: usize) {
        self.by_path.entry(path.into()).or_default().push(position);
        self.by_short_name.entry(short_name(path).into()).or_default().push(position);
    }

    fn find(&self, namespace: &str, name: &str) -> Option<&Vec<usize>> {
        let own = self.by_path.get(&join(namespace, name));
        own.or_else(|| self.by_path.get(name)).or_else(|| self.by_short_name.get(name))
    }
}

#[derive(Default)]
pub(super) struct Names {
    declared: Vec<Declared>,
    exact: Index,
    lowercase: Index,
    /// The lowercase names of elements with unknown tags, which were probably meant as types.
    mistagged: BTreeSet<String>,
}

impl Names {
    pub(super) fn declare(&mut self, item: &Item<'_>, kind: Kind) {
        if item.name.is_none() {
            return;
        }
        if let Some(positions) = self.exact.by_path.get(&item.path) {
            let earlier = &mut self.declared[positions[0]];
            earlier.kind.take_if(|earlier| *earlier != kind);
            return item.error(format!("is already defined on line {}", earlier.line));
        }
        self.exact.add(&item.path, self.declared.len());
        self.lowercase.add(&item.path.to_lowercase(), self.declared.len());
        let (path, line) = (item.path.clone(), item.element.line());
        self.declared.push(Declared { path, kind: Some(kind), line });
    }

    pub(super) fn note_mistagged(&mut self, element: Element<'_>) {
        self.mistagged.extend(element.peek("name").map(str::to_lowercase));
    }

    /// Whether something has just this name, in any namespace.
    pub(super) fn has_exactly(&self, name: &str) -> bool {
        self.exact.by_short_name.contains_key(name)
    }

    /// What `name` may mean in `namespace`. Letter case counts, unless nothing matches then.
    fn candidates(&self, namespace: &str, name: &str) -> &[usize] {
        let any_case = || self.lowercase.find(&namespace.to_lowercase(), &name.to_lowercase());
        self.exact.find(namespace, name).or_else(any_case).map_or(&[], Vec::as_slice)
    }

    pub(super) fn knows(&self, namespace: &str, name: &str) -> bool {
        !self.candidates(namespace, name).is_empty()
    }

    pub(super) fn refuse_unknown(&self, user: &Item<'_>, name: &str) {
        if !self.mistagged.contains(&short_name(name).to_lowercase()) {
            user.error(format!(
                "uses the unknown type `{name}`, which is neither built in nor defined in this file"
            ));
        }
    }

    /// The struct or enum that `user` means by `name`.
    pub(super) fn resolve(
        &self,
        user: &Item<'_>,
        namespace: &str,
        name: &str,
    ) -> Option<&Declared> {
        match *self.candidates(namespace, name) {
            [] => {
                self.refuse_unknown(user, name);
                None
            }
            [only] => match self.declared[only].kind? {
                Kind::Message => user.fail(format!(
                    "has the type `{name}`, which is a message: move its fields into a struct"
                )),
                Kind::Enum | Kind::Struct => Some(&self.declared[only]),
            },
            [first, second, ..] => {
                let [first, second] = [first, second].map(|position| {
                    let Declared { path, line, .. } = &self.declared[position];
                    format!("`{path}` (line {line})")
                });
                user.fail(format!("has the ambiguous type `{name}`: write {first} or {second}"))
            }
        }
    }

    /// `wanted`, or a name like it that no type, message or namespace has in any letter case.
    pub(super) fn free_name(&self, wanted: &str) -> String {
        let taken: BTreeSet<&str> =
            self.lowercase.by_path.keys().flat_map(|path| path.split('.')).collect();
        let numbered = (2..).map(|number| format!("Any{wanted}{number}"));
        let mut names = [wanted.into(), format!("Any{wanted}")].into_iter().chain(numbered);
        names.find(|name| !taken.contains(&name.to_lowercase()[..])).expect("numbers do not end")
    }
}

/// The names of one owner's members, with their lines.
#[derive(Default)]
pub(super) struct Members<'a>(BTreeMap<&'a str, usize>);

impl<'a> Members<'a> {
    /// The name of `item`, if it has one of its own.
    pub(super) fn claim(&mut self, item: &Item<'a>) -> Option<&'a str> {
        let name = item.name?;
        if let Some(line) = self.0.get(name) {
            return item.fail(format!("is already defined on line {line}"));
        }
        self.0.insert(name, item.element.line());
        Some(name)
    }
}
