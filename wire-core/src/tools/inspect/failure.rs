//! Why a read failed.

use crate::ErrorKind;
use crate::error::{Cause, Quantity};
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

/// The first failure of a read. After a count, size or length that the input is too short for, the
/// read goes on to show what it can.
#[derive(Default)]
pub(super) struct Verdict {
    pub(super) failure: Option<Failure>,
}

impl Verdict {
    pub(super) fn note(&mut self, later: Failure) {
        match &mut self.failure {
            None => self.failure = Some(later),
            // The header of a frame that is cut short knows how much is missing, but not from which field.
            Some(first) if first.is_of_frame && later.has_run_out() => {
                (first.bytes, first.path) = (later.bytes, later.path)
            }
            Some(_) => {}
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

pub(super) fn allow(found: usize, of: Quantity, max: Option<usize>) -> Result<(), Cause> {
    match max {
        Some(allowed) if found > allowed => Err(Cause::TooLong { of, found, allowed }),
        _ => Ok(()),
    }
}
