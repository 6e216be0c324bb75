//! A `Uuid` travels as .NET's `Guid.ToByteArray` gives it, whatever the byte order in force.

use crate::dialect::Context;
use crate::facts::Facts;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};
use uuid::Uuid;

const SIZE: usize = 16;

impl Encode for Uuid {
    #[inline]
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        SIZE
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        writer.put(&self.to_bytes_le())
    }

    #[inline]
    fn encode_facts<C: Context>() -> Facts<Self> {
        Facts::exactly(SIZE)
    }

    describe!(|_| Type::Guid);
}

impl<'de> Decode<'de> for Uuid {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        reader.take_array().map(Self::from_bytes_le)
    }

    #[inline]
    fn decode_facts<C: Context>() -> Facts<Self> {
        Facts::exactly(SIZE)
    }
}
