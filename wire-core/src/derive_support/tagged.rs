//! An enum whose variants follow a tag. `C` is the context of that tag, and `F` is that of the field
//! around the enum, which may have `tag = from(...)`.

use super::{Result, Tags};
use crate::codec::facts::Facts;
use crate::codec::int;
use crate::dialect::Context;
use crate::error::Cause;
use crate::{Encode, Failed, Mark, Reader, Writer};

const fn fixed_size<C: Context, F: Context>() -> Option<usize> {
    if F::ACTIVE.has_tags { C::ACTIVE.tag_int().fixed_size() } else { Some(0) }
}

/// The bytes before the fields of `value`.
#[inline]
pub fn size<C: Context, F: Context>(value: &impl Encode) -> usize {
    match const { fixed_size::<C, F>() } {
        Some(size) => size,
        None => C::ACTIVE.tag_int().size(value.__tag()),
    }
}

/// The facts of an enum, of which some variant may have fields.
#[inline]
pub const fn facts<C: Context, F: Context, T>(has_fields: bool) -> Facts<T> {
    match const { fixed_size::<C, F>() } {
        Some(size) if has_fields => Facts::at_least(size),
        Some(size) => Facts::exactly(size),
        None => Facts::at_least(1),
    }
}

/// Writes `tag`, then a variant's fields.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write<C: Context, F: Context>(
    writer: &mut Writer<'_>,
    tags: Tags,
    tag: i64,
    body: impl FnOnce(&mut Writer<'_>) -> Result,
) -> Result {
    tags.check(C::ACTIVE.tag.ty()).map_err(|cause| writer.fail(cause))?;
    if const { F::ACTIVE.has_tags } {
        int::write(writer, const { C::ACTIVE.tag_int() }, tag)?;
    }
    body(writer)
}

/// Reads a tag, then a variant's fields.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read<'de, 'a, C: Context, F: Context, T>(
    reader: &mut Reader<'de, 'a>,
    tags: Tags,
    body: impl FnOnce(&mut Reader<'de, 'a>, i64, Mark) -> Result<T>,
) -> Result<T> {
    let start = reader.mark();
    tags.check(C::ACTIVE.tag.ty()).map_err(|cause| reader.fail(start, cause))?;
    let tag = match const { F::ACTIVE.has_tags } {
        true => int::read(reader, const { C::ACTIVE.tag_int() })?,
        false if C::ACTIVE.tag.ty().has(reader.from_field.into()) => reader.from_field,
        false => return Err(unknown(reader, reader.from_field.into(), start)),
    };
    let result = body(reader, tag, start);
    if const { !F::ACTIVE.has_tags } {
        // The next item needs it too, and the variant may have had a `from` of its own.
        reader.from_field = tag;
    }
    result
}

/// Checks the tag that an `other` variant holds, before it is written.
pub fn check_other<C: Context>(writer: &Writer<'_>, tags: Tags, tag: i128) -> Result {
    tags.check_other(C::ACTIVE.tag.ty(), tag).map_err(|cause| writer.fail(cause))
}

/// The tag that was read as `bits`.
#[inline]
pub fn number<C: Context>(bits: i64) -> i128 {
    const { C::ACTIVE.tag.ty() }.number(bits)
}

/// Fails for a tag that no variant has.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn unknown(reader: &Reader<'_, '_>, tag: i128, start: Mark) -> Failed {
    reader.fail(start, Cause::UnknownTag { found: tag.into() })
}
