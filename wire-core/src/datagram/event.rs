use super::Message;
use alloc::vec::Vec;

/// Something that happened to a session. `A` is the type of addresses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<A> {
    /// A session began. This comes before its messages.
    #[non_exhaustive]
    Opened {
        /// The id that the server picked.
        session: i32,
        /// Where the peer is.
        address: A,
    },
    /// The peer's next message.
    #[non_exhaustive]
    Received {
        /// The session's id.
        session: i32,
        /// What the peer sent.
        message: Message,
    },
    /// A session ended. This comes after its messages.
    #[non_exhaustive]
    Closed {
        /// The session's id, or 0 for a client that never got one.
        session: i32,
        /// Why it ended.
        reason: CloseReason,
        /// The messages with no ACK, oldest first. The peer may have received some of them, and
        /// may not have delivered anything that was sent after the first. A client's first message
        /// is among them if its ACK may have been meant for an earlier client.
        unacknowledged: Vec<Message>,
    },
}

impl<A> Event<A> {
    pub(super) fn payload_bytes(&self) -> usize {
        match self {
            Self::Opened { .. } => 0,
            Self::Received { message, .. } => message.payload().len(),
            Self::Closed { unacknowledged, .. } => {
                unacknowledged.iter().map(|message| message.payload().len()).sum()
            }
        }
    }
}

/// Why a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CloseReason {
    /// A packet had no ACK after [`max_resends`](super::Config::max_resends), or the server
    /// showed that a new client had taken an id that is not its own.
    Lost,
    /// Nothing came from the peer for [`idle_timeout`](super::Config::idle_timeout).
    Expired,
    /// A client started anew at the same address.
    Replaced,
    /// The server was full and a new client took this one's place, after
    /// [`evict_idle_after`](super::Config::evict_idle_after).
    Evicted,
}
