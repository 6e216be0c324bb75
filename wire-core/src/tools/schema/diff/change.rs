//! One difference between two schemas.

use super::rollout::Readers;
use crate::tools::schema::Problem;
use std::fmt;

/// One difference between two schemas. It prints what changed, and why each side can or cannot
/// read the other.
#[derive(Clone, Debug)]
pub struct Change {
    place: String,
    what: String,
    old_reader: Verdict,
    new_reader: Verdict,
    weight: Weight,
}

/// Whether a reader copes with the other side's bytes, and why.
#[derive(Clone, Copy, Debug)]
pub(super) enum Verdict {
    Yes(&'static str),
    No(&'static str),
    /// The reader never meets that writer.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Harmless,
    Breaking,
}

impl Change {
    pub(super) fn new(
        place: &str,
        what: impl Into<String>,
        [old_reader, new_reader]: [Verdict; 2],
    ) -> Self {
        let weight = match (old_reader, new_reader) {
            (Verdict::Yes(_), Verdict::Yes(_)) => Weight::Harmless,
            _ => Weight::Breaking,
        };
        Self { place: place.into(), what: what.into(), old_reader, new_reader, weight }
    }

    pub(super) fn renamed(place: &str, verb: &str, old_name: &str) -> Self {
        Self::new(place, format!("{verb} `{old_name}`"), [Verdict::Yes("names are not sent"); 2])
    }

    pub(super) fn moved(place: &str, noun: &str, old: i128, new: i128) -> Self {
        let [old, new] = [old, new].map(crate::describe::id_in_words);
        let verdict = Verdict::No("it looks for it in the wrong place");
        Self::new(place, format!("moved from {noun} {old} to {new}"), [verdict; 2])
    }

    pub(super) fn retyped(place: &str, old: &str, new: &str) -> Self {
        let verdict = Verdict::No("it would misread the bytes");
        Self::new(place, format!("changed from {old} to {new}"), [verdict; 2])
    }

    /// For what did not exist, and so cannot break.
    pub(super) fn harmless(self) -> Self {
        Self { weight: Weight::Harmless, ..self }
    }

    /// Leaves out the verdict of a reader that never gets the other version's bytes.
    pub(super) fn only_for(mut self, readers: Readers) -> Self {
        self.old_reader = if readers.old { self.old_reader } else { Verdict::Never };
        self.new_reader = if readers.new { self.new_reader } else { Verdict::Never };
        if self.old_reads_new() && self.new_reads_old() { self.harmless() } else { self }
    }

    pub(super) fn identity(&self) -> (String, String) {
        (self.place.clone(), self.what.clone())
    }

    pub(super) fn worsen(&mut self, other: Self) {
        self.weight = self.weight.max(other.weight);
        for (ours, theirs) in
            [(&mut self.old_reader, other.old_reader), (&mut self.new_reader, other.new_reader)]
        {
            if let (Verdict::Never, _) | (Verdict::Yes(_), Verdict::No(_)) = (*ours, theirs) {
                *ours = theirs;
            }
        }
    }

    /// The dotted name of the type, message, variant or field that changed.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// Whether it breaks a message that the old schema has. A new message does not, though an old
    /// reader cannot read it.
    pub fn is_breaking(&self) -> bool {
        self.weight == Weight::Breaking
    }

    /// Whether an old reader can read all that a new writer may write here. It is also true if
    /// the [`Rollout`](super::Rollout) says that they never meet.
    pub fn old_reads_new(&self) -> bool {
        !matches!(self.old_reader, Verdict::No(_))
    }

    /// Whether a new reader can read all that an old writer may write here. It is also true if
    /// the [`Rollout`](super::Rollout) says that they never meet.
    pub fn new_reads_old(&self) -> bool {
        !matches!(self.new_reader, Verdict::No(_))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let weight = match self.weight {
            Weight::Harmless => "harmless",
            Weight::Breaking => "breaking",
        };
        writeln!(f, "{weight}: {}", Problem::new(format!("{}: {}", self.place, self.what)))?;
        writeln!(f, "    old reader, new writer: {}", self.old_reader)?;
        write!(f, "    new reader, old writer: {}", self.new_reader)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Yes(why) => write!(f, "yes, {why}"),
            Self::No(why) => write!(f, "no, {why}"),
            Self::Never => f.write_str("does not happen in this rollout"),
        }
    }
}
