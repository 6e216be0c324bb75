//! How an integer travels. Counts, lengths, tags, header fields and users' integers all use this.

use super::Endian;
use crate::codec::varint;
use core::fmt;
use core::ops::RangeInclusive;

/// The values that an integer can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IntType {
    pub(crate) size: usize,
    pub(crate) is_signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IntForm {
    /// All the bytes of its type. A single byte is always little-endian.
    Fixed(Endian),
    /// LEB128 of its bits.
    Var,
    /// LEB128, with the sign moved to the lowest bit. Only for a signed type.
    ZigZag,
    /// Mirror's code. A signed type has its sign moved first.
    Mirror,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Int {
    pub(crate) ty: IntType,
    pub(crate) form: IntForm,
}

/// A count or length before what it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PrefixInt {
    pub(crate) int: Int,
    /// Whether it holds one more than it counts, so that zero can mean null.
    pub(crate) is_nullable: bool,
    /// Whether a count of zero is written as null.
    pub(crate) is_empty_null: bool,
}

impl IntType {
    pub(crate) const U8: Self = Self::unsigned(1);
    pub(crate) const I32: Self = Self::signed(4);
    /// The id of a header that has none. It is always 0.
    pub(crate) const NOTHING: Self = Self::unsigned(0);

    #[inline]
    pub(crate) const fn signed(size: usize) -> Self {
        Self { size, is_signed: true }
    }

    #[inline]
    pub(crate) const fn unsigned(size: usize) -> Self {
        Self { size, is_signed: false }
    }

    /// The least value, as far as an `i64` reaches.
    #[inline]
    pub(crate) const fn min(self) -> i64 {
        if self.is_signed { -self.max() - 1 } else { 0 }
    }

    /// The greatest value, as far as an `i64` reaches.
    #[inline]
    pub(crate) const fn max(self) -> i64 {
        self.max_in(8 * self.size)
    }

    #[inline]
    pub(crate) const fn max_in(self, bits: usize) -> i64 {
        i64::MAX >> 63usize.saturating_sub(bits - self.is_signed as usize)
    }

    /// The values that it can have in so many `bits`, as far as 96 of them reach.
    #[inline]
    pub(crate) const fn range_in(self, bits: usize) -> RangeInclusive<i128> {
        let max = (1 << (if bits < 96 { bits } else { 96 } - self.is_signed as usize)) - 1;
        (if self.is_signed { -max - 1 } else { 0 })..=max
    }

    #[inline]
    pub(crate) const fn range(self) -> RangeInclusive<i128> {
        self.range_in(8 * self.size)
    }

    #[inline]
    pub(crate) const fn has(self, value: i128) -> bool {
        let range = self.range();
        *range.start() <= value && value <= *range.end()
    }

    /// Whether its values are passed on as the `i64` with the same bits.
    #[inline]
    pub(crate) const fn is_u64(self) -> bool {
        self.size == 8 && !self.is_signed
    }

    /// The value that was passed on as `bits`.
    #[inline]
    pub(crate) const fn number(self, bits: i64) -> i128 {
        if self.is_u64() { bits as u64 as i128 } else { bits as i128 }
    }
}

/// Its name in Rust.
impl fmt::Display for IntType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_signed { 'i' } else { 'u' }, 8 * self.size)
    }
}

impl Int {
    #[inline]
    pub(crate) const fn fixed(ty: IntType, endian: Endian) -> Self {
        Self { ty, form: IntForm::Fixed(if ty.size == 1 { Endian::Little } else { endian }) }
    }

    /// The bytes that every value takes, unless they vary.
    #[inline]
    pub(crate) const fn fixed_size(self) -> Option<usize> {
        match self.form {
            IntForm::Fixed(_) => Some(self.ty.size),
            IntForm::Var | IntForm::ZigZag | IntForm::Mirror => None,
        }
    }

    /// The bytes that `value` takes. Zero takes the fewest. A `u64` comes as the `i64` with its bits.
    #[inline]
    pub(crate) const fn size(self, value: i64) -> usize {
        match self.form {
            IntForm::Fixed(_) => self.ty.size,
            IntForm::Var | IntForm::ZigZag | IntForm::Mirror => varint::size(self, value),
        }
    }

    /// The most bytes that any value is written as.
    pub(crate) const fn max_size(self) -> usize {
        self.size(self.longest_value())
    }

    pub(crate) const fn longest_value(self) -> i64 {
        if self.ty.is_signed { self.ty.min() } else { -1 }
    }
}

impl PrefixInt {
    #[inline]
    pub(crate) const fn plain(int: Int) -> Self {
        Self { int, is_nullable: false, is_empty_null: false }
    }

    #[inline]
    pub(crate) const fn nullable(int: Int) -> Self {
        Self { is_nullable: true, ..Self::plain(int) }
    }

    /// The greatest count or length that it can state.
    #[inline]
    pub(crate) const fn max(self) -> usize {
        self.int.ty.max() as usize - self.is_nullable as usize
    }

    /// What it holds for `count`.
    #[inline]
    pub(crate) const fn value(self, count: usize) -> i64 {
        let is_null = self.is_empty_null && count == 0;
        (count as i64).wrapping_add((self.is_nullable && !is_null) as i64)
    }

    #[inline]
    pub(crate) const fn size(self, count: usize) -> usize {
        self.int.size(self.value(count))
    }

    /// Whether it can hold -1, and has no other way to say null.
    #[inline]
    pub(crate) const fn can_be_minus_one(self) -> bool {
        self.int.ty.is_signed && !self.is_nullable
    }

    /// The integer whose zero means null, if it is one.
    #[cfg(feature = "schema")]
    pub(crate) const fn null(self) -> Option<Int> {
        if self.is_nullable { Some(self.int) } else { None }
    }
}
