//! The least size of a type, and whether it is fixed. It is the one size model of a schema.

use super::{Array, Flag, Int, Length, Scalar, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size {
    pub(crate) min: usize,
    /// Whether every value takes just `min`.
    pub(crate) is_fixed: bool,
}

impl Size {
    pub(crate) const fn exactly(min: usize) -> Self {
        Self { min, is_fixed: true }
    }

    pub(crate) const fn at_least(min: usize) -> Self {
        Self { min, is_fixed: false }
    }

    /// Of `int` when it holds `value`. A variable form may be padded.
    pub(super) fn of_int(int: Int, value: i64) -> Self {
        Self { min: int.size(value), is_fixed: int.fixed_size().is_some() }
    }

    pub(crate) fn is_nothing(self) -> bool {
        self == Self::exactly(0)
    }
}

impl core::iter::Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::exactly(0), |sum, next| Self {
            min: sum.min.saturating_add(next.min),
            is_fixed: sum.is_fixed && next.is_fixed,
        })
    }
}

impl Type {
    /// `named` gives the size of a named type.
    pub(crate) fn size(&self, named: &dyn Fn(&str) -> Size) -> Size {
        match self {
            Self::Scalar(scalar) => scalar.size(),
            Self::Text(text) => Size {
                min: text.length.size(text.encoding, 0),
                is_fixed: matches!(text.length, Length::Fixed(_)),
            },
            Self::Collection(collection) => Size::at_least(collection.count.size(0)),
            Self::Array(Array { len, count, item }) => {
                let item = item.size(named);
                let items = match self.holds_bits() {
                    true => Size::exactly(len.div_ceil(8)),
                    false => Size { min: item.min.saturating_mul(*len), ..item },
                };
                count
                    .iter()
                    .map(|prefix| Size::of_int(prefix.int, prefix.value(*len)))
                    .chain([items])
                    .sum()
            }
            Self::Option { flag, item } => Size::at_least(match flag {
                Flag::Bool(flag) => flag.ty.size,
                Flag::Null | Flag::MinusOne => {
                    flag.null(item).map_or(0, |(prefix, _)| prefix.size(0))
                }
                Flag::When => 0,
            }),
            Self::Tuple(items) => items.iter().map(|item| item.size(named)).sum(),
            Self::Boxed(_) => Size::at_least(0),
            Self::Untagged(item) => Size { min: 0, ..item.size(named) },
            Self::Named(name) => named(name),
        }
    }
}

impl Scalar {
    pub(crate) fn size(&self) -> Size {
        match *self {
            Self::Int(int) | Self::Bool(int) => Size::of_int(int, 0),
            Self::Float(float) => Size::of_int(float.bits(), 0),
            Self::Char(char) => char.fixed_size().map_or(Size::at_least(1), Size::exactly),
            Self::Guid(_) => Size::exactly(16),
            Self::Bit | Self::Opaque(_) => Size::at_least(0),
        }
    }
}
