//! `Bytes` and `BytesMut` travel as a `Vec<u8>` does.

use crate::codec::facts::Facts;
use crate::dialect::Context;
use crate::{Decode, Failed, Reader, collection};
use alloc::vec::Vec;
use bytes::{Bytes, BytesMut};

encode_as_target!([] Bytes => [u8]);
encode_as_target!([] BytesMut => [u8]);

impl<'de> Decode<'de> for Bytes {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        Vec::<u8>::decode::<C>(reader).map(Self::from)
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        collection::facts::<Self, C>()
    }

    null!(__reads_null: collection::null::<C>());
}

impl<'de> Decode<'de> for BytesMut {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        // Neither conversion copies.
        Bytes::decode::<C>(reader).map(Self::from)
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        collection::facts::<Self, C>()
    }

    null!(__reads_null: collection::null::<C>());
}
