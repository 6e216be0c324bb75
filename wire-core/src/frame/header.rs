//! The id and length before a frame's body.

use crate::codec::prefix::{read_int, write_int};
use crate::dialect::Context;
use crate::error::Cause;
use crate::{Failed, Reader, Writer};

/// Reads a header, and returns the id and the length of the body.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read<C: Context>(reader: &mut Reader<'_, '_>) -> Result<(i64, usize), Failed> {
    let header = C::ACTIVE.header;
    let start = reader.mark();
    reader.require(start, header.size())?;
    let (id, found) = if header.id_first {
        (read_int::<C>(reader, header.id)?, read_int::<C>(reader, header.length)?)
    } else {
        let length = read_int::<C>(reader, header.length)?;
        (read_int::<C>(reader, header.id)?, length)
    };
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
    let header = C::ACTIVE.header;
    let longest = header.length.max() as u64 - header.least_length() as u64;
    if body as u64 > longest {
        let (size, allowed) = (header.size() as u64 + body as u64, header.size() as u64 + longest);
        return Err(writer.fail(Cause::FrameTooLarge { size, allowed }));
    }
    let length = (body + header.least_length()) as i64;
    if header.id_first {
        write_int::<C>(writer, header.id, id)?;
        write_int::<C>(writer, header.length, length)
    } else {
        write_int::<C>(writer, header.length, length)?;
        write_int::<C>(writer, header.id, id)
    }
}
