//! Copying and scanning a few bytes. Lengths vary at random from string to string, so what costs
//! is not the work but a branch on the length. Overlapping pieces cover a whole range with none.
//!
//! Safety depends on this file: other files trust that a copy initialises every byte, and that a test
//! looks at every byte.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

/// Runs `$body` on pieces of `$size` items, a constant, that start `$at` and together cover all of
/// `0..$length`. They may overlap. `$long` replaces those for lengths over 64.
macro_rules! in_pieces {
    ($length:expr, |$at:ident, $size:ident| $body:block $(, $long:block)?) => {{
        let length: usize = $length;
        if (4..=16).contains(&length) {
            const $size: usize = 4;
            let last = length - $size;
            $crate::codec::short_bytes::in_pieces!(@each [0, $size.min(last), (2 * $size).min(last), last] $at $body);
        } else if (17..=64).contains(&length) {
            const $size: usize = 16;
            let last = length - $size;
            $crate::codec::short_bytes::in_pieces!(@each [0, $size.min(last), (2 * $size).min(last), last] $at $body);
        } else if (1..4).contains(&length) {
            const $size: usize = 1;
            $crate::codec::short_bytes::in_pieces!(@each [0, length / 2, length - 1] $at $body);
        } else if length > 64 {
            $crate::codec::short_bytes::in_pieces!(@long length, $at, $size, $body $($long)?);
        }
    }};
    (@each [$($start:expr),*] $at:ident $body:block) => {$({
        let $at: usize = $start;
        $body
    })*};
    (@long $length:ident, $at:ident, $size:ident, $body:block $long:block) => { $long };
    (@long $length:ident, $at:ident, $size:ident, $body:block) => {{
        const $size: usize = 16;
        for $at in (0..$length).step_by($size) {
            let $at = $at.min($length - $size);
            $body
        }
    }};
}

pub(crate) use in_pieces;

#[inline]
pub(super) fn as_uninit(bytes: &[u8]) -> &[MaybeUninit<u8>] {
    // SAFETY: the layouts are equal, and nothing can be stored through a shared slice.
    unsafe { &*(bytes as *const [u8] as *const [MaybeUninit<u8>]) }
}

/// Copies all of `from` to the start of `to`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn copy<T: Copy>(from: &[T], to: &mut [T]) {
    let to = &mut to[..from.len()];
    in_pieces!(from.len(), |at, N| { to[at..][..N].copy_from_slice(&from[at..][..N]) }, {
        to.copy_from_slice(from)
    });
}

/// As [`copy`]. It returns true only for ASCII, and for all ASCII of up to 64 bytes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn copy_and_test_ascii(from: &[u8], to: &mut [MaybeUninit<u8>]) -> bool {
    let (to, mut all) = (&mut to[..from.len()], 0);
    in_pieces!(
        from.len(),
        |at, N| {
            let (piece, mut word) = (piece::<N>(from, at), [0; 16]);
            to[at..][..N].copy_from_slice(as_uninit(&piece));
            word[..N].copy_from_slice(&piece);
            all |= u128::from_ne_bytes(word);
        },
        {
            to.copy_from_slice(as_uninit(from));
            return false;
        }
    );
    all & u128::from_ne_bytes([0x80; 16]) == 0
}

/// As `bytes.is_ascii()`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn is_ascii(bytes: &[u8]) -> bool {
    has_only_bits(bytes, 0x7F)
}

/// Whether no byte has a bit that `allowed` lacks.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn has_only_bits(bytes: &[u8], allowed: u8) -> bool {
    let mut all = 0;
    in_pieces!(bytes.len(), |at, N| {
        let mut word = [0; 16];
        word[..N].copy_from_slice(&bytes[at..][..N]);
        all |= u128::from_ne_bytes(word);
    });
    all & u128::from_ne_bytes([!allowed; 16]) == 0
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn piece<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    let mut piece = [0; N];
    piece.copy_from_slice(&bytes[at..][..N]);
    piece
}
