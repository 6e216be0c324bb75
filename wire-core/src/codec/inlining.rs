//! Which fields are written and read in their owner's code, and which by a call.
//!
//! The code of a string or list is long. Pasting it in for each field pays in a loop. Anywhere else,
//! it makes a large protocol slow to build, and too large for the processor's cache. Every choice here
//! is a constant, so that the compiler never sees the other one.
//!
//! A read inside a large enum inlines only short types, even in a loop. A protocol of many messages
//! is such an enum, and would have a long second copy of each record's code. Allocating takes most of
//! a read's time anyway. A write in such a loop would take twice as long, so it stays inlined.
//!
//! A program calls the entry points again and again, so a whole value counts as an item in a loop. For
//! a long type, the optimizer decides whether they share one copy of its code.

use crate::dialect::Context;
use core::mem::needs_drop;

/// A larger type may hold many smaller ones, and code would grow exponentially with nesting.
const LARGEST_SHORT_TYPE: usize = 128;

/// How much code it takes to write or read a type.
#[derive(Clone, Copy)]
pub enum CodeSize {
    /// A few instructions, which need nothing but the cursor. They are optimized once, and then pasted.
    Tiny,
    /// It is always inlined.
    Short,
    /// It is inlined only in a loop, where a call would move the cursor from registers to memory.
    Medium,
    /// It is always called.
    Long,
}

impl CodeSize {
    /// A guess from the type's memory.
    pub const fn of<T>() -> Self {
        if size_of::<T>() > LARGEST_SHORT_TYPE { Self::Long } else { Self::of_unsized::<T>() }
    }

    pub(crate) const fn of_unsized<T: ?Sized>() -> Self {
        if needs_drop::<T>() { Self::Long } else { Self::Short }
    }

    /// Of an option around a type of this size.
    pub(crate) const fn of_option(self) -> Self {
        if matches!(self, Self::Long) { Self::Medium } else { self }
    }

    /// Of reading a list of such items. The call for a list of long items costs little beside them.
    pub(crate) const fn of_list(self) -> Self {
        if self.is_tiny() || matches!(self, Self::Short) { Self::Medium } else { Self::Long }
    }

    pub(crate) const fn is_tiny(self) -> bool {
        matches!(self, Self::Tiny)
    }

    pub(crate) const fn is_long(self) -> bool {
        matches!(self, Self::Long)
    }

    pub(crate) const fn is_inlined<C: Context>(self) -> bool {
        matches!(self, Self::Short) || C::IN_LOOP && matches!(self, Self::Medium)
    }
}
