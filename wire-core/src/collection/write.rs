//! Sizing and writing a count and its items.

use super::{EMPTY_REST_ITEM, count_size};
use crate::codec::facts::Sum;
use crate::codec::{field, int, prefix};
use crate::dialect::context::count_of;
use crate::dialect::{Context, Count, FalseEnds};
use crate::error::{Cause, Quantity};
use crate::{Depth, Encode, Failed, Mark, Writer, attempt};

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
        T::__write_facts::<C>().fixed_size()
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
        let sum = Sum::EMPTY.then(K::__write_facts::<C>()).then(V::__write_facts::<C>());
        sum.finish::<Self>().fixed_size()
    }

    #[inline]
    fn size<C: Context>(self, depth: Depth) -> usize {
        K::wire_size::<C>(self.0, depth).wrapping_add(V::wire_size::<C>(self.1, depth))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<C: Context>(self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        field::write::<C, K>(self.0, writer, "key")?;
        field::write::<C, V>(self.1, writer, "value")
    }
}

/// The size of a count and its items. Items past the depth limit are left out: the write fails there.
#[inline]
pub(crate) fn size<C: Context, I: Item>(
    items: impl ExactSizeIterator<Item = I>,
    depth: Depth,
) -> usize {
    let count = count_size::<C>(items.len());
    count.wrapping_add(match depth.descend(I::MEMORY) {
        None => 0,
        Some(depth) if const { C::IN_LOOP } || I::fixed_size::<C::Item>().is_some() => {
            items_size::<C::Item, I>(items, depth)
        }
        Some(depth) => items_size_by_call::<C::Item, I>(items, depth),
    })
}

#[inline(never)]
fn items_size_by_call<C: Context, I: Item>(
    items: impl ExactSizeIterator<Item = I>,
    depth: Depth,
) -> usize {
    items_size::<C, I>(items, depth)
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
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<C: Context, I: Item>(
    items: impl ExactSizeIterator<Item = I>,
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    let (start, count) = (writer.mark(), items.len());
    attempt!(write_count::<C>(writer, count));
    if count > 0 {
        writer.nested(
            start,
            I::MEMORY,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |writer| {
                if const { count_of::<C>().is_known_first() } {
                    write_items::<C::Item, I>(items, writer)
                } else {
                    write_uncounted::<C, I>(items, writer)
                }
            },
        )?;
    }
    write_end::<C>(writer, start)
}

/// As [`write`], with one copy for plain items.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write_slice<C: Context, T: Encode>(
    items: &[T],
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    if const { may_be_one_piece::<T>(count_of::<C>()) }
        && let Some(bytes) = T::__write_facts::<C::Item>().bytes_of(items)
    {
        let start = writer.mark();
        attempt!(write_count::<C>(writer, items.len()));
        attempt!(writer.put_items(start, size_of::<T>(), bytes));
        return write_end::<C>(writer, start);
    }
    write::<C, &T>(items.iter(), writer)
}

const fn may_be_one_piece<T>(count: Count) -> bool {
    !core::mem::needs_drop::<T>()
        && (count.is_known_first() || matches!(count, Count::Rest) && size_of::<T>() > 0)
}

/// Writes items with no count.
#[inline]
pub(crate) fn write_slice_items<C: Context, T: Encode>(
    items: &[T],
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    match T::__write_facts::<C>().bytes_of(items) {
        Some(bytes) => writer.put(bytes),
        None => write_items::<C, &T>(items.iter(), writer),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_count<C: Context>(writer: &mut Writer<'_>, count: usize) -> Result<(), Failed> {
    match const { count_of::<C>().prefix() } {
        Some(prefix) => prefix::write::<C>(writer, prefix, Quantity::Items, count),
        None => prefix::allow::<C>(writer, usize::MAX, Quantity::Items, count),
    }
}

/// Ends a collection that began at `start`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn write_end<C: Context>(writer: &mut Writer<'_>, start: Mark) -> Result<(), Failed> {
    match const { count_of::<C>() } {
        Count::Prefix(_) | Count::From => Ok(()),
        Count::Rest => writer.leave_open(start),
        Count::Until(end) => writer.put(end.bytes()),
        Count::Flagged(flag) => int::write(writer, flag, 0),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_items<C: Context, I: Item>(
    items: impl Iterator<Item = I>,
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    for (index, item) in items.enumerate() {
        if let Err(failed) = item.write::<C>(writer) {
            return Err(writer.slot().in_item(failed, index));
        }
    }
    Ok(())
}

/// Writes items that a reader must tell from the end of their collection.
#[inline]
fn write_uncounted<C: Context, I: Item>(
    items: impl Iterator<Item = I>,
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    let (count, slot, mut false_ends) =
        (const { count_of::<C>() }, writer.slot(), FalseEnds::default());
    let refuse = |end, next: Mark, before: usize| {
        slot.fail(Mark(next.0 - before), Cause::FalseEnd { end, runs_on: before > 0 })
    };
    for (index, item) in items.enumerate() {
        if let Count::Flagged(flag) = count {
            int::write(writer, flag, 1)?;
        }
        let start = writer.mark();
        let look = |bytes: &[u8]| match const { count_of::<C>() } {
            Count::Until(end) => false_ends.in_item(end, bytes),
            _ => None,
        };
        match (writer.look_at(|writer| item.write::<C::Item>(writer), look), count) {
            (Err(failed), _) => return Err(slot.in_item(failed, index)),
            (Ok(_), _) if count.needs_bytes() && writer.mark().0 == start.0 => {
                return Err(writer.fail(EMPTY_REST_ITEM));
            }
            (Ok(Some(0)), Count::Until(end)) => {
                return Err(slot.in_item(refuse(end, start, 0), index));
            }
            (Ok(Some(before)), Count::Until(end)) => return Err(refuse(end, start, before)),
            (Ok(_), _) => {}
        }
    }
    if let Count::Until(end) = count
        && let Some(before) = false_ends.at_end(end)
    {
        return Err(refuse(end, writer.mark(), before));
    }
    Ok(())
}

/// Implements `Encode` for a set of `T`, or a map from `K` to `V`, that has an `iter` method.
macro_rules! encode_by_iter {
    ([$($generics:tt)*] $type:ty: Set<$T:ident>) => {
        encode_by_iter!([$($generics)*] $type, $T, [$T], |describer| set::<C, $T>(describer));
    };
    ([$($generics:tt)*] $type:ty: Map<$K:ident, $V:ident>) => {
        encode_by_iter!([$($generics)*] $type, $K, [$K $V], |describer| map::<C, $K, $V>(describer));
    };
    ([$($generics:tt)*] $type:ty, $key:ident, [$($part:ident)*], $($description:tt)*) => {
        impl<$($generics)*> $crate::Encode for $type {
            const __WRITE_CODE: $crate::codec::inlining::CodeSize = $crate::codec::inlining::CodeSize::Medium;

            #[inline]
            fn wire_size<C: $crate::dialect::Context>(&self, depth: $crate::Depth) -> usize {
                $crate::collection::size::<C, _>(self.iter(), depth)
            }

            #[inline]
            fn encode<C: $crate::dialect::Context>(
                &self,
                writer: &mut $crate::Writer<'_>,
            ) -> Result<(), $crate::Failed> {
                if const { $key::__SHAPE.may_lose_data_in::<C>() } {
                    $crate::collection::write_distinct::<C, _>(self.iter(), writer)
                } else {
                    $crate::collection::write::<C, _>(self.iter(), writer)
                }
            }

            #[inline]
            fn __write_facts<C: $crate::dialect::Context>() -> $crate::codec::facts::Facts<Self> {
                $crate::collection::facts::<Self, C>()
            }

            list_shape!([$($part)*], false);
            null!(__writes_null: $crate::collection::null::<C>());
            describe!($($description)*);
        }
    };
}

pub(crate) use encode_by_iter;
