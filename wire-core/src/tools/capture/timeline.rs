//! The pieces of all streams, in the order in which they were captured.
//!
//! Segments that wait behind a hole come late. While they do, later pieces wait here.

use super::{Direction, Route, Stamp};
use std::borrow::Cow;
use std::collections::BTreeMap;

const MAX_WAITING: usize = 16 << 20;
/// What keeping a piece or a segment costs, besides its bytes.
pub(super) const OVERHEAD: usize = 256;

/// One direction of one connection. An id is used again after its `End`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FlowId {
    pub(super) slot: usize,
    pub(super) direction: Direction,
}

pub(super) struct Piece<'a> {
    pub(super) flow: FlowId,
    pub(super) stamp: Stamp,
    pub(super) content: Content<'a>,
}

pub(super) enum Content<'a> {
    /// The next bytes of a TCP stream, or one datagram.
    Bytes(Cow<'a, [u8]>),
    Event(FlowEvent),
}

#[derive(Clone, Copy)]
pub(super) enum FlowEvent {
    Start {
        route: Route,
        is_in_mid_stream: bool,
    },
    /// These bytes are not in the capture.
    Gap(u64),
    /// These bytes were beyond the snapshot length.
    Cut(u64),
    /// These bytes belong before the place where the stream was first seen.
    TooLate(u64),
    /// These bytes were sent last, and are not in the capture.
    LostEnd(u64),
    /// Two segments disagree about `count` bytes.
    Conflict {
        count: u64,
        is_later_taken: bool,
    },
    /// The next piece will probably be taken back, so no frame should end in it yet.
    MayBePadding,
    /// These last bytes are void. Others take their place.
    TakeBack(usize),
    End(Ending),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// Its sender closed it.
    Closed,
    /// The capture has no more of it.
    Unseen,
    /// There were too many connections.
    Forgotten,
}

#[derive(Default)]
pub(super) struct Timeline {
    /// By packet, and then in the order of their arrival here.
    waiting: BTreeMap<(u64, u64), Piece<'static>>,
    size: usize,
    arrivals: u64,
}

impl Timeline {
    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Adds `pieces`, and returns all that come before the packet `limit`.
    pub(super) fn sort(&mut self, pieces: Vec<Piece<'_>>, limit: u64) -> Vec<Piece<'static>> {
        for Piece { flow, stamp, content } in pieces {
            let content = match content {
                Content::Bytes(bytes) => Content::Bytes(bytes.into_owned().into()),
                Content::Event(event) => Content::Event(event),
            };
            self.size += content.size();
            self.arrivals += 1;
            self.waiting.insert((stamp.packet, self.arrivals), Piece { flow, stamp, content });
        }
        let mut ready = Vec::new();
        while let Some(first) = self.waiting.first_entry()
            && (first.key().0 < limit || self.size > MAX_WAITING)
        {
            self.size -= first.get().content.size();
            ready.push(first.remove());
        }
        ready
    }
}

impl Content<'_> {
    fn size(&self) -> usize {
        OVERHEAD + if let Self::Bytes(bytes) = self { bytes.len() } else { 0 }
    }
}
