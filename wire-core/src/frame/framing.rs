//! The rules that all the readers of a stream share.

use super::Message;
use super::lengthless::{self, Attempt};
use super::size_limit::Label;
use crate::codec::limits::DEFAULT_MAX_FRAME;
use crate::derive_support::framed::Extent;
use crate::dialect::Dialect;
use crate::error::{Cause, Direction};
use crate::{Codec, Decode, Error, Result};

pub(super) struct Framing<D> {
    pub(super) codec: Codec<D>,
    pub(super) max_incoming: usize,
}

/// What the start of a stream's unread bytes holds.
pub(super) enum Next {
    /// A whole frame of this size.
    Whole(usize),
    /// Part of a frame that has at least this size.
    Partial(usize),
}

#[cfg(feature = "tokio-net")]
impl Next {
    pub(super) fn whole(self) -> Option<usize> {
        if let Self::Whole(size) = self { Some(size) } else { None }
    }
}

impl<D: Dialect> Framing<D> {
    pub(super) const fn new(codec: Codec<D>) -> Self {
        Self { codec, max_incoming: DEFAULT_MAX_FRAME }
    }

    /// Looks at the header alone, so that a frame costs the same however it is split. An error is
    /// fatal.
    #[inline]
    pub(super) fn next<'de, M: Message + Decode<'de>>(&self, unread: &'de [u8]) -> Result<Next> {
        let size = match self.codec.limits.read::<M, Extent>(unread, 0, true, M::__extent::<D>) {
            Ok(Extent::AtLeast(size)) => return Ok(Next::Partial(size)),
            Ok(Extent::Exactly { size, id }) => {
                Label::of::<M>(id)
                    .check(Direction::Incoming, size, self.max_incoming)
                    .map_err(|error| error.with_fatal(true))?;
                size
            }
            Err(error) if error.missing().bytes == 0 => return Err(error),
            // A header of variable size is not whole yet.
            Err(error) => return Ok(Next::Partial(unread.len() + error.missing().bytes)),
        };
        Ok(if size <= unread.len() { Next::Whole(size) } else { Next::Partial(size) })
    }

    /// Checks that a stream which has ended left nothing `unread`.
    pub(super) fn finish<'de, M: Message + Decode<'de>>(&self, unread: &'de [u8]) -> Result<()> {
        let next = match unread.len() {
            0 => return Ok(()),
            _ if const { M::__HAS_LENGTH } => self.next::<M>(unread)?,
            left => match lengthless::attempt::<M, D>(self, unread, true)? {
                Attempt::Whole(_, size) => Next::Whole(size),
                Attempt::Partial(missing) => Next::Partial(left + missing.bytes),
            },
        };
        let cause = match (next, unread.len()) {
            (Next::Partial(needed), left) => Cause::Ended { needed, left },
            (Next::Whole(_), left) => Cause::Trailing { left },
        };
        Err(Error::of::<M>(cause, 0).with_fatal(true))
    }
}
