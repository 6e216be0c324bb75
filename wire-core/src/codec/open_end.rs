//! A value with `count = rest` or `len = rest` ends where its input or frame ends, so no bytes may be written after it.
//!
//! That depends on the value: a list with one such item is fine, and a list with two is not. So a
//! writer keeps the first open end, and checks it when the output or frame is complete. The field's
//! path is gone by then. To find it, the write is run again and stopped at that field.

use crate::error::{Cause, Slot};
use crate::{Failed, Mark};

/// The first such value in an output or frame, if there is one.
#[derive(Clone, Copy)]
pub(crate) struct OpenEnd {
    /// The address after the value, or 0.
    end: usize,
    /// How many such values the whole write has had, with this one.
    number: usize,
}

impl OpenEnd {
    pub(crate) const NONE: Self = Self { end: 0, number: 0 };

    /// Takes note of a value that lies between `start` and `end`.
    #[inline]
    pub(crate) fn note(&mut self, start: Mark, end: Mark, slot: Slot<'_>) -> Result<(), Failed> {
        if self.end == 0 {
            *self = Self { end: end.0, number: slot.count_open_end(start)? };
        }
        Ok(())
    }

    /// Checks that nothing follows the value, in an output or frame that stops at `end`.
    #[inline]
    pub(crate) fn check(self, end: Mark, slot: Slot<'_>) -> Result<(), Failed> {
        if self.end != 0 && self.end != end.0 {
            slot.suspect_open_end(self.number);
            return Err(slot.fail(Mark(self.end), Cause::AfterOpenEnd));
        }
        Ok(())
    }
}
