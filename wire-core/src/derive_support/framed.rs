//! An enum whose variants are frames, each with a header `H`. A framed struct is such a variant.

use super::{Result, Tags, keep_alive};
use crate::codec::facts::Facts;
use crate::dialect::Context;
use crate::dialect::header::HeaderSize;
use crate::error::{Cause, Slot};
pub use crate::frame::KEEP_ALIVE;
use crate::frame::header::Header;
use crate::{Depth, Failed, Mark, Reader, Writer};

/// A message that has a variant of its own.
pub struct Known {
    /// Its id.
    pub id: i64,
    /// Its name, for errors.
    pub name: &'static str,
    /// Whether bytes may follow its last field.
    pub is_extensible: bool,
}

/// How many bytes the frame at the start of a stream takes.
pub enum Extent {
    /// That is known.
    Exactly {
        /// The size, with the header.
        size: usize,
        /// The id in the header.
        id: i64,
    },
    /// That is not known until there are at least this many.
    AtLeast(usize),
}

/// The size of a frame with a `body` of so many bytes.
#[inline]
pub fn size<C: Context, H: Header>(header: &H, id: i64, body: usize) -> usize {
    if const { H::HAS_KEEP_ALIVE } && id == KEEP_ALIVE {
        return keep_alive::size::<C, H>().wrapping_add(body);
    }
    fit::<C, H>(header, id, body).1.wrapping_add(body)
}

#[inline]
fn least_size<C: Context, H: Header>() -> usize {
    if const { H::HAS_KEEP_ALIVE } { keep_alive::size::<C, H>() } else { H::form::<C>().least_size }
}

/// What the length field holds, and the size of the header then.
#[inline]
fn fit<C: Context, H: Header>(
    header: &H,
    id: i64,
    body: usize,
) -> (core::result::Result<i64, Cause>, usize) {
    match H::form::<C>().length {
        Some(field) => field.fit(body, |length| header.size::<C>(id, length)),
        None => (Ok(0), header.size::<C>(id, 0).whole),
    }
}

/// The facts of an enum. Even with no fields, a frame may have a body.
#[inline]
pub fn facts<C: Context, H: Header, T>(_has_fields: bool) -> Facts<T> {
    Facts::at_least(least_size::<C, H>())
}

/// Writes a frame around a variant's fields. `measure` is called only if the header's size varies.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write<C: Context, H: Header>(
    writer: &mut Writer<'_>,
    header: &H,
    (ids, id): (Tags, i64),
    measure: impl FnOnce(Depth) -> usize,
    body: impl FnOnce(&mut Writer<'_>) -> Result,
) -> Result {
    let form = H::form::<C>();
    ids.check(form.id).map_err(|cause| writer.fail(cause))?;
    if const { !H::HAS_LENGTH } {
        write_header::<C, H>(writer, header, id, 0)?;
        return body(writer);
    }
    if const { H::HAS_KEEP_ALIVE } && id == KEEP_ALIVE {
        return keep_alive::write::<C, H>(writer, measure(writer.depth()));
    }
    let room = match form.is_fixed {
        true => form.least_size,
        false => fit::<C, H>(header, id, measure(writer.depth())).1,
    };
    writer.with_header(room, body, |writer, body| match fit::<C, H>(header, id, body) {
        (Ok(length), size) if size == room => write_header::<C, H>(writer, header, id, length),
        // A hand-written impl gave a wrong size.
        (Ok(_), _) => Err(writer.fail(Cause::Full)),
        (Err(cause), _) => Err(writer.fail(cause)),
    })
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_header<C: Context, H: Header>(
    writer: &mut Writer<'_>,
    header: &H,
    id: i64,
    length: i64,
) -> Result {
    header.write::<C>(writer, id, length).map_err(|failed| writer.slot().in_field(failed, H::LABEL))
}

/// Reads a frame. If it has a length, `body` sees only its bytes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read<'de, 'a, C: Context, H: Header, T>(
    reader: &mut Reader<'de, 'a>,
    (ids, known): (Tags, &[Known]),
    body: impl FnOnce(&mut Reader<'de, 'a>, i64, Mark) -> Result<T>,
) -> Result<T> {
    let start = reader.mark();
    ids.check(H::form::<C>().id).map_err(|cause| reader.fail(start, cause))?;
    let (id, length) = read_header::<C, H>(reader)?;
    if const { !H::HAS_LENGTH } {
        return body(reader, id, start).map_err(|failed| reader.slot().in_unknown_size(failed));
    }
    let bytes = reader.take_for(start, length)?;
    if const { !H::HAS_KEEP_ALIVE } && !H::form::<C>().id.has(number::<C, H>(id)) {
        return Err(reader.fail(start, Cause::HeaderFlags { id }));
    }
    reader.within(bytes, |reader| read_body(reader, known, id, start, body))
}

/// Runs `body`, which must take all of the input unless its message is `extensible`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_body<'de, 'a, T>(
    reader: &mut Reader<'de, 'a>,
    known: &[Known],
    id: i64,
    start: Mark,
    body: impl FnOnce(&mut Reader<'de, 'a>, i64, Mark) -> Result<T>,
) -> Result<T> {
    let failed = match body(reader, id, start) {
        Ok(message) => match reader.remaining() {
            left if left.is_empty() || is_extensible(known, id) => return Ok(message),
            left => left_over(left, known, id, reader.slot()),
        },
        Err(failed) => failed,
    };
    Err(reader.slot().in_known_size(failed))
}

/// With a call here, every message would be put on the stack first.
#[inline]
fn is_extensible(known: &[Known], id: i64) -> bool {
    known.iter().any(|message| message.id == id && message.is_extensible)
}

#[cold]
fn left_over(left: &[u8], known: &[Known], id: i64, slot: Slot<'_>) -> Failed {
    let message = known.iter().find(|message| message.id == id);
    slot.left_over(left, message.map_or("", |message| message.name))
}

/// Returns the id, and the length of the body if the header has one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_header<C: Context, H: Header>(reader: &mut Reader<'_, '_>) -> Result<(i64, usize)> {
    let (start, before, slot) = (reader.mark(), reader.remaining().len(), reader.slot());
    if const { H::HAS_KEEP_ALIVE } && keep_alive::read::<C, H>(reader)? {
        return Ok((KEEP_ALIVE, 0));
    }
    let (_, found) = H::read::<C>(reader)
        .map_err(|failed| slot.in_unknown_size(slot.in_field(failed, H::LABEL)))?;
    let Some(field) = H::form::<C>().length else { return Ok((found.id, 0)) };
    let left = reader.remaining().len();
    let size = HeaderSize { whole: before - left, after_length: found.left_after_length - left };
    match field.body(found.length, size) {
        Ok(body) => Ok((found.id, body)),
        Err(cause) => Err(slot.in_unknown_size(slot.fail(start, cause))),
    }
}

/// Reads a header that is known to be valid, for its other fields. A keep-alive has the default ones.
#[inline]
pub fn kept_header<C: Context, H: Header>(reader: &mut Reader<'_, '_>) -> Result<H> {
    if const { H::HAS_KEEP_ALIVE } && keep_alive::read::<C, H>(reader)? {
        return Ok(H::default());
    }
    H::read::<C>(reader).map(|(header, _)| header)
}

/// Looks at a header that has a length.
#[inline]
pub fn extent<C: Context, H: Header>(reader: &mut Reader<'_, '_>) -> Result<Extent> {
    let (least, before) = (least_size::<C, H>(), reader.remaining().len());
    if before < least {
        return Ok(Extent::AtLeast(least));
    }
    let (id, body) = read_header::<C, H>(reader)?;
    Ok(Extent::Exactly { size: body.saturating_add(before - reader.remaining().len()), id })
}

/// Checks the id that an `other` variant holds, before it is written.
pub fn check_other<C: Context, H: Header>(writer: &Writer<'_>, ids: Tags, id: i128) -> Result {
    ids.check_other(H::form::<C>().id, id).map_err(|cause| writer.fail(cause))
}

/// The id that is passed on as `bits`.
#[inline]
pub fn number<C: Context, H: Header>(bits: i64) -> i128 {
    H::form::<C>().id.number(bits)
}

/// Fails for an id that no variant has.
#[inline]
pub fn unknown(reader: &Reader<'_, '_>, id: i128, start: Mark) -> Failed {
    reader.fail(start, Cause::UnknownId { found: id.into() })
}
