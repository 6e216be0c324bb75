//! A real client that sends all the time, so that our ACKs and our data share its frames.

use super::ends::{WireServer, numbered};
use super::network::{Link, Network};
use super::real::RealClient;
use wire_core::datagram::Config;

type Game = Network<RealClient, WireServer>;

/// The client has its answer to the login, and has talked for two seconds.
fn game(round_trip: u64, messages_a_second: u64, seed: u64) -> Game {
    let server = WireServer::new(Config::new(), 1);
    let mut game = Network::new(RealClient::logging_in(), server, Link::healthy(round_trip), seed);
    game.client.messages_a_second = messages_a_second;
    game.run_for(2000);
    game
}

/// Returns how long the messages took.
#[track_caller]
fn burst(game: &mut Game, messages: usize) -> u64 {
    let (start, total) = (game.now, game.client.connection.received.len() + messages);
    game.server.records.get_mut(&1).unwrap().to_send.extend(numbered(1, messages));
    let has_arrived = game.run_until(60_000, |game| game.client.connection.received.len() == total);
    assert!(has_arrived, "over {:?}", game.link);
    game.now - start
}

#[track_caller]
fn assert_stays_and_is_heard(mut game: Game) {
    game.run_for(5000);
    game.client.messages_a_second = 0;
    game.run_for(3000);
    let (client, record) = (&game.client.connection, &game.server.records[&1]);
    assert!(!client.has_given_up && record.closed.is_none(), "over {:?}", game.link);
    assert!(record.received.iter().map(|message| message.id()).eq(0..client.last_sequence));
}

#[test]
fn bursts_arrive_and_the_client_stays() {
    for (frames_a_second, messages_a_second) in [(60, 10), (60, 30), (60, 40), (30, 10)] {
        for round_trip in [2, 50, 100, 200, 400] {
            let mut game = game(round_trip, messages_a_second, 0);
            game.client.frames_a_second = frames_a_second;
            let times = [100, 50, 300].map(|messages| burst(&mut game, messages));
            println!(
                "{messages_a_second} messages in {frames_a_second} frames, {round_trip} ms: \
                 bursts of 100, 50 and 300 take {times:?} ms"
            );
            assert_stays_and_is_heard(game);
        }
    }
}

#[test]
fn a_stall_does_not_start_a_flood_of_acks() {
    let mut game = game(50, 30, 0);
    game.client.frames_a_second = 0;
    game.run_for(500);
    game.client.frames_a_second = 60;
    assert_stays_and_is_heard(game);
}

#[test]
fn lost_acks_are_still_replaced() {
    for seed in 0..20 {
        let mut game = game(100, 30, seed);
        game.link.lost_percent = 10;
        burst(&mut game, 100);
        assert_stays_and_is_heard(game);
    }
}

#[test]
fn a_longer_path_does_not_pass_for_a_full_queue_for_long() {
    let mut game = game(20, 10, 0);
    game.link = Link::healthy(500);
    burst(&mut game, 100);
    // With one packet in flight, this would take 50 seconds.
    let time = burst(&mut game, 100);
    assert!(time < 12_000, "{time} ms");
    assert_stays_and_is_heard(game);
}
