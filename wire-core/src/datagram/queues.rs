//! What waits for the caller to poll it.

use super::config::Limit;
use super::mark::SessionMark;
use super::{Error, Event, Packet};
use alloc::collections::VecDeque;

#[derive(Debug)]
pub(super) struct Queues<A> {
    acks: VecDeque<(A, Packet<'static>)>,
    events: VecDeque<Event<A>>,
    event_bytes: usize,
}

impl<A> Queues<A> {
    pub(super) fn new() -> Self {
        Self { acks: VecDeque::new(), events: VecDeque::new(), event_bytes: 0 }
    }

    /// Asked before data is taken. Pushing never fails, since what is acknowledged must be kept.
    pub(super) fn check_room(&self, limit: Limit) -> Result<(), Error> {
        let items = self.acks.len().max(self.events.len());
        let has_room = items == 0 || limit.allows(items + 1, self.event_bytes + 1);
        if has_room { Ok(()) } else { Err(Error::Backlog) }
    }

    pub(super) fn acknowledge(
        &mut self,
        address: A,
        packet: Packet<'_>,
        mark: Option<SessionMark>,
    ) {
        self.acks.extend(packet.ack().map(|ack| (address, ack.with_mark(mark))));
    }

    pub(super) fn has_acks(&self) -> bool {
        !self.acks.is_empty()
    }

    pub(super) fn pop_ack(&mut self) -> Option<(A, Packet<'static>)> {
        self.acks.pop_front()
    }

    pub(super) fn cancel_acks(&mut self, session: i32) {
        self.acks.retain(|(_, ack)| ack.header().session() != session);
    }

    pub(super) fn push_event(&mut self, event: Event<A>) {
        self.event_bytes += event.payload_bytes();
        self.events.push_back(event);
    }

    #[cfg(feature = "tokio-net")]
    pub(super) fn events(&self) -> impl Iterator<Item = &Event<A>> {
        self.events.iter()
    }

    pub(super) fn pop_event(&mut self) -> Option<Event<A>> {
        self.events.pop_front().inspect(|event| self.event_bytes -= event.payload_bytes())
    }
}
