//! The fast ways to read a vector.

use super::count::{admit_items, has_item, read_count};
use super::grow::{Growable, grow};
use super::{LIST_OF_CHARS, bit_list, fill};
use crate::codec::facts::Facts;
use crate::codec::prefix;
use crate::dialect::context::{Primitive, count_of};
use crate::dialect::{Context, Count};
use crate::error::{Cause, Quantity};
use crate::{Decode, Failed, Mark, Reader, attempt};
use alloc::vec::Vec;
use core::mem::needs_drop;

#[inline]
pub(crate) fn read_borrowed<'de, C: Context>(
    reader: &mut Reader<'de, '_>,
) -> Result<&'de [u8], Failed> {
    let start = reader.mark();
    if let Some(count) = read_count::<C>(reader, Facts::<u8>::exactly(1).of_item())? {
        return reader.take_for(start, count);
    }
    let Count::Until(end) = count_of::<C>() else {
        let reason = "`&[u8]` cannot borrow bytes that have flags between them: use `Vec<u8>`";
        return Err(reader.fail(start, Cause::Unsupported(reason)));
    };
    let (input, end) = (reader.remaining(), end.bytes());
    let count = input.windows(end.len()).take_while(|&next| next != end).count();
    let bytes = reader.take(prefix::within_max::<C>(reader, start, count, Quantity::Items)?)?;
    has_item::<C>(reader, start).map(|_| bytes)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_vec<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
) -> Result<Vec<T>, Failed> {
    let (start, mut items) = (reader.mark(), Vec::new());
    match attempt!(admit_items::<C, T>(reader)) {
        Some(0) => {}
        Some(count) => attempt!(reader.one_level_down(
            size_of::<T>(),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |reader| {
                if T::__read_facts::<C::Item>().of_item().is_free {
                    return extend_with_care::<C::Item, T>(reader, &mut items, count);
                }
                items = Vec::with_capacity(count);
                extend::<C::Item, T>(reader, &mut items, count)
            },
        )),
        None if const { count_of::<C>().is_known_first() } => {}
        None => attempt!(grow_vec::<C, T>(reader, start, &mut items)),
    }
    Ok(items)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_vec_into<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
    items: &mut Vec<T>,
) -> Result<(), Failed> {
    let start = reader.mark();
    match attempt!(admit_items::<C, T>(reader)) {
        Some(count @ 1..) => reader.one_level_down(
            size_of::<T>(),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |reader| {
                // Items that own nothing are quicker to read anew.
                if const { needs_drop::<T>() } {
                    items.truncate(count);
                    attempt!(read_over::<C::Item, T>(reader, items));
                } else {
                    items.clear();
                }
                let missing = count - items.len();
                if missing == 0 {
                    return Ok(());
                }
                if count > items.capacity() {
                    if T::__read_facts::<C::Item>().of_item().is_free {
                        return extend_with_care::<C::Item, T>(reader, items, missing);
                    }
                    // As much more as was charged, which makes growing rare.
                    items.reserve_exact(items.capacity() + missing);
                }
                extend::<C::Item, T>(reader, items, missing)
            },
        ),
        count => {
            items.clear();
            if const { count_of::<C>().is_known_first() } || count.is_some() {
                return Ok(());
            }
            grow_vec::<C, T>(reader, start, items)
        }
    }
}

/// Whether the dialect writes a list of these in a way of its own.
pub(crate) const fn has_own_rule<C: Context>(item: Primitive) -> bool {
    item.is_bit_in_list::<C>() || item.is_refused_in_list::<C>()
}

#[inline]
pub(crate) fn read_by_own_rule<'de, C: Context, G: Growable<Item: Decode<'de>>>(
    reader: &mut Reader<'de, '_>,
    items: &mut G,
) -> Result<(), Failed> {
    if const { G::Item::__READS.is_refused_in_list::<C>() } {
        return Err(reader.fail(reader.mark(), Cause::Unsupported(LIST_OF_CHARS)));
    }
    bit_list::read::<C, G>(reader, items)
}

/// For items that may take no input, so that nothing makes their `count` believable. It makes room for
/// them all only once the first has been read.
#[inline]
fn extend_with_care<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
    items: &mut Vec<T>,
    count: usize,
) -> Result<(), Failed> {
    for part in [1, count - 1] {
        items.reserve_exact(part);
        attempt!(extend_one_by_one::<C, T>(reader, items, part));
    }
    Ok(())
}

/// The optimizer decides whether to inline this.
#[inline]
fn grow_vec<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
    start: Mark,
    items: &mut Vec<T>,
) -> Result<(), Failed> {
    grow::<C, _>(reader, start, None, 0, items, T::decode::<C::Item>)
}

/// Reads `count` more items into the spare capacity of `items`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn extend<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
    items: &mut Vec<T>,
    count: usize,
) -> Result<(), Failed> {
    if const { !needs_drop::<T>() } && T::__read_facts::<C>().may_copy() {
        let (facts, input) = (T::__read_facts::<C>(), reader.remaining());
        if facts.copy_into(reader.take(count * size_of::<T>())?, count, items) {
            return Ok(());
        }
        // Reading them one by one finds the bad one.
        reader.resume_at(input);
    }
    extend_one_by_one::<C, T>(reader, items, count)
}

/// The one copy of the loop over items of this type.
#[inline(never)]
fn extend_one_by_one<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
    items: &mut Vec<T>,
    count: usize,
) -> Result<(), Failed> {
    let facts = T::__read_facts::<C>();
    let first = items.len();
    reader.on_copy(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |reader| {
            fill::vec(
                items,
                count,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |index| {
                    let result = T::decode::<C>(reader);
                    if let Err(failed) = result {
                        reader.slot().followed_by(failed, (count - index - 1) * facts.min());
                        reader.slot().in_item(failed, first + index);
                    }
                    result
                },
            )
        },
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_item<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
    index: usize,
) -> Result<T, Failed> {
    let result = T::decode::<C>(reader);
    if let Err(failed) = result {
        reader.slot().in_item(failed, index);
    }
    result
}

/// Reads over each of `items` in turn.
#[inline(never)]
pub(crate) fn read_over<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
    items: &mut [T],
) -> Result<(), Failed> {
    reader.on_copy(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |reader| {
            for (index, item) in items.iter_mut().enumerate() {
                if let Err(failed) = item.decode_into::<C>(reader) {
                    return Err(reader.slot().in_item(failed, index));
                }
            }
            Ok(())
        },
    )
}
