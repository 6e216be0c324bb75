use super::inbound::Inbound;
use super::packet::{FIRST_SEQUENCE, NO_SESSION};
use super::queues::Queues;
use super::session::Session;
use super::{Config, Error, Event, Message, Packet};
use alloc::vec::Vec;
use core::time::Duration;

/// The end that opens a session, with its first message. See the [module](super) for its use.
///
/// A client serves one session. After [`Event::Closed`], make a new one.
///
/// A server tells a restart from a repeat by the first packet's bytes. If a client may restart at
/// the same address and port, count its time from an epoch that outlives it, such as Unix's.
#[derive(Debug)]
pub struct Client<A> {
    config: Config,
    session: Option<Session<A>>,
    /// The id on the early packets that came before the session had one.
    likely_id: Option<i32>,
    queues: Queues<A>,
}

impl<A: Clone + Eq> Client<A> {
    /// A client of the server at `server`. It is silent until the first [`send`](Self::send).
    pub fn new(server: A, config: Config) -> Self {
        let session = Some(Session::new(NO_SESSION, server));
        Self { config, session, likely_id: None, queues: Queues::new() }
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
        let (id, sequence) = (packet.header().session(), packet.header().sequence());
        let session = self.session.as_mut().ok_or(Error::UnknownSession)?;
        if from != session.address {
            return Err(Error::WrongAddress);
        }
        if id == NO_SESSION || !session.outbound.has_sent() {
            return Err(Error::UnknownSession);
        }
        let room = self.queues.check_room(self.config.backlog);
        // Only number 1 settles the id. A later one may be meant for an earlier client at this
        // address, in whose session our messages would be acknowledged as old, and dropped.
        if session.id == NO_SESSION && sequence == FIRST_SEQUENCE {
            if self.likely_id != Some(id) {
                session.inbound = Inbound::default();
            }
            session.id = id;
            self.queues.push_event(Event::Opened { session: id, address: from });
        }
        let is_ours = match session.id {
            NO_SESSION => !packet.header().is_ack() && *self.likely_id.get_or_insert(id) == id,
            own => own == id,
        };
        if !is_ours {
            return Err(Error::UnknownSession);
        }
        session.receive(packet, room, now, &self.config, &mut self.queues)
    }

    /// Runs the timers, and returns the next datagram to send and its destination.
    pub fn poll_transmit(&mut self, now: Duration) -> Option<(A, Vec<u8>)> {
        if let Some(ack) = self.queues.pop_ack() {
            return Some(ack);
        }
        self.session.as_mut()?.poll(now, &self.config).unwrap_or_else(|reason| {
            self.queues.push_event(self.session.take()?.into_closed(reason));
            None
        })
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
        self.session.as_ref()?.deadline()
    }

    /// Ends the session with no event, and returns the unacknowledged messages. The protocol has
    /// no way to tell the server.
    pub fn close(&mut self) -> Result<Vec<Message>, Error> {
        Ok(self.session.take().ok_or(Error::UnknownSession)?.outbound.into_unacknowledged())
    }
}
