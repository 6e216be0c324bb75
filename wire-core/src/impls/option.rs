//! An option has a flag, unless its value starts with a prefix that can say null.

use crate::codec::facts::Facts;
use crate::codec::inlining::CodeSize;
use crate::codec::null::Null;
use crate::codec::shape::Shape;
use crate::codec::{field, int};
use crate::dialect::{BaseData, Context};
use crate::error::{Cause, Slot};
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};

/// The value is handled as a field, so that a large one is not inlined, but adds nothing to a path.
const NO_NAME: &str = "";

/// Calls a function for the value, under the context that it has in an option.
macro_rules! for_some {
    ($value:expr, $owner:ident::$function:ident$(::<$T:ident>)?($($argument:expr),*)) => {
        if const { $value.is_copied_in_option(C::ACTIVE) } {
            $owner::$function::<BaseData $(, $T)?>($($argument),*)
        } else {
            $owner::$function::<C $(, $T)?>($($argument),*)
        }
    };
}

#[inline]
fn size_of_none<C: Context>(null: Null) -> usize {
    match null.prefix {
        Some(prefix) => prefix.int.size(null.value),
        None => const { C::ACTIVE.flag_int().ty.size },
    }
}

/// A `var` prefix is longer for -1 than for an empty value.
#[inline]
fn facts<T, C: Context>(null: Null) -> Facts<T> {
    Facts::at_least(size_of_none::<C>(Null { value: 0, ..null }))
}

/// Reads the flag or the null. It leaves a prefix that is not null, which is part of the value.
#[cfg_attr(not(debug_assertions), inline(always))]
fn is_some<C: Context>(reader: &mut Reader<'_, '_>, null: Null) -> Result<bool, Failed> {
    if const { Null::may_be_refused(C::ACTIVE) }
        && let Some(reason) = null.refusal
    {
        return Err(reader.fail(reader.mark(), Cause::Unsupported(reason)));
    }
    let Some(prefix) = null.prefix else { return bool::decode::<C>(reader) };
    let mut ahead = Reader::new(reader.remaining(), Depth(0), 0, Slot::NOWHERE);
    let is_null = matches!(int::read(&mut ahead, prefix.int), Ok(found) if found == null.value);
    if is_null {
        reader.resume_at(ahead.remaining());
    }
    Ok(!is_null)
}

impl<T: Encode> Encode for Option<T> {
    const __WRITE_CODE: CodeSize = T::__WRITE_CODE.of_option();
    const __OWN_SHAPE: Shape = Shape::Option(&T::__OWN_SHAPE, T::__WRITES);
    const __SHAPE: Shape = Shape::Option(&T::__SHAPE, T::__WRITES);

    #[inline]
    fn wire_size<C: Context>(&self, depth: Depth) -> usize {
        let (null, value) = (T::__writes_null::<C>(), self.as_ref());
        let own =
            if null.prefix.is_some() && value.is_some() { 0 } else { size_of_none::<C>(null) };
        own.wrapping_add(
            value.map_or(0, |value| for_some!(T::__WRITES, T::wire_size(value, depth))),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        let null = T::__writes_null::<C>();
        if const { Null::may_be_refused(C::ACTIVE) }
            && let Some(reason) = null.refusal
        {
            return Err(writer.fail(Cause::Unsupported(reason)));
        }
        match (null.prefix, self) {
            (None, _) => self.is_some().encode::<C>(writer)?,
            (Some(prefix), None) => int::write(writer, prefix.int, null.value)?,
            // By itself, this empty string would be written as null.
            (Some(prefix), Some(value))
                if prefix.is_empty_null
                    && value.wire_size::<C>(writer.depth()) == prefix.size(0) =>
            {
                return int::write(writer, prefix.int, 1);
            }
            (Some(_), Some(_)) => {}
        }
        match self {
            Some(value) => for_some!(T::__WRITES, field::write::<T>(value, writer, NO_NAME)),
            None => Ok(()),
        }
    }

    #[inline]
    fn __write_facts<C: Context>() -> Facts<Self> {
        facts::<Self, C>(T::__writes_null::<C>())
    }

    describe!(|describer| {
        let null = T::__writes_null::<C>();
        if let Some(reason) = null.refusal {
            describer.refuse(reason);
        }
        let item = for_some!(T::__WRITES, T::describe(describer)).0.in_option();
        let flag = match (null.prefix, null.value) {
            (None, _) => Flag::Bool(C::ACTIVE.flag_int()),
            (Some(_), 0) => Flag::Null,
            (Some(_), _) => Flag::MinusOne,
        };
        Type::Option { flag, item: alloc::boxed::Box::new(item) }
    });
}

impl<'de, T: Decode<'de>> Decode<'de> for Option<T> {
    const __READ_CODE: CodeSize = T::__READ_CODE.of_option();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        match is_some::<C>(reader, T::__reads_null::<C>())? {
            true => for_some!(T::__READS, field::read::<T>(reader, NO_NAME)).map(Some),
            false => Ok(None),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        match (is_some::<C>(reader, T::__reads_null::<C>())?, &mut *self) {
            (true, Some(value)) => {
                for_some!(T::__READS, field::read_into::<T>(value, reader, NO_NAME))?
            }
            (true, None) => *self = Some(for_some!(T::__READS, field::read::<T>(reader, NO_NAME))?),
            (false, _) => *self = None,
        }
        Ok(())
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        facts::<Self, C>(T::__reads_null::<C>())
    }
}
