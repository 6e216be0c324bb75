//! Decides which types to compare first: the messages, then whatever they do not hold.

use super::change::{Change, Verdict};
use super::{Comparison, Ending};
use crate::tools::schema::Schema;
use std::collections::BTreeSet;

impl<'a> Comparison<'a> {
    pub(super) fn roots(&mut self) {
        let (old, new) = (self.old.messages(), self.new.messages());
        self.pair(&old, &new);
        // A schema with no messages is there for its bare types.
        self.counts = old.is_empty();
        self.pair(&bare_roots(self.old, &old), &bare_roots(self.new, &new));
    }

    /// Pairs types by name or, if just one is left on each side, with each other.
    fn pair(&mut self, old: &[&'a str], new: &[&'a str]) {
        let (kept, gone): (Vec<&str>, Vec<&str>) =
            old.iter().partition(|name| self.new.definitions.contains_key(**name));
        let added: Vec<&str> =
            new.iter().copied().filter(|name| !self.old.definitions.contains_key(*name)).collect();
        kept.into_iter().for_each(|name| self.queue(name, name, Ending::ROOT));
        if let ([old], [new]) = (&gone[..], &added[..]) {
            self.queue(old, new, Ending::ROOT);
            return self.run();
        }
        let (unknown, unsent) =
            (Verdict::No("it does not know the type"), Verdict::Yes("that writer never sends it"));
        gone.into_iter()
            .for_each(|name| self.report(Change::new(name, "removed", [unsent, unknown])));
        added
            .into_iter()
            .for_each(|name| self.report(Change::new(name, "added", [unknown, unsent]).harmless()));
        self.run();
    }
}

/// Types from which all can be reached that `messages` do not hold.
fn bare_roots<'a>(schema: &'a Schema, messages: &[&'a str]) -> Vec<&'a str> {
    let mut reached = BTreeSet::new();
    let mut reach = |root: &'a str| {
        let (is_new, mut waiting) = (!reached.contains(root), vec![root]);
        while let Some(name) = waiting.pop() {
            if reached.insert(name) {
                waiting.extend(schema.definitions[name].named_types());
            }
        }
        is_new
    };
    messages.iter().for_each(|name| _ = reach(name));
    // Types in a circle are all held by another, so they come last.
    let held = schema.held_by_others();
    let mut names: Vec<&str> = schema.definitions.keys().map(String::as_str).collect();
    names.sort_by_key(|name| held.contains(name));
    names.into_iter().filter(|name| reach(name)).collect()
}
