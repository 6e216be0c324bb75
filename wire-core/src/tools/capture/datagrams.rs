//! The messages in one direction of UDP.

use super::listener::Arrivals;
use super::settings::{UdpLayout, fills, unnumbered};
use super::{Frame, Listener, Numbered, Settings, Sighting};
use crate::datagram::{Header, Packet};
use crate::describe::Transport;
use crate::error::Bytes;
use crate::tools::inspect::{Input, Opening, Outcome};
use std::hash::{DefaultHasher, Hash, Hasher};

/// A resend is noticed if its first copy was among this many packets. A sender keeps as many.
const REMEMBERED: usize = 256;

#[derive(Default)]
pub(super) struct Datagrams {
    /// A hash of each recent packet, at the place that its sequence number gives.
    seen: Vec<u32>,
    arrivals: Arrivals,
}

impl Datagrams {
    pub(super) fn read<L: Listener>(
        &mut self,
        bytes: &[u8],
        place: Sighting<'_>,
        settings: &Settings<'_>,
        listener: &mut L,
    ) -> Result<(), L::Error> {
        let direction = place.ends.direction;
        let target = settings.target(direction, Transport::Udp);
        let packet = match (settings.udp, Packet::parse(bytes)) {
            (UdpLayout::Acknowledged, Err(_)) if target.is_some() => {
                listener.passed_over(direction, bytes.len() as u64);
                let size = Bytes(bytes.len());
                return listener
                    .damage(place, format!("this datagram of {size} has no valid 32-byte header"));
            }
            (UdpLayout::Acknowledged, Ok(packet)) => Some(packet),
            (UdpLayout::Auto, Ok(packet)) if !target.is_some_and(|it| fills(it, bytes)) => {
                Some(packet)
            }
            (UdpLayout::Auto | UdpLayout::Frames | UdpLayout::Acknowledged, _) => None,
        };
        if let Some(header) = packet.map(|packet| *packet.header()).filter(Header::is_ack) {
            let input = Input::body(&[], header.message_id().into());
            let opening = settings
                .target(direction.opposite(), Transport::Udp)
                .map(|other| other.opening(input));
            let name =
                if let Some(Opening::Found { name, .. }) = opening { Some(name) } else { None };
            return listener.ack(place, &header, name);
        }
        let Some(target) = target else {
            return listener.untyped(place, Transport::Udp, bytes.len());
        };
        let numbered = packet
            .map(|packet| Numbered { header: *packet.header(), is_resend: self.repeats(packet) });
        self.arrivals.push(1, 0, place.stamp);
        let (ends, arrivals) = (place.ends, &self.arrivals);
        let frame = |input| Frame {
            target,
            input,
            ends,
            is_guess: false,
            is_cut: false,
            has_last_byte: true,
            numbered,
            position: 0,
            arrivals,
        };
        if let Some(packet) = packet {
            return listener
                .frame(&frame(Input::body(packet.payload(), packet.header().message_id().into())))
                .map(drop);
        }
        let mut rest = bytes;
        while !rest.is_empty() {
            match listener.frame(&frame(unnumbered(target, rest, settings.max_frame)))? {
                Outcome::Read { size: size @ 1.., .. } | Outcome::Failed(_, Some(size)) => {
                    rest = &rest[size..]
                }
                Outcome::Read { .. } | Outcome::Failed(..) | Outcome::Starved(_) => break,
            }
        }
        listener.passed_over(direction, rest.len() as u64);
        Ok(())
    }

    /// The time is left out of the hash, because a resend may have another.
    fn repeats(&mut self, packet: Packet<'_>) -> bool {
        let (header, mut hasher) = (packet.header(), DefaultHasher::new());
        (header.session(), header.sequence(), header.message_id(), packet.payload())
            .hash(&mut hasher);
        // Zero stands for no packet.
        let hash = hasher.finish() as u32 | 1;
        self.seen.resize(REMEMBERED, 0);
        std::mem::replace(&mut self.seen[header.sequence() as usize % REMEMBERED], hash) == hash
    }
}
