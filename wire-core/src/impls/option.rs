//! An option has a flag, unless its value starts with a prefix that can say null.

use crate::codec::facts::Facts;
use crate::codec::int;
use crate::codec::prefix::{self, Null};
use crate::codec::shape::Shape;
use crate::derive_support::Reach;
use crate::dialect::Context;
use crate::error::Quantity;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};

#[inline]
fn size_of_none<C: Context>(null: Null) -> usize {
    match null.0 {
        Some(prefix) => prefix.size(0),
        None => const { C::ACTIVE.flag_int().ty.size },
    }
}

/// Reads the flag or the null. It leaves a prefix that is not null, which is part of the value.
#[inline]
fn is_some<C: Context>(reader: &mut Reader<'_, '_>, null: Null) -> Result<bool, Failed> {
    let Some(prefix) = null.0 else { return bool::decode::<C>(reader) };
    let value = reader.remaining();
    let is_null = matches!(prefix::read_any(reader, prefix, Quantity::Items), Ok(0));
    if !is_null {
        reader.resume_at(value);
    }
    Ok(!is_null)
}

impl<T: Encode> Encode for Option<T> {
    const __REACH: Reach = Reach::BOOL.and(T::__REACH);
    const __OWN_SHAPE: Shape = Shape::Option(&T::__OWN_SHAPE);
    const __SHAPE: Shape = Shape::Option(&T::__SHAPE);

    #[inline]
    fn wire_size<C: Context>(&self, depth: Depth) -> usize {
        let (null, value) = (T::__writes_null::<C>(), self.as_ref());
        let own = if null.0.is_some() && value.is_some() { 0 } else { size_of_none::<C>(null) };
        own.wrapping_add(value.map_or(0, |value| value.wire_size::<C>(depth)))
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        match T::__writes_null::<C>().0 {
            None => self.is_some().encode::<C>(writer)?,
            Some(prefix) if self.is_none() => int::write(writer, prefix, 0)?,
            Some(_) => {}
        }
        match self {
            Some(value) => value.encode::<C>(writer),
            None => Ok(()),
        }
    }

    #[inline]
    fn encode_facts<C: Context>() -> Facts<Self> {
        Facts::at_least(size_of_none::<C>(T::__writes_null::<C>()))
    }

    describe!(|describer| Type::Option {
        flag: T::__writes_null::<C>().0.map_or(Flag::Bool(C::ACTIVE.flag_int()), |_| Flag::Null),
        item: describer.part::<T, C>()
    });
}

impl<'de, T: Decode<'de>> Decode<'de> for Option<T> {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        match is_some::<C>(reader, T::__reads_null::<C>())? {
            true => T::decode::<C>(reader).map(Some),
            false => Ok(None),
        }
    }

    #[inline]
    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        match (is_some::<C>(reader, T::__reads_null::<C>())?, &mut *self) {
            (true, Some(value)) => value.decode_into::<C>(reader)?,
            (true, None) => *self = Some(T::decode::<C>(reader)?),
            (false, _) => *self = None,
        }
        Ok(())
    }

    #[inline]
    fn decode_facts<C: Context>() -> Facts<Self> {
        Facts::at_least(size_of_none::<C>(T::__reads_null::<C>()))
    }
}
