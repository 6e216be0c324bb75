//! The rules that all the stream types share.

use super::Message;
use super::header::Extent;
use crate::codec::limits::DEFAULT_MAX_FRAME;
use crate::dialect::Dialect;
use crate::error::Cause;
use crate::{Codec, Decode, Error, Result};

pub(super) struct Framing<D> {
    pub(super) codec: Codec<D>,
    pub(super) max_frame: usize,
}

/// What the start of a stream's unread bytes holds.
pub(super) enum Next {
    /// A whole frame of this size.
    Whole(usize),
    /// Part of a frame that has at least this size.
    Partial(usize),
}

impl<D: Dialect> Framing<D> {
    pub(super) const fn new(codec: Codec<D>) -> Self {
        Self { codec, max_frame: DEFAULT_MAX_FRAME }
    }

    /// Looks at the header alone, so that a frame costs the same however it is split. An error is
    /// fatal.
    #[inline]
    pub(super) fn next<'de, M: Message + Decode<'de>>(&self, unread: &'de [u8]) -> Result<Next> {
        let size = match self.codec.limits.read::<M, Extent>(unread, 0, true, M::__extent::<D>)? {
            Extent::AtLeast(size) => return Ok(Next::Partial(size)),
            Extent::Exactly(size) => {
                self.limit::<M>(size).map_err(|error| error.with_fatal(true))?
            }
        };
        Ok(if size <= unread.len() { Next::Whole(size) } else { Next::Partial(size) })
    }

    /// Checks that a stream which has ended left nothing `unread`.
    pub(super) fn finish<'de, M: Message + Decode<'de>>(&self, unread: &'de [u8]) -> Result<()> {
        let left = unread.len();
        let cause = match self.next::<M>(unread)? {
            _ if left == 0 => return Ok(()),
            Next::Partial(needed) => Cause::Ended { needed, left },
            Next::Whole(_) => Cause::Trailing { left },
        };
        Err(Error::of::<M>(cause, 0).with_fatal(true))
    }

    /// Holds a frame's `size` to the limit.
    #[inline]
    pub(super) fn limit<M>(&self, size: usize) -> Result<usize> {
        if size > self.max_frame {
            let (size, allowed) = (size as u64, self.max_frame as u64);
            return Err(Error::of::<M>(Cause::FrameTooLarge { size, allowed }, 0));
        }
        Ok(size)
    }
}
