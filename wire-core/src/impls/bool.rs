use crate::codec::facts::Facts;
use crate::codec::inlining::CodeSize;
use crate::codec::int;
use crate::codec::shape::Shape;
use crate::dialect::Context;
use crate::dialect::context::Primitive;
use crate::error::Cause;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};

impl Encode for bool {
    const __OWN_SHAPE: Shape = Shape::Bool;
    const __WRITE_CODE: CodeSize = CodeSize::Tiny;
    const __WRITES: Primitive = Primitive::Bool;

    #[inline]
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        C::ACTIVE.flag_int().ty.size
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        int::write(writer, C::ACTIVE.flag_int(), i64::from(*self))
    }

    #[inline]
    fn __write_facts<C: Context>() -> Facts<Self> {
        Facts::flag(C::ACTIVE.flag_int().ty.size)
    }

    describe!(|_| Type::Scalar(Scalar::Bool(C::ACTIVE.flag_int())));
}

impl<'de> Decode<'de> for bool {
    const __READ_CODE: CodeSize = CodeSize::Tiny;
    const __READS: Primitive = Primitive::Bool;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        let start = reader.mark();
        let found = int::read(reader, C::ACTIVE.flag_int())? as u32;
        if found > 1 {
            return Err(reader.fail(start, Cause::Bool { found }));
        }
        Ok(found == 1)
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        Self::__write_facts::<C>()
    }
}
