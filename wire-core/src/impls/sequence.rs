use crate::collection::{self, read_vec, read_vec_into};
use crate::dialect::Context;
use crate::facts::Facts;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};
use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

impl<T: Encode> Encode for [T] {
    #[inline]
    fn wire_size<C: Context>(&self, depth: Depth) -> usize {
        collection::size::<C, _>(self.iter(), depth)
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        collection::write_slice::<C, T>(self, writer)
    }

    #[inline]
    fn encode_facts<C: Context>() -> Facts<Self> {
        collection::facts::<Self, C>()
    }

    describe!(|describer| describer.list::<T, C>(ListKind::List));
}

encode_as_target!([T: Encode] Vec<T> => [T]);
collection::encode_by_iter!([T: Encode] VecDeque<T>, |describer| describer.list::<T, C>(ListKind::List));

impl<'de, T: Decode<'de>> Decode<'de> for Vec<T> {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        read_vec::<C, T>(reader)
    }

    #[inline]
    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        read_vec_into::<C, T>(reader, self)
    }

    #[inline]
    fn decode_facts<C: Context>() -> Facts<Self> {
        collection::facts::<Self, C>()
    }
}

decode_as_owned!([T: Decode<'de>] VecDeque<T> => Vec<T>);
decode_as_owned!([T: Decode<'de>] Box<[T]> => Vec<T>);
decode_as_owned!([T: Decode<'de> + Clone] Cow<'_, [T]> => Vec<T>);

impl<'de: 'a, 'a> Decode<'de> for &'a [u8] {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        let start = reader.mark();
        let count = collection::read_count::<C>(reader, &Facts::<u8>::exactly(1))?;
        reader.take_for(start, count.unwrap_or_default())
    }

    #[inline]
    fn decode_facts<C: Context>() -> Facts<Self> {
        collection::facts::<Self, C>()
    }
}
