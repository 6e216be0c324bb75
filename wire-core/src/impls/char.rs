use crate::codec::facts::Facts;
use crate::codec::shape::Shape;
use crate::dialect::context::Primitive;
use crate::dialect::{CharEncoding, Context, Encoding, Endian};
use crate::error::Cause;
use crate::text::{
    DARK_RIFT_CHAR_LENGTH, DARK_RIFT_CHAR_SIZE, dark_rift_char, first_char, utf8_char_size,
};
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};

const OTHER_STRINGS: Cause = Cause::Unsupported(
    "DarkRift writes a `char` as a string, and with this `text` Wire does not: use `String`",
);

const fn has_other_strings<C: Context>() -> bool {
    matches!(C::ACTIVE.char, CharEncoding::DarkRift)
        && !matches!(C::ACTIVE.encoding(), Encoding::Utf16(Endian::Little))
}

impl Encode for char {
    const __OWN_SHAPE: Shape = Shape::Char;
    const __WRITES: Primitive = Primitive::Char;

    #[inline]
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        match C::ACTIVE.char {
            CharEncoding::Utf16 => size_of::<u16>(),
            CharEncoding::Utf8 => self.len_utf8(),
            CharEncoding::DarkRift => DARK_RIFT_CHAR_SIZE,
        }
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        if const { has_other_strings::<C>() } {
            return Err(writer.fail(OTHER_STRINGS));
        }
        match (C::ACTIVE.char, u16::try_from(*self)) {
            (CharEncoding::Utf16, Ok(unit)) => unit.encode::<C>(writer),
            (CharEncoding::DarkRift, Ok(unit)) => {
                writer.put(&DARK_RIFT_CHAR_LENGTH)?;
                writer.put(&unit.to_le_bytes())
            }
            (CharEncoding::Utf16 | CharEncoding::DarkRift, Err(_)) => {
                Err(writer.fail(Cause::Char { found: (*self).into() }))
            }
            (CharEncoding::Utf8, _) => writer.put_short(self.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }

    #[inline]
    fn __write_facts<C: Context>() -> Facts<Self> {
        match C::ACTIVE.char {
            CharEncoding::Utf16 => Facts::exactly(size_of::<u16>()),
            CharEncoding::Utf8 => Facts::at_least(1),
            CharEncoding::DarkRift => Facts::exactly(DARK_RIFT_CHAR_SIZE),
        }
    }

    describe!(|_| match has_other_strings::<C>() {
        true => Description::opaque::<Self>().0,
        false => Type::Scalar(Scalar::Char(Char::of(C::ACTIVE))),
    });
}

impl<'de> Decode<'de> for char {
    const __READS: Primitive = Primitive::Char;

    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        let start = reader.mark();
        if const { has_other_strings::<C>() } {
            return Err(reader.fail(start, OTHER_STRINGS));
        }
        match C::ACTIVE.char {
            CharEncoding::DarkRift => {
                dark_rift_char(reader.take_array()?).map_err(|cause| reader.fail(start, cause))
            }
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
    fn __read_facts<C: Context>() -> Facts<Self> {
        Self::__write_facts::<C>()
    }
}
