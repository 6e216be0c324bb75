//! Decides which types to compare as the whole of what is sent.

use super::change::{Change, Verdict};
use super::rollout::{Readers, message_names, type_names};
use super::{Comparison, Ending};
use crate::describe::Definition;
use crate::tools::schema::{Kind, Schema};
use std::collections::BTreeSet;

impl<'a> Comparison<'a> {
    pub(super) fn roots(&mut self) {
        let (mut old, new) = (outermost(self.old), outermost(self.new));
        // What a file does not say of its types, the other version may.
        if self.old.roots.is_none() {
            let named = self.new.roots.iter().flatten().map(String::as_str);
            old.extend(named.filter(|name| self.old.definitions.contains_key(*name)));
        }
        let by_kind = |schema: &Schema, names: Vec<&'a str>| -> (Vec<&'a str>, Vec<&'a str>) {
            let is_framed = |name: &&str| matches!(schema.kind(name), Kind::Framed(..));
            names.into_iter().partition(is_framed)
        };
        let ((old_frames, old_bare), (frames, bare)) =
            (by_kind(self.old, old), by_kind(self.new, new));
        self.pair(&old_frames, &frames);
        self.pair(&old_bare, &bare);
    }

    /// Pairs types by name or, if just one is left on each side, with each other.
    fn pair(&mut self, old: &[&'a str], new: &[&'a str]) {
        self.readers = Readers::BOTH;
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
        for name in gone {
            self.readers = self.readers_of_root(&[(self.old, name)]);
            self.report(Change::new(name, "removed", [unsent, unknown]));
        }
        for name in added {
            self.readers = self.readers_of_root(&[(self.new, name)]);
            self.report(Change::new(name, "added", [unknown, unsent]).harmless());
        }
        self.run();
    }

    /// The readers of any message of an outermost type, which is given once for each schema.
    pub(super) fn readers_of_root(&self, versions: &[(&Schema, &str)]) -> Readers {
        let owners: Vec<&str> = versions.iter().map(|&(_, name)| name).collect();
        let labels = versions.iter().flat_map(|&(schema, name)| match &schema.definitions[name] {
            Definition::Enum(messages) if messages.is_framed() => messages.labelled_variants(),
            Definition::Enum(_) | Definition::Struct(_) => Vec::new(),
        });
        let each = labels.map(|(label, _)| self.readers_of_message(&owners, &[label]));
        each.reduce(Readers::or).unwrap_or_else(|| self.readers_of_message(&owners, &[]))
    }

    pub(super) fn readers_of_message(&self, owners: &[&str], labels: &[&str]) -> Readers {
        let mut names = Vec::new();
        for owner in owners {
            names.extend(type_names(owner));
            names.extend(labels.iter().flat_map(|label| message_names(owner, label)));
        }
        self.rollout.readers(&names)
    }
}

/// The types that the user named. If the schema does not say, those are all that might have been:
/// every framed enum, and the types that those do not hold.
pub(super) fn outermost(schema: &Schema) -> Vec<&str> {
    if let Some(roots) = &schema.roots {
        return roots.iter().map(String::as_str).collect();
    }
    let frames: Vec<&str> = schema.frames().map(|of| of.name).collect();
    [bare_roots(schema, &frames), frames].concat()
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
