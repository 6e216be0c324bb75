//! Copying a list of up to 16 bytes with no branch on its length, not even for an empty one.
//!
//! Safety depends on this file: other files trust that `copy` initialises every byte.
#![allow(unsafe_code)]

use super::short_bytes::{self, as_uninit};
use core::hint::select_unpredictable;
use core::mem::MaybeUninit;

const WORD: usize = 4;

/// Copies all of `from`, which holds items of `item_size` bytes, to the start of `to`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn copy(from: &[u8], to: &mut [MaybeUninit<u8>], item_size: usize) {
    let (length, to) = (from.len(), &mut to[..from.len()]);
    if length > 4 * WORD {
        return short_bytes::copy(as_uninit(from), to);
    }
    // Pieces that are too large for the list are still copied, but between these two.
    let (zeros, mut spare) = (&[0; WORD], [MaybeUninit::uninit(); WORD]);
    let mut pieces = |size: usize, starts: &[usize]| {
        let is_real = length >= size;
        let from = select_unpredictable(is_real, from.as_ptr(), zeros.as_ptr());
        let to = select_unpredictable(is_real, to.as_mut_ptr(), spare.as_mut_ptr());
        for &at in starts {
            // SAFETY: `size` is at most `WORD`, and each start below is at most
            // `length.saturating_sub(size)`. So a real piece lies in both slices, which have `length`
            // bytes, and any other is at the start of both arrays. `to` is borrowed mutably, so
            // nothing overlaps. Checked slices make a list of short lists 1.3 times slower to write.
            unsafe {
                to.wrapping_add(at)
                    .cast::<u8>()
                    .copy_from_nonoverlapping(from.wrapping_add(at), size)
            }
        }
    };
    let last = length.saturating_sub(WORD);
    pieces(WORD, &[0, last.min(WORD), last.min(2 * WORD), last]);
    // The rest is for lists of under a word, which most items cannot make.
    if item_size % 2 == 1 {
        let last = length.saturating_sub(1) % WORD;
        pieces(1, &[0, last.div_ceil(2), last]);
    } else if item_size % WORD == 2 {
        assert!(length.is_multiple_of(2));
        pieces(2, &[0]);
    } else {
        assert!(length.is_multiple_of(WORD));
    }
}
