use super::handshake::{Evidence, Handshake};
use super::mark::Marking;
use super::packet::NO_SESSION;
use super::queues::Queues;
use super::session::Session;
use super::{CloseReason, Config, Error, Event, Message, Packet};
use alloc::vec::Vec;
use core::time::Duration;

/// The end that opens a session, with its first message. See the [module](super) for its use.
///
/// A client serves one session. After [`Event::Closed`], make a new one.
///
/// A server tells a restart from a repeat by the first packet's bytes. If a client may restart at
/// the same address and port, count its time from an epoch that outlives it, such as Unix's.
/// Only a Wire server lets such a client tell its own answers from the earlier client's.
#[derive(Debug)]
pub struct Client<A> {
    config: Config,
    session: Option<Session<A>>,
    /// From the first datagram until the id is known to be this client's.
    handshake: Option<Handshake>,
    queues: Queues<A>,
}

impl<A: Clone + Eq> Client<A> {
    /// A client of the server at `server`. It is silent until the first [`send`](Self::send).
    pub fn new(server: A, config: Config) -> Self {
        let session = Some(Session::new(NO_SESSION, server));
        Self { config, session, handshake: None, queues: Queues::new() }
    }

    /// The session's id, from when the server has answered until the session ends.
    pub fn session(&self) -> Option<i32> {
        self.session.as_ref().map(|session| session.id).filter(|&id| id != NO_SESSION)
    }

    /// Queues a copy of `message`. All but the first wait until the session has an id.
    ///
    /// After an error nothing is queued, and after [`Error::Full`] a later try can succeed.
    pub fn send(&mut self, message: &Message) -> Result<(), Error> {
        self.session.as_mut().ok_or(Error::UnknownSession)?.outbound.push(message, &self.config)
    }

    /// Takes a datagram. An error says why it was dropped, and needs no action.
    pub fn receive(&mut self, from: A, datagram: &[u8], now: Duration) -> Result<(), Error> {
        let packet = Packet::parse(datagram)?;
        let header = packet.header();
        let session = self.session.as_mut().ok_or(Error::UnknownSession)?;
        if from != session.address {
            return Err(Error::WrongAddress);
        }
        let is_new = session.id == NO_SESSION && self.handshake.is_some();
        if header.session() == NO_SESSION || !(is_new || header.session() == session.id) {
            return Err(Error::UnknownSession);
        }
        let room = self.queues.check_room(self.config.backlog);
        if self.handshake.is_some() && !self.shake_hands(packet, now)? {
            return Ok(());
        }
        let session = self.session.as_mut().ok_or(Error::UnknownSession)?;
        if let Some(mark) = header.mark() {
            if session.marking.acks != Some(mark) {
                return Err(Error::UnknownSession);
            }
            // The server has seen the mark, and puts it in every ACK from here on.
            if header.is_ack() {
                session.marking = Marking { acks: Some(mark), ..Marking::default() };
            }
        }
        session.receive(packet, room, now, &self.config, &mut self.queues)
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
        let session = self.session.as_mut()?;
        let has_only_probes = session.outbound.is_empty();
        let transmit = match (session.poll(now, &self.config, datagram), &mut self.handshake) {
            (Ok(None), Some(handshake)) if has_only_probes => handshake
                .poll_probe(session.id, now, &self.config, datagram)
                .map(|has_probe| has_probe.then(|| session.address.clone())),
            (Ok(Some(to)), None) if session.id == NO_SESSION => {
                self.handshake = Some(Handshake::new(Packet::parse(datagram).expect("it is ours")));
                Ok(Some(to))
            }
            (transmit, _) => transmit,
        };
        transmit.inspect_err(|&reason| self.end(reason, has_only_probes)).ok()?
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
        let session = self.session.as_ref()?;
        // Any other packet's ACK does the work of a probe.
        let probing = self.handshake.as_ref().filter(|_| session.outbound.is_empty());
        let next_probe = probing.and_then(|handshake| handshake.next_probe);
        session.deadline(&self.config).into_iter().chain(next_probe).min()
    }

    /// Ends the session with no event, and returns the unacknowledged messages. The protocol has
    /// no way to tell the server.
    pub fn close(&mut self) -> Result<Vec<Message>, Error> {
        Ok(self.session.take().ok_or(Error::UnknownSession)?.outbound.into_unacknowledged())
    }

    /// Learns what a packet says about the id, and returns whether the session should take it.
    fn shake_hands(&mut self, packet: Packet<'_>, now: Duration) -> Result<bool, Error> {
        let (Some(session), Some(handshake)) = (&mut self.session, &mut self.handshake) else {
            return Err(Error::UnknownSession);
        };
        let (header, has_id) = (packet.header(), session.id != NO_SESSION);
        let mark = Some(handshake.mark);
        let evidence = handshake.weigh(header);
        session.marking = match evidence {
            Evidence::LaterData => return handshake.hold(packet, &self.config).map(|()| false),
            Evidence::Foreign => {
                if has_id {
                    self.end(CloseReason::Lost, true);
                }
                return Err(Error::UnknownSession);
            }
            // Nothing that this could answer has been sent.
            Evidence::UnmarkedServer if header.is_ack() && !has_id => {
                return Err(Error::UnknownSession);
            }
            Evidence::UnmarkedServer => Marking::default(),
            Evidence::FirstAck => Marking { first: mark, later: mark, acks: None },
            Evidence::Ours => Marking { first: mark, later: mark, acks: mark },
        };
        if !has_id {
            session.id = header.session();
            handshake.schedule_probe(now, &self.config);
            let address = session.address.clone();
            self.queues.push_event(Event::Opened { session: session.id, address });
        }
        if evidence != Evidence::FirstAck {
            let id = session.id;
            for held in handshake.held().filter(|held| held.header().session() == id) {
                session.receive(held, Ok(()), now, &self.config, &mut self.queues)?;
            }
            self.handshake = None;
        }
        Ok(true)
    }

    /// `doubts_first_ack` returns the first message too, if its ACK may have been another client's.
    fn end(&mut self, reason: CloseReason, doubts_first_ack: bool) {
        let Some(session) = self.session.take() else { return };
        let mut unacknowledged = session.outbound.into_unacknowledged();
        if let Some(handshake) = self.handshake.take().filter(|_| doubts_first_ack) {
            unacknowledged.insert(0, handshake.first_message);
        }
        self.queues.push_event(Event::Closed { session: session.id, reason, unacknowledged });
    }
}

#[cfg(feature = "tokio-net")]
impl<A> Client<A> {
    pub(super) fn awaits_acks(&self) -> bool {
        self.session.as_ref().is_some_and(|session| !session.outbound.is_empty())
    }

    /// Whether the first ACK may still turn out to be an earlier client's.
    pub(super) fn awaits_confirmation(&self) -> bool {
        self.session.is_some() && self.handshake.is_some()
    }

    /// The events that have not been polled.
    pub(super) fn waiting_events(&self) -> impl Iterator<Item = &Event<A>> {
        self.queues.events()
    }
}
