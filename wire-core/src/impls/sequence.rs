use crate::codec::facts::Facts;
use crate::codec::inlining::CodeSize;
use crate::collection::{
    self, LIST_OF_CHARS, bit_list, has_own_rule, read_by_own_rule, read_vec, read_vec_into,
};
use crate::dialect::Context;
use crate::dialect::context::for_list;
use crate::error::Cause;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};
use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

macro_rules! encode_list {
    ($type:ty, |$items:ident| $write:ident<$T:tt>($source:expr)) => {
        impl<T: Encode> Encode for $type {
            const __WRITE_CODE: CodeSize = CodeSize::Medium;

            #[inline]
            fn wire_size<C: Context>(&self, depth: Depth) -> usize {
                if const { T::__WRITES.is_bit_in_list::<C>() } {
                    return bit_list::size::<C>(self.len());
                }
                for_list!(T::__WRITES, collection::size, <C, _>(self.iter(), depth))
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
                if const { T::__WRITES.is_refused_in_list::<C>() } {
                    return Err(writer.fail(Cause::Unsupported(LIST_OF_CHARS)));
                } else if const { T::__WRITES.is_bit_in_list::<C>() } {
                    return bit_list::write::<C, T>(self.iter(), writer);
                }
                let $items = self;
                for_list!(T::__WRITES, collection::$write, <C, $T>($source, writer))
            }

            #[inline]
            fn __write_facts<C: Context>() -> Facts<Self> {
                collection::facts::<Self, C>()
            }

            list_shape!([T], T::__WRITES.is_bool());
            null!(__writes_null: collection::null::<C>());
            describe!(|describer| for_list!(T::__WRITES, list, <C, T>(describer)));
        }
    };
}

encode_list!([T], |items| write_slice<T>(items));
encode_list!(VecDeque<T>, |items| write<_>(items.iter()));
encode_as_target!([T: Encode] Vec<T> => [T]);

impl<'de, T: Decode<'de>> Decode<'de> for Vec<T> {
    const __READ_CODE: CodeSize = T::__READ_CODE.of_list();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        if const { has_own_rule::<C>(T::__READS) } {
            let mut items = Vec::new();
            return read_by_own_rule::<C, Self>(reader, &mut items).map(|()| items);
        }
        for_list!(T::__READS, read_vec, <C, T>(reader))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        if const { has_own_rule::<C>(T::__READS) } {
            return read_by_own_rule::<C, Self>(reader, self);
        }
        for_list!(T::__READS, read_vec_into, <C, T>(reader, self))
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        collection::facts::<Self, C>()
    }

    null!(__reads_null: collection::null::<C>());
}

decode_as_owned!([T: Decode<'de>] VecDeque<T> => Vec<T>);
decode_as_owned!([T: Decode<'de>] Box<[T]> => Vec<T>);
decode_as_owned!([T: Decode<'de> + Clone] Cow<'_, [T]> => Vec<T>);

impl<'de: 'a, 'a> Decode<'de> for &'a [u8] {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        collection::read_borrowed::<C>(reader)
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        collection::facts::<Self, C>()
    }

    null!(__reads_null: collection::null::<C>());
}
