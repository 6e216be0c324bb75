use super::TcpLoss;
use crate::Error;
use core::fmt;
use std::io;
use std::net::SocketAddr;

/// Something that happened at a [`TcpServer`](super::TcpServer). `M` is what clients send.
#[derive(Debug)]
#[non_exhaustive]
pub enum TcpEvent<M> {
    /// A client connected. This comes before its messages.
    #[non_exhaustive]
    Opened {
        /// The client's id. Ids count up from 1, and none is used twice.
        client: u64,
        /// Where the client is.
        address: SocketAddr,
    },
    /// A client's next message.
    #[non_exhaustive]
    Received {
        /// The client's id.
        client: u64,
        /// What it sent.
        message: M,
    },
    /// A frame had an unknown id or a bad body. The connection goes on after it. Log it: it often
    /// means that a type is wrong.
    #[non_exhaustive]
    Skipped {
        /// The client's id.
        client: u64,
        /// What was wrong with the frame.
        error: Error,
    },
    /// A connection ended. This is the last event of every client.
    #[non_exhaustive]
    Closed {
        /// The client's id.
        client: u64,
        /// Why it ended.
        reason: CloseReason,
    },
    /// A new client could not connect. The server is full, or the system refused, for example
    /// because the process has too many open files. The server goes on.
    #[non_exhaustive]
    Refused {
        /// Why.
        error: io::Error,
    },
}

/// Why a connection ended.
#[derive(Debug)]
#[non_exhaustive]
pub enum CloseReason {
    /// The client closed it, between two frames.
    Left,
    /// You called [`close`](super::TcpServer::close), and the client has got everything.
    Requested,
    /// No whole frame came for [`idle_timeout`](super::TcpServer::idle_timeout).
    Expired,
    /// The client's queue was full, and it read nothing for
    /// [`send_timeout`](super::TcpServer::send_timeout). The queue is lost.
    TooSlow,
    /// The socket failed, or the client's bytes gave a [fatal](Error::is_fatal) error.
    Failed(Error),
    /// You called [`close`](super::TcpServer::close), but the client did not get everything.
    Undelivered(TcpLoss),
    /// You sent more than [`max_burst`](super::TcpServer::max_burst) allows, and this client had the
    /// longest queue. That is lost.
    Overflow,
    /// A new client took its place on a full server: see
    /// [`evict_idle_after`](super::TcpServer::evict_idle_after).
    Evicted,
}

impl fmt::Display for CloseReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Left => f.write_str("the client closed the connection"),
            Self::Requested => f.write_str("the server closed the connection"),
            Self::Expired => f.write_str("the client was silent for too long"),
            Self::TooSlow => f.write_str("the client did not read its messages in time"),
            Self::Failed(error) => error.fmt(f),
            Self::Undelivered(loss) => write!(f, "the server closed the connection, and {loss}"),
            Self::Overflow => f.write_str("more was sent to the client than the server can keep"),
            Self::Evicted => f.write_str("the client was silent, and a new one took its place"),
        }
    }
}
