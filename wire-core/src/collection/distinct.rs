//! Writing a set or map in which two keys may have the same bytes, which a read would refuse.

use super::write::{Item, write};
use crate::codec::field;
use crate::dialect::Context;
use crate::error::Cause;
use crate::{Depth, Encode, Failed, Writer};
use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::cell::RefCell;

/// The item of a set or map.
pub(crate) trait Keyed: Item + Copy {
    fn write_key<C: Context>(self, writer: &mut Writer<'_>) -> Result<(), Failed>;
    fn write_value<C: Context>(self, writer: &mut Writer<'_>) -> Result<(), Failed>;
}

impl<T: Encode> Keyed for &T {
    fn write_key<C: Context>(self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        T::encode::<C>(self, writer)
    }

    fn write_value<C: Context>(self, _: &mut Writer<'_>) -> Result<(), Failed> {
        Ok(())
    }
}

impl<K: Encode, V: Encode> Keyed for (&K, &V) {
    fn write_key<C: Context>(self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        field::write::<C, K>(self.0, writer, "key")
    }

    fn write_value<C: Context>(self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        field::write::<C, V>(self.1, writer, "value")
    }
}

/// An item, and the bytes of the keys before it.
struct Distinct<'a, I>(I, &'a RefCell<BTreeSet<Vec<u8>>>);

impl<I: Keyed> Item for Distinct<'_, I> {
    const MEMORY: usize = I::MEMORY;

    fn fixed_size<C: Context>() -> Option<usize> {
        I::fixed_size::<C>()
    }

    fn size<C: Context>(self, depth: Depth) -> usize {
        self.0.size::<C>(depth)
    }

    fn write<C: Context>(self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        let (Self(item, earlier), start) = (self, writer.mark());
        let key = writer.look_at(|writer| item.write_key::<C>(writer), <[u8]>::to_vec)?;
        if !earlier.borrow_mut().insert(key) {
            return Err(writer.slot().fail(start, Cause::SameKeyBytes));
        }
        item.write_value::<C>(writer)
    }
}

/// As [`write`], but it refuses a key that has the bytes of an earlier one.
pub(crate) fn write_distinct<C: Context, I: Keyed>(
    items: impl ExactSizeIterator<Item = I>,
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    let earlier = RefCell::default();
    write::<C, _>(items.map(|item| Distinct(item, &earlier)), writer)
}
