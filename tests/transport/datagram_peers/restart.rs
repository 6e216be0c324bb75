//! Clients that start at one address, each within 300 ms of the one before, on a bad network.

use super::ends::{WireClient, WireServer, ms, numbered};
use super::network::{Link, Network};
use crate::datagram_sessions::FIXED_TIMERS;
use fastrand::Rng;
use wire_core::datagram::{Config, Message};

const SEEDS: u64 = 2000;

#[derive(Clone, Copy, Debug)]
struct Scenario {
    config: Config,
    restarts: i32,
    /// How many messages each client sends, and how many the server sends to each session.
    messages: usize,
    greetings: usize,
    has_same_login: bool,
    /// What each client's clock shows at its start. With `None`, they share the network's.
    clock_at_start: Option<fn(i32) -> i64>,
}

const USUAL: Scenario = Scenario {
    config: Config::new(),
    restarts: 1,
    messages: 5,
    greetings: 3,
    has_same_login: false,
    clock_at_start: None,
};

#[derive(Debug, PartialEq)]
enum Outcome {
    Delivered,
    Closed,
    Wrong,
}

impl Scenario {
    fn messages_of(self, client: i32) -> Vec<Message> {
        let mut messages = numbered(client, self.messages);
        if self.has_same_login {
            messages[0] = Message::new(0, *b"login");
        }
        messages
    }

    fn start(self, index: i32, now: u64) -> WireClient {
        let mut client = WireClient::new(self.config, self.messages_of(index));
        client.clock_offset = self.clock_at_start.map_or(0, |clock| clock(index) - now as i64);
        client
    }

    fn run(self, seed: u64) -> Outcome {
        let server = WireServer::new(self.config, self.greetings);
        let mut network = Network::new(self.start(0, 0), server, Link::BAD, seed);
        network.tick = 5;
        let (mut rng, mut old_sessions) = (Rng::with_seed(!seed), 0);
        for index in 1..=self.restarts {
            network.run_for(rng.u64(1..=300));
            network.client = self.start(index, network.now);
            old_sessions = network.server.records.len() as i32;
        }
        network.run_for(5);
        // This stops long before an idle timeout, whose `Closed` would excuse any loss.
        let has_settled = network.run_until(50_000, |network| {
            let Network { client, server, now, .. } = network;
            network.is_empty()
                && client.client.next_deadline().is_none_or(|at| at > client.clock(now + 5000))
                && server.server.next_deadline().is_none_or(|at| at > ms(now + 5000))
        });
        assert!(has_settled, "seed {seed}");
        self.judge(&network.client, &network.server, old_sessions)
    }

    fn judge(self, client: &WireClient, server: &WireServer, old_sessions: i32) -> Outcome {
        let (sent, seen) = (self.messages_of(self.restarts), &client.record.received);
        let new_sessions = || server.records.range(old_sessions + 1..);
        let saw_only_its_own = seen.is_empty()
            || new_sessions().any(|(&session, record)| {
                sent.starts_with(&record.received)
                    && numbered(session, self.greetings).starts_with(seen)
            });
        let no_session_is_mixed = server.records.values().all(|record| {
            (0..=self.restarts).any(|index| self.messages_of(index).starts_with(&record.received))
        });
        if !saw_only_its_own || !no_session_is_mixed {
            Outcome::Wrong
        } else if client.record.closed.is_some() {
            Outcome::Closed
        } else if new_sessions().any(|(_, record)| record.received == sent) {
            Outcome::Delivered
        } else {
            Outcome::Wrong
        }
    }

    #[track_caller]
    fn check(self) {
        let outcomes: Vec<_> = (0..SEEDS).map(|seed| self.run(seed)).collect();
        let [delivered, closed, wrong] = [Outcome::Delivered, Outcome::Closed, Outcome::Wrong]
            .map(|wanted| outcomes.iter().filter(|&outcome| *outcome == wanted).count());
        println!("{delivered} delivered, {closed} closed, {wrong} wrong");
        let first_wrong_seed = outcomes.iter().position(|outcome| *outcome == Outcome::Wrong);
        assert_eq!(first_wrong_seed, None);
        assert!(delivered > outcomes.len() / 4, "closing is no answer to every restart");
    }
}

#[test]
fn one_restart() {
    USUAL.check();
}

#[test]
fn several_restarts() {
    Scenario { restarts: 4, ..USUAL }.check();
}

#[test]
fn the_same_first_message() {
    Scenario { has_same_login: true, ..USUAL }.check();
    Scenario { has_same_login: true, restarts: 3, ..USUAL }.check();
}

#[test]
fn every_clock_starts_at_zero() {
    Scenario { clock_at_start: Some(|_| 0), ..USUAL }.check();
}

#[test]
fn the_same_first_message_and_clocks_one_millisecond_apart() {
    for clock in [|index| i64::from(index), |index| i64::from(1 - index)] {
        Scenario { clock_at_start: Some(clock), has_same_login: true, ..USUAL }.check();
    }
}

#[test]
fn one_message_and_a_silent_server() {
    Scenario { messages: 1, greetings: 0, ..USUAL }.check();
}

#[test]
fn one_message_and_an_answer() {
    Scenario { messages: 1, ..USUAL }.check();
}

#[test]
fn fixed_timers() {
    Scenario { config: FIXED_TIMERS, restarts: 2, ..USUAL }.check();
}
