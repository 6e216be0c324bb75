//! The two addresses of a datagram.

use core::cmp::Ordering;
use std::net::{IpAddr, SocketAddr};

/// The way to a peer. Only `peer` is compared, so a client is the same one at all our addresses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    pub(super) peer: SocketAddr,
    /// The address that the peer sent to, and the index of its interface. With `None`, the system
    /// picks one.
    #[cfg_attr(not(any(target_os = "linux", target_os = "android")), expect(dead_code))]
    pub(super) local: Option<(IpAddr, u32)>,
}

impl Route {
    pub(super) fn to(peer: SocketAddr) -> Self {
        Self { peer, local: None }
    }
}

impl Ord for Route {
    fn cmp(&self, other: &Self) -> Ordering {
        self.peer.cmp(&other.peer)
    }
}

impl PartialOrd for Route {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        self.peer == other.peer
    }
}

impl Eq for Route {}
