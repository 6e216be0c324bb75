//! A list of bools as bits, highest first. An item can be any type that travels as a bool, so each
//! passes through one byte of its own.

use super::{Growable, count_size};
use crate::codec::prefix;
use crate::dialect::{BaseData, Context};
use crate::error::Quantity;
use crate::{Decode, Encode, Failed, Mark, Reader, Writer};

#[inline]
pub(crate) fn size<C: Context>(count: usize) -> usize {
    count_size::<C>(count) + count.div_ceil(8)
}

/// Writes a count and its bits.
#[inline]
pub(crate) fn write<'a, C: Context, T: Encode + 'a>(
    items: impl ExactSizeIterator<Item = &'a T>,
    writer: &mut Writer<'_>,
) -> Result<(), Failed> {
    let (count, slot, mut byte) = (items.len(), writer.slot(), 0);
    prefix::write::<C>(writer, C::ACTIVE.count_prefix(), Quantity::Items, count)?;
    for (index, item) in items.enumerate() {
        let mut bit = [0];
        Writer::overwrite::<T, BaseData>(item, &mut bit, writer.depth(), slot)
            .map_err(|failed| slot.in_item(slot.moved_to(failed, writer.mark()), index))?;
        byte |= bit[0] << (7 - index % 8);
        if index % 8 == 7 || index + 1 == count {
            writer.put(&[core::mem::take(&mut byte)])?;
        }
    }
    Ok(())
}

/// Reads a count and its bits, in place of what `items` holds.
#[inline]
pub(super) fn read<'de, C: Context, G: Growable<Item: Decode<'de>>>(
    reader: &mut Reader<'de, '_>,
    items: &mut G,
) -> Result<(), Failed> {
    let start = reader.mark();
    let count = prefix::read::<C>(reader, C::ACTIVE.count_prefix(), Quantity::Items)?;
    let bytes = reader.take_for(start, count.div_ceil(8))?;
    prefix::within_capacity(reader, start, count, G::CAPACITY, Quantity::Items)?;
    reader.charge(start, G::footprint(count))?;
    drop(items.take_all());
    items.make_room(count);
    for index in 0..count {
        items.add(item(reader, bytes, index)?);
    }
    Ok(())
}

/// The item at `index`, among the bits of `bytes`.
#[inline]
pub(crate) fn item<'de, T: Decode<'de>>(
    reader: &mut Reader<'de, '_>,
    bytes: &[u8],
    index: usize,
) -> Result<T, Failed> {
    let (own, slot) = (&bytes[index / 8..], reader.slot());
    let byte: &[u8] = if own[0] & 0x80 >> (index % 8) == 0 { &[0] } else { &[1] };
    reader
        .within(byte, T::decode::<BaseData>)
        .map_err(|failed| slot.in_item(slot.moved_to(failed, Mark::start_of(own)), index))
}
