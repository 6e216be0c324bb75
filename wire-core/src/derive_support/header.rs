//! A struct that is the header of a frame.

use super::PlainEnum;
use super::discrete::Discrete;
use crate::codec::facts::Facts;
use crate::codec::limits::Limits;
pub use crate::dialect::header::{HeaderSize, LengthField};
use crate::dialect::{Covers, IntType};
pub use crate::frame::header::{Form, Found};
use crate::{Depth, Encode};
pub use core::ops::RangeInclusive;

/// A header holds no pointers, apart from what a `via` type may count as.
pub const DEPTH: Depth = Limits::DEFAULT.depth;

/// The type of a field that Wire fills in.
#[diagnostic::on_unimplemented(
    message = "`frame_id` and `frame_length` need an integer of up to 64 bits, and `{Self}` is not one"
)]
pub trait Filled {
    /// Its size and sign.
    const TYPE: FilledType;

    /// For a `number` that fits.
    fn of(number: i64) -> Self;

    /// Its value, as far as an `i64` reaches.
    fn get(&self) -> i64;

    /// Its value. That of a `u64` is the `i64` with its bits.
    fn bits(&self) -> i64;
}

/// The values that a field can hold.
#[derive(Clone, Copy)]
pub struct FilledType {
    ty: IntType,
    bits: usize,
}

impl FilledType {
    /// Of the id in a header that has none.
    pub const NOTHING: Self = Self { ty: IntType::NOTHING, bits: 0 };

    /// Of a field with `bits`.
    pub const fn in_bits(self, bits: usize) -> Self {
        Self { bits: if bits >= 1 && bits < self.bits { bits } else { self.bits }, ..self }
    }

    /// Whether its type has at most 32 bits, which leaves a number for the id of a keep-alive.
    pub const fn is_narrow(self) -> bool {
        self.ty.size <= 4
    }

    /// From its least value to its greatest.
    pub const fn range(self) -> RangeInclusive<i128> {
        self.ty.range_in(self.bits)
    }

    /// As a length.
    pub const fn covering(self, covers: Covers, offset: i32, has_keep_alive: bool) -> LengthField {
        LengthField { covers, offset, has_keep_alive, max: self.ty.max_in(self.bits) }
    }
}

/// The sum of the constants in `frame_length = body + N`.
pub const fn offset(sum: i128) -> i32 {
    assert!(
        sum.unsigned_abs() <= i32::MAX as u128,
        "the constant of `frame_length` must fit an `i32`"
    );
    sum as i32
}

/// The form of a struct with these `facts`.
#[inline]
pub fn form<T>(id: FilledType, length: Option<LengthField>, facts: Facts<T>) -> Form {
    Form { id: id.ty, length, least_size: facts.min(), is_fixed: facts.fixed_size().is_some() }
}

/// The type of any other field.
#[diagnostic::on_unimplemented(
    message = "a frame header cannot hold a `{Self}`",
    note = "its fields are numbers, bools, enums without fields, and arrays of those"
)]
pub trait Value {
    /// Whether the two are equal.
    fn is_same(&self, other: &Self) -> bool;

    /// Gives each number, bool or tag in it to `take`. A float comes as its bits.
    fn numbers(&self, take: &mut dyn FnMut(i128));
}

#[diagnostic::do_not_recommend]
impl<T: PlainEnum + Encode> Value for T {
    fn is_same(&self, other: &Self) -> bool {
        self.number() == other.number()
    }

    fn numbers(&self, take: &mut dyn FnMut(i128)) {
        take(self.number());
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    fn is_same(&self, other: &Self) -> bool {
        self.iter().zip(other).all(|(one, other)| one.is_same(other))
    }

    fn numbers(&self, take: &mut dyn FnMut(i128)) {
        self.iter().for_each(|item| item.numbers(take));
    }
}

macro_rules! values {
    ($($type:ty)*, |$value:ident| $number:expr) => {$(
        impl Value for $type {
            fn is_same(&self, other: &Self) -> bool {
                self == other
            }

            fn numbers(&self, take: &mut dyn FnMut(i128)) {
                let $value = *self;
                take($number);
            }
        }
    )*};
}

values!(bool u8 i8 u16 i16 u32 i32 u64 i64, |value| value.into());
values!(i128, |value| value);
values!(u128, |value| value.cast_signed());
values!(f32 f64, |value| value.to_bits().into());

macro_rules! filled {
    ($($type:ty)*) => {$(
        impl Filled for $type {
            const TYPE: FilledType = FilledType {
                ty: IntType { size: size_of::<Self>(), is_signed: Self::MIN != 0 },
                bits: Self::BITS as usize,
            };

            #[inline]
            fn of(number: i64) -> Self {
                number as Self
            }

            #[inline]
            fn get(&self) -> i64 {
                self.number().min(i64::MAX.into()) as i64
            }

            #[inline]
            fn bits(&self) -> i64 {
                *self as i64
            }
        }
    )*};
}

filled!(u8 i8 u16 i16 u32 i32 u64 i64);
