//! Reads and writes a float as an integer, under a context that has a scale.

use super::int;
use crate::dialect::{Context, Scale};
use crate::{Failed, Reader, Writer};

#[inline]
fn scale<C: Context>() -> Scale {
    const { C::ACTIVE.scale() }.expect("the caller has found a scale")
}

#[inline]
pub(crate) fn size<C: Context>() -> usize {
    scale::<C>().int.ty.size
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<C: Context>(writer: &mut Writer<'_>, value: f64) -> Result<(), Failed> {
    match scale::<C>().round(value) {
        Ok(rounded) => int::write(writer, scale::<C>().int, rounded),
        Err(fault) => Err(writer.reject(fault)),
    }
}

/// Reads the value for a float of `size` bytes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read<C: Context>(reader: &mut Reader<'_, '_>, size: usize) -> Result<f64, Failed> {
    let start = reader.mark();
    let found = int::read(reader, scale::<C>().int)?;
    scale::<C>().value(found, size).map_err(|fault| reader.reject(start, fault))
}
