//! A `Uuid` travels as 16 bytes, in the format's [`GuidOrder`].

use crate::codec::facts::Facts;
use crate::codec::shape::Shape;
use crate::dialect::{Context, GuidOrder};
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};
use uuid::Uuid;

const SIZE: usize = 16;

#[inline]
const fn order<C: Context>() -> GuidOrder {
    C::ACTIVE.guid.under(C::ACTIVE.endian)
}

impl Encode for Uuid {
    const __OWN_SHAPE: Shape = Shape::Guid;

    #[inline]
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        SIZE
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        writer.put(&order::<C>().swap(self.into_bytes()))
    }

    #[inline]
    fn __write_facts<C: Context>() -> Facts<Self> {
        Facts::exactly(SIZE)
    }

    describe!(|_| Type::Scalar(Scalar::Guid(order::<C>())));
}

impl<'de> Decode<'de> for Uuid {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        reader.take_array().map(|bytes| Self::from_bytes(order::<C>().swap(bytes)))
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        Facts::exactly(SIZE)
    }
}
