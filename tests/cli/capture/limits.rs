//! Captures that would take much memory or time.

use super::*;

#[test]
fn the_quietest_connections_are_forgotten() {
    let mut busy = connection();
    let (mut packets, frame) = (busy.handshake(), chat(1, "hello"));
    for client in 0..20_000 {
        packets.push(
            Connection::new(&format!("10.0.1.1:{}", 10_000 + client), SERVER).handshake().remove(0),
        );
        if client % 1000 == 0 {
            packets.push(busy.send(0, &frame[client / 1000..][..1]));
        }
    }
    packets.push(busy.send(0, &frame[20..]));
    let run = capture("--json", &packets);
    run.assert_says(0, &["over 16384 connections"]);
    assert_eq!((run.senders(), run.stderr.lines().count()), (vec![1], 1));
}

/// A file has no time for a hole to expire, so only the limit ends the wait.
#[test]
fn a_hole_holds_only_so_much() {
    let mut connection = connection();
    let mut packets = connection.handshake();
    let lost = connection.send(0, &chat(0, "lost"));
    packets.extend((0..700).map(|_| connection.send(0, &chat(1, &"x".repeat(60_000)))));
    packets.push(lost);
    let run = capture_file(
        "--port 7777 --only Ping",
        &File { microseconds_apart: 0, ..PCAP }.of(&packets),
    );
    run.assert_says(0, &["packet 4: a gap: the capture lacks 20 bytes"]);
}

#[test]
fn unfinished_frames_hold_only_so_much() {
    let start = &chat(1, &"x".repeat(100_000))[..60_000];
    let open = |client| {
        let mut connection = Connection::new(&format!("10.0.1.1:{client}"), SERVER);
        [connection.handshake().remove(0), connection.send(0, start)]
    };
    let run = capture("--json", &(10_000..11_200).flat_map(open).collect::<Vec<_>>());
    run.assert_says(
        0,
        &["too many frames are unfinished, so 60000 bytes of this one are left out"],
    );
}
