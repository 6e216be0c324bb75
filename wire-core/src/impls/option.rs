use crate::codec::facts::Facts;
use crate::derive_support::Reach;
use crate::dialect::Context;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};

impl<T: Encode> Encode for Option<T> {
    const __REACH: Reach = Reach::BOOL.and(T::__REACH);

    #[inline]
    fn wire_size<C: Context>(&self, depth: Depth) -> usize {
        let value = self.as_ref().map_or(0, |value| value.wire_size::<C>(depth));
        true.wire_size::<C>(depth).wrapping_add(value)
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        self.is_some().encode::<C>(writer)?;
        match self {
            Some(value) => value.encode::<C>(writer),
            None => Ok(()),
        }
    }

    #[inline]
    fn encode_facts<C: Context>() -> Facts<Self> {
        Facts::at_least(bool::encode_facts::<C>().min())
    }

    describe!(|describer| Type::Option {
        flag: C::ACTIVE.flag_int(),
        item: describer.part::<T, C>()
    });
}

impl<'de, T: Decode<'de>> Decode<'de> for Option<T> {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        if bool::decode::<C>(reader)? { T::decode::<C>(reader).map(Some) } else { Ok(None) }
    }

    #[inline]
    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        match (bool::decode::<C>(reader)?, &mut *self) {
            (true, Some(value)) => value.decode_into::<C>(reader)?,
            (true, None) => *self = Some(T::decode::<C>(reader)?),
            (false, _) => *self = None,
        }
        Ok(())
    }

    #[inline]
    fn decode_facts<C: Context>() -> Facts<Self> {
        Facts::at_least(bool::decode_facts::<C>().min())
    }
}
