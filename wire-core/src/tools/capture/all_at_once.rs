//! All stages in one call, for the fuzz target.

use super::{
    CaptureFile, Direction, Flows, Frame, Item, Layers, Listener, Settings, Sighting, UdpLayout,
};
use crate::datagram::Header;
use crate::describe::Transport;
use crate::tools::inspect::{Json, Outcome, Target};
use std::convert::Infallible;

impl Target<'_> {
    /// For each good frame to or from `port`: its sender, its JSON, and whether it is a guess.
    pub fn capture(
        &self,
        mut file: &[u8],
        port: u16,
        max_frame: usize,
    ) -> Vec<(String, String, bool)> {
        let settings = Settings { targets: [[Some(self); 2]; 2], max_frame, udp: UdpLayout::Auto };
        let (mut packets, mut flows, mut found) =
            (CaptureFile::default(), Flows::new(port, settings), Found(Vec::new()));
        while let item @ (Item::Packet(_) | Item::Other) = packets.next(&mut file) {
            if let Item::Packet(packet) = item
                && let Layers::Segment(segment) = Layers::of(&packet)
                && segment.route.has_port(port)
            {
                let Ok(()) = flows.push(&segment, packet.stamp, &mut found);
            }
        }
        let Ok(()) = flows.finish(&mut found);
        found.0
    }
}

struct Found(Vec<(String, String, bool)>);

impl Listener for Found {
    type Error = Infallible;

    fn frame(&mut self, frame: &Frame<'_>) -> Result<Outcome, Infallible> {
        let mut json = Json::default();
        let outcome = frame.target.read(frame.input, &mut json);
        if let Outcome::Read { size, .. } = outcome {
            self.0.push((frame.place(Some(size)).ends.from.clone(), json.0, frame.is_guess));
        }
        Ok(outcome)
    }

    fn ack(&mut self, _: Sighting<'_>, _: &Header, _: Option<&str>) -> Result<(), Infallible> {
        Ok(())
    }

    fn warning(&mut self, _: Sighting<'_>, _: String) -> Result<(), Infallible> {
        Ok(())
    }

    fn damage(&mut self, _: Sighting<'_>, _: String) -> Result<(), Infallible> {
        Ok(())
    }

    fn untyped(&mut self, _: Sighting<'_>, _: Transport, _: usize) -> Result<(), Infallible> {
        Ok(())
    }

    fn passed_over(&mut self, _: Direction, _: u64) {}
}
