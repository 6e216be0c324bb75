//! Which readers meet which writers while a change is rolled out.

use crate::describe::{Definition, Side};
use crate::tools::schema::{Error, Problem, Schema};

/// The order in which the two sides are updated, and what each of them writes.
///
/// Pass it to [`Schema::diff_with`]. A type with `sent_by` needs no more.
///
/// For other types, name what each side writes. A name is that of an enum or of one message, and `S_*`
/// stands for every name that starts with `S_`. Any other message may be written by both sides.
#[derive(Clone, Debug)]
pub struct Rollout {
    first: Side,
    names: Vec<(Side, String)>,
}

/// The readers that get a value from a writer of the other version.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Readers {
    pub(super) old: bool,
    pub(super) new: bool,
}

impl Readers {
    pub(super) const BOTH: Self = Self { old: true, new: true };

    pub(super) fn or(self, other: Self) -> Self {
        Self { old: self.old || other.old, new: self.new || other.new }
    }
}

impl Rollout {
    /// Every server is updated before any client. So a new client never meets an old server.
    pub const fn server_first() -> Self {
        Self { first: Side::Server, names: Vec::new() }
    }

    /// Every client is updated before any server. So an old client never meets a new server.
    pub const fn client_first() -> Self {
        Self { first: Side::Client, names: Vec::new() }
    }

    /// Says that the server writes these messages. If the client does too, name them for both.
    #[must_use]
    pub fn server_writes(mut self, name: impl Into<String>) -> Self {
        self.names.push((Side::Server, name.into()));
        self
    }

    /// Says that the client writes these messages. If the server does too, name them for both.
    #[must_use]
    pub fn client_writes(mut self, name: impl Into<String>) -> Self {
        self.names.push((Side::Client, name.into()));
        self
    }

    /// The readers of a message. `names` are those of it and of its enum, in both versions, and
    /// `senders` are what those say of themselves.
    pub(super) fn readers(&self, names: &[String], senders: impl Iterator<Item = Side>) -> Readers {
        let writers = self
            .names
            .iter()
            .filter(|(_, pattern)| names.iter().any(|name| matches(pattern, name)));
        let readers = writers
            .map(|&(side, _)| side)
            .chain(senders)
            .map(|side| Readers { old: side == self.first, new: side != self.first });
        readers.reduce(Readers::or).unwrap_or(Readers::BOTH)
    }

    /// Refuses a name that stands for nothing, as it is probably a typing mistake.
    pub(super) fn check(&self, schemas: [&Schema; 2]) -> Result<(), Error> {
        let known: Vec<String> = schemas.into_iter().flat_map(known_names).collect();
        for (_, pattern) in &self.names {
            if known.iter().any(|name| matches(pattern, name)) {
                continue;
            }
            let lower_case = pattern.to_lowercase();
            let hint = match known.iter().find(|name| matches(&lower_case, &name.to_lowercase())) {
                Some(name) => format!("letter case matters, and there is `{name}`"),
                None => format!(
                    "the outermost types are `{}`",
                    Vec::from_iter(schemas[1].roots.iter().cloned()).join("`, `")
                ),
            };
            return Err(Error::new([Problem::new(format!(
                "neither schema has a message or an enum of messages named `{pattern}`: {hint}"
            ))]));
        }
        Ok(())
    }
}

fn known_names(schema: &Schema) -> Vec<String> {
    let mut names = Vec::new();
    for owner in &schema.roots {
        names.extend(type_names(owner));
        if let Definition::Enum(messages) = &schema.definitions[owner]
            && messages.is_framed()
        {
            let labels = messages.labelled_variants().into_iter();
            names.extend(labels.flat_map(|(label, _)| message_names(owner, label)));
        }
    }
    names
}

/// A type can be named with or without its namespace.
pub(super) fn type_names(full: &str) -> [String; 2] {
    [full, full.rsplit('.').next().unwrap_or(full)].map(String::from)
}

/// A message can also be named after its enum.
pub(super) fn message_names(owner: &str, message: &str) -> Vec<String> {
    let after_owner = type_names(owner).map(|owner| format!("{owner}.{message}"));
    type_names(message).into_iter().chain(after_owner).collect()
}

fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}
