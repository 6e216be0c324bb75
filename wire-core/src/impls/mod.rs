//! `Encode` and `Decode` for types from outside this crate.

/// Implements `Encode::describe` by a `describe::Type`, with the rest of that module in scope.
macro_rules! describe {
    (|$describer:pat_param| $type:expr) => {
        #[cfg(feature = "schema")]
        fn describe<C: $crate::dialect::Context>(
            $describer: &mut $crate::describe::Describer,
        ) -> $crate::describe::Description {
            use $crate::describe::*;
            Description($type)
        }
    };
}

/// Implements `__writes_null` or `__reads_null`.
macro_rules! null {
    ($method:ident: $null:expr) => {
        #[inline]
        fn $method<C: $crate::dialect::Context>() -> $crate::codec::null::Null {
            $null
        }
    };
}

/// States the shapes of a collection whose items have these parts.
macro_rules! list_shape {
    ([$($part:ident)*], $are_bools:expr) => {
        const __OWN_SHAPE: $crate::codec::shape::Shape = {
            use $crate::codec::shape::Shape;
            Shape::List(&Shape::All(&[$($part::__OWN_SHAPE),*]), $are_bools)
        };
        const __SHAPE: $crate::codec::shape::Shape = {
            use $crate::codec::shape::Shape;
            Shape::List(&Shape::All(&[$(Shape::indirect::<$part>()),*]), $are_bools)
        };
    };
}

/// Implements `Encode` for a type that dereferences to the one it travels as.
macro_rules! encode_as_target {
    ([$($generics:tt)*] $type:ty => $target:ty $(, where $($bounds:tt)*)?) => {
        impl<$($generics)*> $crate::Encode for $type $(where $($bounds)*)? {
            const __WRITE_CODE: $crate::codec::inlining::CodeSize = <$target>::__WRITE_CODE;
            const __OWN_SHAPE: $crate::codec::shape::Shape = <$target>::__OWN_SHAPE;
            const __SHAPE: $crate::codec::shape::Shape = <$target>::__SHAPE;

            #[inline]
            fn wire_size<C: $crate::dialect::Context>(&self, depth: $crate::Depth) -> usize {
                <$target>::wire_size::<C>(self, depth)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn encode<C: $crate::dialect::Context>(
                &self,
                writer: &mut $crate::Writer<'_>,
            ) -> Result<(), $crate::Failed> {
                <$target>::encode::<C>(self, writer)
            }

            #[inline]
            fn __write_facts<C: $crate::dialect::Context>() -> $crate::codec::facts::Facts<Self> {
                <$target>::__write_facts::<C>().sizes_for()
            }

            null!(__writes_null: <$target>::__writes_null::<C>());
            describe!(|describer| <$target>::describe::<C>(describer).0);
        }
    };
}

/// Implements `Decode` for a type that converts to and from the one it travels as, keeping its
/// allocation.
macro_rules! decode_as_owned {
    ([$($generics:tt)*] $type:ty => $owned:ty) => {
        impl<'de, $($generics)*> $crate::Decode<'de> for $type {
            #[inline]
            fn decode<C: $crate::dialect::Context>(
                reader: &mut $crate::Reader<'de, '_>,
            ) -> Result<Self, $crate::Failed> {
                <$owned>::decode::<C>(reader).map(Self::from)
            }

            #[inline]
            fn decode_into<C: $crate::dialect::Context>(
                &mut self,
                reader: &mut $crate::Reader<'de, '_>,
            ) -> Result<(), $crate::Failed> {
                let mut owned = <$owned>::from(core::mem::take(self));
                let result = owned.decode_into::<C>(reader);
                *self = Self::from(owned);
                result
            }

            #[inline]
            fn __read_facts<C: $crate::dialect::Context>() -> $crate::codec::facts::Facts<Self> {
                <$owned>::__read_facts::<C>().sizes_for()
            }

            null!(__reads_null: <$owned>::__reads_null::<C>());
        }
    };
}

mod array;
mod bool;
mod char;
mod foreign;
mod map;
mod number;
mod option;
mod pointer;
mod sequence;
mod string;
mod tuple;
