//! UTF-8 validation, tuned for short text.
#![allow(unsafe_code)]

use crate::error::Cause;

/// `simdutf8` hands anything shorter to the much slower `core::str::from_utf8`.
const SIMD_BLOCK: usize = 64;

#[inline]
pub(super) fn ascii(bytes: &[u8]) -> Option<&str> {
    // SAFETY: ASCII is UTF-8.
    bytes.is_ascii().then(|| unsafe { core::str::from_utf8_unchecked(bytes) })
}

#[inline]
pub(super) fn check(bytes: &[u8]) -> Option<&str> {
    ascii(bytes).or_else(|| check_with_simd(bytes))
}

fn check_with_simd(bytes: &[u8]) -> Option<&str> {
    if bytes.len() >= SIMD_BLOCK {
        return simdutf8::basic::from_utf8(bytes).ok();
    }
    let mut padded = [0; SIMD_BLOCK];
    padded[..bytes.len()].copy_from_slice(bytes);
    simdutf8::basic::from_utf8(&padded).ok()?;
    // SAFETY: `padded` is UTF-8, and a NUL follows `bytes` in it, so they end at a character's end.
    Some(unsafe { core::str::from_utf8_unchecked(bytes) })
}

#[cold]
pub(super) fn fault(bytes: &[u8]) -> Cause {
    Cause::Utf8 { valid: bytes.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len()) }
}
