//! `bool` and `char`: fixed in size, but not valid for every bit pattern.

use crate::dialect::Context;
use crate::error::Cause;
use crate::facts::Facts;
use crate::prefix::{read_int, write_int};
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};

impl Encode for bool {
    #[inline]
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        C::ACTIVE.bool.width().size()
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        write_int::<C>(writer, C::ACTIVE.bool.width(), i64::from(*self))
    }

    #[inline]
    fn encode_facts<C: Context>() -> Facts<Self> {
        Facts::exactly(C::ACTIVE.bool.width().size())
    }

    describe!(|_| Type::Bool(Number::flag(C::ACTIVE)));
}

impl<'de> Decode<'de> for bool {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        let start = reader.mark();
        let found = read_int::<C>(reader, C::ACTIVE.bool.width())? as u32;
        if found > 1 {
            return Err(reader.fail(start, Cause::Bool { found }));
        }
        Ok(found == 1)
    }

    #[inline]
    fn decode_facts<C: Context>() -> Facts<Self> {
        Self::encode_facts::<C>()
    }
}

impl Encode for char {
    #[inline]
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        size_of::<u16>()
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        match u16::try_from(*self) {
            Ok(unit) => unit.encode::<C>(writer),
            Err(_) => Err(writer.fail(Cause::Char { found: u32::from(*self) })),
        }
    }

    #[inline]
    fn encode_facts<C: Context>() -> Facts<Self> {
        Facts::exactly(size_of::<u16>())
    }

    describe!(|_| Type::Char(Number::of(Primitive::U16, C::ACTIVE)));
}

impl<'de> Decode<'de> for char {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        let start = reader.mark();
        let found = u32::from(u16::decode::<C>(reader)?);
        Self::from_u32(found).ok_or_else(|| reader.fail(start, Cause::Char { found }))
    }

    #[inline]
    fn decode_facts<C: Context>() -> Facts<Self> {
        Self::encode_facts::<C>()
    }
}
