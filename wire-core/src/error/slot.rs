//! Where the details of a failure wait until they become an [`Error`].

use super::{Cause, Error, Missing, Refusal};
use crate::codec::depth::levels_of;
use crate::{Depth, Mark};
use alloc::boxed::Box;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt::Display;
use core::mem::ManuallyDrop;

/// The sign that a read or write failed. The details stay with the [`Reader`](crate::Reader) or
/// [`Writer`](crate::Writer), and become an [`Error`] at the entry point.
///
/// It has no size because a real error in every inner `Result` slows down the reads that succeed.
#[derive(Clone, Copy, Debug)]
pub struct Failed(());

/// The details of the last failure, owned by the entry point.
#[derive(Default)]
pub(crate) struct Record {
    failure: Cell<Option<Box<Failure>>>,
    /// How many [open ends](crate::codec::open_end) a write has had.
    open_ends: Cell<usize>,
    /// The number of the one that bytes were found to follow, or 0.
    suspect: Cell<usize>,
}

/// Where cold paths leave the details of a failure, if anywhere.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a>(Option<&'a Record>);

struct Failure {
    cause: Cause,
    start: Mark,
    /// Innermost first.
    path: Vec<Step>,
    is_fatal: bool,
    missing: Missing,
}

enum Step {
    Field(&'static str),
    Index(usize),
}

// Each method is a test and a cold call, so that under `NOWHERE` the optimizer drops them all.
impl Slot<'_> {
    /// For a first attempt, which is repeated with a [`Record`] if it fails.
    pub(crate) const NOWHERE: Self = Self(None);

    #[inline]
    pub(crate) fn is_somewhere(self) -> bool {
        self.0.is_some()
    }

    /// For a `cause` that owns no memory, which spares each caller the code to drop it.
    #[inline]
    pub(crate) fn fail(self, start: Mark, cause: Cause) -> Failed {
        let cause = ManuallyDrop::new(cause);
        self.note(move |record| record.fail(start, ManuallyDrop::into_inner(cause)))
    }

    #[inline]
    pub(crate) fn reject(self, start: Mark, reason: &dyn Display) -> Failed {
        self.note(|record| record.reject(start, reason))
    }

    #[inline]
    pub(crate) fn refuse(self, start: Mark, refusal: Refusal<'_>) -> Failed {
        self.note(move |record| record.refuse(start, refusal))
    }

    #[inline]
    pub(crate) fn ended(self, start: Mark, needed: usize, left: usize) -> Failed {
        self.note(|record| record.ended(start, needed, left))
    }

    /// For the field `name`, with one call.
    #[inline]
    pub(crate) fn ended_in(self, input: &[u8], needed: usize, name: &'static str) -> Failed {
        self.note(|record| record.ended_in(input, needed, name))
    }

    /// For bytes that are `left` in the frame or field `name`.
    #[inline]
    pub(crate) fn left_over(self, left: &[u8], name: &'static str) -> Failed {
        self.in_field(self.fail(Mark::start_of(left), Cause::LeftOver { left: left.len() }), name)
    }

    /// The limit is filled in by [`Record::error`], as only the entry point knows it.
    #[inline]
    pub(crate) fn too_deep(self, start: Mark, item_size: usize) -> Failed {
        self.fail(start, Cause::TooDeep { allowed: 0, largest: item_size })
    }

    /// Says that the failure is behind a heap pointer to items of `item_size` bytes.
    #[inline]
    pub(crate) fn behind_pointer(self, failed: Failed, item_size: usize) -> Failed {
        if levels_of(item_size) == 1 {
            failed
        } else {
            self.note(|record| record.behind_pointer(item_size))
        }
    }

    #[inline]
    pub(crate) fn full(self, start: Mark) -> Failed {
        self.note(|record| record.full(start))
    }

    /// An empty `name` adds no step.
    #[inline]
    pub(crate) fn in_field(self, failed: Failed, name: &'static str) -> Failed {
        if name.is_empty() { failed } else { self.note(|record| record.in_field(name)) }
    }

    #[inline]
    pub(crate) fn in_item(self, _: Failed, index: usize) -> Failed {
        self.note(|record| record.in_item(index))
    }

    /// Says that the failure is among bytes whose size was stated. More input would not help, and a
    /// stream can go on after them.
    #[inline]
    pub(crate) fn in_known_size(self, _: Failed) -> Failed {
        self.note(|record| record.in_known_size())
    }

    /// Says that the failure hides where its frame ends.
    #[inline]
    pub(crate) fn in_unknown_size(self, _: Failed) -> Failed {
        self.note(|record| record.in_unknown_size())
    }

    /// Says that the failed value is followed by at least `bytes` more.
    #[inline]
    pub(crate) fn followed_by(self, _: Failed, bytes: usize) -> Failed {
        self.note(|record| record.followed_by(bytes))
    }

    /// Says where a value starts that was read or written as a copy.
    #[inline]
    pub(crate) fn moved_to(self, _: Failed, start: Mark) -> Failed {
        self.note(|record| record.amend(|failure| failure.start = start))
    }

    /// Gives the next open end its number, and fails if an earlier run found bytes after it.
    #[inline]
    pub(crate) fn count_open_end(self, start: Mark) -> Result<usize, Failed> {
        let Some(record) = self.0 else { return Ok(0) };
        let number = record.open_ends.get() + 1;
        record.open_ends.set(number);
        if number == record.suspect.get() {
            return Err(self.fail(start, Cause::AfterOpenEnd));
        }
        Ok(number)
    }

    #[inline]
    pub(crate) fn suspect_open_end(self, number: usize) {
        self.note(|record| record.suspect.set(number));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note(self, write: impl FnOnce(&Record)) -> Failed {
        cold_path();
        if let Some(record) = self.0 {
            write(record);
        }
        Failed(())
    }
}

/// Tells the optimizer that the caller's branch is unlikely.
#[cold]
#[inline]
fn cold_path() {}

impl Record {
    #[inline]
    pub(crate) fn slot(&self) -> Slot<'_> {
        Slot(Some(self))
    }

    /// As dropping it, but with no call unless a failure was noted and then ignored.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn discard(self) {
        if let Some(failure) = self.failure.into_inner() {
            cold_path();
            drop(failure);
        }
    }

    /// Runs `write`, and runs it again if that is needed to name an open end's field.
    pub(crate) fn explain_write(
        &self,
        mut write: impl FnMut(Slot<'_>) -> Result<usize, Failed>,
    ) -> Result<usize, Failed> {
        write(self.slot()).or_else(|failed| match self.suspect.get() {
            0 => Err(failed),
            _ => {
                self.open_ends.set(0);
                write(self.slot())
            }
        })
    }

    #[cold]
    fn fail(&self, start: Mark, cause: Cause) {
        let (path, missing) = (Vec::new(), cause.missing());
        self.failure.set(Some(Box::new(Failure { cause, start, path, is_fatal: false, missing })));
    }

    // The commonest details are built out of line, which keeps their callers small.

    #[cold]
    #[inline(never)]
    fn ended(&self, start: Mark, needed: usize, left: usize) {
        self.fail(start, Cause::Ended { needed, left });
    }

    #[cold]
    #[inline(never)]
    fn ended_in(&self, input: &[u8], needed: usize, name: &'static str) {
        self.slot().in_field(self.slot().ended(Mark::start_of(input), needed, input.len()), name);
    }

    #[cold]
    #[inline(never)]
    fn reject(&self, start: Mark, reason: &dyn Display) {
        self.fail(start, Cause::Invalid(reason.to_string()));
    }

    #[cold]
    #[inline(never)]
    fn refuse(&self, start: Mark, refusal: Refusal<'_>) {
        self.reject(start, &refusal);
    }

    #[cold]
    #[inline(never)]
    fn full(&self, start: Mark) {
        self.fail(start, Cause::Full);
    }

    #[cold]
    #[inline(never)]
    fn in_field(&self, name: &'static str) {
        self.amend(|failure| failure.path.push(Step::Field(name)));
    }

    #[cold]
    #[inline(never)]
    fn in_item(&self, index: usize) {
        self.amend(|failure| failure.path.push(Step::Index(index)));
    }

    #[cold]
    #[inline(never)]
    fn in_known_size(&self) {
        self.amend(|failure| (failure.is_fatal, failure.missing) = (false, Missing::NOTHING));
    }

    #[cold]
    #[inline(never)]
    fn in_unknown_size(&self) {
        self.amend(|failure| failure.is_fatal = failure.missing.bytes == 0);
    }

    #[cold]
    #[inline(never)]
    fn followed_by(&self, bytes: usize) {
        self.amend(|Failure { missing, .. }| {
            if missing.bytes > 0 {
                missing.bytes = missing.bytes.saturating_add(bytes);
            }
        });
    }

    #[cold]
    fn behind_pointer(&self, item_size: usize) {
        self.amend(|failure| {
            if let Cause::TooDeep { largest, .. } = &mut failure.cause {
                *largest = item_size.max(*largest);
            }
        });
    }

    #[cold]
    fn amend(&self, change: impl FnOnce(&mut Failure)) {
        let mut failure = self.failure.take();
        failure.as_deref_mut().map(change);
        self.failure.set(failure);
    }

    /// The error of a failed `root` value that began at `origin`.
    #[cold]
    pub(crate) fn error(&self, root: &'static str, origin: Mark, limit: Depth) -> Error {
        let Some(failure) = self.failure.take() else {
            let reason = "a hand-written impl or conversion failed without a reason";
            return Error::new(root, Cause::Invalid(reason.into()), 0);
        };
        let cause = match failure.cause {
            Cause::TooDeep { largest, .. } => Cause::TooDeep { allowed: limit.0, largest },
            other => other,
        };
        let mut error = Error::new(root, cause, failure.start.0.saturating_sub(origin.0));
        error.0.path.extend(failure.path.iter().rev().map(|step| match step {
            Step::Field(name) => format!(".{name}"),
            Step::Index(index) => format!("[{index}]"),
        }));
        error.0.missing = failure.missing;
        error.with_fatal(failure.is_fatal)
    }
}
