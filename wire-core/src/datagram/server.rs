use super::opening::{Opening, Retired};
use super::packet::{FIRST_SEQUENCE, NO_SESSION};
use super::queues::Queues;
use super::repeats::Repeats;
use super::session::Session;
use super::{CloseReason, Config, Error, Event, Message, Packet};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::time::Duration;

/// So that a very small server still remembers a few restarts.
const MIN_RETIRED: usize = 16;

#[derive(Debug)]
struct Peer<A> {
    session: Session<A>,
    opening: Opening,
    /// Whether any packet has shown that the client knows its id.
    knows_id: bool,
    /// The lowest number of data that carried the id. A client sends nothing later without it.
    first_with_id: i32,
    /// Its entry in the server's deadlines.
    deadline: Option<Duration>,
    /// Its entry in the server's `longest_idle_first`.
    last_heard: Duration,
}

impl<A: Clone> Peer<A> {
    fn reschedule(&mut self, deadlines: &mut BTreeSet<(Duration, i32)>, config: &Config) {
        if let Some(old) = self.deadline {
            deadlines.remove(&(old, self.session.id));
        }
        self.deadline = self.session.deadline(config);
        deadlines.extend(self.deadline.map(|new| (new, self.session.id)));
    }
}

/// The end that accepts sessions, one for each address. See the [module](super) for its use.
///
/// The work for a packet or a timer is logarithmic in the number of peers.
#[derive(Debug)]
pub struct Server<A> {
    config: Config,
    peers: BTreeMap<i32, Peer<A>>,
    ids: BTreeMap<A, i32>,
    deadlines: BTreeSet<(Duration, i32)>,
    longest_idle_first: BTreeSet<(Duration, i32)>,
    retired: Retired<A>,
    next_id: i32,
    queues: Queues<A>,
}

impl<A: Clone + Ord> Server<A> {
    /// A server with no sessions.
    pub fn new(config: Config) -> Self {
        Self {
            config,
            peers: BTreeMap::new(),
            ids: BTreeMap::new(),
            deadlines: BTreeSet::new(),
            longest_idle_first: BTreeSet::new(),
            retired: Retired::new(config.max_peers.max(MIN_RETIRED)),
            next_id: config.first_session,
            queues: Queues::new(),
        }
    }

    /// The id and address of each open session, in the order of the ids.
    pub fn sessions(&self) -> impl ExactSizeIterator<Item = (i32, &A)> {
        self.peers.iter().map(|(&id, peer)| (id, &peer.session.address))
    }

    /// Queues a copy of `message` for a session.
    ///
    /// After an error nothing is queued, and after [`Error::Full`] a later try can succeed.
    pub fn send(&mut self, session: i32, message: &Message) -> Result<(), Error> {
        let peer = self.peers.get_mut(&session).ok_or(Error::UnknownSession)?;
        peer.session.outbound.push(message, &self.config)?;
        peer.reschedule(&mut self.deadlines, &self.config);
        Ok(())
    }

    /// Takes a datagram. An error says why it was dropped, and needs no action.
    pub fn receive(&mut self, from: A, datagram: &[u8], now: Duration) -> Result<(), Error> {
        let packet = Packet::parse(datagram)?;
        let header = packet.header();
        let room = self.queues.check_room(self.config.backlog);
        let id = match header.session() {
            NO_SESSION => self.session_without_id(&from, packet, now)?,
            id => id,
        };
        let Some(peer) = self.peers.get_mut(&id) else { return self.refuse(from, packet) };
        if peer.session.address != from {
            return Err(Error::WrongAddress);
        }
        let marking = &mut peer.session.marking;
        if header.session() == NO_SESSION {
            // A client that has sent its mark needs no such ACK. A restarted one would trust it.
            if marking.acks.is_some() {
                return Ok(());
            }
        } else {
            peer.knows_id = true;
            if let Some(mark) = header.mark() {
                if marking.first != Some(mark) {
                    return self.refuse(from, packet);
                }
                marking.acks = Some(mark);
            }
            // A repeat of the first packet may carry the id though later packets did not.
            if !header.is_ack() && header.sequence() != FIRST_SEQUENCE {
                peer.first_with_id = peer.first_with_id.min(header.sequence());
            }
        }
        self.longest_idle_first.remove(&(peer.last_heard, id));
        self.longest_idle_first.insert((now, id));
        peer.last_heard = now;
        // They are equal, but the new one may know a newer way back.
        peer.session.address = from;
        let result = peer.session.receive(
            packet.with_session(id),
            room,
            now,
            &self.config,
            &mut self.queues,
        );
        peer.reschedule(&mut self.deadlines, &self.config);
        result
    }

    /// Runs the timers, and returns the next datagram to send and its destination.
    pub fn poll_transmit(&mut self, now: Duration) -> Option<(A, Vec<u8>)> {
        let mut datagram = Vec::new();
        self.poll_transmit_into(now, &mut datagram).map(|to| (to, datagram))
    }

    /// As [`poll_transmit`](Self::poll_transmit), but the datagram replaces what `datagram` holds.
    /// Pass the same vector each time, and no memory is allocated for the datagrams.
    pub fn poll_transmit_into(&mut self, now: Duration, datagram: &mut Vec<u8>) -> Option<A> {
        if let Some((to, ack)) = self.queues.pop_ack() {
            ack.write_into(datagram);
            return Some(to);
        }
        loop {
            let &(_, id) = self.deadlines.first().filter(|&&(deadline, _)| deadline <= now)?;
            let peer = self.peers.get_mut(&id)?;
            match peer.session.poll(now, &self.config, datagram) {
                Ok(transmit) => {
                    peer.reschedule(&mut self.deadlines, &self.config);
                    return transmit;
                }
                Err(reason) => self.end(id, reason),
            }
        }
    }

    /// The oldest event that has not been returned.
    pub fn poll_event(&mut self) -> Option<Event<A>> {
        self.queues.pop_event()
    }

    /// When [`poll_transmit`](Self::poll_transmit) next has work, which may be in the past.
    pub fn next_deadline(&self) -> Option<Duration> {
        if self.queues.has_acks() {
            return Some(Duration::ZERO);
        }
        self.deadlines.first().map(|&(deadline, _)| deadline)
    }

    /// Ends a session with no event, and returns its unacknowledged messages. The protocol has no
    /// way to tell the client.
    pub fn close(&mut self, session: i32) -> Result<Vec<Message>, Error> {
        Ok(self.remove(session).ok_or(Error::UnknownSession)?.outbound.into_unacknowledged())
    }

    /// Drops a packet that is for no session of its sender. A Wire client is told so.
    fn refuse(&mut self, from: A, packet: Packet<'_>) -> Result<(), Error> {
        if let Some(mark) = packet.header().mark()
            && self.queues.check_room(self.config.backlog).is_ok()
        {
            self.queues.acknowledge(from, packet, Some(mark.refusal()));
        }
        Err(Error::UnknownSession)
    }

    /// Finds or opens the session of a packet that has id 0.
    fn session_without_id(
        &mut self,
        from: &A,
        packet: Packet<'_>,
        now: Duration,
    ) -> Result<i32, Error> {
        let header = packet.header();
        if header.is_ack() {
            return Err(Error::UnknownSession);
        }
        let current = self.ids.get(from).and_then(|id| self.peers.get_mut(id));
        if header.sequence() != FIRST_SEQUENCE {
            let peer = current.filter(|peer| header.sequence() < peer.first_with_id);
            return peer.map(|peer| peer.session.id).ok_or(Error::UnknownSession);
        }
        let opening = Opening::of(packet);
        if self.retired.contains(from.clone(), opening, now) {
            return Err(Error::UnknownSession);
        }
        match current {
            Some(peer) if peer.opening == opening => Ok(peer.session.id),
            // Some clients may stamp each repeat anew. The session keeps its mark, so a restarted
            // Wire client that is mistaken for one of them is refused later.
            Some(peer) if !peer.knows_id && peer.opening.has_content_of(opening) => {
                self.retired.insert(from.clone(), peer.opening, peer.session.expiry);
                peer.opening = opening;
                Ok(peer.session.id)
            }
            _ => self.open(from, opening, now),
        }
    }

    fn open(&mut self, address: &A, opening: Opening, now: Duration) -> Result<i32, Error> {
        self.queues.check_room(self.config.backlog)?;
        if let Some(&old) = self.ids.get(address) {
            // The new client would adopt the old id from any of these.
            self.queues.cancel_acks(old);
            self.end(old, CloseReason::Replaced);
        }
        if self.peers.len() >= self.config.max_peers {
            let idle = self.evictable(now).ok_or(Error::TooManyPeers)?;
            self.end(idle, CloseReason::Evicted);
        }
        let id = self.unused_id();
        let mut session = Session::new(id, address.clone());
        session.marking.first = Some(opening.mark());
        session.repeats = self.config.adaptive_window.then(Repeats::default);
        let peer = Peer {
            session,
            opening,
            knows_id: false,
            first_with_id: i32::MAX,
            deadline: None,
            last_heard: now,
        };
        self.peers.insert(id, peer);
        self.ids.insert(address.clone(), id);
        self.queues.push_event(Event::Opened { session: id, address: address.clone() });
        Ok(id)
    }

    fn evictable(&self, now: Duration) -> Option<i32> {
        let &(last_heard, id) = self.longest_idle_first.first()?;
        let least_idle = self.config.evict_idle_after;
        (least_idle < Duration::MAX && now.saturating_sub(last_heard) >= least_idle).then_some(id)
    }

    fn unused_id(&mut self) -> i32 {
        loop {
            let id = self.next_id;
            self.next_id = id.checked_add(1).unwrap_or(1);
            if !self.peers.contains_key(&id) {
                return id;
            }
        }
    }

    fn end(&mut self, id: i32, reason: CloseReason) {
        if let Some(session) = self.remove(id) {
            self.queues.push_event(session.into_closed(reason));
        }
    }

    fn remove(&mut self, id: i32) -> Option<Session<A>> {
        let Peer { session, opening, deadline, last_heard, .. } = self.peers.remove(&id)?;
        self.longest_idle_first.remove(&(last_heard, id));
        self.ids.remove(&session.address);
        if let Some(deadline) = deadline {
            self.deadlines.remove(&(deadline, id));
        }
        self.retired.insert(session.address.clone(), opening, session.expiry);
        Some(session)
    }
}

#[cfg(feature = "tokio-net")]
impl<A> Server<A> {
    /// The first session from `start` on that has unacknowledged messages.
    pub(super) fn next_awaiting_acks(&self, start: i32) -> Option<i32> {
        let mut peers = self.peers.range(start..);
        peers.find(|(_, peer)| !peer.session.outbound.is_empty()).map(|(&id, _)| id)
    }

    /// The events that have not been polled.
    pub(super) fn waiting_events(&self) -> impl Iterator<Item = &Event<A>> {
        self.queues.events()
    }
}
