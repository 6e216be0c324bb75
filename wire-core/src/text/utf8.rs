//! UTF-8 validation, tuned for short text.
#![allow(unsafe_code)]

use crate::error::Cause;
use crate::short;
use crate::writer::as_uninit;
use alloc::string::String;

/// `simdutf8` hands anything shorter to the much slower `core::str::from_utf8`.
const SIMD_BLOCK: usize = 64;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn ascii(bytes: &[u8]) -> Option<&str> {
    // SAFETY: ASCII is UTF-8.
    short::is_ascii(bytes).then(|| unsafe { core::str::from_utf8_unchecked(bytes) })
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn check(bytes: &[u8]) -> Option<&str> {
    ascii(bytes).or_else(|| check_with_simd(bytes))
}

fn check_with_simd(bytes: &[u8]) -> Option<&str> {
    if bytes.len() >= SIMD_BLOCK {
        return simdutf8::basic::from_utf8(bytes).ok();
    }
    let mut padded = [0; SIMD_BLOCK];
    short::copy(bytes, &mut padded);
    simdutf8::basic::from_utf8(&padded).ok()?;
    // SAFETY: `padded` is UTF-8, and a NUL follows `bytes` in it, so they end at a character's end.
    Some(unsafe { core::str::from_utf8_unchecked(bytes) })
}

/// Replaces the text of `output`, which has room for the new one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn replace(output: &mut String, text: &str) {
    output.clear();
    // SAFETY: the vector is empty until it holds exactly the bytes of a `str`.
    let bytes = unsafe { output.as_mut_vec() };
    short::copy(as_uninit(text.as_bytes()), bytes.spare_capacity_mut());
    // SAFETY: `copy` initialised this many bytes, or panicked for want of room.
    unsafe { bytes.set_len(text.len()) };
}

#[cold]
pub(super) fn fault(bytes: &[u8]) -> Cause {
    Cause::Utf8 { valid: bytes.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len()) }
}
