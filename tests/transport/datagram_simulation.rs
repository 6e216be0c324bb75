//! A client and a server on a seeded network that loses, duplicates and reorders.

use crate::datagram_sessions::FIXED_TIMERS;
use fastrand::Rng;
use std::collections::BTreeMap;
use std::time::Duration;
use wire_core::datagram::{Client, CloseReason, Config, Error, Event, Message, Server};

const MESSAGES: i32 = 10_000;
const TICK: Duration = Duration::from_millis(10);
const MAX_TICKS: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Host {
    Client,
    Server,
}

struct Network {
    rng: Rng,
    arrivals: BTreeMap<u32, Vec<(Host, Vec<u8>)>>,
}

impl Network {
    /// Duplicates 20%, loses 20% of the copies, and delays 20% of the rest past a resend or two.
    fn carry(&mut self, tick: u32, transmit: (Host, Vec<u8>)) {
        for _ in 0..1 + u8::from(self.one_in_five()) {
            if !self.one_in_five() {
                let longest = if self.one_in_five() { 40 } else { 3 };
                let arrival = tick + self.rng.u32(1..=longest);
                self.arrivals.entry(arrival).or_default().push(transmit.clone());
            }
        }
    }

    fn one_in_five(&mut self) -> bool {
        self.rng.u8(..5) == 0
    }
}

fn message(index: i32) -> Message {
    let payload = index.to_le_bytes().repeat(index as usize % 9);
    Message::new(index, payload).with_kind(1 + index % 3).with_module(index % 5)
}

/// What the program at one end has seen.
#[derive(Default, Debug)]
struct Tally {
    session: Option<i32>,
    sent: i32,
    received: i32,
    /// The ids that came back when the peer was lost.
    returned: Option<Vec<i32>>,
}

impl Tally {
    fn send_until_full(&mut self, mut send: impl FnMut(&Message) -> Result<(), Error>) {
        while self.sent < MESSAGES && self.returned.is_none() {
            match send(&message(self.sent)) {
                Ok(()) => self.sent += 1,
                Err(error) => return assert_eq!(error, Error::Full),
            }
        }
    }

    fn note(&mut self, event: Event<Host>) {
        assert_eq!(self.returned, None, "{event:?} after the end");
        match event {
            Event::Opened { session, .. } => assert_eq!(self.session.replace(session), None),
            Event::Received { message: received, .. } => {
                assert_eq!(received, message(self.received));
                self.received += 1;
            }
            Event::Closed { reason: CloseReason::Lost, unacknowledged, .. } => {
                self.returned = Some(unacknowledged.iter().map(Message::id).collect());
            }
            other => panic!("{other:?}"),
        }
    }
}

/// Runs until nothing is left to happen, and returns the client's tally and the server's.
fn simulate(seed: u64, config: Config) -> [Tally; 2] {
    let config = config.idle_timeout(Duration::MAX);
    let (mut client, mut server) = (Client::new(Host::Server, config), Server::new(config));
    let mut network = Network { rng: Rng::with_seed(seed), arrivals: BTreeMap::new() };
    let [mut at_client, mut at_server] = <[Tally; 2]>::default();
    for tick in 0..MAX_TICKS {
        let now = TICK * tick;
        for (to, datagram) in network.arrivals.remove(&tick).unwrap_or_default() {
            let result = match to {
                Host::Client => client.receive(Host::Server, &datagram, now),
                Host::Server => server.receive(Host::Client, &datagram, now),
            };
            assert!(!matches!(result, Err(Error::Malformed | Error::WrongAddress)));
        }
        at_client.send_until_full(|message| client.send(message));
        if let Some(session) = at_server.session {
            at_server.send_until_full(|message| server.send(session, message));
        }
        while let Some(transmit) = client.poll_transmit(now).or_else(|| server.poll_transmit(now)) {
            network.carry(tick, transmit);
        }
        std::iter::from_fn(|| client.poll_event()).for_each(|event| at_client.note(event));
        std::iter::from_fn(|| server.poll_event()).for_each(|event| at_server.note(event));

        let deadline = client.next_deadline().into_iter().chain(server.next_deadline()).min();
        assert!(deadline.is_none_or(|deadline| deadline > now));
        let server_has_begun = at_server.session.is_none() || at_server.sent > 0;
        if deadline.is_none() && network.arrivals.is_empty() && server_has_begun {
            return [at_client, at_server];
        }
    }
    panic!("seed {seed} stalled: {at_client:?} {at_server:?}");
}

#[track_caller]
fn assert_all_arrive(seed: u64, config: Config) {
    for tally in simulate(seed, config) {
        assert_eq!((tally.received, tally.returned), (MESSAGES, None), "seed {seed}");
    }
}

#[test]
fn with_enough_resends_everything_arrives_once_and_in_order() {
    for seed in 0..2 {
        assert_all_arrive(seed, Config::new().max_resends(100));
        assert_all_arrive(seed, FIXED_TIMERS.max_resends(100));
    }
}

#[test]
fn a_receiver_with_little_room_does_not_stall_the_sender() {
    let config = FIXED_TIMERS.max_resends(100).max_unacknowledged(16, 400);
    assert_all_arrive(10, config.max_early(2, 40).max_backlog(3, 50));
    assert_all_arrive(11, config.max_early(0, 0));
}

#[test]
fn what_does_not_arrive_is_reported() {
    let mut losses = 0;
    for (seed, resends) in (20..).zip([0, 1, 2, 3, 4, 10, 10]) {
        let [client, server] = simulate(seed, Config::new().max_resends(resends));
        for (sender, receiver) in [(&client, &server), (&server, &client)] {
            match &sender.returned {
                Some(returned) => {
                    assert!(receiver.received >= returned[0], "seed {seed} lost one unreported");
                    losses += 1;
                }
                None if sender.session.is_none() => assert_eq!(sender.sent, 0),
                None => assert_eq!(receiver.received, MESSAGES, "seed {seed}"),
            }
        }
    }
    assert!(losses > 0, "no run lost its peer");
}
