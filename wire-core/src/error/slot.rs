use super::{Cause, Error};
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
pub(crate) struct Record(Cell<Option<Box<Failure>>>);

/// Where cold paths leave the details of a failure, if anywhere.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a>(Option<&'a Record>);

struct Failure {
    cause: Cause,
    start: Mark,
    /// Innermost first.
    path: Vec<Step>,
    bad_header: bool,
}

enum Step {
    Field(&'static str),
    Index(usize),
}

// Each method is a test and a cold call, so that under `NOWHERE` the optimizer drops them all.
impl Slot<'_> {
    /// For a first attempt, which is repeated with a [`Record`] if it fails.
    pub(crate) const NOWHERE: Self = Self(None);

    /// For a `cause` that owns no memory, which spares each caller the code to drop it.
    #[inline]
    pub(crate) fn fail(self, start: Mark, cause: Cause) -> Failed {
        let cause = ManuallyDrop::new(cause);
        self.note(move |record| record.fail(start, ManuallyDrop::into_inner(cause)))
    }

    pub(crate) fn reject(self, start: Mark, reason: &dyn Display) -> Failed {
        self.note(|record| record.fail(start, Cause::Invalid(reason.to_string())))
    }

    #[inline]
    pub(crate) fn ended(self, start: Mark, needed: usize, left: usize) -> Failed {
        self.note(|record| record.ended(start, needed, left))
    }

    /// The limit is filled in by [`Record::error`], as only the entry point knows it.
    #[inline]
    pub(crate) fn too_deep(self, start: Mark) -> Failed {
        self.fail(start, Cause::TooDeep { allowed: 0 })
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

    /// Says whether the outermost frame so far has an impossible header.
    #[inline]
    pub(crate) fn in_frame(self, _: Failed, bad_header: bool) -> Failed {
        self.note(|record| record.amend(|failure| failure.bad_header = bad_header))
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

    #[cold]
    fn fail(&self, start: Mark, cause: Cause) {
        self.0.set(Some(Box::new(Failure { cause, start, path: Vec::new(), bad_header: false })));
    }

    // The commonest details are built out of line, which keeps their callers small.

    #[cold]
    #[inline(never)]
    fn ended(&self, start: Mark, needed: usize, left: usize) {
        self.fail(start, Cause::Ended { needed, left });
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
    fn amend(&self, change: impl FnOnce(&mut Failure)) {
        let mut failure = self.0.take();
        failure.as_deref_mut().map(change);
        self.0.set(failure);
    }

    /// The error of a failed `root` value that began at `origin`.
    #[cold]
    pub(crate) fn error(&self, root: &'static str, origin: Mark, limit: Depth) -> Error {
        let Some(failure) = self.0.take() else {
            let reason = "a hand-written impl or conversion failed without a reason";
            return Error::new(root, Cause::Invalid(reason.into()), 0);
        };
        let cause = match failure.cause {
            Cause::TooDeep { .. } => Cause::TooDeep { allowed: limit.0 },
            other => other,
        };
        let mut error = Error::new(root, cause, failure.start.0.saturating_sub(origin.0));
        error.0.path.extend(failure.path.iter().rev().map(|step| match step {
            Step::Field(name) => format!(".{name}"),
            Step::Index(index) => format!("[{index}]"),
        }));
        error.with_fatal(failure.bad_header)
    }
}
