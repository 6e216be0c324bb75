//! UTF-8 validation, tuned for short text.
//!
//! Safety depends on this file: what it accepts becomes a `str`.
#![allow(unsafe_code)]

use crate::codec::short_bytes;
use crate::error::Cause;
use alloc::string::String;

/// `simdutf8` hands anything shorter to the much slower `core::str::from_utf8`.
const SIMD_BLOCK: usize = 64;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn check(bytes: &[u8]) -> Option<&str> {
    // SAFETY: the bytes are ASCII, or were found to be UTF-8.
    (short_bytes::is_ascii(bytes) || is_utf8(bytes))
        .then(|| unsafe { core::str::from_utf8_unchecked(bytes) })
}

/// Makes `bytes` the text of `output`, if they are UTF-8. It must have room for them.
///
/// Copying and checking share one branch on the length, which is most of what short text costs.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn check_and_store(bytes: &[u8], output: &mut String) -> bool {
    // SAFETY: the string is empty until its bytes have been checked.
    let output = unsafe { output.as_mut_vec() };
    output.clear();
    let is_valid =
        short_bytes::copy_and_test_ascii(bytes, output.spare_capacity_mut()) || is_utf8(bytes);
    if is_valid {
        // SAFETY: these bytes were just copied there, and are UTF-8.
        unsafe { output.set_len(bytes.len()) };
    }
    is_valid
}

fn is_utf8(bytes: &[u8]) -> bool {
    if bytes.len() >= SIMD_BLOCK {
        return simdutf8::basic::from_utf8(bytes).is_ok();
    }
    // NULs change nothing: no character can go on into them.
    let mut padded = [0; SIMD_BLOCK];
    short_bytes::copy(bytes, &mut padded);
    simdutf8::basic::from_utf8(&padded).is_ok()
}

#[cold]
pub(super) fn fault(bytes: &[u8]) -> Cause {
    Cause::Utf8 { valid: bytes.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len()) }
}

/// The size of the character that `bytes` start with. It is 1 if none can start so.
#[inline]
pub(crate) fn char_size(bytes: &[u8]) -> usize {
    match bytes.first() {
        Some(0xC2..=0xDF) => 2,
        Some(0xE0..=0xEF) => 3,
        Some(0xF0..=0xF4) => 4,
        _ => 1,
    }
}

/// The first character of `bytes`, if they are all valid.
#[inline]
pub(crate) fn first_char(bytes: &[u8]) -> Option<char> {
    str::from_utf8(bytes).ok()?.chars().next()
}
