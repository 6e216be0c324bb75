use crate::codec::facts::Facts;
use crate::collection::{self, read_vec, read_vec_into};
use crate::derive_support::Reach;
use crate::dialect::Context;
use crate::dialect::context::for_list;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};
use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

macro_rules! encode_list {
    ($type:ty, |$items:ident| $write:ident<$T:tt>($source:expr)) => {
        impl<T: Encode> Encode for $type {
            const __REACH: Reach = Reach::COLLECTION.and(T::__REACH);

            #[inline]
            fn wire_size<C: Context>(&self, depth: Depth) -> usize {
                for_list!(T::__WRITES_BOOL, collection::size, <C, _>(self.iter(), depth))
            }

            #[inline]
            fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
                let $items = self;
                for_list!(T::__WRITES_BOOL, collection::$write, <C, $T>($source, writer))
            }

            #[inline]
            fn encode_facts<C: Context>() -> Facts<Self> {
                collection::facts::<Self, C>()
            }

            list_shape!([T], T::__WRITES_BOOL);
            null!(__writes_null: collection::null::<C>());
            describe!(|describer| for_list!(T::__WRITES_BOOL, list, <C, T>(describer, CollectionKind::List)));
        }
    };
}

encode_list!([T], |items| write_slice<T>(items));
encode_list!(VecDeque<T>, |items| write<_>(items.iter()));
encode_as_target!([T: Encode] Vec<T> => [T]);

impl<'de, T: Decode<'de>> Decode<'de> for Vec<T> {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        for_list!(T::__READS_BOOL, read_vec, <C, T>(reader))
    }

    #[inline]
    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        for_list!(T::__READS_BOOL, read_vec_into, <C, T>(reader, self))
    }

    #[inline]
    fn decode_facts<C: Context>() -> Facts<Self> {
        collection::facts::<Self, C>()
    }

    null!(__reads_null: collection::null::<C>());
}

decode_as_owned!([T: Decode<'de>] VecDeque<T> => Vec<T>);
decode_as_owned!([T: Decode<'de>] Box<[T]> => Vec<T>);
decode_as_owned!([T: Decode<'de> + Clone] Cow<'_, [T]> => Vec<T>);

impl<'de: 'a, 'a> Decode<'de> for &'a [u8] {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        collection::read_borrowed::<C>(reader)
    }

    #[inline]
    fn decode_facts<C: Context>() -> Facts<Self> {
        collection::facts::<Self, C>()
    }

    null!(__reads_null: collection::null::<C>());
}
