//! Wire's client and server, each with a small program that records what happens.

use std::collections::{BTreeMap, VecDeque};
use std::iter::from_fn;
use std::time::Duration;
use wire_core::datagram::{Client, CloseReason, Config, Error, Event, Message, Server};

pub(crate) trait End {
    fn receive(&mut self, datagram: Vec<u8>, now: u64);

    /// Does what is due, and returns the datagrams to send.
    fn run(&mut self, now: u64) -> Vec<Vec<u8>>;
}

pub(crate) fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Messages with ids from 0, whose payload says who sent them.
pub(crate) fn numbered(sender: i32, count: usize) -> Vec<Message> {
    (0..).take(count).map(|id| Message::new(id, sender.to_le_bytes())).collect()
}

/// What the program knows of one session.
#[derive(Debug, Default)]
pub(crate) struct Record {
    pub(crate) to_send: VecDeque<Message>,
    pub(crate) received: Vec<Message>,
    pub(crate) closed: Option<(CloseReason, Vec<Message>)>,
}

impl Record {
    fn send_until_full(&mut self, mut send: impl FnMut(&Message) -> Result<(), Error>) {
        while self.to_send.front().is_some_and(|message| send(message).is_ok()) {
            self.to_send.pop_front();
        }
    }

    fn note(&mut self, event: Event<()>) {
        assert_eq!(self.closed, None, "{event:?} after the end");
        match event {
            Event::Received { message, .. } => self.received.push(message),
            Event::Closed { reason, unacknowledged, .. } => {
                self.closed = Some((reason, unacknowledged));
            }
            _ => assert_eq!(self.received, [], "{event:?} after a message"),
        }
    }
}

pub(crate) struct WireClient {
    pub(crate) client: Client<()>,
    pub(crate) record: Record,
    /// What its own clock is ahead of the network's.
    pub(crate) clock_offset: i64,
}

impl WireClient {
    pub(crate) fn new(config: Config, messages: Vec<Message>) -> Self {
        let record = Record { to_send: messages.into(), ..Record::default() };
        Self { client: Client::new((), config), record, clock_offset: 0 }
    }

    pub(crate) fn clock(&self, now: u64) -> Duration {
        ms(now.checked_add_signed(self.clock_offset).unwrap())
    }
}

impl End for WireClient {
    fn receive(&mut self, datagram: Vec<u8>, now: u64) {
        assert_ne!(self.client.receive((), &datagram, self.clock(now)), Err(Error::Malformed));
    }

    fn run(&mut self, now: u64) -> Vec<Vec<u8>> {
        let now = self.clock(now);
        self.record.send_until_full(|message| self.client.send(message));
        let sent = from_fn(|| self.client.poll_transmit(now)).map(|(_, bytes)| bytes).collect();
        from_fn(|| self.client.poll_event()).for_each(|event| self.record.note(event));
        assert!(self.client.next_deadline().is_none_or(|deadline| deadline > now));
        sent
    }
}

pub(crate) struct WireServer {
    pub(crate) server: Server<()>,
    pub(crate) records: BTreeMap<i32, Record>,
    /// How many messages it sends to each new session.
    greetings: usize,
}

impl WireServer {
    pub(crate) fn new(config: Config, greetings: usize) -> Self {
        Self { server: Server::new(config), records: BTreeMap::new(), greetings }
    }

    fn take_events(&mut self) {
        while let Some(event) = self.server.poll_event() {
            let (Event::Opened { session, .. }
            | Event::Received { session, .. }
            | Event::Closed { session, .. }) = event
            else {
                panic!("{event:?}")
            };
            let greet = || Record {
                to_send: numbered(session, self.greetings).into(),
                ..Record::default()
            };
            self.records.entry(session).or_insert_with(greet).note(event);
        }
    }
}

impl End for WireServer {
    fn receive(&mut self, datagram: Vec<u8>, now: u64) {
        assert_ne!(self.server.receive((), &datagram, ms(now)), Err(Error::Malformed));
    }

    fn run(&mut self, now: u64) -> Vec<Vec<u8>> {
        self.take_events();
        for (&session, record) in &mut self.records {
            record.send_until_full(|message| self.server.send(session, message));
        }
        let sent = from_fn(|| self.server.poll_transmit(ms(now))).map(|(_, bytes)| bytes).collect();
        self.take_events();
        assert!(self.server.next_deadline().is_none_or(|deadline| deadline > ms(now)));
        sent
    }
}
