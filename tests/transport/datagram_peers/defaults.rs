//! What the default settings promise. `--nocapture` prints the figures in the manual.

use super::ends::{Record, WireClient, WireServer, ms, numbered};
use super::network::{Link, Network};
use super::real::{RealClient, RealServer};
use crate::datagram_sessions::FIXED_TIMERS;
use wire_core::datagram::{CloseReason, Config};

const CONFIG: Config = Config::new();
const ROUND_TRIPS: [u64; 7] = [2, 20, 50, 100, 200, 400, 800];
const SECOND: u64 = 1000;
const HOUR: u64 = 3600 * SECOND;

type WithRealClient = Network<RealClient, WireServer>;

fn with_real_client(config: Config, round_trip: u64, greetings: usize) -> WithRealClient {
    let server = WireServer::new(config, greetings);
    Network::new(RealClient::logging_in(), server, Link::healthy(round_trip), 0)
}

fn with_wire_client(link: Link, messages: usize, seed: u64) -> Network<WireClient, WireServer> {
    let client = WireClient::new(CONFIG, numbered(0, messages));
    Network::new(client, WireServer::new(CONFIG, messages), link, seed)
}

fn only_session<C>(network: &mut Network<C, WireServer>) -> &mut Record {
    assert_eq!(network.server.records.len(), 1);
    network.server.records.get_mut(&1).unwrap()
}

fn ids(count: usize) -> Vec<i32> {
    (0..).take(count).collect()
}

fn logins(config: Config, round_trip: u64, greetings: i32) -> Vec<Vec<i32>> {
    let client = WireClient::new(config, numbered(0, 1));
    let mut network =
        Network::new(client, RealServer::new(greetings), Link::healthy(round_trip), 0);
    network.run_for(20 * SECOND);
    assert_eq!(network.client.record.closed, None);
    assert_eq!(network.client.record.received.len(), greetings as usize);
    network.server.connections.into_iter().map(|connection| connection.received).collect()
}

#[test]
fn a_real_server_runs_the_login_once() {
    for round_trip in ROUND_TRIPS {
        for greetings in [0, 3] {
            assert_eq!(logins(CONFIG, round_trip, greetings), [[0]], "{round_trip} ms");
        }
    }
    assert_eq!(logins(CONFIG.first_resend_interval(ms(150)), 200, 3), [[0], [0]]);
}

#[test]
fn a_quiet_client_stays() {
    for (config, quiet, closed) in [
        (CONFIG, 62 * SECOND, None),
        (CONFIG, 10 * HOUR, None),
        (CONFIG.idle_timeout(ms(60 * SECOND)), 62 * SECOND, Some((CloseReason::Expired, vec![]))),
    ] {
        let mut network = with_real_client(config, 100, 1);
        network.run_for(SECOND);
        network.tick = SECOND;
        network.run_for(quiet);
        network.tick = 1;
        network.client.connection.send(1, network.now);
        network.run_for(SECOND);
        let session = only_session(&mut network);
        assert_eq!(session.closed, closed);
        assert_eq!(session.received.len(), if closed.is_some() { 1 } else { 2 });
    }
}

/// Runs for ten seconds, and returns how many datagrams the server sent.
fn finish_burst(network: &mut WithRealClient) -> usize {
    let before = network.from_server;
    network.run_for(10 * SECOND);
    assert!(network.client.connection.received.ends_with(&ids(100)));
    assert!(!network.client.connection.has_given_up);
    assert_eq!(only_session(network).closed, None);
    network.from_server - before
}

#[test]
fn a_burst_reaches_a_slow_reader_with_few_repeats() {
    for round_trip in ROUND_TRIPS {
        let mut network = with_real_client(CONFIG, round_trip, 100);
        let mut counts = vec![finish_burst(&mut network)];
        for quiet in [0, 62 * SECOND] {
            network.run_for(quiet);
            only_session(&mut network).to_send.extend(numbered(1, 100));
            counts.push(finish_burst(&mut network));
        }
        println!("burst at {round_trip} ms: {counts:?} datagrams");
        assert_eq!(network.client.connection.received, ids(100).repeat(3));
        assert!(counts.iter().all(|&count| count <= 150), "{round_trip} ms: {counts:?}");
    }
}

#[test]
fn a_burst_that_follows_a_steady_stream_has_few_repeats() {
    let mut most = 0;
    for round_trip in (2..=800).step_by(38) {
        for gap in [20, 50] {
            let mut network = with_real_client(CONFIG, round_trip, 0);
            network.run_for(SECOND);
            for _ in 0..200 {
                only_session(&mut network).to_send.extend(numbered(1, 1));
                network.run_for(gap);
            }
            only_session(&mut network).to_send.extend(numbered(1, 100));
            network.run_for(20 * SECOND);
            assert_eq!(network.client.connection.received.len(), 300);
            // Every repeat counts against the burst, also one from the stream.
            most = most.max(network.from_server - 200);
        }
    }
    println!("burst after a stream: at most {most} datagrams");
    assert!(most <= 150);
}

#[test]
fn a_burst_survives_a_low_frame_rate_and_a_long_frame() {
    for (frames_a_second, freeze) in [(20, 0), (30, 0), (60, 500)] {
        let mut network = with_real_client(CONFIG, 100, 100);
        network.client.frames_a_second = frames_a_second;
        network.run_for(600);
        network.client.frames_a_second = 0;
        network.run_for(freeze);
        network.client.frames_a_second = frames_a_second;
        finish_burst(&mut network);
        println!("burst at {frames_a_second} frames, {freeze} ms frozen: {}", network.from_server);
        assert!(network.from_server <= 150);
    }
}

#[test]
fn fixed_timers_flood_a_slow_reader() {
    let mut network = with_real_client(FIXED_TIMERS, 100, 100);
    network.run_for(10 * SECOND);
    println!("burst with fixed timers: {} datagrams", network.from_server);
    assert!(network.from_server > 500);
}

#[test]
fn a_healthy_link_carries_a_thousand_messages_in_every_second() {
    for delay in [50..=50, 35..=65] {
        let mut network = with_wire_client(Link { delay, ..Link::healthy(0) }, 15_000, 0);
        let mut before = [0, 0];
        for second in 1..=5 {
            network.run_for(SECOND);
            let at_server = only_session(&mut network).received.len();
            let totals = [at_server, network.client.record.received.len()];
            let rates = [totals[0] - before[0], totals[1] - before[1]];
            println!("{:?} ms each way, second {second}: {rates:?}", network.link.delay);
            assert!(rates.iter().all(|&rate| rate >= 1000));
            before = totals;
        }
    }
}

#[test]
fn the_pace_recovers_when_the_path_becomes_longer() {
    let mut network = with_wire_client(Link::healthy(20), 30_000, 0);
    network.run_for(500);
    network.link = Link::healthy(400);
    network.run_for(10 * SECOND);
    let (datagrams, messages) = (network.from_server, network.client.record.received.len());
    network.run_for(4 * SECOND);
    let messages = network.client.record.received.len() - messages;
    assert!(messages >= 2000, "{messages}");
    // Half of the datagrams are ACKs.
    assert!(network.from_server - datagrams < messages * 5 / 2);
}

#[test]
fn everything_arrives_over_a_bad_link() {
    for link in [Link { lost_percent: 20, ..Link::healthy(100) }, Link::BAD] {
        let mut longest = 0;
        for seed in 0..20 {
            let mut network = with_wire_client(link.clone(), 1000, seed);
            network.tick = 5;
            network.run_until(120 * SECOND, |Network { client, server, .. }| {
                client.record.received.len() == 1000 && server.records[&1].received.len() == 1000
            });
            assert_eq!(network.client.record.received, numbered(1, 1000), "seed {seed}");
            assert_eq!(only_session(&mut network).received, numbered(0, 1000), "seed {seed}");
            longest = longest.max(network.now);
        }
        println!("1,000 messages each way over {link:?}: at most {longest} ms");
    }
}

#[test]
fn a_real_client_gets_a_burst_over_a_bad_link() {
    for seed in 0..50 {
        let server = WireServer::new(CONFIG, 100);
        let mut network = Network::new(RealClient::logging_in(), server, Link::healthy(60), seed);
        // It never repeats its first packet.
        network.run_for(1);
        network.link = Link::BAD;
        network.run_until(60 * SECOND, |network| network.client.connection.received.len() == 100);
        assert_eq!(network.client.connection.received, ids(100), "seed {seed}");
    }
}

#[test]
fn a_real_server_gets_everything_over_a_bad_link() {
    for seed in 0..200 {
        let client = WireClient::new(CONFIG, numbered(0, 20));
        let mut network = Network::new(client, RealServer::new(3), Link::BAD, seed);
        network.tick = 5;
        network.run_for(30 * SECOND);
        let session = network.client.client.session().unwrap_or_else(|| panic!("seed {seed}"));
        assert_eq!(network.server.connections[session as usize - 1].received, ids(20));
        assert_eq!(network.client.record.received.len(), 3, "seed {seed}");
    }
}

#[test]
fn a_dead_client_is_lost_within_33_seconds() {
    for (round_trip, messages) in [(2, 1), (100, 1), (100, 200), (800, 1), (2500, 1)] {
        let mut network = with_real_client(CONFIG, round_trip, 5);
        network.run_for(20 * SECOND);
        network.link.lost_percent = 100;
        only_session(&mut network).to_send.extend(numbered(1, messages));
        let start = network.now;
        network.run_until(33 * SECOND + 1, |network| network.server.records[&1].closed.is_some());
        println!("dead at {round_trip} ms: lost after {} ms", network.now - start);
        let returned = numbered(1, messages);
        assert_eq!(only_session(&mut network).closed, Some((CloseReason::Lost, returned)));
    }
}

#[test]
fn a_dead_server_is_lost_after_11_seconds() {
    let mut network = with_wire_client(Link { lost_percent: 100, ..Link::BAD }, 2, 0);
    network.run_for(11 * SECOND);
    assert_eq!((network.from_client, &network.client.record.closed), (11, &None));
    network.run_for(1);
    assert_eq!(network.client.record.closed, Some((CloseReason::Lost, numbered(0, 2))));
}
