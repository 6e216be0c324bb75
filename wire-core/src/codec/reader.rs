//! The input of a read.

use super::depth::levels_of;
use crate::dialect::Context;
use crate::error::{Cause, Slot};
use crate::{Decode, Depth, Failed, attempt};
use core::fmt::{self, Display};

const LARGEST_INLINE_ITEM: usize = 256;

const NO_END: Cause = Cause::Unsupported(
    "in a stream, a frame with no length has no end for `rest`, `default` or `other` to find",
);

/// The input of [`Decode`]: bytes that live for `'de`, and the limits left.
pub struct Reader<'de, 'a> {
    rest: &'de [u8],
    depth: Depth,
    memory: usize,
    /// The count, length or tag that `from(n)` gives the field that is read next.
    pub(crate) from_field: i64,
    /// The count, where `from_field` has a tag. This size fits the padding of the struct.
    pub(crate) count_beside_tag: i32,
    /// Whether the input ends only because no more has arrived yet.
    pub(crate) may_go_on: bool,
    // Cold paths get this alone, never the reader, so that the reader can stay in registers.
    slot: Slot<'a>,
}

/// A place in the input, kept to say where a bad value starts.
#[derive(Clone, Copy, Debug)]
pub struct Mark(pub(crate) usize);

impl Mark {
    #[inline]
    pub(crate) fn start_of<T>(bytes: &[T]) -> Self {
        Self(bytes.as_ptr().addr())
    }
}

impl<'de, 'a> Reader<'de, 'a> {
    #[inline]
    pub(crate) fn new(input: &'de [u8], depth: Depth, memory: usize, slot: Slot<'a>) -> Self {
        Self {
            rest: input,
            depth,
            memory,
            from_field: 0,
            count_beside_tag: 0,
            may_go_on: false,
            slot,
        }
    }

    /// The unread bytes of the input or, inside a frame, of that frame.
    #[inline]
    pub fn remaining(&self) -> &'de [u8] {
        self.rest
    }

    /// Reads `count` bytes as they are.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn take(&mut self, count: usize) -> Result<&'de [u8], Failed> {
        self.take_for(self.mark(), count)
    }

    /// Reads `N` bytes as they are.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn take_array<const N: usize>(&mut self) -> Result<[u8; N], Failed> {
        match self.rest.split_first_chunk() {
            Some((bytes, rest)) => {
                self.rest = rest;
                Ok(*bytes)
            }
            None => Err(self.slot.ended(self.mark(), N, self.rest.len())),
        }
    }

    /// The place of the next unread byte.
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark::start_of(self.rest)
    }

    /// Fails the read with [`ErrorKind::Invalid`](crate::ErrorKind::Invalid), for the value that
    /// began at `start`.
    #[inline]
    #[must_use = "the read fails only if this is returned"]
    pub fn reject(&self, start: Mark, reason: impl Display) -> Failed {
        self.slot.reject(start, &reason)
    }

    /// Reads the value of an entry point, which is [inlined](super::inlining) in its own way.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn whole<T: Decode<'de>, C: Context>(&mut self) -> Result<T, Failed> {
        #[inline]
        fn long<'de, T: Decode<'de>, C: Context>(
            reader: &mut Reader<'de, '_>,
        ) -> Result<T, Failed> {
            T::decode::<C::Item>(reader)
        }
        if const { T::__READ_CODE.is_long() } {
            long::<T, C>(self)
        } else {
            T::decode::<C::Item>(self)
        }
    }

    /// Reads `count` bytes of a value that began at `start`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take_for(&mut self, start: Mark, count: usize) -> Result<&'de [u8], Failed> {
        self.require(start, count)?;
        let (bytes, rest) = self.rest.split_at(count);
        self.rest = rest;
        Ok(bytes)
    }

    /// Goes on at `rest`, which is an end of what [`remaining`](Self::remaining) gave earlier.
    #[inline]
    pub(crate) fn resume_at(&mut self, rest: &'de [u8]) {
        self.rest = rest;
    }

    /// Checks for `count` more bytes at once, so that the checks of later reads fold away.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn require(&self, start: Mark, count: usize) -> Result<(), Failed> {
        if count > self.rest.len() {
            return Err(self.slot.ended(start, count, self.rest.len()));
        }
        Ok(())
    }

    /// Checks that the end of the input is known, for a value that depends on it.
    #[inline]
    pub(crate) fn require_end(&self) -> Result<(), Failed> {
        if self.may_go_on { Err(self.fail(self.mark(), NO_END)) } else { Ok(()) }
    }

    /// What is left of the memory budget.
    #[inline]
    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    /// Takes `bytes` from the memory budget, before they are allocated.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn charge(&mut self, start: Mark, bytes: usize) -> Result<(), Failed> {
        if bytes > self.memory {
            return Err(self.fail(start, Cause::OutOfMemory { needed: bytes, left: self.memory }));
        }
        self.memory -= bytes;
        Ok(())
    }

    /// Runs `read` behind a heap pointer to `T`, on a copy of the cursor that no call can see.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn nested<T, R>(
        &mut self,
        start: Mark,
        read: impl FnOnce(&mut Self) -> Result<R, Failed>,
    ) -> Result<R, Failed> {
        /// Inlined, a large item would take room in its owner's frame even if none is read, and the
        /// depth limit would not know.
        #[inline(never)]
        fn in_own_frame<A, R>(argument: &mut A, read: impl FnOnce(&mut A) -> R) -> R {
            read(argument)
        }
        attempt!(self.require_depth(start, size_of::<T>()));
        self.one_level_down(
            size_of::<T>(),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |inner| {
                if const { size_of::<T>() > LARGEST_INLINE_ITEM } {
                    in_own_frame(inner, read)
                } else {
                    read(inner)
                }
            },
        )
    }

    /// Checks that the depth limit allows a heap pointer to items of `item_size` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn require_depth(&self, start: Mark, item_size: usize) -> Result<(), Failed> {
        match self.depth.descend(item_size) {
            Some(_) => Ok(()),
            None => Err(self.slot.too_deep(start, item_size)),
        }
    }

    /// The rest of [`nested`](Self::nested), after [`require_depth`](Self::require_depth).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn one_level_down<R>(
        &mut self,
        item_size: usize,
        read: impl FnOnce(&mut Self) -> Result<R, Failed>,
    ) -> Result<R, Failed> {
        let mut inner = Self { depth: Depth(self.depth.0 - levels_of(item_size)), ..*self };
        let result = read(&mut inner);
        if let Err(failed) = result {
            self.slot.behind_pointer(failed, item_size);
        }
        (self.rest, self.memory) = (inner.rest, inner.memory);
        result
    }

    /// Runs `read` on a copy of the cursor, which can stay in registers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn on_copy<R>(&mut self, read: impl FnOnce(&mut Self) -> R) -> R {
        let mut inner = Self { ..*self };
        let result = read(&mut inner);
        (self.rest, self.memory) = (inner.rest, inner.memory);
        result
    }

    /// Runs `read` on `bytes` alone, under this reader's limits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn within<R>(&mut self, bytes: &'de [u8], read: impl FnOnce(&mut Self) -> R) -> R {
        let mut inner = Self { rest: bytes, may_go_on: false, ..*self };
        let result = read(&mut inner);
        self.memory = inner.memory;
        result
    }

    #[inline]
    pub(crate) fn fail(&self, start: Mark, cause: Cause) -> Failed {
        self.slot.fail(start, cause)
    }

    #[inline]
    pub(crate) fn slot(&self) -> Slot<'a> {
        self.slot
    }
}

impl fmt::Debug for Reader<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("remaining", &self.rest.len()).finish()
    }
}
