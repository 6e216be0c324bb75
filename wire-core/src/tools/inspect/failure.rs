//! Why a read failed.

use crate::ErrorKind;
use crate::error::Cause;
use std::fmt;
use std::ops::Range;

pub(crate) struct Failure {
    pub(crate) cause: Cause,
    /// The bytes at fault, from the start of the bad value.
    pub(crate) bytes: Range<usize>,
    pub(crate) path: String,
    /// Whether the numbers in `cause` are of a frame's body, not of the value at `path`.
    pub(super) is_of_frame: bool,
}

impl Failure {
    pub(crate) fn has_run_out(&self) -> bool {
        self.cause.kind() == ErrorKind::UnexpectedEnd
    }
}

/// What gives way, once a size check has failed, to the place where reading really stops.
#[derive(Clone, Copy)]
pub(super) enum Blame {
    /// A struct does not fit: the field that is cut off says more.
    Field,
    /// A frame is cut short: its header knows how much is missing, but not from which field.
    Frame,
    /// A count may be wrong itself.
    Count,
}

/// The first failure of a read. The derived reader stops at a failed size check; this one reads on
/// to show what it can, and keeps the kind of that first failure.
#[derive(Default)]
pub(super) struct Verdict {
    pub(super) failure: Option<Failure>,
    /// Set while a later failure can still add to it.
    blame: Option<Blame>,
}

impl Verdict {
    pub(super) fn note(&mut self, later: Failure, blame: Option<Blame>) {
        let Some(first) = &mut self.failure else {
            let is_of_frame = matches!(blame, Some(Blame::Frame));
            *self = Self { failure: Some(Failure { is_of_frame, ..later }), blame };
            return;
        };
        match self.blame.filter(|_| later.has_run_out()) {
            Some(Blame::Field) => *self = Self { failure: Some(later), blame },
            Some(Blame::Frame) => (first.bytes, first.path) = (later.bytes, later.path),
            Some(Blame::Count) | None => {}
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.path.is_empty() { "" } else { " " };
        let of = if self.is_of_frame { " from the frame's body" } else { "" };
        write!(f, "{}{gap}at byte {}: {}{of}", self.path, self.bytes.start, self.cause)
    }
}
