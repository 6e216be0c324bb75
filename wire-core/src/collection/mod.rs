//! What all collections share: a count, then the items, within the depth and memory limits.

pub(crate) mod bit_list;
mod count;
mod distinct;
pub(crate) mod fill;
mod grow;
mod read;
mod write;

pub(crate) use distinct::write_distinct;
#[cfg(any(feature = "std", feature = "indexmap"))]
pub(crate) use grow::table_footprint;
pub(crate) use grow::{Entry, Growable, decode_by_insert, read_growing, read_growing_into};
pub(crate) use read::{
    has_own_rule, read_borrowed, read_by_own_rule, read_item, read_over, read_vec, read_vec_into,
};
pub(crate) use write::{encode_by_iter, items_size, size, write, write_slice, write_slice_items};

use crate::codec::facts::Facts;
use crate::codec::null::Null;
use crate::dialect::Context;
use crate::dialect::context::count_of;
use crate::error::Cause;

/// Their number could not be told from the bytes.
pub(crate) const EMPTY_REST_ITEM: Cause =
    Cause::Unsupported("a list with no count needs items that take bytes");

pub(crate) const LIST_OF_CHARS: &str =
    "this dialect writes a list of `char` as one string: use `String`";

#[inline]
pub(crate) fn facts<T: ?Sized, C: Context>() -> Facts<T> {
    Facts::at_least(count_size::<C>(0))
}

#[inline]
pub(crate) fn null<C: Context>() -> Null {
    const { Null::of_list(C::ACTIVE, C::END) }
}

#[inline]
fn count_size<C: Context>(count: usize) -> usize {
    const { count_of::<C>() }.size(count)
}
