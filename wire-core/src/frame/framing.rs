//! The rules that all the readers of a stream share.

use super::Message;
use super::size_limit::Label;
use crate::codec::limits::DEFAULT_MAX_FRAME;
use crate::derive_support::framed::Extent;
use crate::dialect::Dialect;
use crate::error::{Cause, Direction, Missing};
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

pub(super) enum Attempt<M> {
    /// A message, and the size of its frame.
    Whole(M, usize),
    Partial(Missing),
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
                Label::of::<M, D>(id)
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

    /// Reads the frame with no length at the start of `unread`, after which more bytes `may_come`. An error is fatal.
    pub(super) fn attempt<'de, M: Decode<'de>>(
        &self,
        unread: &'de [u8],
        may_come: bool,
    ) -> Result<Attempt<M>> {
        let input = &unread[..unread.len().min(self.max_incoming)];
        let result = self.codec.limits.read::<M, Attempt<M>>(input, 0, false, |reader| {
            reader.may_go_on = may_come || input.len() < unread.len();
            Ok(Attempt::Whole(reader.whole::<M, D>()?, input.len() - reader.remaining().len()))
        });
        let result = result.or_else(|error| {
            let (missing, allowed) = (error.missing(), self.max_incoming);
            match input.len().saturating_add(missing.bytes) {
                _ if missing.bytes == 0 => Err(error),
                size if size <= allowed => Ok(Attempt::Partial(missing)),
                // The error's path already names the message, and the field that does not fit.
                size => Err(error.with_cause(Cause::OverStreamLimit {
                    direction: Direction::Incoming,
                    unnamed_id: None,
                    size,
                    allowed,
                })),
            }
        });
        result.map_err(|error| error.with_fatal(true))
    }

    /// Checks that a stream which has ended left nothing `unread`.
    pub(super) fn finish<'de, M: Message + Decode<'de>>(&self, unread: &'de [u8]) -> Result<()> {
        let next = match unread.len() {
            0 => return Ok(()),
            _ if const { M::__HAS_LENGTH } => self.next::<M>(unread)?,
            left => match self.attempt::<M>(unread, true)? {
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
