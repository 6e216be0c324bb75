//! From a capture file to frames. Each file here is one stage, and none does any I/O:
//! `file` gives packets, `link` and `segment` their payloads, `traffic` ordered streams, and `flows` frames.

mod all_at_once;
mod datagrams;
mod file;
mod flows;
mod link;
mod listener;
mod reassembly;
mod recent;
mod segment;
mod settings;
mod timeline;
mod traffic;
mod unknown;

pub(crate) use file::{CaptureFile, Item, Packet, is_capture};
pub(crate) use flows::Flows;
pub(crate) use listener::{Ends, Frame, Listener, Numbered, Sighting};
pub(crate) use segment::{Layers, Route, Segment, Tcp};
pub(crate) use settings::{Settings, UdpLayout};
pub(crate) use traffic::MAX_CONNECTIONS;
pub(crate) use unknown::Unknown;

use crate::describe::Side;
use std::time::Duration;

/// When something was captured.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stamp {
    /// From 1, as Wireshark counts.
    pub(crate) packet: u64,
    /// Since the Unix epoch.
    pub(crate) time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Direction {
    ToServer,
    FromServer,
}

impl Direction {
    pub(crate) const BOTH: [Self; 2] = [Self::ToServer, Self::FromServer];

    pub(crate) fn sender(self) -> Side {
        if self == Self::ToServer { Side::Client } else { Side::Server }
    }

    pub(crate) fn opposite(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}
