//! A value of type `T` that travels as a `V`.
//!
//! A `V` whose size varies counts as a level of depth: it may contain `T`, with the pointer or
//! handle that allows this hidden inside `T`, where no other level would see it.

use super::Result;
use crate::dialect::Context;
use crate::{Decode, Depth, Encode, Failed, Mark, Reader, Writer};
use core::any::type_name;
use core::fmt::Display;

/// The size of `value` as a `V`.
#[inline]
pub fn size<T: Clone + Into<V>, V: Encode, C: Context>(value: &T, depth: Depth) -> usize {
    let facts = V::__write_facts::<C>();
    match depth.descend(size_of::<V>()) {
        Some(depth) if facts.fixed_size().is_none() => value.clone().into().wire_size::<C>(depth),
        // Past the limit too, or the write would run out of room before it gets that deep.
        _ => facts.min(),
    }
}

/// Writes `value` as a `V`.
#[inline]
pub fn write<T: Clone + Into<V>, V: Encode, C: Context>(
    value: &T,
    writer: &mut Writer<'_>,
    name: &'static str,
) -> Result {
    let write = |writer: &mut Writer<'_>| value.clone().into().encode::<C>(writer);
    let result = if V::__write_facts::<C>().fixed_size().is_none() {
        writer.nested(writer.mark(), size_of::<V>(), write)
    } else {
        write(writer)
    };
    result.map_err(|failed| writer.slot().in_field(failed, name))
}

/// Reads a `V` and converts it. `refuse` turns the conversion's error into a failure.
#[inline]
pub fn read<'de, T: TryFrom<V>, V: Decode<'de>, C: Context>(
    reader: &mut Reader<'de, '_>,
    name: &'static str,
    refuse: impl FnOnce(Refusal<'_, T, V>, &Reader<'_, '_>) -> Failed,
) -> Result<T> {
    let start = reader.mark();
    let value = if V::__read_facts::<C>().fixed_size().is_none() {
        reader.nested::<V, V>(start, V::decode::<C>)
    } else {
        V::decode::<C>(reader)
    };
    match value {
        Ok(value) => convert(value, start, reader, name, refuse),
        Err(failed) => Err(reader.slot().in_field(failed, name)),
    }
}

/// Converts a `value` that began at `start`.
#[inline]
pub fn convert<T: TryFrom<V>, V>(
    value: V,
    start: Mark,
    reader: &Reader<'_, '_>,
    name: &'static str,
    refuse: impl FnOnce(Refusal<'_, T, V>, &Reader<'_, '_>) -> Failed,
) -> Result<T> {
    T::try_from(value).map_err(|error| {
        reader.slot().in_field(refuse(Refusal { error: &error, start }, reader), name)
    })
}

/// `value` as a `V`.
#[inline]
pub fn of<T: Clone + Into<V>, V>(value: &T) -> V {
    value.clone().into()
}

/// A failed conversion. Method lookup on `&Refusal` picks [`WithReason`] if the error can be
/// displayed and [`WithoutReason`] if not, so that even `()` serves as an error type.
pub struct Refusal<'a, T: TryFrom<V>, V> {
    error: &'a T::Error,
    start: Mark,
}

/// See [`Refusal`].
pub trait WithReason {
    /// Fails the read with the conversion's own message.
    fn refuse(&self, reader: &Reader<'_, '_>) -> Failed;
}

impl<T: TryFrom<V, Error: Display>, V> WithReason for Refusal<'_, T, V> {
    fn refuse(&self, reader: &Reader<'_, '_>) -> Failed {
        reader.reject(self.start, self.error)
    }
}

/// See [`Refusal`].
pub trait WithoutReason {
    /// Fails the read with the name of the type.
    fn refuse(&self, reader: &Reader<'_, '_>) -> Failed;
}

impl<T: TryFrom<V>, V> WithoutReason for &Refusal<'_, T, V> {
    fn refuse(&self, reader: &Reader<'_, '_>) -> Failed {
        reader.reject(self.start, format_args!("not a valid {}", type_name::<T>()))
    }
}
