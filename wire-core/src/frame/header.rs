//! Reads and writes the header of a frame.

use crate::codec::int;
use crate::dialect::{Context, FieldMark};
use crate::error::Cause;
use crate::{Failed, Reader, Writer};

/// How many bytes the frame at the start of a stream takes.
pub enum Extent {
    /// This many, with its header.
    Exactly(usize),
    /// That is not known until there are at least this many.
    AtLeast(usize),
}

/// Looks at as much of a header as has arrived.
#[inline]
pub fn extent<C: Context>(reader: &mut Reader<'_, '_>) -> Result<Extent, Failed> {
    let size = C::ACTIVE.header().size();
    if reader.remaining().len() < size {
        return Ok(Extent::AtLeast(size));
    }
    read::<C>(reader).map(|(_, body)| Extent::Exactly(size.saturating_add(body)))
}

/// Reads a header, and returns the id and the length of the body.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read<C: Context>(reader: &mut Reader<'_, '_>) -> Result<(i64, usize), Failed> {
    let (header, start) = (const { C::ACTIVE.header() }, reader.mark());
    reader.require(start, header.size())?;
    let [first, second] = header.fields;
    let values = (int::read(reader, first.int)?, int::read(reader, second.int)?);
    let (id, found) = if header.is_id_first() { values } else { (values.1, values.0) };
    let least = header.least_length();
    if found < least as i64 {
        let failed = reader.fail(start, Cause::FrameLength { found, least });
        return Err(reader.slot().in_frame(failed, true));
    }
    Ok((id, found as usize - least))
}

/// Writes the header of a body of `body` bytes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<C: Context>(
    writer: &mut Writer<'_>,
    id: i64,
    body: usize,
) -> Result<(), Failed> {
    let header = const { C::ACTIVE.header() };
    let (size, allowed) = (header.size() as u64 + body as u64, header.largest_frame());
    if size > allowed {
        return Err(writer.fail(Cause::FrameTooLarge { size, allowed }));
    }
    let value = |mark| match mark {
        FieldMark::Id => id,
        FieldMark::Length(_) => (body + header.least_length()) as i64,
    };
    let [first, second] = header.fields;
    int::write(writer, first.int, value(first.mark))?;
    int::write(writer, second.int, value(second.mark))
}
