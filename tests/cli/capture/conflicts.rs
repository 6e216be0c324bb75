//! Segments that disagree about the same bytes.

use super::*;

/// The IP header of an ACK counts the zeros with which the link has padded it.
pub fn with_padding(size: usize) -> Vec<Ip> {
    let mut connection = connection();
    let mut packets = connection.handshake();
    packets.push(connection.clone().send(0, &vec![0; size]));
    packets.push(connection.send(1, &[]));
    packets.extend([1, 2, 3].map(|from| connection.send(0, &chat(from, "hi"))));
    packets
}

/// The server has acknowledged the first copy.
pub fn with_changed_repeat() -> Vec<Ip> {
    let mut connection = connection();
    let (mut packets, repeat) =
        (connection.handshake(), connection.clone().send(0, &chat(9, "hi")));
    packets.extend([connection.send(0, &chat(1, "hi")), connection.send(1, &[]), repeat]);
    packets.push(connection.send(0, &chat(2, "hi")));
    packets
}

#[test]
fn bytes_that_the_receiver_never_got_give_way() {
    let run = capture("--json", &with_padding(6));
    run.assert_says(0, &["packet 6: two segments disagree about 2 bytes", "the later one is used"]);
    assert_eq!((run.senders(), run.flags("guessed")), (vec![1, 2, 3], vec![false; 3]));
    assert_eq!(run.stderr.lines().count(), 1);

    // These zeros are enough for a header.
    let run = capture("--json", &with_padding(14));
    run.assert_says(1, &["what was shown of the earlier segment may be wrong"]);
    assert_eq!((run.senders(), run.flags("guessed")), (vec![1, 2, 3], vec![true; 3]));
}

/// Two frames in segments of this size, with a padded ACK before each segment.
pub fn with_padding_everywhere(size: usize) -> Vec<Ip> {
    let mut connection = connection();
    let mut packets = connection.handshake();
    for piece in [chat(1, "hello"), chat(2, "again")].concat().chunks(size) {
        packets.extend([connection.clone().send(0, &[0; 6]), connection.send(0, piece)]);
    }
    packets
}

#[test]
fn padding_completes_no_frame() {
    for size in 1..21 {
        let run = capture("--json", &with_padding_everywhere(size));
        let texts: Vec<_> =
            run.json().iter().map(|it| it["value"]["Chat"]["text"].clone()).collect();
        assert_eq!(texts, ["hello", "again"], "{size}");
        assert_eq!((run.status, run.flags("guessed")), (0, vec![false; 2]), "{size}");
    }
}

#[test]
fn acknowledged_bytes_stay() {
    let run = capture("--json", &with_changed_repeat());
    run.assert_says(
        0,
        &["packet 6: two segments disagree about 1 byte ", "the earlier one is used"],
    );
    assert_eq!(run.senders(), [1, 2]);
}

#[test]
fn late_padding_or_a_short_repeat_replaces_nothing() {
    for other in [&[0; 6][..], b"short"] {
        let mut connection = connection();
        let (mut packets, late) = (connection.handshake(), connection.clone().send(0, other));
        packets.extend([
            connection.send(0, &chat(1, "hi")),
            late,
            connection.send(0, &chat(2, "hi")),
        ]);
        let run = capture("--json", &packets);
        run.assert_says(0, &["the earlier one is used"]);
        assert_eq!((run.senders(), run.flags("guessed")), (vec![1, 2], vec![false; 2]));
    }
}

#[test]
fn segments_behind_a_hole_are_compared_too() {
    for other in [chat(9, "hi"), vec![0; 6]] {
        let mut connection = connection();
        let (mut packets, late) = (connection.handshake(), connection.send(0, &chat(1, "hi")));
        packets.push(connection.clone().send(0, &other));
        packets.extend([connection.send(0, &chat(2, "hi")), late]);
        let run = capture("--json", &packets);
        run.assert_says(0, &["two segments disagree"]);
        assert_eq!(run.senders(), [1, 2]);
    }
}

#[test]
fn the_byte_of_a_keep_alive_can_be_anything() {
    let mut connection = connection();
    let mut packets = connection.handshake();
    packets.push(connection.send(0, &chat(1, "hi")));
    packets.push(connection.segment(0, connection.next[0] - 1, ACK, &[0]));
    packets.push(connection.send(0, &chat(2, "hi")));
    let run = capture("--json", &packets);
    assert_eq!((run.senders(), &run.stderr[..]), (vec![1, 2], ""));
}
