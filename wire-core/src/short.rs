//! Copying and scanning a few bytes. Lengths vary at random from string to string, so what costs
//! is not the work but a branch on the length. Overlapping pieces cover a whole range with none.

/// Calls `visit` on the starts of four pieces of `N` bytes that cover `length`, from `N` to `4 * N`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn four_pieces<const N: usize>(length: usize, mut visit: impl FnMut(usize)) {
    let last = length - N;
    visit(0);
    visit(N.min(last));
    visit((2 * N).min(last));
    visit(last);
}

/// As `to.copy_from_slice(from)`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn copy<T: Copy>(from: &[T], to: &mut [T]) {
    let length = from.len();
    let to = &mut to[..length];
    if (4..=16).contains(&length) {
        four_pieces::<4>(length, |at| to[at..][..4].copy_from_slice(&from[at..][..4]));
    } else if (17..=64).contains(&length) {
        four_pieces::<16>(length, |at| to[at..][..16].copy_from_slice(&from[at..][..16]));
    } else if (1..4).contains(&length) {
        (to[0], to[length / 2], to[length - 1]) = (from[0], from[length / 2], from[length - 1]);
    } else {
        to.copy_from_slice(from);
    }
}

/// As `bytes.is_ascii()`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn is_ascii(bytes: &[u8]) -> bool {
    let length = bytes.len();
    if (4..=16).contains(&length) {
        let mut all = 0;
        four_pieces::<4>(length, |at| all |= u32::from_ne_bytes(piece(bytes, at)));
        all & u32::from_ne_bytes([0x80; 4]) == 0
    } else if (17..=64).contains(&length) {
        let mut all = 0;
        four_pieces::<16>(length, |at| all |= u128::from_ne_bytes(piece(bytes, at)));
        all & u128::from_ne_bytes([0x80; 16]) == 0
    } else if (1..4).contains(&length) {
        (bytes[0] | bytes[length / 2] | bytes[length - 1]).is_ascii()
    } else {
        bytes.is_ascii()
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn piece<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    let mut piece = [0; N];
    piece.copy_from_slice(&bytes[at..][..N]);
    piece
}
