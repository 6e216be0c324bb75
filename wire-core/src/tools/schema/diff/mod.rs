//! Whether two versions of a protocol can read each other.

mod align;
mod change;
mod fields;
mod rollout;
mod roots;
mod types;
mod variants;

pub use change::Change;
pub use rollout::Rollout;
pub(crate) use types::spell;

use super::{Error, Schema};
use crate::describe::{Definition, Enum, Envelope, HarmlessChange, HeaderRole, Route};
use change::Verdict;
use rollout::Readers;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

/// The changes between two versions of a schema. It prints each, and then a summary.
#[derive(Clone, Debug)]
pub struct Diff {
    changes: Vec<Change>,
}

impl Schema {
    /// Compares this schema, the released one, with `new`: messages by id, and fields by position.
    /// It fails if either has a hand-written impl, whose bytes are not known.
    ///
    /// ```
    /// use wire_core::{Wire, schema::Schema};
    ///
    /// #[derive(Wire)]
    /// #[wire(framed, extensible)]
    /// enum Old {
    ///     Login { name: String },
    /// }
    ///
    /// #[derive(Wire)]
    /// #[wire(framed, extensible)]
    /// enum New {
    ///     Login { name: String, #[wire(default)] region: u8 },
    ///     Logout,
    /// }
    ///
    /// let diff = Schema::of::<Old>()?.diff(&Schema::of::<New>()?)?;
    /// assert!(diff.is_compatible(), "{diff}");
    /// # Ok::<(), wire_core::schema::Error>(())
    /// ```
    pub fn diff(&self, new: &Self) -> Result<Diff, Error> {
        self.compare(new, None)
    }

    /// As [`diff`](Self::diff), but a change is breaking only if it fails during `rollout`. It also
    /// fails if `rollout` has a name that neither schema has.
    ///
    /// ```
    /// use wire_core::Wire;
    /// use wire_core::schema::{Rollout, Schema};
    ///
    /// #[derive(Wire)]
    /// #[wire(framed, extensible, name = "Event")]
    /// enum Old {
    ///     Welcome { name: String },
    /// }
    ///
    /// #[derive(Wire)]
    /// #[wire(framed, extensible, sent_by = server, name = "Event")]
    /// enum New {
    ///     Welcome { name: String, level: u8 },
    /// }
    ///
    /// let (old, new) = (Schema::of::<Old>()?, Schema::of::<New>()?);
    /// assert!(!old.diff(&new)?.is_compatible());
    /// // Old clients skip `level`, and no new client meets an old server.
    /// assert!(old.diff_with(&new, &Rollout::server_first())?.is_compatible());
    /// # Ok::<(), wire_core::schema::Error>(())
    /// ```
    pub fn diff_with(&self, new: &Self, rollout: &Rollout) -> Result<Diff, Error> {
        rollout.check([self, new])?;
        self.compare(new, Some(rollout))
    }

    fn compare(&self, new: &Self, rollout: Option<&Rollout>) -> Result<Diff, Error> {
        self.refuse_opaque().and(new.refuse_opaque())?;
        let mut diff = self.compare_types(new, rollout);
        let unknown = |name: &String| {
            Change::new(
                name,
                "was left out of an import, so it cannot be compared",
                [Verdict::No("its bytes are not known"); 2],
            )
        };
        diff.changes.extend(self.left_out.union(&new.left_out).map(unknown));
        Ok(diff)
    }

    pub(crate) fn compare_types(&self, new: &Self, rollout: Option<&Rollout>) -> Diff {
        let mut comparison = Comparison {
            old: self,
            new,
            waiting: VecDeque::new(),
            seen: BTreeSet::new(),
            changes: Vec::new(),
            indices: BTreeMap::new(),
            rollout,
            readers: Readers::BOTH,
        };
        comparison.roots();
        Diff { changes: comparison.changes }
    }
}

impl Diff {
    /// Whether each side can read every message of the old schema from the other.
    pub fn is_compatible(&self) -> bool {
        !self.changes.iter().any(Change::is_breaking)
    }

    /// Every change, breaking or not. Doc comments are not compared.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter()
    }

    pub(crate) fn summary(&self) -> String {
        let breaking = self.changes().filter(|change| change.is_breaking()).count();
        let changes = match self.changes.len() {
            0 => return "compatible: no changes".into(),
            1 => "1 change".into(),
            count => format!("{count} changes"),
        };
        match breaking {
            0 => format!("compatible: {changes}"),
            _ => format!("not compatible: {changes}, {breaking} breaking"),
        }
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.changes().try_for_each(|change| writeln!(f, "{change}"))?;
        f.write_str(&self.summary())
    }
}

/// What follows a value, in each version. Only where nothing does can it grow or shrink.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ending {
    old: After,
    new: After,
    /// Whether the value is the whole of what is sent.
    is_root: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum After {
    /// Another value.
    More,
    /// The end of the input.
    End,
    /// The end of a frame, or of a field with `size`.
    Limit { is_extensible: bool },
}

impl Ending {
    const ROOT: Self = Self { old: After::End, new: After::End, is_root: true };
    const FOLLOWED: Self = Self { old: After::More, new: After::More, is_root: false };

    fn limited(is_old_extensible: bool, is_extensible: bool) -> Self {
        let old = After::Limit { is_extensible: is_old_extensible };
        Self { old, new: After::Limit { is_extensible }, is_root: false }
    }

    /// The ending of a part, which may be the last one of this value on either side.
    fn of_part(self, is_last_in_old: bool, is_last_in_new: bool) -> Self {
        Self {
            old: if is_last_in_old { self.old } else { After::More },
            new: if is_last_in_new { self.new } else { After::More },
            is_root: false,
        }
    }
}

struct Comparison<'a> {
    old: &'a Schema,
    new: &'a Schema,
    /// Pairs of named types. A queue, since they may refer to each other without end.
    waiting: VecDeque<(&'a str, &'a str, Ending, Readers)>,
    seen: BTreeSet<(&'a str, &'a str, Ending, Readers)>,
    changes: Vec<Change>,
    /// Where in `changes` each place and description is.
    indices: BTreeMap<(String, String), usize>,
    /// Without one, old and new meet in both directions.
    rollout: Option<&'a Rollout>,
    /// Who reads the types now being compared.
    readers: Readers,
}

impl<'a> Comparison<'a> {
    fn run(&mut self) {
        while let Some((old, new, ending, readers)) = self.waiting.pop_front() {
            self.readers = match ending.is_root {
                true => self.readers_of_root(&[(self.old, old), (self.new, new)]),
                false => readers,
            };
            self.definitions(old, new, ending);
        }
    }

    fn queue(&mut self, old: &'a str, new: &'a str, ending: Ending) {
        if self.seen.insert((old, new, ending, self.readers)) {
            self.waiting.push_back((old, new, ending, self.readers));
        }
    }

    fn definitions(&mut self, old_name: &str, name: &str, ending: Ending) {
        if old_name != name {
            let verb = if self.new.definitions.contains_key(old_name) {
                "used in place of"
            } else {
                "renamed from"
            };
            self.report(Change::renamed(name, verb, old_name));
        }
        let (old, new) = (&self.old.definitions[old_name], &self.new.definitions[name]);
        if kind(old) != kind(new) {
            self.report(Change::retyped(name, &kind(old), &kind(new)));
        }
        self.routes(name, old.route(), new.route());
        match (old, new) {
            (Definition::Struct(old), Definition::Struct(new)) => {
                self.fields(name, &old.fields, &new.fields, ending)
            }
            (Definition::Enum(old_enum), Definition::Enum(new_enum)) => {
                if let (Some(old), Some(new)) = (old.header_name(), new.header_name()) {
                    self.queue(old, new, Ending::FOLLOWED);
                }
                self.variants([old_name, name], old_enum, new_enum, ending);
            }
            (Definition::Struct(_) | Definition::Enum(_), _) => {}
        }
    }

    fn routes(&mut self, name: &str, old: Route, new: Route) {
        let spell = |route: Route| match route.keys().collect::<Vec<_>>().join(", ") {
            keys if keys.is_empty() => "no `sent_by` or `over`".into(),
            keys => format!("`{keys}`"),
        };
        let has_moved = old.sent_by.zip(new.sent_by).is_some_and(|(was, is)| was != is)
            || old.over.zip(new.over).is_some_and(|(was, is)| was != is);
        let verdict = match has_moved {
            true => Verdict::No("it expects the type elsewhere"),
            false => Verdict::Yes("the bytes are the same"),
        };
        if old != new {
            let what = format!("changed from {} to {}", spell(old), spell(new));
            self.report(Change::new(name, what, [verdict; 2]));
        }
    }

    fn report_harmless(&mut self, place: &str, changes: impl IntoIterator<Item = HarmlessChange>) {
        for (what, why) in changes {
            self.report(Change::new(place, what, [Verdict::Yes(why); 2]));
        }
    }

    /// A type that is used in several places gets the worst of its verdicts.
    fn report(&mut self, change: Change) {
        let change = change.only_for(self.readers);
        let index = *self.indices.entry(change.identity()).or_insert(self.changes.len());
        match self.changes.get_mut(index) {
            Some(earlier) => earlier.worsen(change),
            None => self.changes.push(change),
        }
    }
}

fn kind(definition: &Definition) -> String {
    let kind = match definition {
        Definition::Struct(_) => "a struct".into(),
        Definition::Enum(Enum { envelope: Envelope::Tag(tag), .. }) => {
            format!("an enum ({tag} tag)")
        }
        Definition::Enum(Enum { envelope: Envelope::Frame(header), .. }) => {
            match header.as_pair() {
                None => "frames (a header struct)".into(),
                Some(pair) => {
                    let mut fields =
                        [(pair.id, HeaderRole::Id), (pair.length, HeaderRole::Length(pair.covers))];
                    fields.rotate_left(usize::from(!pair.is_id_first));
                    format!(
                        "frames ({})",
                        fields.map(|(int, role)| format!("{int} {}", role.in_words())).join(", ")
                    )
                }
            }
        }
    };
    match definition.magic() {
        [] => kind,
        magic => format!("{kind} after the magic {}", hex::encode(magic)),
    }
}
