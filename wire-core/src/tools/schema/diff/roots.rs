//! Decides which types to compare as the whole of what is sent.

use super::change::{Change, Verdict};
use super::rollout::{Readers, message_names, type_names};
use super::{Comparison, Ending};
use crate::describe::Definition;
use crate::tools::schema::{Kind, Schema};
use std::collections::BTreeSet;

impl<'a> Comparison<'a> {
    pub(super) fn roots(&mut self) {
        // An older file does not say whether a type that another one holds was named too.
        let also_named =
            self.new.roots.iter().filter(|name| self.old.definitions.contains_key(*name));
        let old: BTreeSet<&String> = self.old.roots.iter().chain(also_named).collect();
        let [old_frames, old_bare] = frames_and_others(self.old, old);
        let [frames, bare] = frames_and_others(self.new, &self.new.roots);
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
        let versions = owners
            .iter()
            .flat_map(|&name| [self.old, self.new].map(|schema| schema.definitions.get(name)));
        let senders = versions.flatten().filter_map(|definition| definition.route().sent_by);
        self.rollout.map_or(Readers::BOTH, |rollout| rollout.readers(&names, senders))
    }
}

fn frames_and_others<'a>(
    schema: &Schema,
    names: impl IntoIterator<Item = &'a String>,
) -> [Vec<&'a str>; 2] {
    let is_framed = |name: &&str| matches!(schema.kind(name), Kind::Framed(..));
    names.into_iter().map(String::as_str).partition(is_framed).into()
}
