//! The writer, and the two ways to make one.
//!
//! Output goes to uninitialised memory. The invariant that makes this sound: a writer's cursor
//! moves only past bytes that have been initialised, and nothing uninitialised is ever stored.
//! It holds at every point where user code could fail or panic.
#![allow(unsafe_code)]

use crate::error::{Cause, Slot};
use crate::{Depth, Failed, Mark, short};
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::Display;
use core::mem::{self, MaybeUninit};

/// The output of [`Encode`](crate::Encode). It checks its room on every write.
pub struct Writer<'a> {
    rest: &'a mut [MaybeUninit<u8>],
    depth: Depth,
    slot: Slot<'a>,
}

impl<'a> Writer<'a> {
    /// Writes `bytes` as they are.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(&mut self, bytes: &[u8]) -> Result<(), Failed> {
        self.require(bytes.len())?;
        self.rest[..bytes.len()].copy_from_slice(as_uninit(bytes));
        self.advance(bytes.len());
        Ok(())
    }

    /// As [`Self::put`], for bytes that are usually few and whose number is not a constant.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn put_short(&mut self, bytes: &[u8]) -> Result<(), Failed> {
        self.require(bytes.len())?;
        short::copy(as_uninit(bytes), self.rest);
        self.advance(bytes.len());
        Ok(())
    }

    /// Fails the write with [`ErrorKind::Invalid`](crate::ErrorKind::Invalid).
    #[inline]
    pub fn reject(&self, reason: impl Display) -> Failed {
        self.fail(Cause::Invalid(reason.to_string()))
    }

    /// Runs `write` on the spare capacity of `output`, which grows only if `write` succeeds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn append(
        output: &mut Vec<u8>,
        depth: Depth,
        slot: Slot<'_>,
        write: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
    ) -> Result<usize, Failed> {
        let len = output.len();
        let written = Writer::run(output.spare_capacity_mut(), depth, slot, write)?;
        // SAFETY: by the invariant, the first `written` spare bytes are initialised.
        unsafe { output.set_len(len + written) };
        Ok(written)
    }

    /// Runs `write` on `output`, and returns how many bytes it wrote.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn overwrite(
        output: &mut [u8],
        depth: Depth,
        slot: Slot<'_>,
        write: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
    ) -> Result<usize, Failed> {
        // SAFETY: the layouts are equal, and by the invariant nothing uninitialised is stored.
        let output = unsafe { &mut *(output as *mut [u8] as *mut [MaybeUninit<u8>]) };
        Writer::run(output, depth, slot, write)
    }

    /// Returns the length of the start of `output` that `write` initialised.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run(
        output: &mut [MaybeUninit<u8>],
        depth: Depth,
        slot: Slot<'_>,
        write: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
    ) -> Result<usize, Failed> {
        let room = output.len();
        // `write` works for any lifetime, so it cannot swap this writer for another.
        let mut writer = Writer { rest: output, depth, slot };
        write(&mut writer)?;
        Ok(room - writer.rest.len())
    }

    /// Runs `write` behind a heap pointer to items of `item_size` bytes, on a copy of the cursor
    /// that no call can see.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn nested(
        &mut self,
        start: Mark,
        item_size: usize,
        write: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
    ) -> Result<(), Failed> {
        let Some(depth) = self.depth.descend(item_size) else {
            return Err(self.slot.too_deep(start));
        };
        let written = Writer::run(self.rest, depth, self.slot, write)?;
        self.advance(written);
        Ok(())
    }

    /// Runs `write` in a function of its own. There the output is an argument, which tells the
    /// optimizer that it overlaps no value, so that neighbouring fields can move as one.
    #[inline]
    pub(crate) fn unaliased(
        &mut self,
        write: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
    ) -> Result<(), Failed> {
        #[inline(never)]
        fn run_apart(
            output: &mut [MaybeUninit<u8>],
            depth: Depth,
            slot: Slot<'_>,
            write: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
        ) -> Result<usize, Failed> {
            Writer::run(output, depth, slot, write)
        }
        let written = run_apart(self.rest, self.depth, self.slot, write)?;
        self.advance(written);
        Ok(())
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

    /// Writes `count` zeros, and returns them to be overwritten.
    #[inline]
    pub(crate) fn zeros(&mut self, count: usize) -> Result<&mut [u8], Failed> {
        self.require(count)?;
        self.rest[..count].fill(MaybeUninit::new(0));
        let zeros = self.advance(count);
        // SAFETY: the layouts are equal, and these bytes were just initialised.
        Ok(unsafe { &mut *(zeros as *mut [MaybeUninit<u8>] as *mut [u8]) })
    }

    /// Checks for room for `count` bytes at once, so that the checks of later writes fold away.
    #[inline]
    pub(crate) fn require(&self, count: usize) -> Result<(), Failed> {
        if count > self.rest.len() {
            return Err(self.slot.full(self.mark()));
        }
        Ok(())
    }

    /// Moves past `count` bytes that the caller has initialised.
    #[inline]
    fn advance(&mut self, count: usize) -> &'a mut [MaybeUninit<u8>] {
        // Checked first: a panic after `take` would leave the cursor at the very end.
        assert!(count <= self.rest.len());
        let (passed, rest) = mem::take(&mut self.rest).split_at_mut(count);
        self.rest = rest;
        passed
    }

    #[inline]
    pub(crate) fn mark(&self) -> Mark {
        Mark::start_of(self.rest)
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

#[inline]
pub(crate) fn as_uninit(bytes: &[u8]) -> &[MaybeUninit<u8>] {
    // SAFETY: the layouts are equal, and nothing can be stored through a shared slice.
    unsafe { &*(bytes as *const [u8] as *const [MaybeUninit<u8>]) }
}
