//! The seven functions, under the default dialect and limits.

use crate::{Codec, Decode, Encode, Result};
use alloc::vec::Vec;

const CODEC: Codec = Codec::new();

/// The number of bytes that writing `value` gives. It is exact for any value that can be written.
#[inline]
pub fn wire_size<T: Encode + ?Sized>(value: &T) -> usize {
    CODEC.wire_size(value)
}

/// Writes `value` to a new vector, with one allocation.
#[inline]
pub fn to_vec<T: Encode + ?Sized>(value: &T) -> Result<Vec<u8>> {
    CODEC.to_vec(value)
}

/// Writes `value` at the end of `output`, and returns the number of bytes added. On error,
/// `output` holds what it held before.
#[inline]
pub fn append_to<T: Encode + ?Sized>(value: &T, output: &mut Vec<u8>) -> Result<usize> {
    CODEC.append_to(value, output)
}

/// Writes `value` at the start of `output`, and returns the number of bytes written. On error,
/// part of `output` may have been overwritten.
#[inline]
pub fn to_slice<T: Encode + ?Sized>(value: &T, output: &mut [u8]) -> Result<usize> {
    CODEC.to_slice(value, output)
}

/// Reads a value that fills `input`. Leftover bytes are an error.
#[inline]
pub fn from_slice<'de, T: Decode<'de>>(input: &'de [u8]) -> Result<T> {
    CODEC.from_slice(input)
}

/// Reads a value from the start of `input`, and returns it with the bytes after it.
#[inline]
pub fn from_prefix<'de, T: Decode<'de>>(input: &'de [u8]) -> Result<(T, &'de [u8])> {
    CODEC.from_prefix(input)
}

/// Reads as [`from_slice`] does, but over `value`, reusing its allocations. On error, `value` is
/// a mix of old and new parts, and can be read into again.
#[inline]
pub fn read_into<'de, T: Decode<'de>>(input: &'de [u8], value: &mut T) -> Result<()> {
    CODEC.read_into(input, value)
}
