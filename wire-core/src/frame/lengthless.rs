//! Frames whose header has no length. Only reading such a frame tells where it ends, so a frame that
//! is not whole yet is read again later. This file bounds the cost of that.

use super::framing::{Attempt, Framing};
use crate::codec::limits::{DEFAULT_MAX_FRAME, REREADS};
use crate::dialect::Dialect;
use crate::error::{Cause, Missing};
use crate::{Decode, Error, Result};

/// What is known of the frame that has partly arrived.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    /// The frame has at least this size.
    needed: usize,
    /// A byte that must still arrive, and how many bytes had come before it was last looked for.
    terminator: Option<(u8, usize)>,
    /// The bytes that were read in vain.
    spent: usize,
}

impl Waiting {
    pub(super) const NONE: Self = Self { needed: 1, terminator: None, spent: 0 };

    /// The frame at the start of `unread` and its size, once it is whole. An error is fatal.
    pub(super) fn next<'de, M: Decode<'de>, D: Dialect>(
        &mut self,
        framing: &Framing<D>,
        unread: &'de [u8],
    ) -> Result<Option<(M, usize)>> {
        if unread.len() <= framing.max_incoming && !self.may_be_whole(unread) {
            return Ok(None);
        }
        match framing.attempt(unread, true)? {
            Attempt::Whole(message, size) => {
                *self = Self::NONE;
                Ok(Some((message, size)))
            }
            Attempt::Partial(Missing { bytes, terminator }) => {
                let (length, spent) = (unread.len(), self.spent.saturating_add(unread.len()));
                if spent > framing.max_incoming.max(DEFAULT_MAX_FRAME).saturating_mul(REREADS) {
                    return Err(Error::of::<M>(Cause::TooManyPieces, 0).with_fatal(true));
                }
                let terminator = terminator.map(|byte| (byte, length));
                *self = Self { needed: length + bytes, terminator, spent };
                Ok(None)
            }
        }
    }

    fn may_be_whole(&mut self, unread: &[u8]) -> bool {
        self.terminator = self.terminator.and_then(|(byte, searched)| {
            let has_come = unread.get(searched..).is_none_or(|new| new.contains(&byte));
            (!has_come).then_some((byte, unread.len()))
        });
        self.terminator.is_none() && unread.len() >= self.needed
    }
}
