//! An enum whose variants are frames. [`tagged`](super::tagged) has the same functions.

use super::{Result, Tags};
use crate::codec::facts::Facts;
use crate::dialect::Context;
use crate::error::Cause;
use crate::frame::header;
pub use crate::frame::header::{Extent, extent};
use crate::{Failed, Mark, Reader, Writer};

/// The bytes before the fields of a message.
#[inline]
pub const fn size<C: Context>(_: &impl Sized) -> usize {
    const { C::ACTIVE.header().size() }
}

/// The facts of an enum. Even with no fields, a frame may have a body to skip.
#[inline]
pub const fn facts<C: Context, T>(_has_fields: bool) -> Facts<T> {
    Facts::at_least(size::<C>(&()))
}

/// Writes a frame around a variant's fields.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write<C: Context>(
    writer: &mut Writer<'_>,
    ids: Tags,
    id: i64,
    body: impl FnOnce(&mut Writer<'_>) -> Result,
) -> Result {
    ids.check(C::ACTIVE.header().id().ty).map_err(|cause| writer.fail(cause))?;
    writer
        .with_header(size::<C>(&()), body, |writer, length| header::write::<C>(writer, id, length))
}

/// Reads a frame. `body` sees only this frame's bytes, and those that it leaves are skipped.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read<'de, 'a, C: Context, T>(
    reader: &mut Reader<'de, 'a>,
    ids: Tags,
    body: impl FnOnce(&mut Reader<'de, 'a>, i64, Mark) -> Result<T>,
) -> Result<T> {
    let start = reader.mark();
    ids.check(C::ACTIVE.header().id().ty).map_err(|cause| reader.fail(start, cause))?;
    let (id, length) = header::read::<C>(reader)?;
    let bytes = reader.take_for(start, length)?;
    let result = reader.within(bytes, |reader| body(reader, id, start));
    if let Err(failed) = result {
        reader.slot().in_frame(failed, false);
    }
    result
}

/// Checks the id that an `other` variant holds, before it is written.
pub fn check_other<C: Context>(writer: &Writer<'_>, ids: Tags, id: i64) -> Result {
    ids.check_other(C::ACTIVE.header().id().ty, id).map_err(|cause| writer.fail(cause))
}

/// Fails for an id that no variant has.
#[inline]
pub fn unknown(reader: &Reader<'_, '_>, id: i64, start: Mark) -> Failed {
    reader.fail(start, Cause::UnknownId { found: id })
}
