//! Sizing and writing a count and its items.

use super::{EMPTY_REST_ITEM, count_size};
use crate::codec::facts::Sum;
use crate::codec::prefix;
use crate::dialect::Context;
use crate::error::Quantity;
use crate::{Depth, Encode, Failed, Writer};

/// What a collection's iterator yields: a reference to a value, or to a key and a value.
pub(crate) trait Item {
    /// The size in memory of what is referred to.
    const MEMORY: usize;

    fn fixed_size<C: Context>() -> Option<usize>;
    fn size<C: Context>(self, depth: Depth) -> usize;
    fn write<C: Context>(self, writer: &mut Writer<'_>) -> Result<(), Failed>;
}

impl<T: Encode> Item for &T {
    const MEMORY: usize = size_of::<T>();

    #[inline]
    fn fixed_size<C: Context>() -> Option<usize> {
        T::encode_facts::<C>().fixed_size()
    }

    #[inline]
    fn size<C: Context>(self, depth: Depth) -> usize {
        T::wire_size::<C>(self, depth)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<C: Context>(self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        T::encode::<C>(self, writer)
    }
}

impl<K: Encode, V: Encode> Item for (&K, &V) {
    const MEMORY: usize = size_of::<(K, V)>();

    #[inline]
    fn fixed_size<C: Context>() -> Option<usize> {
        let sum = Sum::EMPTY.then(K::encode_facts::<C>()).then(V::encode_facts::<C>());
        sum.finish::<Self>().fixed_size()
    }

    #[inline]
    fn size<C: Context>(self, depth: Depth) -> usize {
        K::wire_size::<C>(self.0, depth).wrapping_add(V::wire_size::<C>(self.1, depth))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<C: Context>(self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        K::encode_field::<C>(self.0, writer, "key")?;
        V::encode_field::<C>(self.1, writer, "value")
    }
}

/// The size of a count and its items. Items past the depth limit are left out: the write fails there.
#[inline]
pub(crate) fn size<C: Context, I: Item>(
    items: impl ExactSizeIterator<Item = I>,
    depth: Depth,
) -> usize {
    let count = count_size::<C>(items.len());
    let depth = depth.descend(I::MEMORY);
    count.wrapping_add(depth.map_or(0, |depth| items_size::<C::Item, I>(items, depth)))
}

#[inline]
pub(crate) fn items_size<C: Context, I: Item>(
    items: impl ExactSizeIterator<Item = I>,
    depth: Depth,
) -> usize {
    match I::fixed_size::<C>() {
        Some(size) => size.wrapping_mul(items.len()),
        None => items.fold(0, |sum, item| sum.wrapping_add(item.size::<C>(depth))),
    }
}

/// Writes a count and its items.
#[inline]
pub(crate) fn write<C: Context, I: Item>(
    items: impl ExactSizeIterator<Item = I>,
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    counted::<C>(writer, items.len(), I::MEMORY, |writer| {
        let write = |writer: &mut Writer<'_>| write_items::<C::Item, I>(items, C::REST, writer);
        if I::fixed_size::<C::Item>().is_some() { writer.unaliased(write) } else { write(writer) }
    })
}

/// As [`write`], with one copy for plain items.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write_slice<C: Context, T: Encode>(
    items: &[T],
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    match T::encode_facts::<C::Item>().bytes_of(items) {
        Some(bytes) if !C::REST || size_of::<T>() > 0 => {
            counted::<C>(writer, items.len(), size_of::<T>(), |writer| writer.put_short(bytes))
        }
        _ => write::<C, &T>(items.iter(), writer),
    }
}

/// Writes items with no count.
#[inline]
pub(crate) fn write_slice_items<C: Context, T: Encode>(
    items: &[T],
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    match T::encode_facts::<C>().bytes_of(items) {
        Some(bytes) => writer.put(bytes),
        None => write_items::<C, &T>(items.iter(), false, writer),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn counted<C: Context>(
    writer: &mut Writer<'_>,
    count: usize,
    item_size: usize,
    write_items: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
) -> Result<(), Failed> {
    let start = writer.mark();
    if C::REST {
        prefix::allow::<C>(writer, usize::MAX, Quantity::Items, count)?;
    } else {
        prefix::write::<C>(writer, C::ACTIVE.count_int(), Quantity::Items, count)?;
    }
    if count > 0 {
        writer.nested(start, item_size, write_items)?;
    }
    if C::REST { writer.leave_open(start) } else { Ok(()) }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_items<C: Context, I: Item>(
    items: impl Iterator<Item = I>,
    must_take_bytes: bool,
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    for (index, item) in items.enumerate() {
        let start = writer.mark();
        if let Err(failed) = item.write::<C>(writer) {
            return Err(writer.slot().in_item(failed, index));
        }
        if must_take_bytes && writer.mark().0 == start.0 {
            return Err(writer.fail(EMPTY_REST_ITEM));
        }
    }
    Ok(())
}

/// Implements `Encode` for a set of `T`, or a map from `K` to `V`, that has an `iter` method.
macro_rules! encode_by_iter {
    ([$($generics:tt)*] $type:ty: Set<$T:ident>) => {
        encode_by_iter!([$($generics)*] $type, [$T], |describer| list::<C, $T>(describer, CollectionKind::Set));
    };
    ([$($generics:tt)*] $type:ty: Map<$K:ident, $V:ident>) => {
        encode_by_iter!([$($generics)*] $type, [$K $V], |describer| map::<C, $K, $V>(describer));
    };
    ([$($generics:tt)*] $type:ty, [$($part:ident)*], $($description:tt)*) => {
        impl<$($generics)*> $crate::Encode for $type {
            const __REACH: $crate::derive_support::Reach =
                $crate::derive_support::Reach::COLLECTION $(.and($part::__REACH))*;

            #[inline]
            fn wire_size<C: $crate::dialect::Context>(&self, depth: $crate::Depth) -> usize {
                $crate::collection::size::<C, _>(self.iter(), depth)
            }

            #[inline]
            fn encode<C: $crate::dialect::Context>(
                &self,
                writer: &mut $crate::Writer<'_>,
            ) -> Result<(), $crate::Failed> {
                $crate::collection::write::<C, _>(self.iter(), writer)
            }

            #[inline]
            fn encode_facts<C: $crate::dialect::Context>() -> $crate::codec::facts::Facts<Self> {
                $crate::collection::facts::<Self, C>()
            }

            describe!($($description)*);
        }
    };
}

pub(crate) use encode_by_iter;
