//! Both directions of one session, the same at either end.

use super::inbound::Inbound;
use super::mark::Marking;
use super::outbound::Outbound;
use super::queues::Queues;
use super::repeats::Repeats;
use super::{CloseReason, Config, Error, Event, Packet};
use alloc::vec::Vec;
use core::time::Duration;

#[derive(Debug)]
pub(super) struct Session<A> {
    pub(super) id: i32,
    pub(super) address: A,
    inbound: Inbound,
    /// Only a server has them, because only a client reads slowly.
    pub(super) repeats: Option<Repeats>,
    pub(super) outbound: Outbound,
    pub(super) marking: Marking,
    pub(super) expiry: Option<Duration>,
}

impl<A: Clone> Session<A> {
    pub(super) fn new(id: i32, address: A) -> Self {
        let (inbound, outbound, marking) = Default::default();
        Self { id, address, inbound, repeats: None, outbound, marking, expiry: None }
    }

    /// Takes a packet that is known to come from this session's peer. `room` is the state of the
    /// queues on its arrival, so that the event of an opening cannot crowd out the first message.
    pub(super) fn receive(
        &mut self,
        packet: Packet<'_>,
        room: Result<(), Error>,
        now: Duration,
        config: &Config,
        queues: &mut Queues<A>,
    ) -> Result<(), Error> {
        self.expiry = now.checked_add(config.idle_timeout).filter(|&at| at < Duration::MAX);
        if packet.header().is_ack() {
            self.outbound.acknowledge(packet.header().sequence(), now);
            return Ok(());
        }
        room?;
        self.inbound.accept(packet, config.early, |message| {
            queues.push_event(Event::Received { session: self.id, message });
        })?;
        // A client that uses marks is a Wire client, which reads all its datagrams at once.
        let repeats = self.repeats.as_mut().filter(|_| self.marking.acks.is_none());
        let sequence = packet.header().sequence();
        if repeats.is_none_or(|repeats| repeats.answer(sequence, &mut self.outbound, now)) {
            queues.acknowledge(self.address.clone(), packet, self.marking.acks);
        }
        Ok(())
    }

    /// From this time on, `poll` returns a datagram or ends the session.
    pub(super) fn deadline(&self, config: &Config) -> Option<Duration> {
        self.outbound.deadline(self.id, config).into_iter().chain(self.expiry).min()
    }

    /// Puts the next datagram in `datagram`, and returns its destination.
    pub(super) fn poll(
        &mut self,
        now: Duration,
        config: &Config,
        datagram: &mut Vec<u8>,
    ) -> Result<Option<A>, CloseReason> {
        if self.expiry.is_some_and(|expiry| expiry <= now) {
            return Err(CloseReason::Expired);
        }
        let packet = self.outbound.poll(self.id, self.marking, now, config)?;
        Ok(packet.inspect(|packet| packet.write_into(datagram)).map(|_| self.address.clone()))
    }

    pub(super) fn into_closed(self, reason: CloseReason) -> Event<A> {
        let unacknowledged = self.outbound.into_unacknowledged();
        Event::Closed { session: self.id, reason, unacknowledged }
    }
}
