//! Fields with `bits`. Neighbours form a *group*, which fills whole bytes and travels as one integer.
//!
//! With `when`, the size of a group depends on the data. Then each field is a *piece*: a group of its own,
//! which may share its first and its last byte with the fields around it.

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
    is_piece: bool,
    /// Whether it may share a byte with a field before it.
    is_joined: bool,
    /// Whether it ends a choice or a run that may not fill whole bytes.
    is_uneven: bool,
}

/// How the `when` of a field compares with that of the field before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    /// It has no `when`.
    Always,
    /// It starts a choice.
    New,
    /// They are the same.
    Same,
    /// Just one of them is true.
    Opposite,
}

/// Puts neighbouring fields of these `widths` into groups.
pub const fn places<const N: usize>(widths: [usize; N], presence: [Presence; N]) -> [BitPlace; N] {
    let mut places = [BitPlace::whole(0, 0, 0); N];
    lay_out(&widths, &presence, &mut places);
    places
}

pub(crate) const fn lay_out(widths: &[usize], presence: &[Presence], places: &mut [BitPlace]) {
    // The bits that the last byte has, on each side of a choice.
    let (mut used, mut side, mut has_choice) = ([0, 0], 0, false);
    let (mut first, mut at) = (0, 0);
    while at < widths.len() {
        let is_always = matches!(presence[at], Presence::Always);
        side ^= matches!(presence[at], Presence::Opposite) as usize;
        has_choice |= !is_always;
        places[at] = BitPlace::piece(widths[at], used[side], at > first);
        used[side] = (used[side] + widths[at] % 8) % 8;
        if is_always {
            used = [used[side]; 2];
        }
        at += 1;
        if at < widths.len() && matches!(presence[at], Presence::Same | Presence::Opposite) {
            continue;
        }
        places[at - 1].is_uneven = used[0] != used[1] || at == widths.len() && used[0] != 0;
        if used[0] == 0 || places[at - 1].is_uneven {
            let (group, mut index) = (widths.split_at(first).1, 0);
            while !has_choice && first + index < at {
                places[first + index] = BitPlace::of(group, index);
                index += 1;
            }
            (used, has_choice, first) = ([0, 0], false, at);
        }
    }
}

impl BitPlace {
    pub(crate) const fn whole(width: usize, before: usize, total: usize) -> Self {
        Self { width, before, total, is_piece: false, is_joined: before > 0, is_uneven: false }
    }

    const fn piece(width: usize, before: usize, is_joined: bool) -> Self {
        let total = width.saturating_add(before + 7) / 8 * 8;
        Self { width, before, total, is_piece: true, is_joined, is_uneven: false }
    }

    /// Whether it is a group of its own, as it or a neighbour has `when`.
    pub const fn is_piece(self) -> bool {
        self.is_piece
    }

    /// Whether it may share a byte with a field before it.
    pub const fn is_joined(self) -> bool {
        self.is_joined
    }

    /// Whether it ends fields that may not fill whole bytes, depending on their `when`.
    pub const fn is_uneven(self) -> bool {
        self.is_uneven
    }

    /// The place of the field at `index`, among neighbours of these `widths`.
    const fn of(widths: &[usize], index: usize) -> Self {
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
        Self::whole(widths[index], before, total)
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

    /// The bytes of its group, if it is the first field. The others add none. A piece has the bytes
    /// that it starts.
    #[inline]
    pub const fn size(self) -> usize {
        match self.is_first() {
            true => self.group_size(),
            false if self.is_piece => self.group_size() - 1,
            false => 0,
        }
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
    /// The last byte of the last piece.
    shared: u8,
}

impl Group {
    /// Before the first field.
    pub const EMPTY: Self = Self { bits: 0, is_absent: false, shared: 0 };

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
        if place.is_piece {
            return self.write_piece(writer, place, endian, bits);
        }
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
        if place.size() > 0 {
            let bits = int::read_word(reader, endian, place.size());
            self.bits = bits.map_err(|failed| slot.in_field(failed, name))?;
        } else if place.is_piece {
            self.bits = 0;
        }
        if place.is_piece {
            let is_shifted = !place.is_first() && matches!(endian, Endian::Little);
            self.bits = self.joined(place, endian, self.bits << (8 * u32::from(is_shifted)));
        }
        let number = place.take(self.bits, endian, T::IS_SIGNED);
        T::from_number::<C>(reader, number, start(reader, place))
            .map_err(|failed| slot.in_field(failed, name))
    }

    /// Adds to the `bits` of a piece those that the one before it has left, and keeps its last byte.
    #[inline]
    fn joined(&mut self, place: BitPlace, endian: Endian, bits: u64) -> u64 {
        let highest = place.total - 8;
        let (first, last) = if let Endian::Little = endian { (0, highest) } else { (highest, 0) };
        let bits = if place.is_first() { bits } else { bits | u64::from(self.shared) << first };
        self.shared = (bits >> last) as u8;
        bits
    }

    /// Writes the bytes that a piece fills.
    #[inline]
    fn write_piece(
        &mut self,
        writer: &mut Writer<'_>,
        place: BitPlace,
        endian: Endian,
        bits: u64,
    ) -> Result {
        let (bits, size) = (self.joined(place, endian, bits), place.group_size());
        match (place.is_last(), endian) {
            (true, _) => int::write_word(writer, endian, size, bits),
            (false, Endian::Little) => int::write_word(writer, endian, size - 1, bits),
            (false, Endian::Big) => int::write_word(writer, endian, size - 1, bits >> 8),
        }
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
