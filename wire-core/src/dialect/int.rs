//! How an integer travels. Counts, lengths, tags, header fields and users' integers all use this.

use super::Endian;
use core::fmt;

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
    /// LEB128.
    Var,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Int {
    pub(crate) ty: IntType,
    pub(crate) form: IntForm,
}

impl IntType {
    pub(crate) const U8: Self = Self::unsigned(1);
    pub(crate) const I32: Self = Self::signed(4);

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
        i64::MAX >> 63usize.saturating_sub(8 * self.size - self.is_signed as usize)
    }

    #[inline]
    pub(crate) const fn holds(self, value: i64) -> bool {
        self.min() <= value && value <= self.max()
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
            IntForm::Var => None,
        }
    }

    /// The bytes that `value` takes. Zero takes the fewest.
    #[inline]
    pub(crate) const fn size(self, value: usize) -> usize {
        match self.form {
            IntForm::Fixed(_) => self.ty.size,
            IntForm::Var => (value | 1).ilog2() as usize / 7 + 1,
        }
    }
}
