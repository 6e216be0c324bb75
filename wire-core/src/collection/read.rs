//! Reading counts, and the fast ways to read a vector.

use super::grow::{Growable, grow};
use super::{EMPTY_REST_ITEM, LIST_OF_CHARS, bit_list, fill};
use crate::codec::facts::{Facts, ItemFacts};
use crate::codec::prefix;
use crate::dialect::context::{Primitive, count_of};
use crate::dialect::{Context, Count};
use crate::error::{Cause, Quantity};
use crate::{Decode, Failed, Mark, Reader, attempt};
use alloc::vec::Vec;

/// An item that needs no input still takes time, which only the memory budget bounds.
const EFFORT_OF_AN_EMPTY_ITEM: usize = 32;

/// Reads a count, and checks that there is input for so many items. It is `None` if only reading
/// the items can tell it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read_count<C: Context>(
    reader: &mut Reader<'_, '_>,
    item: ItemFacts,
) -> Result<Option<usize>, Failed> {
    let start = reader.mark();
    if const { matches!(count_of::<C>(), Count::Rest) } {
        reader.require_end()?;
    }
    let count = match (const { count_of::<C>() }, item.fixed_size) {
        (Count::Prefix(prefix), _) => prefix::read::<C>(reader, prefix, Quantity::Items)?,
        (Count::From, _) => prefix::given::<C>(reader, Quantity::Items)?,
        (Count::Until(_) | Count::Flagged(_), _) | (Count::Rest, None) => return Ok(None),
        (Count::Rest, Some(0)) => return Err(reader.fail(start, EMPTY_REST_ITEM)),
        (Count::Rest, Some(size)) => {
            let count = reader.remaining().len().div_ceil(size);
            prefix::within_max::<C>(reader, start, count, Quantity::Items)?
        }
    };
    attempt!(reader.require(start, count.saturating_mul(item.min)));
    if item.is_free {
        attempt!(reader.charge(start, count.saturating_mul(EFFORT_OF_AN_EMPTY_ITEM)));
    }
    Ok(Some(count))
}

/// Whether one more item follows, in a collection with no count that began at `start`. It reads the
/// flag or the byte that says so.
#[inline]
pub(super) fn has_item<C: Context>(
    reader: &mut Reader<'_, '_>,
    start: Mark,
) -> Result<bool, Failed> {
    match (const { count_of::<C>() }, reader.remaining()) {
        (Count::Flagged(_), _) => bool::decode::<C>(reader),
        (Count::Until(end), []) => Err(reader.fail(start, Cause::EndlessList { end })),
        (Count::Until(end), [first, rest @ ..]) if *first == end => {
            reader.resume_at(rest);
            Ok(false)
        }
        (_, rest) => Ok(!rest.is_empty()),
    }
}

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
    let count = reader.remaining().iter().take_while(|&&byte| byte != end).count();
    let bytes = reader.take(prefix::within_max::<C>(reader, start, count, Quantity::Items)?)?;
    has_item::<C>(reader, start).map(|_| bytes)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_vec<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
) -> Result<Vec<T>, Failed> {
    let (start, mut items) = (reader.mark(), Vec::new());
    match attempt!(read_count::<C>(reader, T::decode_facts::<C::Item>().of_item())) {
        Some(0) => {}
        Some(count) => {
            attempt!(reader.charge(start, Vec::<T>::footprint(count)));
            attempt!(reader.nested::<T, ()>(
                start,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |reader| {
                    if !vouches_for_count::<C::Item, T>() {
                        return extend_with_care::<C::Item, T>(reader, &mut items, count);
                    }
                    items = Vec::with_capacity(count);
                    extend::<C::Item, T>(reader, &mut items, count)
                },
            ));
        }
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
    match attempt!(read_count::<C>(reader, T::decode_facts::<C::Item>().of_item())) {
        Some(count @ 1..) => {
            // Charged even if it is reused, so that the verdict never depends on the old value.
            attempt!(reader.charge(start, Vec::<T>::footprint(count)));
            reader.nested::<T, _>(
                start,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |reader| {
                    // Items that own nothing are quicker to read anew.
                    if const { core::mem::needs_drop::<T>() } {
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
                        if !vouches_for_count::<C::Item, T>() {
                            return extend_with_care::<C::Item, T>(reader, items, missing);
                        }
                        // As much more as was charged, which makes growing rare.
                        items.reserve_exact(items.capacity() + missing);
                    }
                    extend::<C::Item, T>(reader, items, missing)
                },
            )
        }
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

/// Whether input that is long enough for so many items makes their count believable.
#[inline]
fn vouches_for_count<'de, C: Context, T: Decode<'de>>() -> bool {
    let facts = T::decode_facts::<C>();
    facts.min() > 0 || facts.is_plain()
}

/// Reads `count` more items, but makes room for them all only once the first has been read.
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
    let facts = T::decode_facts::<C>();
    if facts.may_copy() {
        let input = reader.remaining();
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
    let facts = T::decode_facts::<C>();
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
