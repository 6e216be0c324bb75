//! The functions of [`Codec`], under the default dialect and limits.

use crate::{Codec, Decode, Encode, Result};
use alloc::vec::Vec;

const CODEC: Codec = Codec::new();

/// The number of bytes that every value of `T` is written as, if that is always the same.
///
/// ```
/// #[derive(wire_core::Wire)]
/// struct Step {
///     id: u16,
///     speed: f32,
/// }
///
/// let mut buffer = [0; wire_core::fixed_size::<Step>().unwrap()];
/// assert_eq!(wire_core::to_slice(&Step { id: 1, speed: 0.5 }, &mut buffer)?, 6);
/// assert_eq!(wire_core::fixed_size::<Option<Step>>(), None);
/// # Ok::<(), wire_core::Error>(())
/// ```
///
/// It is also `None` if `T` holds a type with a hand-written impl, or holds a derived type behind a
/// pointer or a `via`. A constant cannot look at those.
pub const fn fixed_size<T: Encode + ?Sized>() -> Option<usize> {
    CODEC.fixed_size::<T>()
}

/// The most bytes that a value of `T` is written as, if it has a useful bound.
///
/// ```
/// #[derive(wire_core::Wire)]
/// struct Chat {
///     to: Option<u32>,
///     #[wire(max = 100)]
///     text: String,
/// }
///
/// assert_eq!(wire_core::max_size::<Chat>(), Some(1 + 4 + 4 + 100));
/// assert_eq!(wire_core::max_size::<String>(), None);
/// ```
///
/// It is `None` if `T` holds one of these:
///
/// - A string or collection with no `max`. A fixed `len`, or a prefix of one byte, is a bound too.
/// - A type with a hand-written impl.
/// - A type that can contain itself.
///
/// It is not a `const fn`. It must follow the items of collections, and in a constant, that would
/// stop some recursive types from compiling.
pub fn max_size<T: Encode + ?Sized>() -> Option<usize> {
    CODEC.max_size::<T>()
}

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
