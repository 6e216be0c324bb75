//! Writes and reads a value as a named part of another, in its owner's code or by a call.

use crate::dialect::Context;
use crate::dialect::context::Primitive;
use crate::error::Slot;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer, attempt};

/// Writes `value`, and adds `name` to the path of an error.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<C: Context, T: Encode + ?Sized>(
    value: &T,
    writer: &mut Writer<'_>,
    name: &'static str,
) -> Result<(), Failed> {
    if const { T::__WRITE_CODE.is_tiny() } {
        write_tiny::<C, T>(value, writer, name)
    } else if const { T::__WRITE_CODE.is_inlined::<C>() } {
        let result = value.encode::<C>(writer);
        named(result, writer.slot(), name)
    } else {
        write_by_call::<C::NoLoop, T>(value, writer, name)
    }
}

/// Reads a value, and adds `name` to the path of an error.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
    name: &'static str,
) -> Result<T, Failed> {
    if const { T::__READ_CODE.is_tiny() && C::ACTIVE.has_tags } {
        read_tiny::<C, T>(reader, name)
    } else if const { T::__READ_CODE.is_inlined::<C>() } {
        read_here::<C, T>(reader, name)
    } else {
        read_by_call::<C::NoLoop, T>(reader, name)
    }
}

/// As [`read`], over `value`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_into<'de, C: Context, T: Decode<'de>>(
    value: &mut T,
    reader: &mut Reader<'de, '_>,
    name: &'static str,
) -> Result<(), Failed> {
    if const { T::__READ_CODE.is_tiny() && C::ACTIVE.has_tags } {
        *value = attempt!(read_tiny::<C, T>(reader, name));
        Ok(())
    } else if const { T::__READ_CODE.is_inlined::<C>() } {
        let result = value.decode_into::<C>(reader);
        named(result, reader.slot(), name)
    } else {
        read_into_by_call::<C::NoLoop, T>(value, reader, name)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn named(result: Result<(), Failed>, slot: Slot<'_>, name: &'static str) -> Result<(), Failed> {
    match result {
        Ok(()) => Ok(()),
        Err(failed) => Err(slot.in_field(failed, name)),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_here<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
    name: &'static str,
) -> Result<T, Failed> {
    let result = T::decode::<C>(reader);
    if let Err(failed) = result {
        reader.slot().in_field(failed, name);
    }
    result
}

// `inline(always)` would paste these two before they are optimized, and so once for each field.

#[inline]
fn write_tiny<C: Context, T: Encode + ?Sized>(
    value: &T,
    writer: &mut Writer<'_>,
    name: &'static str,
) -> Result<(), Failed> {
    let slot = writer.slot();
    match const { T::__WRITES } {
        // These fail only if the output is full, which is no fault of theirs.
        Primitive::Int | Primitive::Bool => value.encode::<C>(writer),
        _ => named(value.encode::<C>(writer), slot, name),
    }
}

/// If it fails, it is read again for the details. So all its errors take one call. Its reader
/// is a new one, which has no tag from an earlier field.
#[inline]
fn read_tiny<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
    name: &'static str,
) -> Result<T, Failed> {
    #[cold]
    #[inline(never)]
    fn explain<'de, C: Context, T: Decode<'de>>(
        slot: Slot<'_>,
        input: &'de [u8],
        name: &'static str,
    ) {
        drop(read_here::<C, T>(&mut Reader::new(input, Depth(0), 0, slot), name));
    }
    let input = reader.remaining();
    let mut quiet = Reader::new(input, Depth(0), 0, Slot::NOWHERE);
    let result = T::decode::<C>(&mut quiet);
    match result {
        Ok(_) => reader.resume_at(quiet.remaining()),
        Err(_) if reader.slot().is_somewhere() => explain::<C, T>(reader.slot(), input, name),
        Err(_) => {}
    }
    result
}

// These add the `name` to an error themselves, so that their callers need no code for that.

#[inline(never)]
fn write_by_call<C: Context, T: Encode + ?Sized>(
    value: &T,
    writer: &mut Writer<'_>,
    name: &'static str,
) -> Result<(), Failed> {
    let result = value.encode::<C>(writer);
    named(result, writer.slot(), name)
}

#[inline(never)]
fn read_by_call<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
    name: &'static str,
) -> Result<T, Failed> {
    read_here::<C, T>(reader, name)
}

#[inline(never)]
fn read_into_by_call<'de, C: Context, T: Decode<'de>>(
    value: &mut T,
    reader: &mut Reader<'de, '_>,
    name: &'static str,
) -> Result<(), Failed> {
    let result = value.decode_into::<C>(reader);
    named(result, reader.slot(), name)
}
