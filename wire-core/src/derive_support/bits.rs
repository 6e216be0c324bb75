//! Fields with `bits`. Neighbours form a *group*, which fills whole bytes and travels as one integer.

use super::Result;
use super::discrete::{Discrete, FromNumber};
use super::links::refuse;
use crate::codec::int;
use crate::dialect::{Context, Endian};
use crate::error::{Cause, Refusal};
use crate::{Mark, Reader, Writer};

/// The place of one field in its group.
#[derive(Clone, Copy)]
pub struct BitPlace {
    pub(crate) width: usize,
    /// The bits of the fields before it.
    before: usize,
    /// The bits of the whole group.
    total: usize,
}

/// Puts neighbouring fields of these `widths` into groups.
pub const fn places<const N: usize>(widths: [usize; N]) -> [BitPlace; N] {
    let (mut places, mut at) = ([BitPlace { width: 0, before: 0, total: 0 }; N], 0);
    while at < N {
        places[at] = BitPlace::of(&widths, at);
        at += 1;
    }
    places
}

impl BitPlace {
    /// The place of the field at `index`, among neighbours of these `widths`.
    pub(crate) const fn of(widths: &[usize], index: usize) -> Self {
        let (mut before, mut at): (usize, usize) = (0, 0);
        while at < index {
            before = before.saturating_add(widths[at]);
            before = if before % 8 == 0 { 0 } else { before };
            at += 1;
        }
        let mut total = before;
        while at < widths.len() && (at == index || total % 8 != 0) {
            total = total.saturating_add(widths[at]);
            at += 1;
        }
        Self { width: widths[index], before, total }
    }

    /// Whether its group starts with it.
    #[inline]
    pub const fn is_first(self) -> bool {
        self.before == 0
    }

    /// Whether its group ends with it.
    #[inline]
    pub const fn is_last(self) -> bool {
        self.before.saturating_add(self.width) == self.total
    }

    /// Whether it leaves its group with a part of a byte.
    pub const fn leaves_a_gap(self) -> bool {
        self.is_last() && !self.total.is_multiple_of(8)
    }

    /// Whether it takes its group past eight bytes.
    pub const fn overflows(self) -> bool {
        self.before <= 64 && self.before.saturating_add(self.width) > 64
    }

    /// Whether it has at least one bit, and no more than a `T` has.
    pub const fn suits<T: Discrete>(self) -> bool {
        self.width >= 1 && self.width <= T::MOST_BITS
    }

    /// Whether it holds every tag of a `T`.
    pub const fn holds<T: Discrete>(self) -> bool {
        self.width >= T::LEAST_BITS || self.width == 0
    }

    /// The bytes of its group, if it is the first field. The others add none.
    #[inline]
    pub const fn size(self) -> usize {
        if self.is_first() { self.group_size() } else { 0 }
    }

    #[inline]
    pub(crate) const fn group_size(self) -> usize {
        self.total / 8
    }

    /// How far its lowest bit is from that of the group.
    #[inline]
    pub(crate) const fn shift(self, endian: Endian) -> usize {
        match endian {
            Endian::Little => self.before,
            Endian::Big => self.total - self.before - self.width,
        }
    }

    /// The number in this place of `group`. A `u64` comes as the `i64` with its bits.
    #[inline]
    pub(crate) const fn take(self, group: u64, endian: Endian, is_signed: bool) -> i64 {
        let (at_top, unused) = (group << (64 - self.width - self.shift(endian)), 64 - self.width);
        if is_signed { at_top as i64 >> unused } else { (at_top >> unused) as i64 }
    }

    /// A group with `number` in this place, if that fits.
    #[inline]
    pub(crate) const fn put(self, number: i128, endian: Endian, is_signed: bool) -> Option<u64> {
        let least = if is_signed { -1 << (self.width - 1) } else { 0 };
        if number < least || number >= least + (1 << self.width) {
            return None;
        }
        Some((number as u64 & u64::MAX >> (64 - self.width)) << self.shift(endian))
    }
}

/// The group that is being read or written.
pub struct Group {
    bits: u64,
    is_absent: bool,
}

impl Group {
    /// Before the first field.
    pub const EMPTY: Self = Self { bits: 0, is_absent: false };

    /// Adds a field, and writes the group if that was its last.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write<C: Context, T: Discrete>(
        &mut self,
        writer: &mut Writer<'_>,
        place: BitPlace,
        value: &T,
        name: &'static str,
    ) -> Result {
        let (found, endian) = (value.number(), C::ACTIVE.endian);
        if value.repeats_a_tag() {
            let failed = writer.fail(Cause::KnownTag { found: found.into() });
            return Err(writer.slot().in_field(failed, name));
        }
        let Some(bits) = place.put(found, endian, T::IS_SIGNED) else {
            return Err(refuse(writer, name, Refusal::Bits { found, width: place.width }));
        };
        self.bits = if place.is_first() { bits } else { self.bits | bits };
        match place.is_last() {
            true => int::write_word(writer, endian, place.group_size(), self.bits),
            false => Ok(()),
        }
    }

    /// Takes a field, and reads the group if that is its first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read<'de, C: Context, T: Discrete + FromNumber<'de>>(
        &mut self,
        reader: &mut Reader<'de, '_>,
        place: BitPlace,
        name: &'static str,
    ) -> Result<T> {
        let (slot, endian) = (reader.slot(), C::ACTIVE.endian);
        if place.is_first() {
            let bits = int::read_word(reader, endian, place.group_size());
            self.bits = bits.map_err(|failed| slot.in_field(failed, name))?;
        }
        let number = place.take(self.bits, endian, T::IS_SIGNED);
        T::from_number::<C>(reader, number, start(reader, place))
            .map_err(|failed| slot.in_field(failed, name))
    }

    /// Whether the input ends before the group of a `default` field.
    #[inline]
    pub fn is_absent(
        &mut self,
        reader: &Reader<'_, '_>,
        place: BitPlace,
        name: &'static str,
    ) -> Result<bool> {
        if place.is_first() {
            self.is_absent = super::has_ended(reader, name)?;
        }
        Ok(self.is_absent)
    }
}

/// Where the group that was just read began.
#[inline]
pub fn start(reader: &Reader<'_, '_>, place: BitPlace) -> Mark {
    Mark(reader.mark().0 - place.group_size())
}
