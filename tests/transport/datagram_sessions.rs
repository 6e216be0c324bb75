//! Each rule of acknowledged UDP, against packets built here byte by byte.

use std::iter::from_fn;
use std::time::Duration;
use wire_core::datagram::{Client, CloseReason, Config, Error, Event, Message, Server};

const T0: Duration = Duration::ZERO;
/// Every wait is 150 ms, and every message leaves at once.
pub(crate) const FIXED_TIMERS: Config = Config::new()
    .first_resend_interval(Duration::from_millis(150))
    .adaptive_resend(false)
    .adaptive_window(false)
    .idle_timeout(Duration::from_secs(60))
    .evict_idle_after(Duration::MAX);

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// The message that `data` carries under that number.
fn message(sequence: i32) -> Message {
    Message::new(sequence, *b"four").with_kind(3).with_module(9)
}

fn data_at(session: i32, sequence: i32, time: i32) -> Vec<u8> {
    let header = [4, session, sequence, 9, time, 0, 3, sequence].map(i32::to_le_bytes);
    [header.as_flattened(), b"four"].concat()
}

fn data(session: i32, sequence: i32) -> Vec<u8> {
    data_at(session, sequence, 0)
}

fn ack(session: i32, sequence: i32) -> Vec<u8> {
    [0, session, sequence, 9, 0, 0, 0, sequence].map(i32::to_le_bytes).concat()
}

/// FNV-1a of the kind, module, id, payload and time of `data(0, 1)`, under `D752`.
const MARK: u64 = 0xD752_9EDD_D1E5_CFA6;
const REFUSAL: u64 = 0xD752_6122_2E1A_3059;
/// The same for `data_at(0, 1, 500)`.
const OTHER_MARK: u64 = 0xD752_46EB_1590_3F2D;

fn marked(mark: u64, mut packet: Vec<u8>) -> Vec<u8> {
    packet[16..24].copy_from_slice(&mark.to_le_bytes());
    packet
}

/// An empty packet 1 whose message id is the low half of the mark, or its ACK for kind 0.
fn probe(session: i32, kind: i32) -> Vec<u8> {
    [0, session, 1, 9, 0, 0, kind, MARK as i32].map(i32::to_le_bytes).concat()
}

/// Everything that a client or server has to send.
macro_rules! sent {
    ($end:ident, $now:expr) => {
        from_fn(|| $end.poll_transmit($now)).map(|(_, datagram)| datagram).collect::<Vec<_>>()
    };
}

/// The events of a client or server, in one line.
macro_rules! events {
    ($end:ident) => {
        from_fn(|| $end.poll_event()).map(describe).collect::<Vec<_>>().join(", ")
    };
}

fn describe(event: Event<char>) -> String {
    match event {
        Event::Opened { session, address, .. } => format!("{session} at {address}"),
        Event::Received { session, message: received, .. } => {
            assert_eq!(received, message(received.id()));
            format!("{session} got {}", received.id())
        }
        Event::Closed { session, reason, unacknowledged, .. } => {
            let ids: Vec<_> = unacknowledged.iter().map(Message::id).collect();
            format!("{session} {reason:?} {ids:?}")
        }
        other => panic!("{other:?}"),
    }
}

/// A server with session 1 at `a`, and nothing left to poll.
fn server_with(config: Config) -> Server<char> {
    let mut server = Server::new(config);
    server.receive('a', &data(0, 1), T0).unwrap();
    assert_eq!(server.poll_transmit(T0), Some(('a', ack(1, 1))));
    assert_eq!(events!(server), "1 at a, 1 got 1");
    server
}

/// A client that has queued two messages and sent the first.
fn waiting_client() -> Client<char> {
    let mut client = Client::new('s', FIXED_TIMERS);
    client.send(&message(1)).unwrap();
    client.send(&message(2)).unwrap();
    assert_eq!(sent!(client, T0), [data(0, 1)]);
    client
}

#[test]
fn a_client_repeats_its_first_packet_and_holds_the_rest() {
    let mut client = waiting_client();
    assert_eq!(client.next_deadline(), Some(ms(150)));
    assert_eq!(sent!(client, ms(150)), [data(0, 1)]);
    client.receive('s', &ack(7, 1), ms(160)).unwrap();
    assert_eq!(sent!(client, ms(160)), [marked(MARK, data(7, 2))]);
    assert_eq!(events!(client), "7 at s");
    assert_eq!(client.receive('s', &ack(8, 1), ms(160)), Err(Error::UnknownSession));
    assert_eq!(client.receive('x', &ack(7, 2), ms(160)), Err(Error::WrongAddress));
    assert_eq!(client.close(), Ok(vec![message(2)]));
}

#[test]
fn data_before_the_ack_gives_the_client_its_id() {
    let mut client = waiting_client();
    client.receive('s', &data(7, 2), T0).unwrap();
    client.receive('s', &data(7, 1), T0).unwrap();
    assert_eq!(events!(client), "7 at s, 7 got 1, 7 got 2");
    assert_eq!(sent!(client, T0), [ack(7, 2), ack(7, 1), data(7, 2)]);
    assert_eq!(sent!(client, ms(150)), [data(7, 1), data(7, 2)]);
}

#[test]
fn a_client_does_not_join_the_session_of_its_predecessor() {
    let mut client = waiting_client();
    assert_eq!(client.receive('s', &ack(6, 5), T0), Err(Error::UnknownSession));
    client.receive('s', &data(6, 2), T0).unwrap();
    assert_eq!(client.session(), None);
    client.receive('s', &data(7, 1), T0).unwrap();
    assert_eq!(events!(client), "7 at s, 7 got 1");
}

#[test]
fn a_client_neither_takes_nor_acknowledges_its_predecessors_data() {
    let mut client = waiting_client();
    client.receive('s', &data(6, 2), T0).unwrap();
    let old = marked(OTHER_MARK, data(6, 1));
    assert_eq!(client.receive('s', &old, T0), Err(Error::UnknownSession));
    assert_eq!(sent!(client, ms(150)), [data(0, 1)]);
    client.receive('s', &marked(MARK, data(7, 1)), ms(160)).unwrap();
    assert_eq!(events!(client), "7 at s, 7 got 1");
    assert_eq!(sent!(client, ms(160)), [marked(MARK, ack(7, 1)), marked(MARK, data(7, 2))]);
}

#[test]
fn a_client_that_took_its_predecessors_ack_gets_every_message_back() {
    for proof in [marked(REFUSAL, ack(6, 2)), marked(OTHER_MARK, data(6, 1))] {
        let mut client = waiting_client();
        client.receive('s', &ack(6, 1), T0).unwrap();
        assert_eq!(sent!(client, T0), [marked(MARK, data(6, 2))]);
        assert_eq!(client.receive('s', &proof, T0), Err(Error::UnknownSession));
        assert_eq!(events!(client), "6 at s, 6 Lost [1, 2]");
    }
}

#[test]
fn packets_have_their_time_again_once_the_id_is_confirmed() {
    for answer in [ack(7, 2), marked(MARK, ack(7, 2))] {
        let mut client = waiting_client();
        client.receive('s', &ack(7, 1), T0).unwrap();
        assert_eq!(sent!(client, T0).len(), 1);
        client.receive('s', &answer, T0).unwrap();
        client.send(&message(3)).unwrap();
        assert_eq!(sent!(client, ms(40)), [data_at(7, 3, 40)]);
    }
}

/// A client whose only message has an ACK that proves nothing.
fn unsure_client() -> Client<char> {
    let mut client = Client::new('s', FIXED_TIMERS);
    client.send(&message(1)).unwrap();
    assert_eq!(sent!(client, T0), [data(0, 1)]);
    client.receive('s', &ack(7, 1), T0).unwrap();
    assert_eq!(events!(client), "7 at s");
    client
}

#[test]
fn a_client_with_nothing_to_send_probes_a_silent_server() {
    for answer in [probe(7, 0), marked(MARK, probe(7, 0))] {
        let mut client = unsure_client();
        assert_eq!(sent!(client, ms(150)), [marked(MARK, probe(7, 3))]);
        client.receive('s', &ack(7, 1), ms(200)).unwrap();
        assert_eq!(client.next_deadline(), Some(ms(300)));
        client.receive('s', &answer, ms(200)).unwrap();
        assert_eq!(client.next_deadline(), Some(ms(60_200)));
    }
}

#[test]
fn unanswered_probes_return_the_first_message() {
    let mut client = unsure_client();
    assert_eq!((1..2000).filter(|&t| client.poll_transmit(ms(t)).is_some()).count(), 11);
    assert_eq!(events!(client), "7 Lost [1]");
}

#[test]
fn data_that_waits_for_the_id_is_bounded() {
    let mut client = Client::new('s', FIXED_TIMERS.max_early(2, 100));
    client.send(&message(1)).unwrap();
    assert_eq!(sent!(client, T0), [data(0, 1)]);
    let results = [2, 3, 4, 1].map(|n| client.receive('s', &data(7, n), T0));
    assert_eq!(results, [Ok(()), Ok(()), Err(Error::TooEarly), Ok(())]);
    assert_eq!(sent!(client, T0), [2, 3, 1].map(|n| ack(7, n)));
}

#[test]
fn a_server_refuses_a_mark_that_is_not_the_sessions() {
    let mut server = Server::new(FIXED_TIMERS);
    // These pass for one client that stamps each repeat anew.
    for time in [500, 0] {
        server.receive('a', &data_at(0, 1, time), T0).unwrap();
    }
    assert_eq!(sent!(server, T0), [ack(1, 1), ack(1, 1)]);
    for session in [1, 9] {
        let result = server.receive('a', &marked(MARK, data(session, 2)), T0);
        assert_eq!(result, Err(Error::UnknownSession));
        assert_eq!(sent!(server, T0), [marked(REFUSAL, ack(session, 2))]);
    }
    server.receive('a', &data_at(0, 1, 900), T0).unwrap();
    assert_eq!(events!(server), "1 at a, 1 got 1, 1 Replaced [], 2 at a, 2 got 1");
}

#[test]
fn a_server_sends_no_plain_ack_to_a_client_that_has_sent_its_mark() {
    let mut server = server_with(FIXED_TIMERS);
    for packet in [marked(MARK, data(1, 2)), data(1, 3), data(0, 1)] {
        server.receive('a', &packet, T0).unwrap();
    }
    assert_eq!(sent!(server, T0), [2, 3].map(|n| marked(MARK, ack(1, n))));
}

#[test]
fn a_client_gives_up_after_ten_resends() {
    let mut client = waiting_client();
    let times: Vec<_> = (1..2000).filter(|&t| client.poll_transmit(ms(t)).is_some()).collect();
    assert_eq!(times, (1..=10).map(|resend| resend * 150).collect::<Vec<_>>());
    assert_eq!(events!(client), "0 Lost [1, 2]");
    assert_eq!(client.send(&message(3)), Err(Error::UnknownSession));
    assert_eq!(client.next_deadline(), None);
}

#[test]
fn a_pause_in_polling_costs_one_resend() {
    let mut server = server_with(FIXED_TIMERS);
    server.send(1, &message(1)).unwrap();
    let counts = [0, 160, 300, 9000].map(|now| sent!(server, ms(now)).len());
    assert_eq!((counts, server.next_deadline()), ([1; 4], Some(ms(9150))));
}

#[test]
fn a_repeated_first_packet_opens_nothing() {
    let mut server = server_with(FIXED_TIMERS);
    for packet in [data(0, 1), data_at(0, 1, 150), data(1, 2), data_at(0, 1, 150)] {
        server.receive('a', &packet, T0).unwrap();
    }
    assert_eq!(sent!(server, T0), [ack(1, 1), ack(1, 1), ack(1, 2), ack(1, 1)]);
    assert_eq!(server.close(1), Ok(vec![]));
    assert_eq!(server.receive('a', &data_at(0, 1, 150), T0), Err(Error::UnknownSession));
    assert_eq!(events!(server), "1 got 2");
}

#[test]
fn a_restarted_client_replaces_its_session() {
    let mut server = server_with(FIXED_TIMERS.max_peers(1));
    server.receive('a', &data(1, 2), T0).unwrap();
    server.send(1, &message(1)).unwrap();
    server.receive('a', &data_at(0, 1, 500), T0).unwrap();
    assert_eq!(events!(server), "1 got 2, 1 Replaced [1], 2 at a, 2 got 1");
    assert_eq!(sent!(server, T0), [ack(2, 1)]);
    for late in [data(0, 1), data(1, 3)] {
        assert_eq!(server.receive('a', &late, T0), Err(Error::UnknownSession));
    }
}

#[test]
fn packets_sent_before_the_client_knew_its_id_join_its_session() {
    let mut server = server_with(FIXED_TIMERS);
    server.receive('a', &data(1, 3), T0).unwrap();
    server.receive('a', &data(0, 2), T0).unwrap();
    for (from, packet) in [('a', data(0, 4)), ('b', data(0, 2)), ('b', ack(0, 1))] {
        assert_eq!(server.receive(from, &packet, T0), Err(Error::UnknownSession));
    }
    assert_eq!(sent!(server, T0), [ack(1, 3), ack(1, 2)]);
    assert_eq!(events!(server), "1 got 2, 1 got 3");
}

#[test]
fn an_id_from_another_address_changes_nothing() {
    let mut server = server_with(FIXED_TIMERS);
    server.send(1, &message(1)).unwrap();
    assert_eq!(sent!(server, T0), [marked(MARK, data(1, 1))]);
    for packet in [data(1, 2), ack(1, 1)] {
        assert_eq!(server.receive('b', &packet, T0), Err(Error::WrongAddress));
    }
    assert_eq!(sent!(server, ms(150)), [marked(MARK, data(1, 1))]);
    assert_eq!(events!(server), "");
}

#[test]
fn an_early_packet_that_is_not_kept_is_not_acknowledged() {
    for config in [FIXED_TIMERS.max_early(2, 100), FIXED_TIMERS.max_early(100, 11)] {
        let mut server = server_with(config);
        let results = [4, 3, 5, 4, 2, 6].map(|n| server.receive('a', &data(1, n), T0));
        assert_eq!(results, [Ok(()), Ok(()), Err(Error::TooEarly), Ok(()), Ok(()), Ok(())]);
        assert_eq!(sent!(server, T0), [4, 3, 4, 2, 6].map(|n| ack(1, n)));
        assert_eq!(events!(server), "1 got 2, 1 got 3, 1 got 4");
    }
}

#[test]
fn a_sender_is_full_until_its_oldest_packet_is_acknowledged() {
    for (packets, bytes) in [(2, 100), (100, 11)] {
        let mut server = server_with(FIXED_TIMERS.max_unacknowledged(packets, bytes));
        server.send(1, &message(1)).unwrap();
        server.send(1, &message(2)).unwrap();
        // An ACK for what has not left yet means nothing.
        server.receive('a', &ack(1, 1), T0).unwrap();
        assert_eq!(sent!(server, T0), [marked(MARK, data(1, 1)), data(1, 2)]);
        for sequence in [2, 2, 3, 0, i32::MIN, i32::MAX, 1] {
            assert_eq!(server.send(1, &message(3)), Err(Error::Full));
            server.receive('a', &ack(1, sequence), T0).unwrap();
        }
        server.send(1, &message(3)).unwrap();
        assert_eq!(server.close(1), Ok(vec![message(3)]));
    }
}

#[test]
fn unsendable_messages_take_no_number() {
    let mut server = server_with(FIXED_TIMERS.max_payload(4).max_unacknowledged(0, 0));
    assert_eq!(server.send(1, &Message::new(1, [0; 5])), Err(Error::PayloadTooLarge));
    assert_eq!(server.send(1, &message(1).with_kind(0)), Err(Error::ReservedKind));
    assert_eq!(server.send(2, &message(1)), Err(Error::UnknownSession));
    server.send(1, &message(1)).unwrap();
    assert_eq!(sent!(server, T0), [marked(MARK, data(1, 1))]);
}

#[test]
fn a_backlog_refuses_data_but_loses_nothing_acknowledged() {
    for config in [FIXED_TIMERS.max_backlog(1, 100), FIXED_TIMERS.max_backlog(100, 8)] {
        let mut server = server_with(config);
        for sequence in [4, 3, 2] {
            server.receive('a', &data(1, sequence), T0).unwrap();
            assert_eq!(sent!(server, T0), [ack(1, sequence)]);
        }
        assert_eq!(server.receive('a', &data(1, 5), T0), Err(Error::Backlog));
        assert_eq!(server.receive('b', &data(0, 1), T0), Err(Error::Backlog));
        assert_eq!(server.poll_transmit(ms(60_000)), None);
        assert_eq!(events!(server), "1 got 2, 1 got 3, 1 got 4, 1 Expired []");
    }
}

#[test]
fn unpolled_acks_are_bounded() {
    let mut server = server_with(FIXED_TIMERS.max_backlog(3, 100));
    let taken = (0..10).filter(|_| server.receive('a', &data(1, 1), T0).is_ok()).count();
    assert_eq!((taken, server.next_deadline(), sent!(server, T0).len()), (3, Some(T0), 3));
}

#[test]
fn an_idle_peer_expires_and_makes_room() {
    let mut server = server_with(FIXED_TIMERS.max_peers(1).idle_timeout(ms(1000)));
    server.receive('a', &ack(1, 1), ms(500)).unwrap();
    assert_eq!(server.receive('b', &data(0, 1), ms(600)), Err(Error::TooManyPeers));
    assert_eq!((server.poll_transmit(ms(1499)), server.next_deadline()), (None, Some(ms(1500))));
    assert_eq!((server.poll_transmit(ms(1500)), server.next_deadline()), (None, None));
    server.receive('b', &data(0, 1), ms(1500)).unwrap();
    assert_eq!(events!(server), "1 Expired [], 2 at b, 2 got 1");
    assert_eq!(server_with(Config::new()).next_deadline(), None);
}

#[test]
fn a_lost_peer_returns_what_it_did_not_acknowledge() {
    let mut server = server_with(FIXED_TIMERS.max_resends(0));
    (1..=3).for_each(|n| server.send(1, &message(n)).unwrap());
    assert_eq!(sent!(server, T0).len(), 3);
    server.receive('a', &ack(1, 2), T0).unwrap();
    assert_eq!(server.poll_transmit(ms(150)), None);
    let Some(Event::Closed { reason, unacknowledged, .. }) = server.poll_event() else { panic!() };
    assert_eq!((reason, unacknowledged), (CloseReason::Lost, vec![message(1), message(3)]));
}

#[test]
fn session_ids_wrap_past_zero() {
    let mut server = Server::new(FIXED_TIMERS.first_session(i32::MAX));
    for address in ['a', 'b'] {
        server.receive(address, &data(0, 1), T0).unwrap();
    }
    assert_eq!(server.sessions().collect::<Vec<_>>(), [(1, &'b'), (i32::MAX, &'a')]);
}

#[test]
fn a_full_server_gives_up_only_a_session_that_has_long_been_idle() {
    let mut server = server_with(Config::new().max_peers(2));
    server.receive('b', &data(0, 1), ms(1000)).unwrap();
    server.receive('a', &data(1, 2), ms(30_000)).unwrap();
    assert_eq!(events!(server), "2 at b, 2 got 1, 1 got 2");
    assert_eq!(server.receive('c', &data(0, 1), ms(60_999)), Err(Error::TooManyPeers));
    server.send(2, &message(1)).unwrap();
    server.receive('c', &data(0, 1), ms(61_000)).unwrap();
    assert_eq!(events!(server), "2 Evicted [1], 3 at c, 3 got 1");
    assert_eq!(server.receive('d', &data(0, 1), ms(61_000)), Err(Error::TooManyPeers));
    assert_eq!(server.receive('b', &data(2, 2), ms(61_000)), Err(Error::UnknownSession));
}

#[test]
fn no_session_is_evicted_without_need_or_with_eviction_off() {
    let later = ms(1 << 40);
    let mut server = server_with(Config::new().max_peers(2));
    server.receive('b', &data(0, 1), later).unwrap();
    server.receive('b', &data_at(0, 1, 5), later).unwrap();
    assert_eq!(events!(server), "2 at b, 2 got 1");
    let mut server = server_with(Config::new().evict_idle_after(Duration::MAX).max_peers(1));
    assert_eq!(server.receive('b', &data(0, 1), later), Err(Error::TooManyPeers));
}

#[test]
fn a_late_poll_does_not_shorten_the_next_wait_of_a_first_packet() {
    let mut client = Client::new('s', FIXED_TIMERS.first_resend_interval(ms(1000)));
    client.send(&message(1)).unwrap();
    let counts = [0, 999, 1900, 2899, 2900].map(|now| sent!(client, ms(now)).len());
    assert_eq!(counts, [1, 0, 1, 0, 1]);
}

#[test]
fn an_adaptive_window_alone_limits_what_is_in_flight() {
    let mut server = server_with(FIXED_TIMERS.adaptive_window(true));
    (1..=20).for_each(|n| server.send(1, &message(n)).unwrap());
    assert_eq!((sent!(server, T0).len(), server.next_deadline()), (8, Some(ms(150))));
    server.receive('a', &ack(1, 1), ms(10)).unwrap();
    assert_eq!(sent!(server, ms(10)), [data_at(1, 9, 10), data_at(1, 10, 10)]);
}

#[test]
fn adaptive_resends_alone_follow_the_round_trip_and_back_off() {
    let mut server = server_with(FIXED_TIMERS.adaptive_resend(true));
    server.send(1, &message(1)).unwrap();
    assert_eq!((sent!(server, T0).len(), server.next_deadline()), (1, Some(ms(1000))));
    server.receive('a', &ack(1, 1), ms(200)).unwrap();
    server.send(1, &message(2)).unwrap();
    // After one measurement, the wait is three round trips.
    let times: Vec<_> = (200..8000).filter(|&t| server.poll_transmit(ms(t)).is_some()).collect();
    assert_eq!(times, [200, 800, 2000, 4400, 7400]);
}

/// How many ACKs a server sends at each of `times`, when it gets the same 20 packets each time.
fn acks_for_copies(config: Config, packet: fn(i32) -> Vec<u8>, times: [u64; 4]) -> [usize; 4] {
    let mut server = server_with(config);
    times.map(|now| {
        (2..22).for_each(|n| server.receive('a', &packet(n), ms(now)).unwrap());
        sent!(server, ms(now)).len()
    })
}

#[test]
fn a_real_clients_repeats_get_few_acks_until_they_are_a_second_old() {
    let (real, wire) = (|n| data(1, n), |n| marked(MARK, data(1, n)));
    let times = [0, 150, 300, 1000];
    // The turns are at 150 and 250 ms, and then at 350, 450 and 550 ms.
    assert_eq!(acks_for_copies(Config::default(), real, times), [20, 2, 3, 20]);
    assert_eq!(acks_for_copies(Config::default(), wire, times), [20; 4]);
    assert_eq!(acks_for_copies(Config::new().adaptive_window(false), real, times), [20; 4]);
}
