//! How named types refer to each other.

use super::{Kind, Schema};
use crate::describe::{Definition, Type};
use std::collections::{BTreeMap, BTreeSet};

impl Schema {
    /// `root` and the types inside it, through named types too. It looks inside a type only if
    /// `enter` says so, and inside each named type once.
    pub(crate) fn reach<'a>(
        &'a self,
        root: &'a Type,
        mut enter: impl FnMut(&'a Type) -> bool,
    ) -> Vec<&'a Type> {
        let (mut found, mut seen, mut unvisited) = (Vec::new(), BTreeSet::new(), vec![root]);
        while let Some(ty) = unvisited.pop() {
            if ty.as_named().is_some_and(|name| !seen.insert(name)) {
                continue;
            }
            found.push(ty);
            match ty.as_named() {
                _ if !enter(ty) => {}
                Some(name) => {
                    unvisited.extend(self.definitions[name].all_fields().map(|field| &field.ty))
                }
                None => unvisited.extend(ty.parts()),
            }
        }
        found
    }

    /// The named types that some field has.
    pub(crate) fn in_fields(&self) -> BTreeSet<&str> {
        self.definitions
            .values()
            .flat_map(Definition::all_fields)
            .flat_map(|field| field.ty.named_types())
            .collect()
    }

    /// The named types that another one refers to.
    fn held_by_others(&self) -> BTreeSet<&str> {
        let all = self.definitions.iter();
        all.flat_map(|(name, each)| each.named_types().filter(move |held| held != name)).collect()
    }

    /// The framed enums that are sent by themselves, not only inside another type.
    pub(crate) fn messages(&self) -> Vec<&str> {
        let (frames, held) = (self.frames().map(|of| of.name), self.held_by_others());
        let (inner, outermost): (Vec<&str>, Vec<&str>) =
            frames.partition(|name| held.contains(name) && !self.roots.contains(*name));
        if outermost.is_empty() { inner } else { outermost }
    }

    /// Types from which all others can be reached.
    pub(super) fn outermost(&self) -> BTreeSet<String> {
        let mut reached = BTreeSet::new();
        let mut reach = |root| {
            let (is_new, mut waiting) = (!reached.contains(root), vec![root]);
            while let Some(name) = waiting.pop() {
                if reached.insert(name) {
                    waiting.extend(self.definitions[name].named_types());
                }
            }
            is_new
        };
        // Types in a circle are all held by another, so they come last. Of those, messages are likeliest.
        let held = self.held_by_others();
        let mut names: Vec<&str> = self.definitions.keys().map(String::as_str).collect();
        names.sort_by_key(|name| {
            (held.contains(name), !matches!(self.kind(name), Kind::Framed(..)))
        });
        names.into_iter().filter(|name| reach(*name)).map(String::from).collect()
    }

    /// The named types whose values can nest without end. They are what is left after taking away,
    /// again and again, the types that hold no other.
    pub(crate) fn recursive(&self) -> BTreeSet<&str> {
        let (mut waiting, mut holders) = (BTreeMap::new(), BTreeMap::<&str, Vec<&str>>::new());
        for (name, definition) in &self.definitions {
            let held: Vec<&str> = definition.named_types().collect();
            held.iter().for_each(|part| holders.entry(part).or_default().push(name));
            waiting.insert(&name[..], held.len());
        }
        let mut ready: Vec<&str> =
            waiting.iter().filter(|(_, held)| **held == 0).map(|(name, _)| *name).collect();
        while let Some(name) = ready.pop() {
            waiting.remove(name);
            for holder in holders.remove(name).unwrap_or_default() {
                let held = waiting.get_mut(holder).expect("it waits for this one");
                *held -= 1;
                if *held == 0 {
                    ready.push(holder);
                }
            }
        }
        waiting.into_keys().collect()
    }
}
