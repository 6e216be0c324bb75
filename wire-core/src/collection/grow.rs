//! Reading a collection one insertion at a time: maps, sets, inline lists, and vectors with no count.

use super::EMPTY_REST_ITEM;
use super::count::{has_item, read_count};
use crate::codec::facts::{Facts, Sum};
use crate::codec::{field, prefix};
use crate::dialect::Context;
use crate::dialect::context::count_of;
use crate::error::{Cause, Quantity};
use crate::{Decode, Failed, Mark, Reader};
use alloc::vec::Vec;

/// How many old entries `read_into` keeps on the stack for their allocations, and how large.
const SPARE_ITEMS: usize = 8;
const SPARE_ITEM_SIZE: usize = 64;

pub(crate) trait Growable {
    type Item;

    /// The most items that it can ever hold.
    const CAPACITY: usize = usize::MAX;

    /// The most memory that `count` items take, and at least a byte for each.
    fn footprint(count: usize) -> usize;

    fn make_room(&mut self, additional: usize);

    /// Returns `false` for a repeated key.
    fn add(&mut self, item: Self::Item) -> bool;

    /// Leaves the collection empty, however many items are consumed.
    fn take_all(&mut self) -> impl Iterator<Item = Self::Item>;
}

impl<T> Growable for Vec<T> {
    type Item = T;

    #[inline]
    fn footprint(count: usize) -> usize {
        count.saturating_mul(size_of::<T>().max(1))
    }

    fn make_room(&mut self, additional: usize) {
        self.reserve_exact(additional);
    }

    fn add(&mut self, item: T) -> bool {
        self.push(item);
        true
    }

    fn take_all(&mut self) -> impl Iterator<Item = T> {
        self.drain(..)
    }
}

/// An upper bound for a SwissTable: a power of two of buckets, at most 7/8 full, each with a
/// control byte, and one group of control bytes more.
#[cfg(any(feature = "std", feature = "indexmap"))]
#[inline]
pub(crate) fn table_footprint<T>(count: usize) -> usize {
    const GROUP: usize = 16;
    let least = if size_of::<T>() < 4 { GROUP } else { 4 };
    let buckets = count.saturating_add(count / 7 + 1).max(least).checked_next_power_of_two();
    let table = buckets.unwrap_or(usize::MAX).saturating_mul(size_of::<T>() + 1);
    table.saturating_add(2 * GROUP)
}

/// A map's item.
pub(crate) struct Entry<K, V> {
    pub(crate) key: K,
    pub(crate) value: V,
}

impl<K, V> From<(K, V)> for Entry<K, V> {
    #[inline]
    fn from((key, value): (K, V)) -> Self {
        Self { key, value }
    }
}

impl<'de, K: Decode<'de>, V: Decode<'de>> Decode<'de> for Entry<K, V> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        let key = field::read::<C, K>(reader, "key")?;
        Ok(Self { key, value: field::read::<C, V>(reader, "value")? })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        field::read_into::<C, K>(&mut self.key, reader, "key")?;
        field::read_into::<C, V>(&mut self.value, reader, "value")
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        Sum::EMPTY.then(K::__read_facts::<C>()).then(V::__read_facts::<C>()).finish()
    }
}

#[inline]
pub(crate) fn read_growing<'de, C: Context, G: Growable<Item: Decode<'de>> + Default>(
    reader: &mut Reader<'de, '_>,
) -> Result<G, Failed> {
    let mut items = G::default();
    count_and_grow::<C, G>(reader, &mut items, G::Item::decode::<C::Item>)?;
    Ok(items)
}

#[inline]
pub(crate) fn read_growing_into<'de, C: Context, G: Growable<Item: Decode<'de>>>(
    reader: &mut Reader<'de, '_>,
    items: &mut G,
) -> Result<(), Failed> {
    if core::mem::needs_drop::<G::Item>() && size_of::<G::Item>() <= SPARE_ITEM_SIZE {
        return recycle::<C, G>(reader, items);
    }
    drop(items.take_all());
    count_and_grow::<C, G>(reader, items, G::Item::decode::<C::Item>)
}

/// Reads new items over the first few old ones. It is a function, so that only small items pay for its stack.
fn recycle<'de, C: Context, G: Growable<Item: Decode<'de>>>(
    reader: &mut Reader<'de, '_>,
    items: &mut G,
) -> Result<(), Failed> {
    let mut spares = [const { None }; SPARE_ITEMS];
    for (spare, item) in spares.iter_mut().zip(items.take_all()) {
        *spare = Some(item);
    }
    let mut spares = spares.iter_mut();
    count_and_grow::<C, G>(
        reader,
        items,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |reader| match spares.next().and_then(Option::take) {
            Some(mut item) => item.decode_into::<C::Item>(reader).map(|()| item),
            None => G::Item::decode::<C::Item>(reader),
        },
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn count_and_grow<'de, 'a, C: Context, G: Growable<Item: Decode<'de>>>(
    reader: &mut Reader<'de, 'a>,
    items: &mut G,
    read: impl FnMut(&mut Reader<'de, 'a>) -> Result<G::Item, Failed>,
) -> Result<(), Failed> {
    let start = reader.mark();
    let facts = G::Item::__read_facts::<C::Item>();
    let count = read_count::<C>(reader, facts.of_item())?;
    grow::<C, G>(reader, start, count, facts.min(), items, read)
}

/// Adds `count` items to an empty collection, or items until their end. Nothing is allocated
/// before the first one has been read.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn grow<'de, 'a, C: Context, G: Growable>(
    reader: &mut Reader<'de, 'a>,
    start: Mark,
    count: Option<usize>,
    least_item_size: usize,
    items: &mut G,
    mut read: impl FnMut(&mut Reader<'de, 'a>) -> Result<G::Item, Failed>,
) -> Result<(), Failed> {
    let goes_on = |reader: &mut Reader<'_, '_>, index: usize| match count {
        Some(count) => Ok(index < count),
        None => has_item::<C>(reader, start),
    };
    if !goes_on(reader, 0)? {
        return Ok(());
    }
    if let Some(count) = count {
        prefix::within_capacity(reader, start, count, G::CAPACITY, Quantity::Items)?;
        reader.charge(start, G::footprint(count))?;
    }
    reader.nested::<G::Item, ()>(
        start,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |reader| {
            let (mut index, mut room) = (0, 0);
            while index == 0 || goes_on(reader, index)? {
                let item_start = reader.mark();
                if count.is_none() {
                    prefix::within_max::<C>(reader, start, index + 1, Quantity::Items)?;
                    prefix::within_capacity(
                        reader,
                        start,
                        index + 1,
                        G::CAPACITY,
                        Quantity::Items,
                    )?;
                }
                let item = match read(reader) {
                    Ok(item) => item,
                    Err(failed) => {
                        let later = count.map_or(0, |count| count - index - 1);
                        reader.slot().followed_by(failed, later * least_item_size);
                        return Err(reader.slot().in_item(failed, index));
                    }
                };
                if const { count_of::<C>().needs_bytes() } && reader.mark().0 == item_start.0 {
                    return Err(reader.fail(item_start, EMPTY_REST_ITEM));
                }
                if index == room {
                    room = count.unwrap_or((2 * room).max(1));
                    if count.is_none() {
                        // In full, as the old storage lives until the new one is filled.
                        reader.charge(start, G::footprint(room))?;
                    }
                    items.make_room(room - index);
                }
                if !items.add(item) {
                    let failed = reader.fail(item_start, Cause::DuplicateKey);
                    return Err(reader.slot().in_item(failed, index));
                }
                index += 1;
            }
            Ok(())
        },
    )
}

/// Implements `Decode` for a [`Growable`] collection.
macro_rules! decode_by_insert {
    ([$($generics:tt)*] $type:ty) => {
        impl<'de, $($generics)*> $crate::Decode<'de> for $type {
            const __READ_CODE: $crate::codec::inlining::CodeSize = $crate::codec::inlining::CodeSize::Medium;

            #[inline]
            fn decode<C: $crate::dialect::Context>(
                reader: &mut $crate::Reader<'de, '_>,
            ) -> Result<Self, $crate::Failed> {
                $crate::collection::read_growing::<C, Self>(reader)
            }

            #[inline]
            fn decode_into<C: $crate::dialect::Context>(
                &mut self,
                reader: &mut $crate::Reader<'de, '_>,
            ) -> Result<(), $crate::Failed> {
                $crate::collection::read_growing_into::<C, Self>(reader, self)
            }

            null!(__reads_null: $crate::collection::null::<C>());

            #[inline]
            fn __read_facts<C: $crate::dialect::Context>() -> $crate::codec::facts::Facts<Self> {
                $crate::collection::facts::<Self, C>()
            }
        }
    };
}

pub(crate) use decode_by_insert;
