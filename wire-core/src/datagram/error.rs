use core::fmt;

/// Why a datagram or a message was refused. No error ends a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The datagram's length is not 32 plus its payload size, or it is data numbered below 1.
    Malformed,
    /// The session does not exist, or has ended.
    UnknownSession,
    /// The datagram did not come from the address of its session.
    WrongAddress,
    /// The server has as many sessions as [`max_peers`](super::Config::max_peers) allows, and none
    /// has been idle for [`evict_idle_after`](super::Config::evict_idle_after).
    TooManyPeers,
    /// There is no room for another early packet. It was not acknowledged, so it will come again.
    TooEarly,
    /// Too many events or ACKs wait to be polled. The packet was not acknowledged.
    Backlog,
    /// Too much is unacknowledged. Send the message again once ACKs have arrived.
    Full,
    /// The payload is longer than [`max_payload`](super::Config::max_payload), or fits no datagram.
    PayloadTooLarge,
    /// The message has kind 0, which marks an ACK.
    ReservedKind,
    /// The session has used sequence number `i32::MAX`. Only a new session can send more.
    SequenceExhausted,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "malformed datagram",
            Self::UnknownSession => "the session does not exist or has ended",
            Self::WrongAddress => "the session belongs to another address",
            Self::TooManyPeers => "no room for another peer",
            Self::TooEarly => "no room for another early packet",
            Self::Backlog => "too many events or ACKs wait to be polled",
            Self::Full => "too much is unacknowledged",
            Self::PayloadTooLarge => "the payload is too large for a datagram",
            Self::ReservedKind => "kind 0 is reserved for ACKs",
            Self::SequenceExhausted => "the session has no sequence numbers left",
        })
    }
}

impl core::error::Error for Error {}
