//! Puts one peer's packets in order.

use super::config::Limit;
use super::{Error, Message, Packet};
use alloc::collections::BTreeMap;

#[derive(Debug, Default)]
pub(super) struct Inbound {
    /// The last number delivered rather than the next one, which may not fit.
    delivered: i32,
    early: BTreeMap<i32, Message>,
    early_bytes: usize,
}

impl Inbound {
    /// Takes a data packet, which may be acknowledged only if this succeeds.
    pub(super) fn accept(
        &mut self,
        packet: Packet<'_>,
        limit: Limit,
        mut deliver: impl FnMut(Message),
    ) -> Result<(), Error> {
        let sequence = packet.header().sequence();
        if sequence <= self.delivered || self.early.contains_key(&sequence) {
            return Ok(());
        }
        if sequence - 1 > self.delivered {
            let bytes = self.early_bytes + packet.payload().len();
            if !limit.allows(self.early.len() + 1, bytes) {
                return Err(Error::TooEarly);
            }
            self.early.insert(sequence, packet.to_message());
            self.early_bytes = bytes;
            return Ok(());
        }
        // The packet that fills the gap needs no room, so a full buffer cannot stall the sender.
        deliver(packet.to_message());
        self.delivered = sequence;
        while let Some(message) = self.delivered.checked_add(1).and_then(|n| self.early.remove(&n))
        {
            self.early_bytes -= message.payload().len();
            self.delivered += 1;
            deliver(message);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::datagram::Config;
    use alloc::vec::Vec;

    #[test]
    fn the_last_sequence_numbers_are_delivered_once() {
        let mut inbound = Inbound { delivered: i32::MAX - 2, ..Inbound::default() };
        let mut ids = Vec::new();
        for sequence in [i32::MAX, i32::MAX - 1, i32::MAX, 1] {
            let message = Message::new(sequence, []);
            let packet = Packet::new(1, sequence, 0, &message).unwrap();
            inbound.accept(packet, Config::new().early, |message| ids.push(message.id())).unwrap();
        }
        assert_eq!(ids, [i32::MAX - 1, i32::MAX]);
    }
}
