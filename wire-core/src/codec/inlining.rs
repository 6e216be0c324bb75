//! Which fields are written and read in their owner's code, and which by a call.
//!
//! The code of a string or list is long. Pasting it in for each field pays in a loop. Anywhere else,
//! it makes a large protocol slow to build, and too large for the processor's cache. Every choice here
//! is a constant, so that the compiler never sees the other one.

use crate::dialect::Context;
use crate::error::Slot;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};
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

// The entry points call these. A program calls those again and again, so the value counts as an item in
// a loop. For a long type, the optimizer decides whether they share one copy of its code.

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn encode_whole<T: Encode + ?Sized, C: Context>(
    value: &T,
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    #[inline]
    fn long<T: Encode + ?Sized, C: Context>(
        value: &T,
        writer: &mut Writer<'_>,
    ) -> Result<(), Failed> {
        value.encode::<C::Item>(writer)
    }
    if const { T::__WRITE_CODE.is_long() } {
        long::<T, C>(value, writer)
    } else {
        value.encode::<C>(writer)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn decode_whole<'de, T: Decode<'de>, C: Context>(
    reader: &mut Reader<'de, '_>,
) -> Result<T, Failed> {
    #[inline]
    fn long<'de, T: Decode<'de>, C: Context>(reader: &mut Reader<'de, '_>) -> Result<T, Failed> {
        T::decode::<C::Item>(reader)
    }
    if const { T::__READ_CODE.is_long() } { long::<T, C>(reader) } else { T::decode::<C>(reader) }
}

// `inline(always)` would paste these before they are optimized, and so once for each field.

#[inline]
pub(crate) fn encode_tiny<T: Encode + ?Sized, C: Context>(
    value: &T,
    writer: &mut Writer<'_>,
    name: &'static str,
) -> Result<(), Failed> {
    match value.encode::<C>(writer) {
        Ok(()) => Ok(()),
        Err(failed) => Err(writer.slot().in_field(failed, name)),
    }
}

/// If it fails, it is read again for the details. So all its errors take one call.
#[inline]
pub(crate) fn decode_tiny<'de, T: Decode<'de>, C: Context>(
    reader: &mut Reader<'de, '_>,
    name: &'static str,
) -> Result<T, Failed> {
    #[cold]
    #[inline(never)]
    fn explain<'de, T: Decode<'de>, C: Context>(
        slot: Slot<'_>,
        input: &'de [u8],
        name: &'static str,
    ) {
        if let Err(failed) = T::decode::<C>(&mut Reader::new(input, Depth(0), 0, slot)) {
            slot.in_field(failed, name);
        }
    }
    let (input, slot) = (reader.remaining(), reader.slot());
    let mut quiet = Reader::new(input, Depth(0), 0, Slot::NOWHERE);
    let result = T::decode::<C>(&mut quiet);
    match result {
        Ok(_) => reader.resume_at(quiet.remaining()),
        Err(_) if slot.is_somewhere() => explain::<T, C>(slot, input, name),
        Err(_) => {}
    }
    result
}

// These add the field's `name` to an error themselves, so that their callers need no code for that.

#[inline(never)]
pub(crate) fn encode_by_call<T: Encode + ?Sized, C: Context>(
    value: &T,
    writer: &mut Writer<'_>,
    name: &'static str,
) -> Result<(), Failed> {
    match value.encode::<C>(writer) {
        Ok(()) => Ok(()),
        Err(failed) => Err(writer.slot().in_field(failed, name)),
    }
}

#[inline(never)]
pub(crate) fn decode_by_call<'de, T: Decode<'de>, C: Context>(
    reader: &mut Reader<'de, '_>,
    name: &'static str,
) -> Result<T, Failed> {
    let result = T::decode::<C>(reader);
    if let Err(failed) = result {
        reader.slot().in_field(failed, name);
    }
    result
}

#[inline(never)]
pub(crate) fn decode_into_by_call<'de, T: Decode<'de>, C: Context>(
    value: &mut T,
    reader: &mut Reader<'de, '_>,
    name: &'static str,
) -> Result<(), Failed> {
    match value.decode_into::<C>(reader) {
        Ok(()) => Ok(()),
        Err(failed) => Err(reader.slot().in_field(failed, name)),
    }
}
