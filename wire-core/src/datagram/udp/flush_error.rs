//! What a `flush` could not deliver.

use crate::datagram::{CloseReason, Event};
use alloc::vec::Vec;
use core::fmt;
use std::io;

/// Why a peer may not have all that you sent.
#[derive(Debug)]
#[non_exhaustive]
pub enum FlushError {
    /// These sessions ended before all their messages had an ACK. All other sessions have theirs.
    Unacknowledged(Vec<Loss>),
    /// The socket has failed.
    Socket(io::Error),
}

/// A session that ended with unacknowledged messages. Its [`Event::Closed`] returns them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The session's id, or 0 for a client that never got one.
    pub session: i32,
    /// Why it ended.
    pub reason: CloseReason,
    /// How many messages have no ACK.
    pub messages: usize,
}

impl Loss {
    pub(super) fn of<A>(event: &Event<A>) -> Option<Self> {
        let &Event::Closed { session, reason, ref unacknowledged } = event else { return None };
        let messages = unacknowledged.len();
        (messages > 0).then_some(Self { session, reason, messages })
    }
}

impl FlushError {
    pub(super) fn check(losses: impl Iterator<Item = Loss>) -> Result<(), Self> {
        let losses: Vec<Loss> = losses.collect();
        if losses.is_empty() { Ok(()) } else { Err(Self::Unacknowledged(losses)) }
    }
}

impl fmt::Display for FlushError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let losses = match self {
            Self::Socket(error) => return error.fmt(f),
            Self::Unacknowledged(losses) => losses,
        };
        match losses.iter().map(|loss| loss.messages).sum::<usize>() {
            1 => f.write_str("1 message has no ACK")?,
            messages => write!(f, "{messages} messages have no ACK")?,
        }
        match losses[..] {
            [Loss { session: 0, .. }] => f.write_str(": the server did not answer"),
            [Loss { session, reason, .. }] => write!(f, ": session {session} ended ({reason:?})"),
            _ => write!(f, ": {} sessions ended", losses.len()),
        }
    }
}

impl core::error::Error for FlushError {}
