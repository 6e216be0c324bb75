//! What is known of a type's wire size without a value, and the slice copies that this allows.
//!
//! Safety depends on this file: a type is `plain` only if its memory can be copied as bytes.
#![allow(unsafe_code)]

use crate::codec::{short_bytes, short_lists};
use alloc::vec::Vec;
use core::marker::PhantomData;

/// Fixed-size fields up to this many bytes are always inlined into their parent.
const SMALL: usize = 128;

/// Size facts about `T` under one context.
///
/// Sizes are hints: a wrong one gives an error or wrong bytes. Only `plain` and `flag` are trusted.
/// Only unsafe code can set the first and only `bool` has the second, and the invariant `T` keeps one type from using another's proof.
pub struct Facts<T: ?Sized> {
    sum: Sum,
    /// Whether the bytes in memory are the bytes on the wire. A plain type has no padding and no
    /// interior mutability, and any bytes are a valid value.
    plain: bool,
    /// Whether it is a `bool` that travels as its one byte.
    flag: bool,
    of: PhantomData<fn(&T) -> &T>,
}

impl<T: ?Sized> Facts<T> {
    /// Every value takes `min` bytes or more.
    #[inline]
    pub const fn at_least(min: usize) -> Self {
        Sum { min, fixed: false }.finish()
    }

    /// Every value takes `size` bytes.
    #[inline]
    pub const fn exactly(size: usize) -> Self {
        Sum { min: size, fixed: true }.finish()
    }

    /// The fewest bytes that a value takes.
    #[inline]
    pub const fn min(&self) -> usize {
        self.sum.min
    }

    #[inline]
    pub(crate) const fn fixed_size(&self) -> Option<usize> {
        if self.sum.fixed { Some(self.sum.min) } else { None }
    }

    #[inline]
    pub(crate) const fn is_small(&self) -> bool {
        self.sum.fixed && self.sum.min <= SMALL
    }

    /// The facts of a type that has `size` more bytes.
    #[inline]
    pub const fn after(&self, size: usize) -> Self {
        self.sum.then(Self::exactly(size)).finish()
    }

    /// The same sizes, for another type that travels as `T`.
    #[inline]
    pub const fn sizes_for<U: ?Sized>(&self) -> Facts<U> {
        self.sum.finish()
    }
}

impl Facts<bool> {
    /// A `bool` travels as 0 or 1 in `size` bytes.
    #[inline]
    pub(crate) const fn flag(size: usize) -> Self {
        Self { flag: size == 1, ..Self::exactly(size) }
    }
}

impl<T> Facts<T> {
    /// Every value takes `size_of::<T>()` bytes, which are its memory if `in_native_order`.
    ///
    /// # Safety
    /// `T` has no padding and no interior mutability, and every bit pattern is a valid `T`.
    #[inline]
    pub(crate) const unsafe fn number(in_native_order: bool) -> Self {
        Self {
            sum: Sum { min: size_of::<T>(), fixed: true },
            plain: in_native_order,
            flag: false,
            of: PhantomData,
        }
    }

    /// The facts of `N` items after a prefix of `prefix` bytes.
    #[inline]
    pub(crate) const fn array<const N: usize>(&self, prefix: usize) -> Facts<[T; N]> {
        let min = self.sum.min.saturating_mul(N).saturating_add(prefix);
        // An array adds no padding, so it is plain if its items are.
        let plain = self.plain && prefix == 0;
        Facts { sum: Sum { min, fixed: self.sum.fixed }, plain, flag: false, of: PhantomData }
    }

    /// The wire bytes of `items`, if those are the bytes in memory.
    #[inline]
    pub(crate) fn bytes_of<'a>(&self, items: &'a [T]) -> Option<&'a [u8]> {
        if !self.plain && !self.flag {
            return None;
        }
        // SAFETY: a plain `T` or a `bool` has no padding and no interior mutability, so all these bytes are
        // initialised and stay unchanged for `'a`.
        Some(unsafe { core::slice::from_raw_parts(items.as_ptr().cast(), size_of_val(items)) })
    }

    #[inline]
    pub(crate) const fn of_item(&self) -> ItemFacts {
        let is_free = self.min() == 0 && !self.plain;
        ItemFacts {
            min: self.min(),
            fixed_size: self.fixed_size(),
            is_free,
            memory: size_of::<T>(),
        }
    }

    /// Whether [`copy_into`](Self::copy_into) can succeed.
    #[inline]
    pub(crate) const fn may_copy(&self) -> bool {
        self.plain || self.flag
    }

    /// Appends the `count` items in `bytes` with one copy, if those bytes are valid as their memory.
    /// `items` must have room for them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn copy_into(&self, bytes: &[u8], count: usize, items: &mut Vec<T>) -> bool {
        if !(self.plain || self.flag && short_bytes::has_only_bits(bytes, 1)) {
            return false;
        }
        let len = items.len();
        let spare = &mut items.spare_capacity_mut()[..count];
        assert!(bytes.len() == size_of_val(spare));
        // SAFETY: `spare` is `bytes.len()` long, as asserted, and any memory is valid as these.
        let spare =
            unsafe { core::slice::from_raw_parts_mut(spare.as_mut_ptr().cast(), bytes.len()) };
        short_lists::copy(bytes, spare, size_of::<T>());
        // SAFETY: `count` more items were just written. Any bytes are a valid plain `T`, and those
        // of a `bool` were found to be 0 or 1.
        unsafe { items.set_len(len + count) };
        true
    }
}

/// What reading a count needs to know of the items. It has no type, so that code is compiled once.
#[derive(Clone, Copy)]
pub(crate) struct ItemFacts {
    pub(crate) min: usize,
    pub(crate) fixed_size: Option<usize>,
    /// Whether an item can take time, though it takes no input.
    pub(crate) is_free: bool,
    /// The size of one item in memory.
    pub(crate) memory: usize,
}

/// The sizes of fields in a row.
#[derive(Clone, Copy)]
pub struct Sum {
    min: usize,
    fixed: bool,
}

impl Sum {
    /// No fields.
    pub const EMPTY: Self = Self { min: 0, fixed: true };

    /// Adds a field.
    #[inline]
    pub const fn then<F: ?Sized>(self, field: Facts<F>) -> Self {
        Self { min: self.min.saturating_add(field.sum.min), fixed: self.fixed & field.sum.fixed }
    }

    /// The fewest bytes that these fields take.
    #[inline]
    pub const fn min(self) -> usize {
        self.min
    }

    /// The facts of a type that travels as these fields.
    #[inline]
    pub const fn finish<T: ?Sized>(self) -> Facts<T> {
        Facts { sum: self, plain: false, flag: false, of: PhantomData }
    }
}

/// The fields of a struct in a row, and whether they lie in memory as they do on the wire.
#[derive(Clone, Copy)]
pub struct FieldOffsets {
    sum: Sum,
    plain: bool,
}

impl FieldOffsets {
    /// No fields.
    pub const EMPTY: Self = Self { sum: Sum::EMPTY, plain: true };

    /// Adds a field that lies at `offset` in its struct.
    #[inline]
    pub const fn then<F>(self, field: Facts<F>, offset: usize) -> Self {
        let plain = self.plain && field.plain && offset == self.sum.min;
        Self { sum: self.sum.then(field), plain }
    }

    /// The facts of `T`, which is plain if plain fields fill it in order with no gap.
    ///
    /// # Safety
    /// `T` is a struct, each of whose fields was added once, with its own type's facts and its true
    /// offset, and any values of those fields make a valid `T`.
    #[inline]
    pub const unsafe fn finish<T>(self) -> Facts<T> {
        // An empty struct gains nothing from a copy, and must stay charged as an empty item.
        let plain = self.plain && self.sum.min == size_of::<T>() && size_of::<T>() > 0;
        Facts { sum: self.sum, plain, flag: false, of: PhantomData }
    }
}
