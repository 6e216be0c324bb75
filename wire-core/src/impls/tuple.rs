//! Tuples of up to twelve, and the types that take no bytes.
//!
//! Safety depends on this file: it says that those types can be copied as plain bytes.

use crate::codec::facts::{Facts, Sum};
use crate::codec::field;
use crate::codec::inlining::CodeSize;
use crate::codec::shape::Shape;
use crate::dialect::Context;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};
use core::marker::PhantomData;

macro_rules! empty {
    ($([$($generics:tt)*] $type:ty = $value:expr;)*) => {$(
        impl<$($generics)*> Encode for $type {
            const __OWN_SHAPE: Shape = Shape::Bytes(0);

            #[inline]
            fn wire_size<C: Context>(&self, _: Depth) -> usize {
                0
            }

            #[inline]
            fn encode<C: Context>(&self, _: &mut Writer<'_>) -> Result<(), Failed> {
                Ok(())
            }

            #[inline]
            #[allow(unsafe_code)]
            fn __write_facts<C: Context>() -> Facts<Self> {
                // SAFETY: the type has no bytes, and anyone may make its one value.
                unsafe { Facts::number(true) }
            }

            describe!(|_| Type::Tuple(vec![]));
        }

        impl<'de, $($generics)*> Decode<'de> for $type {
            #[inline]
            fn decode<C: Context>(_: &mut Reader<'de, '_>) -> Result<Self, Failed> {
                Ok($value)
            }

            #[inline]
            fn __read_facts<C: Context>() -> Facts<Self> {
                Self::__write_facts::<C>()
            }
        }
    )*};
}

empty! {
    [] () = ();
    [T: ?Sized] PhantomData<T> = PhantomData;
}

macro_rules! tuple {
    ($($index:tt $T:ident)+) => {
        impl<$($T: Encode),+> Encode for ($($T,)+) {
            const __WRITE_CODE: CodeSize = CodeSize::of::<Self>();
            const __OWN_SHAPE: Shape = Shape::All(&[$($T::__OWN_SHAPE),+]);
            const __SHAPE: Shape = Shape::All(&[$($T::__SHAPE),+]);

            #[inline]
            fn wire_size<C: Context>(&self, depth: Depth) -> usize {
                0usize $(.wrapping_add(self.$index.wire_size::<C>(depth)))+
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
                writer.require(Self::__write_facts::<C>().min())?;
                $(field::write::<C, $T>(&self.$index, writer, stringify!($index))?;)+
                Ok(())
            }

            #[inline]
            fn __write_facts<C: Context>() -> Facts<Self> {
                Sum::EMPTY $(.then($T::__write_facts::<C>()))+.finish()
            }

            describe!(|describer| Type::Tuple(vec![$($T::describe::<C>(describer).0),+]));
        }

        impl<'de, $($T: Decode<'de>),+> Decode<'de> for ($($T,)+) {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
                reader.require(reader.mark(), Self::__read_facts::<C>().min())?;
                Ok(($(field::read::<C, $T>(reader, stringify!($index))?,)+))
            }

            #[inline]
            fn decode_into<C: Context>(
                &mut self,
                reader: &mut Reader<'de, '_>,
            ) -> Result<(), Failed> {
                reader.require(reader.mark(), Self::__read_facts::<C>().min())?;
                $(field::read_into::<C, $T>(&mut self.$index, reader, stringify!($index))?;)+
                Ok(())
            }

            #[inline]
            fn __read_facts<C: Context>() -> Facts<Self> {
                Sum::EMPTY $(.then($T::__read_facts::<C>()))+.finish()
            }
        }
    };
}

/// Calls `tuple!` on each start of the list.
macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $index:tt $T:ident $($rest:tt)*) => {
        tuple!($($done)* $index $T);
        tuples!([$($done)* $index $T] $($rest)*);
    };
}

tuples!([] 0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6 7 T7 8 T8 9 T9 10 T10 11 T11);
