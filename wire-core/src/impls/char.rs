use crate::codec::facts::Facts;
use crate::codec::shape::Shape;
use crate::derive_support::Reach;
use crate::dialect::{CharEncoding, Context};
use crate::error::Cause;
use crate::text::{first_char, utf8_char_size};
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};

impl Encode for char {
    const __REACH: Reach = Reach::CHAR;
    const __OWN_SHAPE: Shape = Shape::Char;

    #[inline]
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        match C::ACTIVE.char {
            CharEncoding::Utf16 => size_of::<u16>(),
            CharEncoding::Utf8 => self.len_utf8(),
        }
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        match (C::ACTIVE.char, u16::try_from(*self)) {
            (CharEncoding::Utf16, Ok(unit)) => unit.encode::<C>(writer),
            (CharEncoding::Utf16, Err(_)) => {
                Err(writer.fail(Cause::Char { found: (*self).into() }))
            }
            (CharEncoding::Utf8, _) => writer.put_short(self.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }

    #[inline]
    fn encode_facts<C: Context>() -> Facts<Self> {
        match C::ACTIVE.char {
            CharEncoding::Utf16 => Facts::exactly(size_of::<u16>()),
            CharEncoding::Utf8 => Facts::at_least(1),
        }
    }

    describe!(|_| Type::Scalar(Scalar::Char(Char::of(C::ACTIVE))));
}

impl<'de> Decode<'de> for char {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        let start = reader.mark();
        match C::ACTIVE.char {
            CharEncoding::Utf16 => {
                let found = u32::from(u16::decode::<C>(reader)?);
                Self::from_u32(found).ok_or_else(|| reader.fail(start, Cause::Char { found }))
            }
            CharEncoding::Utf8 => {
                let bytes = reader.take(utf8_char_size(reader.remaining()))?;
                first_char(bytes).ok_or_else(|| reader.fail(start, Cause::Utf8Char))
            }
        }
    }

    #[inline]
    fn decode_facts<C: Context>() -> Facts<Self> {
        Self::encode_facts::<C>()
    }
}
