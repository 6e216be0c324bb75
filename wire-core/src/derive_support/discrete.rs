//! The types that `bits`, `when` and `from` can take as a number.

use super::{Result, Tags};
use crate::dialect::Context;
use crate::error::Cause;
use crate::{Decode, Encode, Mark, Reader};

/// A bool, an integer of up to 64 bits, or an enum without fields.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a bool, an integer of up to 64 bits, or an enum without fields",
    note = "`bits` and `when` need one of those; `via` can turn another type into one"
)]
pub trait Discrete {
    /// The fewest `bits` that it can have.
    const LEAST_BITS: usize = 1;
    /// The most `bits` that it can have.
    const MOST_BITS: usize;
    /// Whether the highest of its `bits` is a sign.
    const IS_SIGNED: bool = false;

    /// Its value or tag.
    fn number(&self) -> i128;

    /// Whether it is an `other` variant that holds the tag of another variant.
    fn repeats_a_tag(&self) -> bool {
        false
    }
}

/// Makes a [`Discrete`] value.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a bool, an integer of up to 64 bits, or an enum without fields",
    note = "`bits` and `when` need one of those; `via` can turn another type into one"
)]
pub trait FromNumber<'de>: Sized {
    /// `number` has at most `MOST_BITS`, and began at `start`. A `u64` comes as the `i64` with its bits.
    fn from_number<C: Context>(
        reader: &mut Reader<'de, '_>,
        number: i64,
        start: Mark,
    ) -> Result<Self>;
}

/// An integer of up to 64 bits.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an integer of up to 64 bits",
    note = "`from`, `&`, `<`, `>` and arithmetic need one; compare an enum with `==` or `!=`"
)]
pub trait Integer: Discrete {}

/// A bool or an [`Integer`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a bool or an integer of up to 64 bits",
    note = "compare an enum with `==` or `!=`"
)]
pub trait Truth: Discrete {}

/// An enum that travels as just its tag. The derive implements it.
pub trait PlainEnum {
    /// The tags of its variants.
    const TAGS: Tags;

    /// The tag that it keeps, if it is the `other` variant.
    fn other_tag(&self) -> Option<i128> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<T: PlainEnum + Encode> Discrete for T {
    const LEAST_BITS: usize = T::TAGS.least_bits();
    const MOST_BITS: usize = 32;

    #[inline]
    fn number(&self) -> i128 {
        self.other_tag().unwrap_or(T::TAGS.number(self.__tag()))
    }

    #[inline]
    fn repeats_a_tag(&self) -> bool {
        self.other_tag().is_some_and(|tag| T::TAGS.has(tag))
    }
}

#[diagnostic::do_not_recommend]
impl<'de, T: PlainEnum + Decode<'de>> FromNumber<'de> for T {
    #[inline]
    fn from_number<C: Context>(
        reader: &mut Reader<'de, '_>,
        tag: i64,
        start: Mark,
    ) -> Result<Self> {
        T::__decode_body::<C>(reader, tag, start)
    }
}

impl Discrete for bool {
    const MOST_BITS: usize = 32;

    #[inline]
    fn number(&self) -> i128 {
        (*self).into()
    }
}

impl Truth for bool {}

impl FromNumber<'_> for bool {
    #[inline]
    fn from_number<C: Context>(
        reader: &mut Reader<'_, '_>,
        found: i64,
        start: Mark,
    ) -> Result<Self> {
        match found {
            0 | 1 => Ok(found == 1),
            _ => Err(reader.fail(start, Cause::Bool { found: found as u32 })),
        }
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Discrete for $type {
            const MOST_BITS: usize = Self::BITS as usize;
            const IS_SIGNED: bool = Self::MIN != 0;

            #[inline]
            fn number(&self) -> i128 {
                (*self).into()
            }
        }

        impl Integer for $type {}
        impl Truth for $type {}

        impl FromNumber<'_> for $type {
            #[inline]
            fn from_number<C: Context>(_: &mut Reader<'_, '_>, number: i64, _: Mark) -> Result<Self> {
                Ok(number as Self)
            }
        }
    )*};
}

integers!(u8 i8 u16 i16 u32 i32 u64 i64);
