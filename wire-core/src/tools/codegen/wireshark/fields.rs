//! The fields that Wireshark can filter on, and their names.

use super::lua::{Lua, record};
use std::collections::{BTreeMap, BTreeSet};

/// The interpreter has its own fields with these names.
const RESERVED: [&str; 11] = [
    "id",
    "id_u64",
    "length",
    "message",
    "datagram",
    "damaged",
    "guessed",
    "cut",
    "searching",
    "conflict",
    "untyped",
];

/// What a field is called. Its `filter` has only what a filter can spell, and no other path has it.
#[derive(Clone)]
pub(super) struct FieldPath<'a> {
    filter: String,
    label: &'a str,
    doc: &'a str,
}

pub(super) struct Fields {
    taken: BTreeSet<String>,
    /// By filter name and kind. The levels of a list of lists share theirs.
    numbers: BTreeMap<(String, &'static str), usize>,
    list: Vec<Lua>,
}

impl FieldPath<'_> {
    /// For what lies inside or before a value, such as its `key` or its `count`.
    pub(super) fn part<'a>(&self, label: &'a str) -> FieldPath<'a> {
        FieldPath { filter: format!("{}.{label}", self.filter), label, doc: "" }
    }
}

impl Fields {
    pub(super) fn new() -> Self {
        Self {
            taken: RESERVED.map(String::from).into(),
            numbers: BTreeMap::new(),
            list: Vec::new(),
        }
    }

    pub(super) fn path<'a>(
        &mut self,
        owner: Option<&FieldPath<'_>>,
        label: &'a str,
        doc: &'a str,
    ) -> FieldPath<'a> {
        let spell = |character: char| match character.is_ascii_alphanumeric() || character == '_' {
            true => character.to_string(),
            false if character == '.' => "_".into(),
            false => format!("u{:04x}", u32::from(character)),
        };
        let start = owner.map_or(String::new(), |owner| format!("{}.", owner.filter));
        let mut filter = start + &label.chars().map(spell).collect::<String>();
        while filter.ends_with('.') || !self.taken.insert(filter.clone()) {
            filter.push('_');
        }
        FieldPath { filter, label, doc }
    }

    /// The number of the field at `path`. `kind` is a constructor of Wireshark's `ProtoField`.
    pub(super) fn add(&mut self, path: &FieldPath<'_>, kind: &'static str) -> usize {
        self.add_with_names(path, kind, None)
    }

    /// The field shows the `names` of that enum's tags.
    pub(super) fn add_with_names(
        &mut self,
        path: &FieldPath<'_>,
        kind: &'static str,
        names: Option<&str>,
    ) -> usize {
        *self.numbers.entry((path.filter.clone(), kind)).or_insert_with(|| {
            let doc = Some(path.doc).filter(|doc| !doc.is_empty());
            self.list.push(record! { filter: &path.filter[..], label: path.label, kind: kind, names: names, doc: doc });
            self.list.len()
        })
    }

    pub(super) fn into_list(self) -> Lua {
        Lua::list(self.list)
    }
}
