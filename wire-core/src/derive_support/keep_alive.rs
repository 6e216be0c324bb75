//! The frame that is only a length of 0. That is the first field of its header `H`.

use super::Result;
use crate::dialect::Context;
use crate::frame::header::Header;
use crate::{Reader, Writer};

/// How many zeros it is.
#[inline]
pub(super) fn size<C: Context, H: Header>() -> usize {
    let header = H::default().size::<C>(0, 0);
    header.whole - header.after_length
}

/// Only a `RawFrame` can have a `body` here.
pub(super) fn write<C: Context, H: Header>(writer: &mut Writer<'_>, body: usize) -> Result {
    if body > 0 {
        return Err(writer.reject("a keep-alive can have no body"));
    }
    writer.put_zeros(size::<C, H>())
}

/// Takes a keep-alive, if the input starts with one.
#[inline]
pub(super) fn read<C: Context, H: Header>(reader: &mut Reader<'_, '_>) -> Result<bool> {
    let size = size::<C, H>();
    reader.require(reader.mark(), size).map_err(|failed| reader.slot().in_unknown_size(failed))?;
    if reader.remaining()[..size].iter().any(|&byte| byte != 0) {
        return Ok(false);
    }
    reader.take(size).map(|_| true)
}
