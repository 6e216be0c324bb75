use crate::codec::facts::Facts;
use crate::codec::inlining::CodeSize;
use crate::codec::shape::Shape;
use crate::dialect::Context;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer, text};
use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;

impl Encode for str {
    const __WRITE_CODE: CodeSize = CodeSize::Medium;
    const __OWN_SHAPE: Shape = Shape::Text;

    #[inline]
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        text::size::<C>(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        text::write::<C>(self, writer)
    }

    #[inline]
    fn __write_facts<C: Context>() -> Facts<Self> {
        text::facts::<Self, C>()
    }

    null!(__writes_null: text::null::<C>());
    describe!(|_| Type::text_in::<C>());
}

encode_as_target!([] String => str);

impl<'de> Decode<'de> for String {
    const __READ_CODE: CodeSize = CodeSize::Medium;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        text::read_owned::<C>(reader)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        text::read_into::<C>(reader, self)
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        text::facts::<Self, C>()
    }

    null!(__reads_null: text::null::<C>());
}

decode_as_owned!([] Box<str> => String);

impl<'de: 'a, 'a> Decode<'de> for &'a str {
    const __READ_CODE: CodeSize = CodeSize::Medium;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        text::read_borrowed::<C>(reader)
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        text::facts::<Self, C>()
    }

    null!(__reads_null: text::null::<C>());
}

impl<'de: 'a, 'a> Decode<'de> for Cow<'a, str> {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        text::read_cow::<C>(reader)
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        text::facts::<Self, C>()
    }

    null!(__reads_null: text::null::<C>());
}
