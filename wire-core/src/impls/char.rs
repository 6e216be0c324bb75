use crate::codec::facts::Facts;
use crate::codec::int;
use crate::codec::shape::Shape;
use crate::dialect::context::Primitive;
use crate::dialect::{Char, Context, Encoding, Endian};
use crate::error::Cause;
use crate::text::{first_char, utf8_char_size};
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};

const OTHER_STRINGS: Cause = Cause::Unsupported(
    "this dialect writes a `char` as a string of little-endian UTF-16, which this `text` is not: use `String`",
);

const fn has_other_strings<C: Context>() -> bool {
    matches!(C::ACTIVE.char_form(), Char::Prefixed(_))
        && !matches!(C::ACTIVE.encoding(), Encoding::Utf16(Endian::Little))
}

impl Encode for char {
    const __OWN_SHAPE: Shape = Shape::Char;
    const __WRITES: Primitive = Primitive::Char;

    #[inline]
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        const { C::ACTIVE.char_form().fixed_size() }.unwrap_or(self.len_utf8())
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        if const { has_other_strings::<C>() } {
            return Err(writer.fail(OTHER_STRINGS));
        }
        match (const { C::ACTIVE.char_form() }, u16::try_from(*self)) {
            (Char::Utf16(_), Ok(unit)) => unit.encode::<C>(writer),
            (Char::Prefixed(prefix), Ok(unit)) => {
                int::write(writer, prefix, Char::UNIT)?;
                writer.put(&unit.to_le_bytes())
            }
            (Char::Utf16(_) | Char::Prefixed(_), Err(_)) => {
                Err(writer.fail(Cause::Char { found: (*self).into() }))
            }
            (Char::Utf8, _) => writer.put_short(self.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }

    #[inline]
    fn __write_facts<C: Context>() -> Facts<Self> {
        const { C::ACTIVE.char_form().fixed_size() }.map_or(Facts::at_least(1), Facts::exactly)
    }

    describe!(|_| match has_other_strings::<C>() {
        true => Description::opaque::<Self>().0,
        false => Type::Scalar(Scalar::Char(C::ACTIVE.char_form())),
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
        let unit = match const { C::ACTIVE.char_form() } {
            Char::Utf16(_) => u16::decode::<C>(reader)?,
            Char::Prefixed(prefix) => match int::read(reader, prefix)? {
                Char::UNIT => u16::from_le_bytes(reader.take_array()?),
                found => return Err(reader.fail(start, Cause::CharLength { found: found as i32 })),
            },
            Char::Utf8 => {
                let bytes = reader.take(utf8_char_size(reader.remaining()))?;
                return first_char(bytes).ok_or_else(|| reader.fail(start, Cause::Utf8Char));
            }
        };
        let found = u32::from(unit);
        Self::from_u32(found).ok_or_else(|| reader.fail(start, Cause::Char { found }))
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        Self::__write_facts::<C>()
    }
}
