use crate::collection::{self, fill};
use crate::dialect::Context;
use crate::error::{Cause, Quantity};
use crate::facts::Facts;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer, prefix};

#[inline]
fn count_size<C: Context>(count: usize) -> usize {
    if C::ACTIVE.counts_arrays { C::ACTIVE.count.size(count) } else { 0 }
}

impl<T: Encode, const N: usize> Encode for [T; N] {
    #[inline]
    fn wire_size<C: Context>(&self, depth: Depth) -> usize {
        count_size::<C>(N).wrapping_add(collection::items_size::<C::Item, _>(self.iter(), depth))
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        if C::ACTIVE.counts_arrays {
            prefix::write::<C>(writer, C::ACTIVE.count, Quantity::Items, N)?;
        }
        collection::write_slice_items::<C::Item, T>(self, writer)
    }

    #[inline]
    fn encode_facts<C: Context>() -> Facts<Self> {
        T::encode_facts::<C::Item>().array(count_size::<C>(N))
    }

    describe!(|describer| Type::Array {
        len: N,
        count: C::ACTIVE.counts_arrays.then(|| Prefix::of(C::ACTIVE.count, C::ACTIVE)),
        item: describer.part::<T, C::Item>(),
    });
}

impl<'de, T: Decode<'de>, const N: usize> Decode<'de> for [T; N] {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        expect_items::<C, T, N>(reader)?;
        fill::array(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |index| collection::read_item::<C::Item, T>(reader, index),
        )
    }

    #[inline]
    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        expect_items::<C, T, N>(reader)?;
        collection::read_over::<C::Item, T>(reader, self)
    }

    #[inline]
    fn decode_facts<C: Context>() -> Facts<Self> {
        let facts = T::decode_facts::<C::Item>().array(count_size::<C>(N));
        // A `var` count may be padded.
        if C::ACTIVE.counts_arrays && C::ACTIVE.count.width().is_none() {
            return Facts::at_least(facts.min());
        }
        facts
    }
}

/// Reads the count, and checks that it is `N` and that there is input for so many items.
#[inline]
fn expect_items<'de, C: Context, T: Decode<'de>, const N: usize>(
    reader: &mut Reader<'de, '_>,
) -> Result<(), Failed> {
    let start = reader.mark();
    if C::ACTIVE.counts_arrays {
        let found = prefix::read::<C>(reader, C::ACTIVE.count, Quantity::Items)?;
        if found != N {
            return Err(reader.fail(start, Cause::ArrayCount { found, expected: N }));
        }
    }
    reader.require(start, T::decode_facts::<C::Item>().min().saturating_mul(N))
}
