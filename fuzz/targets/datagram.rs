//! A server and its clients on a network that the input controls, with a peer that sends anything.
//! Messages between honest ends arrive once and in order, never reach another client's session
//! after a restart, and memory stays bounded.
#![no_main]

use arbitrary::Arbitrary;
use std::collections::BTreeMap;
use std::time::Duration;
use wire_core::datagram::{Client, Config, Event, Message, Server};
use wire_fuzz::common::counting::measure;

const CLIENTS: u8 = 2;
/// The addresses after the clients' belong to the peer that sends anything.
const ADDRESSES: u8 = 5;
const SERVER: u8 = 100;
const MAX_PEERS: usize = 3;
const MAX_IN_FLIGHT: usize = 32;
/// The top half of a time field that holds a mark.
const MARK_PREFIX: i32 = 0xD752_0000_u32 as i32;

/// Times are in tens of milliseconds, and `None` keeps the default.
#[derive(Arbitrary, Debug)]
struct Settings {
    first_resend_interval: Option<u8>,
    idle_timeout: Option<u8>,
    evict_idle_after: Option<u8>,
    adaptive_resend: Option<bool>,
    adaptive_window: Option<bool>,
}

impl Settings {
    fn to_config(&self) -> Config {
        let mut config = Config::new();
        config =
            self.first_resend_interval.map_or(config, |t| config.first_resend_interval(time(t)));
        config = self.idle_timeout.map_or(config, |t| config.idle_timeout(time(t)));
        config = self.evict_idle_after.map_or(config, |t| config.evict_idle_after(time(t)));
        config = self.adaptive_resend.map_or(config, |is_on| config.adaptive_resend(is_on));
        config = self.adaptive_window.map_or(config, |is_on| config.adaptive_window(is_on));
        // More packets than an adaptive window starts with.
        let config = config.max_unacknowledged(12, 600);
        config.max_peers(MAX_PEERS).max_resends(3).max_early(4, 400).max_backlog(8, 800)
    }
}

fn time(tens_of_milliseconds: u8) -> Duration {
    Duration::from_millis(10 * u64::from(tens_of_milliseconds))
}

#[derive(Arbitrary, Debug)]
enum Step {
    ClientSends(u8, u8),
    ServerSends(u8, u8),
    Restart(u8),
    Deliver(u8),
    Duplicate(u8),
    Lose(u8),
    Wait(u8),
    Transmit,
    TakeEvents,
    Forge {
        to_server: bool,
        from: u8,
        session: i8,
        sequence: i8,
        near_the_end: bool,
        kind: bool,
        marked: bool,
        size: u8,
    },
    Garbage(Vec<u8>),
}

libfuzzer_sys::fuzz_target!(|input: (Settings, Vec<Step>)| {
    let (settings, steps) = input;
    let ((), usage) = measure(|| {
        let mut world = World::new(settings.to_config());
        steps.iter().for_each(|step| world.take(step));
        world.take_events();
    });
    assert!(usage.peak < 1 << 17, "{usage:?}");
});

/// Each direction numbers its messages from zero.
#[derive(Default)]
struct Tally {
    /// Which start of a client the session belongs to. It travels as the module id.
    owner: i32,
    sent: i32,
    received: i32,
}

impl Tally {
    fn send<E>(&mut self, size: u8, send: impl FnOnce(&Message) -> Result<(), E>) {
        let message = Message::new(self.sent, vec![self.sent as u8; size.into()]);
        self.sent += i32::from(send(&message.with_module(self.owner)).is_ok());
    }

    fn receive(&mut self, message: &Message) {
        assert_eq!((message.module(), message.id()), (self.owner, self.received));
        assert!(message.payload().iter().all(|&byte| byte == self.received as u8));
        self.received += 1;
    }
}

struct World {
    config: Config,
    now: Duration,
    server: Server<u8>,
    /// The sessions that the server has told of and not yet closed, with their addresses.
    open: BTreeMap<i32, (u8, Tally)>,
    clients: Vec<(Client<u8>, Tally)>,
    in_flight: Vec<(u8, u8, Vec<u8>)>,
}

impl World {
    fn new(config: Config) -> Self {
        let clients =
            (0..CLIENTS).map(|_| (Client::new(SERVER, config), Tally::default())).collect();
        Self {
            config,
            now: Duration::ZERO,
            server: Server::new(config),
            open: BTreeMap::new(),
            clients,
            in_flight: Vec::new(),
        }
    }

    fn take(&mut self, step: &Step) {
        match *step {
            Step::ClientSends(index, size) => {
                let (client, tally) = &mut self.clients[usize::from(index % CLIENTS)];
                tally.send(size, |message| client.send(message));
            }
            Step::ServerSends(index, size) => {
                if let Some((&id, (_, tally))) =
                    self.open.iter_mut().nth(usize::from(index) % MAX_PEERS)
                {
                    tally.send(size, |message| self.server.send(id, message));
                }
            }
            Step::Restart(index) => {
                let (client, tally) = &mut self.clients[usize::from(index % CLIENTS)];
                *client = Client::new(SERVER, self.config);
                *tally = Tally { owner: tally.owner + 1, ..Tally::default() };
            }
            Step::Deliver(index) | Step::Duplicate(index) | Step::Lose(index) => {
                let Some(index) = usize::from(index).checked_rem(self.in_flight.len()) else {
                    return;
                };
                let (from, to, datagram) = match step {
                    Step::Duplicate(_) => self.in_flight[index].clone(),
                    _ => self.in_flight.remove(index),
                };
                if !matches!(step, Step::Lose(_)) {
                    self.deliver(from, to, &datagram);
                }
            }
            Step::Wait(length) => self.now += time(length),
            Step::Transmit => self.transmit(),
            Step::TakeEvents => self.take_events(),
            Step::Forge {
                to_server,
                from,
                session,
                sequence,
                near_the_end,
                kind,
                marked,
                size,
            } => {
                let sequence =
                    i32::from(sequence).wrapping_add(if near_the_end { i32::MAX } else { 0 });
                let mark = if marked { MARK_PREFIX } else { 0 };
                let header = [size.into(), session.into(), sequence, 0, 0, mark, kind.into(), 0];
                let datagram =
                    [header.map(i32::to_le_bytes).concat(), vec![0; size.into()]].concat();
                let to = if to_server { SERVER } else { from % CLIENTS };
                self.deliver(CLIENTS + from % (ADDRESSES - CLIENTS), to, &datagram);
            }
            Step::Garbage(ref datagram) => self.deliver(CLIENTS, SERVER, datagram),
        }
        assert!(self.server.sessions().len() <= MAX_PEERS);
    }

    fn deliver(&mut self, from: u8, to: u8, datagram: &[u8]) {
        // An error only says why the datagram was dropped.
        let _ = match self.clients.get_mut(usize::from(to)) {
            Some((client, _)) => client.receive(from, datagram, self.now),
            None if to == SERVER => self.server.receive(from, datagram, self.now),
            None => Ok(()),
        };
    }

    fn transmit(&mut self) {
        let now = self.now;
        while let Some((to, datagram)) = self.server.poll_transmit(now) {
            self.in_flight.push((SERVER, to, datagram));
        }
        assert!(self.server.next_deadline().is_none_or(|deadline| deadline > now));
        for (from, (client, _)) in (0..).zip(&mut self.clients) {
            while let Some((to, datagram)) = client.poll_transmit(now) {
                self.in_flight.push((from, to, datagram));
            }
            assert!(client.next_deadline().is_none_or(|deadline| deadline > now));
        }
        self.in_flight.truncate(MAX_IN_FLIGHT);
    }

    fn take_events(&mut self) {
        while let Some(event) = self.server.poll_event() {
            match event {
                Event::Opened { session, address, .. } => {
                    assert!(self.open.insert(session, (address, Tally::default())).is_none());
                }
                Event::Received { session, message, .. } => {
                    let (address, tally) = self.open.get_mut(&session).unwrap();
                    if tally.received == 0 {
                        tally.owner = message.module();
                    }
                    if *address < CLIENTS {
                        tally.receive(&message);
                    }
                }
                Event::Closed { session, .. } => assert!(self.open.remove(&session).is_some()),
                _ => unreachable!("an event that this target does not know"),
            }
        }
        for (client, tally) in &mut self.clients {
            while let Some(event) = client.poll_event() {
                if let Event::Received { message, .. } = event {
                    tally.receive(&message);
                }
            }
        }
    }
}
