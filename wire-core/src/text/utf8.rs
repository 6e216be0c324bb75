//! UTF-8 validation, tuned for short text.
#![allow(unsafe_code)]

use crate::error::Cause;
use crate::short;
use crate::writer::as_uninit;
use alloc::string::String;

/// `simdutf8` hands anything shorter to the much slower `core::str::from_utf8`.
const SIMD_BLOCK: usize = 64;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn check(bytes: &[u8]) -> Option<&str> {
    // SAFETY: the bytes are ASCII, or were found to be UTF-8.
    (short::is_ascii(bytes) || is_utf8(bytes))
        .then(|| unsafe { core::str::from_utf8_unchecked(bytes) })
}

fn is_utf8(bytes: &[u8]) -> bool {
    if bytes.len() >= SIMD_BLOCK {
        return simdutf8::basic::from_utf8(bytes).is_ok();
    }
    // NULs change nothing: no character can go on into them.
    let mut padded = [0; SIMD_BLOCK];
    short::copy(bytes, &mut padded);
    simdutf8::basic::from_utf8(&padded).is_ok()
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
