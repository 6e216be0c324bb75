//! C# files from release 0.1.0, whose banner states no path. Their code tells where they were
//! written. That release's files never change, so this follows its rules, not the generator's.

use std::path::PathBuf;

/// The first type in a C# file.
pub(super) struct Declaration {
    /// Empty for the global one.
    namespace: String,
    name: String,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Data,
    Enum,
    Message,
    /// The interface of a field that holds any message.
    Interface,
    /// The class that lists the messages by id.
    Frames,
}

impl Declaration {
    pub(super) fn of(text: &str) -> Option<Self> {
        let line_after = |start| text.lines().find_map(|line| line.trim().strip_prefix(start));
        let namespace = line_after("namespace ").unwrap_or_default().replace('@', "");
        let words: Vec<&str> = line_after("public ")?.split_whitespace().collect();
        let (kind, name) = match words[..] {
            ["enum", name, ..] => (Kind::Enum, name),
            ["interface", name, ..] => (Kind::Interface, name),
            ["static", "class", name] => (Kind::Frames, name),
            ["abstract", "partial", "class", name, ..]
            | ["partial", "class", name, .., "IWireData"] => (Kind::Data, name),
            ["partial", "class", name, ":", ..] => (Kind::Message, name),
            _ => return None,
        };
        Some(Self { namespace, name: name.replace('@', ""), kind })
    }

    pub(super) fn path(&self) -> PathBuf {
        let folder = match self.kind {
            Kind::Data => "Data",
            Kind::Enum => "Enum",
            Kind::Message | Kind::Interface | Kind::Frames => "Msg",
        };
        [&self.namespace, folder, &format!("{}.cs", self.name)].iter().collect()
    }

    pub(super) fn full_name(&self) -> String {
        joined(&self.namespace, &self.name)
    }

    /// Each full name that a `new` in its file's `text` may mean.
    pub(super) fn created_classes(&self, text: &str) -> Vec<String> {
        let ends = self.namespace.match_indices('.').map(|(end, _)| end);
        let ends: Vec<usize> = ends.chain([0, self.namespace.len()]).collect();
        let created = text.split(" new ").skip(1).filter_map(|rest| rest.split(['(', ' ']).next());
        let meanings = |name: &str| -> Vec<String> {
            let name = name.trim_start_matches("global::").replace('@', "");
            ends.iter().map(|&end| joined(&self.namespace[..end], &name)).collect()
        };
        created.flat_map(meanings).collect()
    }
}

fn joined(namespace: &str, name: &str) -> String {
    if namespace.is_empty() { name.into() } else { format!("{namespace}.{name}") }
}
