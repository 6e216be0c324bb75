//! How the bytes of each direction and transport are read.

use super::{Direction, Segment};
use crate::datagram::Packet;
use crate::describe::Transport;
use crate::tools::inspect::{Input, Outcome, Target};

/// What a datagram holds.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum UdpLayout {
    /// Decide for each datagram
    Auto,
    /// One or more frames, or the type that the schema gives for a datagram
    Frames,
    /// The 32-byte header of acknowledged UDP, and the body of a message
    Acknowledged,
}

#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    /// For each direction, and in it for each transport. What has none is not shown.
    pub(crate) targets: [[Option<&'a Target<'a>>; 2]; 2],
    pub(crate) max_frame: usize,
    pub(crate) udp: UdpLayout,
}

impl<'a> Settings<'a> {
    pub(super) fn target(&self, direction: Direction, over: Transport) -> Option<&'a Target<'a>> {
        self.targets[direction as usize][over as usize]
    }

    /// The direction of a segment, if its bytes fit the type of that one and not of the other.
    pub(crate) fn fitting_direction(&self, segment: &Segment<'_>) -> Option<Direction> {
        let over = if segment.route.is_tcp { Transport::Tcp } else { Transport::Udp };
        let may_have_header = over == Transport::Udp && self.udp != UdpLayout::Frames;
        let packet = Packet::parse(segment.payload).ok().filter(|_| may_have_header);
        let body = packet
            .filter(|packet| !packet.header().is_ack())
            .map(|packet| Input::body(packet.payload(), packet.header().message_id().into()));
        let fits = |target: &Target<'_>| {
            fills(target, segment.payload)
                || body.is_some_and(|body| {
                    matches!(target.read(body, &mut ()), Outcome::Read { skipped: 0, .. })
                })
        };
        match Direction::BOTH.map(|direction| self.target(direction, over).is_some_and(fits)) {
            _ if segment.payload.is_empty() => None,
            [true, false] => Some(Direction::ToServer),
            [false, true] => Some(Direction::FromServer),
            _ => None,
        }
    }
}

/// Whether `bytes` are whole values with no fault.
pub(super) fn fills(target: &Target<'_>, mut bytes: &[u8]) -> bool {
    while let Outcome::Read { size: size @ 1.., skipped: 0 } =
        target.read(unnumbered(target, bytes, usize::MAX), &mut ())
    {
        bytes = &bytes[size..];
    }
    bytes.is_empty()
}

/// The rest of a datagram that has no header of acknowledged UDP.
pub(super) fn unnumbered<'a>(target: &Target<'_>, bytes: &'a [u8], max_frame: usize) -> Input<'a> {
    if target.is_datagram() { Input::datagram(bytes) } else { Input::new(bytes, true, max_frame) }
}
