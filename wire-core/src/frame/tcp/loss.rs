//! What a peer did not get.

use crate::error::Bytes;
use alloc::vec::Vec;
use core::fmt;

/// Why a peer may not have all that you sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TcpLoss {
    /// This many bytes never left the queue. Some bytes before them may be lost too.
    Unsent(usize),
    /// Every byte left the queue, but the peer did not close its side in the normal way after that.
    /// So the last ones may not have arrived.
    Unconfirmed,
}

impl fmt::Display for TcpLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unsent(bytes) => write!(f, "{} could not be sent", Bytes(bytes)),
            Self::Unconfirmed => f.write_str("the last bytes may not have arrived"),
        }
    }
}

impl core::error::Error for TcpLoss {}

/// The clients that did not get everything before a [`shutdown`](super::TcpServer::shutdown) ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Undelivered(pub(super) Vec<(u64, TcpLoss)>);

impl Undelivered {
    /// The id of each, and what it lost. The ids rise.
    pub fn clients(&self) -> &[(u64, TcpLoss)] {
        &self.0
    }
}

impl fmt::Display for Undelivered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 5;
        for (index, (client, loss)) in self.0.iter().take(MOST_SHOWN).enumerate() {
            write!(f, "{}client {client}: {loss}", if index == 0 { "" } else { "; " })?;
        }
        match self.0.len().saturating_sub(MOST_SHOWN) {
            0 => Ok(()),
            more => write!(f, "; and {more} more"),
        }
    }
}

impl core::error::Error for Undelivered {}
