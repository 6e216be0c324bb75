//! The writer, and the two ways to make one.
//!
//! Safety depends on this file. Output goes to uninitialised memory, which is sound because a
//! writer's cursor moves only past bytes that have been initialised, and nothing uninitialised is
//! ever stored. This invariant holds at every point where user code could fail or panic.
#![allow(unsafe_code)]

use crate::codec::open_end::OpenEnd;
use crate::codec::short_bytes::{self, as_uninit};
use crate::codec::short_lists;
use crate::dialect::Context;
use crate::error::{Cause, Slot};
use crate::{Depth, Encode, Failed, Mark, attempt};
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::mem::{self, MaybeUninit};

/// The output of [`Encode`](crate::Encode). It checks its room on every write.
pub struct Writer<'a> {
    rest: &'a mut [MaybeUninit<u8>],
    depth: Depth,
    slot: Slot<'a>,
    open_end: OpenEnd,
}

impl<'a> Writer<'a> {
    #[inline]
    fn new(output: &'a mut [MaybeUninit<u8>], depth: Depth, slot: Slot<'a>) -> Self {
        Self { rest: output, depth, slot, open_end: OpenEnd::NONE }
    }

    /// Writes `bytes` as they are.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(&mut self, bytes: &[u8]) -> Result<(), Failed> {
        attempt!(self.claim(bytes.len())).copy_from_slice(as_uninit(bytes));
        Ok(())
    }

    /// As [`Self::put`], for bytes that are usually few and whose number is not a constant.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn put_short(&mut self, bytes: &[u8]) -> Result<(), Failed> {
        short_bytes::copy(as_uninit(bytes), attempt!(self.claim(bytes.len())));
        Ok(())
    }

    /// Writes the bytes of plain items of `item_size` bytes that are behind a heap pointer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn put_items(
        &mut self,
        start: Mark,
        item_size: usize,
        bytes: &[u8],
    ) -> Result<(), Failed> {
        // In this order, since the processor cannot guess which lists are empty.
        if self.depth.descend(item_size).is_none() && !bytes.is_empty() {
            return Err(self.slot.too_deep(start, item_size));
        }
        self.require(bytes.len())?;
        short_lists::copy(bytes, self.rest, item_size);
        self.advance(bytes.len());
        Ok(())
    }

    /// Fails the write with [`ErrorKind::Invalid`](crate::ErrorKind::Invalid).
    #[inline]
    #[must_use = "the write fails only if this is returned"]
    pub fn reject(&self, reason: impl Display) -> Failed {
        self.slot.reject(self.mark(), &reason)
    }

    /// Writes the `value` of an entry point, which is [inlined](super::inlining) in its own way.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn whole<T: Encode + ?Sized, C: Context>(
        &mut self,
        value: &T,
    ) -> Result<(), Failed> {
        #[inline]
        fn long<T: Encode + ?Sized, C: Context>(
            value: &T,
            writer: &mut Writer<'_>,
        ) -> Result<(), Failed> {
            value.encode::<C::Item>(writer)
        }
        if const { T::__WRITE_CODE.is_long() } {
            long::<T, C>(value, self)
        } else {
            value.encode::<C::Item>(self)
        }
    }

    /// Writes `value` to the spare capacity of `output`, which grows only if that succeeds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn append<T: Encode + ?Sized, C: Context>(
        value: &T,
        output: &mut Vec<u8>,
        depth: Depth,
        slot: Slot<'_>,
    ) -> Result<usize, Failed> {
        let (len, capacity) = (output.len(), output.capacity());
        // `encode` works for any lifetime, so it cannot swap this writer for another.
        let mut writer = Writer::new(output.spare_capacity_mut(), depth, slot);
        attempt!(writer.whole::<T, C>(value));
        attempt!(writer.open_end.check(writer.mark(), slot));
        let end = capacity - writer.rest.len();
        // SAFETY: by the invariant, all spare bytes before the cursor are initialised.
        unsafe { output.set_len(end) };
        Ok(end - len)
    }

    /// Writes `value` at the start of `output`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn overwrite<T: Encode + ?Sized, C: Context>(
        value: &T,
        output: &mut [u8],
        depth: Depth,
        slot: Slot<'_>,
    ) -> Result<usize, Failed> {
        // SAFETY: the layouts are equal, and by the invariant nothing uninitialised is stored.
        let output = unsafe { &mut *(output as *mut [u8] as *mut [MaybeUninit<u8>]) };
        Writer::run(output, depth, slot, |writer| writer.whole::<T, C>(value))
    }

    /// Returns the length of the start of `output` that `write` initialised. An open-ended value
    /// must come last in it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run(
        output: &mut [MaybeUninit<u8>],
        depth: Depth,
        slot: Slot<'_>,
        write: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
    ) -> Result<usize, Failed> {
        let room = output.len();
        // `write` works for any lifetime, so it cannot swap this writer for another.
        let mut writer = Writer::new(output, depth, slot);
        attempt!(write(&mut writer));
        attempt!(writer.open_end.check(writer.mark(), slot));
        Ok(room - writer.rest.len())
    }

    /// Runs `write` behind a heap pointer to items of `item_size` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn nested(
        &mut self,
        start: Mark,
        item_size: usize,
        write: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
    ) -> Result<(), Failed> {
        let Some(depth) = self.depth.descend(item_size) else {
            return Err(self.slot.too_deep(start, item_size));
        };
        match self.in_own_function(depth, write) {
            Ok(()) => Ok(()),
            Err(failed) => Err(self.slot.behind_pointer(failed, item_size)),
        }
    }

    /// Runs `write` in a function of its own.
    ///
    /// That gets the parts of this writer and no reference to it, so both cursors can stay in registers.
    /// The output is an argument there, which tells the optimizer that it overlaps no value, so that
    /// neighbouring fields can move as one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn in_own_function(
        &mut self,
        depth: Depth,
        write: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
    ) -> Result<(), Failed> {
        #[inline(never)]
        fn own_function(
            output: &mut [MaybeUninit<u8>],
            write: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
            depth: Depth,
            slot: Slot<'_>,
            open_end: &mut OpenEnd,
        ) -> Result<usize, Failed> {
            let room = output.len();
            // `write` works for any lifetime, so it cannot swap this writer for another.
            let mut writer = Writer { rest: output, depth, slot, open_end: *open_end };
            attempt!(write(&mut writer));
            *open_end = writer.open_end;
            Ok(room - writer.rest.len())
        }
        let mut open_end = self.open_end;
        let written = attempt!(own_function(self.rest, write, depth, self.slot, &mut open_end));
        self.advance(written);
        self.open_end = open_end;
        Ok(())
    }

    /// Runs `write`, and then `look` on the bytes that it wrote.
    #[inline]
    pub(crate) fn look_at<R>(
        &mut self,
        write: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
        look: impl FnOnce(&[u8]) -> R,
    ) -> Result<R, Failed> {
        let room = self.rest.len();
        // `write` works for any lifetime, so it cannot swap this writer for another.
        let mut inner = Writer { rest: self.rest, ..*self };
        attempt!(write(&mut inner));
        self.open_end = inner.open_end;
        let written = room - inner.rest.len();
        let bytes: *const [MaybeUninit<u8>] = &self.rest[..written];
        // SAFETY: the cursor of `inner` has moved past these bytes, so by the invariant they are
        // initialised, and `look` cannot keep them. Safe code would have to write each value twice.
        let seen = look(unsafe { &*(bytes as *const [u8]) });
        self.advance(written);
        Ok(seen)
    }

    /// Says that the value from `start` to here takes the rest of the input or frame.
    #[inline]
    pub(crate) fn leave_open(&mut self, start: Mark) -> Result<(), Failed> {
        self.open_end.note(start, self.mark(), self.slot)
    }

    /// Fails if an open-ended value has been written, because more will follow this output.
    #[cfg(feature = "std")]
    pub(crate) fn refuse_open_end(&self) -> Result<(), Failed> {
        self.open_end.check(Mark(self.mark().0 + 1), self.slot)
    }

    /// Writes a body, and then the `size` bytes before it, which depend on its length.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn with_header(
        &mut self,
        size: usize,
        body: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
        header: impl FnOnce(&mut Writer<'_>, usize) -> Result<(), Failed>,
    ) -> Result<(), Failed> {
        self.require(size)?;
        let (front, back) = self.rest.split_at_mut(size);
        let length = Writer::run(back, self.depth, self.slot, body)?;
        let filled = Writer::run(front, self.depth, self.slot, |writer| header(writer, length))?;
        assert!(filled == size, "a header must fill its place");
        self.advance(size + length);
        Ok(())
    }

    /// Writes two bytes for each of `bytes`.
    #[inline]
    pub(crate) fn put_widened(
        &mut self,
        bytes: &[u8],
        widen: impl Fn(u8) -> [u8; 2],
    ) -> Result<(), Failed> {
        self.require(2 * bytes.len())?;
        let output = &mut self.rest[..2 * bytes.len()];
        short_bytes::in_pieces!(bytes.len(), |at, N| {
            let wide = short_bytes::piece::<N>(bytes, at).map(&widen);
            output[2 * at..][..2 * N].copy_from_slice(as_uninit(wide.as_flattened()));
        });
        self.advance(2 * bytes.len());
        Ok(())
    }

    #[inline]
    pub(crate) fn put_zeros(&mut self, count: usize) -> Result<(), Failed> {
        attempt!(self.claim(count)).fill(MaybeUninit::new(0));
        Ok(())
    }

    /// Checks for room for `count` bytes at once, so that the checks of later writes fold away.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn require(&self, count: usize) -> Result<(), Failed> {
        if count > self.rest.len() {
            return Err(self.slot.full(self.mark()));
        }
        Ok(())
    }

    /// Moves past `count` bytes, which the caller must fill at once, in a way that cannot panic.
    ///
    /// If they were filled first, the optimizer would have to load the cursor and check it again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn claim(&mut self, count: usize) -> Result<&mut [MaybeUninit<u8>], Failed> {
        attempt!(self.require(count));
        let (claimed, rest) = mem::take(&mut self.rest).split_at_mut(count);
        self.rest = rest;
        Ok(claimed)
    }

    /// Moves past `count` bytes that the caller has initialised.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self, count: usize) {
        // Checked first: a panic after `take` would leave the cursor at the very end.
        assert!(count <= self.rest.len());
        self.rest = &mut mem::take(&mut self.rest)[count..];
    }

    #[inline]
    pub(crate) fn mark(&self) -> Mark {
        Mark::start_of(self.rest)
    }

    #[inline]
    pub(crate) fn depth(&self) -> Depth {
        self.depth
    }

    #[inline]
    pub(crate) fn fail(&self, cause: Cause) -> Failed {
        self.slot.fail(self.mark(), cause)
    }

    #[inline]
    pub(crate) fn slot(&self) -> Slot<'a> {
        self.slot
    }
}

impl fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("room", &self.rest.len()).finish()
    }
}
