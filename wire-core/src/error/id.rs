//! A tag or message id in an error.

use core::fmt;

/// Any `i64` or `u64`. An `i128` would make every error larger.
#[derive(Clone, Copy)]
pub(crate) struct Id {
    bits: i64,
    is_above_i64: bool,
}

impl Id {
    pub(crate) fn number(self) -> i128 {
        if self.is_above_i64 { self.bits.cast_unsigned().into() } else { self.bits.into() }
    }
}

impl From<i128> for Id {
    #[inline]
    fn from(number: i128) -> Self {
        Self { bits: number as i64, is_above_i64: number > i64::MAX.into() }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
