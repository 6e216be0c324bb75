//! Checks of an enum's tags, at compile time and at run time.

use crate::dialect::{IntType, Width};
use crate::error::Cause;

/// The tags or message ids of an enum's variants.
#[derive(Clone, Copy)]
pub struct Tags {
    all: &'static [i128],
    low: i128,
    high: i128,
    /// How many tags at the start rise, and so need no search for a repeat.
    rising: usize,
}

impl Tags {
    /// The tags in `all`.
    pub const fn new(all: &'static [i128]) -> Self {
        let (mut low, mut high, mut index) = (0, 0, 0);
        while index < all.len() {
            low = if all[index] < low { all[index] } else { low };
            high = if all[index] > high { all[index] } else { high };
            index += 1;
        }
        let mut rising = 1;
        while rising < all.len() && all[rising] > all[rising - 1] {
            rising += 1;
        }
        Self { all, low, high, rising }
    }

    /// `value` as a tag. One that no width can hold stays so, with room to count on from it.
    pub const fn clamp(value: i128) -> i128 {
        const BEYOND: i128 = 1 << 100;
        match value {
            _ if value > BEYOND => BEYOND,
            _ if value < -BEYOND => -BEYOND,
            _ => value,
        }
    }

    pub(crate) const fn get(self, index: usize) -> Option<i64> {
        if index < self.all.len() { Some(self.all[index] as i64) } else { None }
    }

    /// How many bits hold every tag. No number of them holds a negative one.
    pub(super) const fn least_bits(self) -> usize {
        if self.low < 0 { usize::MAX } else { (i128::BITS - self.high.leading_zeros()) as usize }
    }

    /// The one of them that is passed on as `bits`.
    #[inline]
    pub const fn number(self, bits: i64) -> i128 {
        if self.high > i64::MAX as i128 { bits as u64 as i128 } else { bits as i128 }
    }

    pub(super) fn has(self, tag: i128) -> bool {
        self.all.contains(&tag)
    }

    /// Whether the tag at `index` fits `width`.
    pub const fn fits(self, index: usize, width: Width) -> bool {
        width.ty().has(self.all[index])
    }

    /// Whether the tag at `index` is among `ids`.
    pub const fn is_among(self, index: usize, ids: core::ops::RangeInclusive<i128>) -> bool {
        *ids.start() <= self.all[index] && self.all[index] <= *ids.end()
    }

    /// Whether the tag at `index` differs from all before it.
    pub const fn is_new(self, index: usize) -> bool {
        let mut earlier = if index < self.rising { index } else { 0 };
        while earlier < index && self.all[earlier] != self.all[index] {
            earlier += 1;
        }
        earlier == index
    }

    /// Refuses the whole enum if any tag is too wide, so that the mistake shows with any value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn check(self, ty: IntType) -> Result<(), Cause> {
        match (ty.has(self.low), ty.has(self.high)) {
            (true, true) => Ok(()),
            (true, false) => Err(Cause::TagTooWide { tag: self.high.into(), ty, is_data: false }),
            (false, _) => Err(Cause::TagTooWide { tag: self.low.into(), ty, is_data: false }),
        }
    }

    /// Refuses a tag in an `other` variant that would not be read back as that variant.
    pub(super) fn check_other(self, ty: IntType, tag: i128) -> Result<(), Cause> {
        if self.has(tag) {
            return Err(Cause::KnownTag { found: tag.into() });
        }
        if !ty.has(tag) {
            return Err(Cause::TagTooWide { tag: tag.into(), ty, is_data: true });
        }
        Ok(())
    }
}
