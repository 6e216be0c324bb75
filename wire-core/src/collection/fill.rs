//! Builds arrays and vectors in place, dropping each finished item once if a later one fails or
//! panics.
//!
//! Safety depends on this file: no place is used or dropped unless it has been initialised.
#![allow(unsafe_code)]

use crate::{Failed, attempt};
use alloc::vec::Vec;
use core::mem::{self, MaybeUninit};

/// Appends `count` items to a vector that has room for them.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn vec<T>(
    items: &mut Vec<T>,
    count: usize,
    make: impl FnMut(usize) -> Result<T, Failed>,
) -> Result<(), Failed> {
    let len = items.len();
    attempt!(fill(&mut items.spare_capacity_mut()[..count], make));
    // SAFETY: `fill` initialised the `count` places after the first `len`.
    unsafe { items.set_len(len + count) };
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn array<T, const N: usize>(
    make: impl FnMut(usize) -> Result<T, Failed>,
) -> Result<[T; N], Failed> {
    let mut places = [const { MaybeUninit::uninit() }; N];
    fill(&mut places, make)?;
    // SAFETY: `fill` initialised all `N` places, the layouts are equal, and `places` drops nothing.
    Ok(unsafe { places.as_ptr().cast::<[T; N]>().read() })
}

/// Initialises all of `places`, or none of them.
#[cfg_attr(not(debug_assertions), inline(always))]
fn fill<T>(
    places: &mut [MaybeUninit<T>],
    mut make: impl FnMut(usize) -> Result<T, Failed>,
) -> Result<(), Failed> {
    let mut partial = Partial { places, filled: 0 };
    while partial.filled < partial.places.len() {
        partial.places[partial.filled].write(attempt!(make(partial.filled)));
        partial.filled += 1;
    }
    mem::forget(partial);
    Ok(())
}

/// Owns the first `filled` of `places`.
struct Partial<'a, T> {
    places: &'a mut [MaybeUninit<T>],
    filled: usize,
}

impl<T> Drop for Partial<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let filled = &mut self.places[..self.filled] as *mut [MaybeUninit<T>] as *mut [T];
        // SAFETY: these items are initialised, and nothing else owns them. If one's `Drop` panics,
        // the rest of the slice is still dropped, once.
        unsafe { filled.drop_in_place() };
    }
}
