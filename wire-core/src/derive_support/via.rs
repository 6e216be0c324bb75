//! A value of type `T` that travels as a `V`.
//!
//! A `T` that owns memory counts as a level of depth: it may hold the heap pointer that makes `V`
//! recursive, where no other level would see it.

use super::Result;
use crate::dialect::Context;
use crate::{Decode, Depth, Encode, Failed, Mark, Reader, Writer};
use core::any::type_name;
use core::fmt::Display;
use core::mem::needs_drop;

/// The size of `value` as a `V`.
#[inline]
pub fn size<T: Clone + Into<V>, V: Encode, C: Context>(value: &T, depth: Depth) -> usize {
    if let Some(size) = V::encode_facts::<C>().fixed_size() {
        return size;
    }
    let depth = if needs_drop::<T>() { depth.descend(size_of::<V>()) } else { Some(depth) };
    depth.map_or(0, |depth| value.clone().into().wire_size::<C>(depth))
}

/// Writes `value` as a `V`.
#[inline]
pub fn write<T: Clone + Into<V>, V: Encode, C: Context>(
    value: &T,
    writer: &mut Writer<'_>,
    name: &'static str,
) -> Result {
    let write = |writer: &mut Writer<'_>| value.clone().into().encode::<C>(writer);
    let result = if needs_drop::<T>() {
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
    let value = if needs_drop::<T>() {
        reader.nested::<V, V>(start, V::decode::<C>)
    } else {
        V::decode::<C>(reader)
    };
    value
        .and_then(|value| {
            T::try_from(value).map_err(|error| refuse(Refusal { error: &error, start }, reader))
        })
        .map_err(|failed| reader.slot().in_field(failed, name))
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
