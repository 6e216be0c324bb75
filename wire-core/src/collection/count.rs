//! Reading how many items a collection has.

use super::EMPTY_REST_ITEM;
use crate::codec::facts::ItemFacts;
use crate::codec::prefix;
use crate::dialect::context::count_of;
use crate::dialect::{Context, Count};
use crate::error::{Cause, Quantity};
use crate::{Decode, Failed, Mark, Reader, attempt};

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
        (Count::From, _) => prefix::from_field::<C>(reader, Quantity::Items)?,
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
/// flag or the terminator that says so.
#[inline]
pub(super) fn has_item<C: Context>(
    reader: &mut Reader<'_, '_>,
    start: Mark,
) -> Result<bool, Failed> {
    match (const { count_of::<C>() }, reader.remaining()) {
        (Count::Flagged(_), _) => bool::decode::<C>(reader),
        (Count::Until(end), input) => match input.split_at_checked(end.bytes().len()) {
            None => Err(reader.fail(start, Cause::EndlessList { end })),
            Some((next, rest)) if next == end.bytes() => {
                reader.resume_at(rest);
                Ok(false)
            }
            Some(_) => Ok(true),
        },
        (_, rest) => Ok(!rest.is_empty()),
    }
}

/// Reads the count of a vector, and checks its items against the limits. They are charged even if an
/// old vector is reused, so that the verdict never depends on that.
#[cfg_attr(not(debug_assertions), inline(always))]
fn admit<C: Context>(
    reader: &mut Reader<'_, '_>,
    item: ItemFacts,
) -> Result<Option<usize>, Failed> {
    let start = reader.mark();
    let count = attempt!(read_count::<C>(reader, item));
    if let Some(count @ 1..) = count {
        attempt!(reader.charge(start, count.saturating_mul(item.memory.max(1))));
        attempt!(reader.require_depth(start, item.memory));
    }
    Ok(count)
}

/// In a large enum, the lists of all derived types share one copy of [`admit`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn admit_items<'de, C: Context, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
) -> Result<Option<usize>, Failed> {
    #[inline(never)]
    fn by_call<C: Context>(reader: &mut Reader<'_, '_>, item: &ItemFacts) -> Result<usize, Failed> {
        admit::<C>(reader, *item).map(Option::unwrap_or_default)
    }
    let item = T::__read_facts::<C::Item>().of_item();
    if const { !C::IS_COMPACT || T::__READ_CODE.is_tiny() || !count_of::<C>().is_known_first() } {
        admit::<C>(reader, item)
    } else {
        Ok(Some(attempt!(by_call::<C>(reader, &item))))
    }
}
