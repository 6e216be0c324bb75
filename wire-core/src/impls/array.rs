use crate::codec::facts::Facts;
use crate::codec::null::Null;
use crate::codec::prefix;
use crate::codec::shape::Shape;
use crate::collection::{self, LIST_OF_CHARS, bit_list, fill};
use crate::dialect::Context;
use crate::dialect::context::{Primitive, for_list};
use crate::error::{Cause, Quantity};
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};

#[inline]
fn count_size<C: Context>(count: usize) -> usize {
    if C::ACTIVE.counts_arrays { C::ACTIVE.count_prefix().size(count) } else { 0 }
}

/// The rules for lists do not apply to an array with no count, which is a C array.
const fn as_item<C: Context>(item: Primitive) -> Primitive {
    if C::ACTIVE.counts_arrays { item } else { Primitive::Other }
}

macro_rules! for_array {
    ($item:expr, $function:ident($($argument:expr),*)) => {
        for_list!(as_item::<C>($item), $function, <C, T, N>($($argument),*))
    };
}

impl<T: Encode, const N: usize> Encode for [T; N] {
    const __OWN_SHAPE: Shape = Shape::Array(N, &T::__OWN_SHAPE, T::__WRITES.is_bool());
    const __SHAPE: Shape = Shape::Array(N, &T::__SHAPE, T::__WRITES.is_bool());

    #[inline]
    fn wire_size<C: Context>(&self, depth: Depth) -> usize {
        for_array!(T::__WRITES, size(self, depth))
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        for_array!(T::__WRITES, write(self, writer))
    }

    #[inline]
    fn __write_facts<C: Context>() -> Facts<Self> {
        for_array!(T::__WRITES, write_facts())
    }

    null!(__writes_null: const { Null::of_array(C::ACTIVE) });
    describe!(|describer| for_array!(T::__WRITES, array(describer)));
}

impl<'de, T: Decode<'de>, const N: usize> Decode<'de> for [T; N] {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        for_array!(T::__READS, read(reader))
    }

    #[inline]
    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        for_array!(T::__READS, read_into(reader, self))
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        for_array!(T::__READS, read_facts())
    }

    null!(__reads_null: const { Null::of_array(C::ACTIVE) });
}

#[inline]
fn size<C: Context, T: Encode, const N: usize>(items: &[T; N], depth: Depth) -> usize {
    if const { as_item::<C>(T::__WRITES).is_bit_in_list::<C>() } {
        return bit_list::size::<C>(N);
    }
    count_size::<C>(N).wrapping_add(collection::items_size::<C::Item, _>(items.iter(), depth))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write<C: Context, T: Encode, const N: usize>(
    items: &[T; N],
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    if const { as_item::<C>(T::__WRITES).is_refused_in_list::<C>() } {
        return Err(writer.fail(Cause::Unsupported(LIST_OF_CHARS)));
    } else if const { as_item::<C>(T::__WRITES).is_bit_in_list::<C>() } {
        return bit_list::write::<C, T>(items.iter(), writer);
    }
    if C::ACTIVE.counts_arrays {
        prefix::write::<C>(writer, C::ACTIVE.count_prefix(), Quantity::Items, N)?;
    }
    collection::write_slice_items::<C::Item, T>(items, writer)
}

#[inline]
fn write_facts<C: Context, T: Encode, const N: usize>() -> Facts<[T; N]> {
    if const { as_item::<C>(T::__WRITES).is_bit_in_list::<C>() } {
        return Facts::exactly(bit_list::size::<C>(N));
    }
    T::__write_facts::<C::Item>().array(count_size::<C>(N))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read<'de, C: Context, T: Decode<'de>, const N: usize>(
    reader: &mut Reader<'de, '_>,
) -> Result<[T; N], Failed> {
    expect_items::<C, T, N>(reader)?;
    if const { as_item::<C>(T::__READS).is_bit_in_list::<C>() } {
        let bytes = reader.take(N.div_ceil(8))?;
        return fill::array(|index| bit_list::item(reader, bytes, index));
    }
    fill::array(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |index| collection::read_item::<C::Item, T>(reader, index),
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_into<'de, C: Context, T: Decode<'de>, const N: usize>(
    reader: &mut Reader<'de, '_>,
    items: &mut [T; N],
) -> Result<(), Failed> {
    if const { as_item::<C>(T::__READS).is_bit_in_list::<C>() } {
        return read::<C, T, N>(reader).map(|new| *items = new);
    }
    expect_items::<C, T, N>(reader)?;
    collection::read_over::<C::Item, T>(reader, items)
}

#[inline]
fn read_facts<'de, C: Context, T: Decode<'de>, const N: usize>() -> Facts<[T; N]> {
    let facts = if const { as_item::<C>(T::__READS).is_bit_in_list::<C>() } {
        Facts::exactly(bit_list::size::<C>(N))
    } else {
        T::__read_facts::<C::Item>().array(count_size::<C>(N))
    };
    // A count of variable size may be padded.
    if C::ACTIVE.counts_arrays && C::ACTIVE.count_prefix().int.fixed_size().is_none() {
        return Facts::at_least(facts.min());
    }
    facts
}

/// Reads the count, and checks that it is `N` and that there is input for so many items.
#[inline]
fn expect_items<'de, C: Context, T: Decode<'de>, const N: usize>(
    reader: &mut Reader<'de, '_>,
) -> Result<(), Failed> {
    let start = reader.mark();
    if const { as_item::<C>(T::__READS).is_refused_in_list::<C>() } {
        return Err(reader.fail(start, Cause::Unsupported(LIST_OF_CHARS)));
    }
    if C::ACTIVE.counts_arrays {
        let found = prefix::read::<C>(reader, C::ACTIVE.count_prefix(), Quantity::Items)?;
        if found != N {
            return Err(reader.fail(start, Cause::ArrayCount { found, expected: N }));
        }
    }
    if const { as_item::<C>(T::__READS).is_bit_in_list::<C>() } {
        return reader.require(start, N.div_ceil(8));
    }
    reader.require(start, T::__read_facts::<C::Item>().min().saturating_mul(N))
}
