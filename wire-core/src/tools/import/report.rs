//! What an import has to say beside its schema.

use super::source::{Fault, Site};
use crate::describe::{Count, Struct, Type};
use crate::tools::schema::{Problem, Schema, header_in_words, spell};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(super) struct Report {
    /// The name and the id of each message, and of each struct.
    pub(super) imported: BTreeSet<(String, Option<i128>)>,
    pub(super) left_out: Vec<LeftOut>,
    /// Those of the names that the user asked to skip which were found.
    pub(super) skipped: BTreeSet<String>,
    pub(super) disagreements: Vec<Problem>,
    pub(super) warnings: Vec<Problem>,
    /// Each framed enum, with its header.
    pub(super) headers: Vec<(String, Struct)>,
    pub(super) assumed: BTreeSet<String>,
    /// The names of the files that the messages depend on.
    pub(super) files: BTreeSet<String>,
    /// The names of the classes that the messages inherit from, or are written with.
    pub(super) buffers: BTreeSet<String>,
}

pub(super) struct LeftOut {
    pub(super) name: String,
    pub(super) fault: Fault,
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The most common first.
fn by_frequency(all: impl Iterator<Item = String>) -> Vec<String> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    all.for_each(|each| *counts.entry(each).or_default() += 1);
    let mut words: Vec<(String, usize)> = counts.into_iter().collect();
    words.sort_by_key(|each| std::cmp::Reverse(each.1));
    words.into_iter().map(|each| each.0).collect()
}

impl Report {
    pub(super) fn warn(&mut self, site: &Site, message: String) {
        self.warnings.push(site.problem(message));
    }

    pub(super) fn disagree(&mut self, site: &Site, message: String) {
        self.disagreements.push(site.problem(message));
    }

    /// Puts all in the order of the source, and says each thing once.
    pub(super) fn tidy(&mut self) {
        self.left_out.sort_by(|one, other| one.name.cmp(&other.name));
        self.left_out.dedup_by(|one, other| one.name == other.name);
        self.left_out.sort_by_cached_key(|LeftOut { fault, .. }| {
            (fault.site.file.text.name.clone(), fault.site.line, fault.reason.to_string())
        });
        for problems in [&mut self.disagreements, &mut self.warnings] {
            problems.sort_by(|one, other| {
                (&one.file, one.line, &one.message).cmp(&(&other.file, other.line, &other.message))
            });
            problems.dedup_by(|one, other| one.to_string() == other.to_string());
        }
    }

    pub(super) fn errors(&self) -> Vec<Problem> {
        let is_alike = |one: &LeftOut, other: &LeftOut| {
            (one.fault.site.to_string(), &one.fault.reason)
                == (other.fault.site.to_string(), &other.fault.reason)
        };
        let quoted = |each: &LeftOut| match self
            .imported
            .iter()
            .any(|other| other.0 == each.name && other.1.is_some())
        {
            true => format!("one form of `{}`", each.name),
            false => format!("`{}`", each.name),
        };
        let left_out = self.left_out.chunk_by(is_alike).map(|all| {
            let (names, fault) = (all.iter().map(quoted).collect::<Vec<_>>(), &all[0].fault);
            let verb = if names.len() == 1 { "is" } else { "are" };
            fault.site.problem(format!("{} {verb} left out: {}", names.join(", "), fault.reason))
        });
        left_out.chain(self.disagreements.iter().cloned()).collect()
    }

    pub(super) fn summary(&self, schema: &Schema) -> String {
        let structs = self.imported.iter().filter(|each| each.1.is_none()).count();
        let mut first = format!("imported {}", counted(self.imported.len() - structs, "message"));
        first.extend(
            (structs > 0).then(|| format!(" and {} with no id", counted(structs, "struct"))),
        );
        first.push_str(&format!(", left out {}", self.left_out.len()));
        first.extend(
            (!self.disagreements.is_empty())
                .then(|| format!(", found {}", counted(self.disagreements.len(), "disagreement"))),
        );
        let mut lines = vec![first];
        let is_one_header = self.headers.iter().all(|each| each.1 == self.headers[0].1);
        for (name, header) in self.headers.iter().take(if is_one_header { 1 } else { usize::MAX }) {
            lines.push(format!(
                "header{}: {}",
                if is_one_header { String::new() } else { format!(" of {name}") },
                header_in_words(header)
            ));
        }
        let types = || schema.all_fields().flat_map(|(_, field)| field.ty.walk());
        let strings = by_frequency(types().filter(|ty| matches!(ty, Type::Text(_))).map(spell));
        let lists =
            by_frequency(types().filter_map(Type::as_collection).map(|list| match list.count {
                Count::Prefix(prefix) => format!("a count of {prefix}"),
                Count::From => "a count from an earlier field".into(),
                Count::Until(_) => "a mark after the last item".into(),
                Count::Flagged(_) => "a flag before each item".into(),
                Count::Rest => "the rest of the message".into(),
            }));
        let assumed: Vec<String> = self.assumed.iter().cloned().collect();
        let named = [("strings", strings), ("lists", lists), ("assumed", assumed)]
            .into_iter()
            .filter(|each| !each.1.is_empty());
        lines.extend(named.map(|(name, all)| format!("{name}: {}", all.join("; "))));
        lines.join("\n")
    }
}
