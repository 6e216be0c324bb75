use super::{Cause, Error};
use crate::Mark;
use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::cell::Cell;

/// The sign that a read or write failed. The details stay with the [`Reader`](crate::Reader) or
/// [`Writer`](crate::Writer), and become an [`Error`] at the entry point.
///
/// It has no size because a real error in every inner `Result` slows down the reads that succeed.
#[derive(Clone, Copy, Debug)]
pub struct Failed(());

/// Where cold paths leave the details of a failure.
pub(crate) struct Slot {
    failure: Cell<Option<Box<Failure>>>,
    records: bool,
}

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

impl Slot {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { failure: Cell::new(None), records: true }
    }

    /// A slot for an attempt that is repeated if it fails, and so need not allocate to say why.
    #[inline]
    pub(crate) fn discarding() -> Self {
        Self { failure: Cell::new(None), records: false }
    }

    #[cold]
    pub(crate) fn fail(&self, start: Mark, cause: Cause) -> Failed {
        if self.records {
            let failure = Failure { cause, start, path: Vec::new(), bad_header: false };
            self.failure.set(Some(Box::new(failure)));
        }
        Failed(())
    }

    // The commonest causes are built out of line, which keeps their callers small enough to inline.

    #[cold]
    #[inline(never)]
    pub(crate) fn ended(&self, start: Mark, needed: usize, left: usize) -> Failed {
        self.fail(start, Cause::Ended { needed, left })
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn out_of_memory(&self, start: Mark, needed: usize, left: usize) -> Failed {
        self.fail(start, Cause::OutOfMemory { needed, left })
    }

    /// The limit is filled in by [`Self::error`], as only the entry point knows it.
    #[cold]
    #[inline(never)]
    pub(crate) fn too_deep(&self, start: Mark) -> Failed {
        self.fail(start, Cause::TooDeep { allowed: 0 })
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn full(&self, start: Mark) -> Failed {
        self.fail(start, Cause::Full)
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn in_field(&self, failed: Failed, name: &'static str) -> Failed {
        if !name.is_empty() {
            self.amend(|failure| failure.path.push(Step::Field(name)));
        }
        failed
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn in_item(&self, failed: Failed, index: usize) -> Failed {
        self.amend(|failure| failure.path.push(Step::Index(index)));
        failed
    }

    /// Says whether the outermost frame so far has an impossible header.
    #[cold]
    pub(crate) fn in_frame(&self, failed: Failed, bad_header: bool) -> Failed {
        self.amend(|failure| failure.bad_header = bad_header);
        failed
    }

    fn amend(&self, change: impl FnOnce(&mut Failure)) {
        let mut failure = self.failure.take();
        failure.as_deref_mut().map(change);
        self.failure.set(failure);
    }

    /// The error of a failed `root` value that began at `origin`.
    #[cold]
    pub(crate) fn error(&self, root: &'static str, origin: Mark, max_depth: usize) -> Error {
        let Some(failure) = self.failure.take() else {
            let reason = "a hand-written impl returned the `Failed` of another call";
            return Error::new(root, Cause::Invalid(reason.into()), 0);
        };
        let cause = match failure.cause {
            Cause::TooDeep { .. } => Cause::TooDeep { allowed: max_depth },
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
