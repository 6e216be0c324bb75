//! Models of real `BufferEntity` peers. They share no code with Wire, and never read a time.

use super::ends::End;
use std::collections::{BTreeMap, VecDeque};

const RESEND_STEP: u64 = 150;
const MAX_RESENDS: u64 = 10;

#[derive(Clone, Copy)]
struct Datagram {
    session: i32,
    sequence: i32,
    module: i32,
    is_ack: bool,
    message_id: i32,
}

impl Datagram {
    fn read(bytes: &[u8]) -> Self {
        let field = |at: usize| i32::from_le_bytes(bytes[at..at + 4].try_into().unwrap());
        Self {
            session: field(4),
            sequence: field(8),
            module: field(12),
            is_ack: field(24) == 0,
            message_id: field(28),
        }
    }

    fn write(self, now: u64) -> Vec<u8> {
        let (time, kind) = if self.is_ack { (0, 0) } else { (now as i32, 1) };
        let fields = [0, self.session, self.sequence, self.module, time, 0, kind, self.message_id];
        fields.map(i32::to_le_bytes).concat()
    }
}

/// One session at either end. A message is only its id.
#[derive(Default)]
pub(crate) struct Connection {
    pub(crate) session: i32,
    pub(crate) received: Vec<i32>,
    pub(crate) has_given_up: bool,
    early: BTreeMap<i32, i32>,
    pub(crate) last_sequence: i32,
    /// Each with the time of its first copy, and its number of resends.
    unacknowledged: Vec<(Datagram, u64, u64)>,
    /// It looks for late packets only once in each `RESEND_STEP`.
    next_check: u64,
    outgoing: Vec<Datagram>,
}

impl Connection {
    pub(crate) fn send(&mut self, message_id: i32, now: u64) {
        self.last_sequence += 1;
        let (session, sequence) = (self.session, self.last_sequence);
        let datagram = Datagram { session, sequence, module: 0, is_ack: false, message_id };
        self.outgoing.push(datagram);
        if session != 0 {
            self.unacknowledged.push((datagram, now, 0));
        }
    }

    fn handle(&mut self, datagram: Datagram) {
        if datagram.is_ack {
            return self.unacknowledged.retain(|(sent, ..)| sent.sequence != datagram.sequence);
        }
        self.outgoing.push(Datagram { session: self.session, is_ack: true, ..datagram });
        self.early.insert(datagram.sequence, datagram.message_id);
        while let Some(id) = self.early.remove(&(self.received.len() as i32 + 1)) {
            self.received.push(id);
        }
    }

    fn repeat_late_packets(&mut self, now: u64) {
        self.next_check = now + RESEND_STEP;
        for (datagram, first_sent, resends) in &mut self.unacknowledged {
            self.has_given_up |= *resends == MAX_RESENDS;
            if now - *first_sent >= (*resends + 1) * RESEND_STEP {
                *resends += 1;
                self.outgoing.push(*datagram);
            }
        }
    }

    fn transmit(&mut self, now: u64) -> Vec<Vec<u8>> {
        if now >= self.next_check {
            self.repeat_late_packets(now);
        }
        let outgoing = self.outgoing.drain(..).filter(|_| !self.has_given_up);
        outgoing.map(|datagram| datagram.write(now)).collect()
    }
}

/// It handles one datagram in each frame, sends its first packet once, and has no heartbeat. An
/// ACK waits in the same queue as data, and takes a frame too.
pub(crate) struct RealClient {
    pub(crate) connection: Connection,
    pub(crate) frames_a_second: u64,
    /// What it sends by itself once it has a session, as a player who moves does.
    pub(crate) messages_a_second: u64,
    queue: VecDeque<Datagram>,
    frame: u64,
}

impl RealClient {
    pub(crate) fn logging_in() -> Self {
        let mut connection = Connection::default();
        connection.send(0, 0);
        Self {
            connection,
            frames_a_second: 60,
            messages_a_second: 0,
            queue: VecDeque::new(),
            frame: 0,
        }
    }
}

impl End for RealClient {
    fn receive(&mut self, datagram: Vec<u8>, _now: u64) {
        self.queue.push_back(Datagram::read(&datagram));
    }

    fn run(&mut self, now: u64) -> Vec<Vec<u8>> {
        let frame = now * self.frames_a_second / 1000;
        if std::mem::replace(&mut self.frame, frame) != frame
            && let Some(datagram) = self.queue.pop_front()
        {
            if self.connection.session == 0 {
                self.connection.session = datagram.session;
            }
            self.connection.handle(datagram);
        }
        let messages_by = |time: u64| time * self.messages_a_second / 1000;
        if self.connection.session != 0 && messages_by(now + 1) > messages_by(now) {
            self.connection.send(self.connection.last_sequence, now);
        }
        self.connection.transmit(now)
    }
}

/// It opens a session for every packet with id 0, and its sessions never expire.
pub(crate) struct RealServer {
    pub(crate) connections: Vec<Connection>,
    /// How many messages it sends to each new session.
    greetings: i32,
}

impl RealServer {
    pub(crate) fn new(greetings: i32) -> Self {
        Self { connections: Vec::new(), greetings }
    }
}

impl End for RealServer {
    fn receive(&mut self, datagram: Vec<u8>, now: u64) {
        let datagram = Datagram::read(&datagram);
        if datagram.session != 0 {
            return self.connections[datagram.session as usize - 1].handle(datagram);
        }
        let session = self.connections.len() as i32 + 1;
        let mut connection = Connection { session, ..Connection::default() };
        connection.handle(datagram);
        (0..self.greetings).for_each(|id| connection.send(id, now));
        self.connections.push(connection);
    }

    fn run(&mut self, now: u64) -> Vec<Vec<u8>> {
        self.connections.iter_mut().flat_map(|connection| connection.transmit(now)).collect()
    }
}
