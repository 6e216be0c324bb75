//! Putting streams together, and finding frames again.

use super::*;
use fastrand::Rng;

/// Many clients at once. Some have sequence numbers that wrap.
pub fn scattered(seed: u64, clients: u16) -> (Vec<Ip>, Vec<[Vec<u8>; 2]>) {
    let (rng, mut queues, mut streams) = (&mut Rng::with_seed(seed), Vec::new(), Vec::new());
    let mut packets = Vec::new();
    for client in 0..clients {
        let mut connection = Connection::new(&format!("10.0.0.2:{}", 50000 + client), SERVER);
        connection.next = [u32::MAX - rng.u32(..900), rng.u32(..)];
        packets.extend(connection.handshake());
        streams.push([0, 1].map(|side| {
            let stream: Vec<u8> =
                (0..30).flat_map(|from| chat(from, &"é".repeat(rng.usize(..30)))).collect();
            // The other side acknowledges nothing, so that no ACK comes before its bytes.
            queues.push(
                scatter(&mut connection.clone(), side, &stream, |count| rng.usize(..count))
                    .into_iter(),
            );
            stream
        }));
    }
    while !queues.is_empty() {
        let at = rng.usize(..queues.len());
        queues[at]
            .next()
            .map_or_else(|| drop(queues.swap_remove(at)), |packet| packets.push(packet));
    }
    (packets, streams)
}

#[test]
fn repeated_overlapping_and_reordered_segments_give_each_frame_once() {
    for seed in 0..10 {
        let (packets, streams) = scattered(seed, 8);
        let run = capture("--json", &packets);
        assert_eq!(run.lines().len(), 8 * 2 * 30);
        let lines = run.json();
        assert!(lines.is_sorted_by_key(|line| line["packet"].as_u64()));
        for (client, streams) in streams.iter().enumerate() {
            for (key, stream) in ["from", "to"].into_iter().zip(streams) {
                let own =
                    lines.iter().filter(|line| line[key] == format!("10.0.0.2:{}", 50000 + client));
                let values: Vec<Value> = own.map(|line| line["value"].clone()).collect();
                assert_eq!(values, wire("decode game.xml --json", stream).json());
            }
        }
    }
}

/// Requests 0 to 5, each with its answer from 100 on. `lose` may change the packet of request 2.
fn with_loss(lose: impl FnOnce(Ip) -> Vec<Ip>) -> Vec<Ip> {
    let mut connection = connection();
    let mut packets = connection.handshake();
    for from in 0..6 {
        packets.extend([
            connection.send(0, &chat(from, "ask")),
            connection.send(1, &chat(100 + from, "tell")),
        ]);
    }
    let lost = lose(packets[7].clone());
    packets.splice(7..8, lost);
    packets
}

#[test]
fn a_gap_is_reported_and_the_timeline_stays_in_order() {
    for microseconds_apart in [1000, 400_000] {
        let run =
            capture_file("--json", &File { microseconds_apart, ..PCAP }.of(&with_loss(|_| vec![])));
        run.assert_says(0, &["packet 9: a gap: the capture lacks 19 bytes", "are a guess"]);
        assert_eq!(run.senders(), [0, 100, 1, 101, 102, 3, 103, 4, 104, 5, 105]);
        let guessed =
            run.senders().into_iter().zip(run.flags("guessed")).filter(|(_, is_guess)| *is_guess);
        assert_eq!(guessed.map(|(from, _)| from).collect::<Vec<_>>(), [3, 4, 5]);
    }
    assert_eq!(capture("", &with_loss(|_| vec![])).text().matches(", guessed: Chat").count(), 3);
}

#[test]
fn bytes_that_come_after_their_ack_are_no_gap() {
    let mut late = None;
    let mut packets = with_loss(|packet| {
        late = Some(packet);
        vec![]
    });
    packets.extend(late);
    let run = capture("--json", &packets);
    assert_eq!(run.lines().len(), 12);
    assert_eq!(run.senders()[8..], [2, 3, 4, 5]);
}

#[test]
fn a_gap_inside_a_frame_leaves_the_next_one_certain() {
    let mut connection = connection();
    let stream = [chat(1, &"x".repeat(100)), chat(2, "b")].concat();
    let mut packets = connection.handshake();
    packets.extend(stream.chunks(40).map(|piece| connection.send(0, piece)));
    packets.remove(4);
    let run = capture("--json", &packets);
    run.assert_says(0, &["lacks 40 bytes", "the rest of that frame is left out"]);
    assert_eq!((run.senders(), run.flags("guessed")), (vec![2], vec![false]));
}

#[test]
fn a_capture_can_start_at_any_byte() {
    // The text has a whole frame in it, and a header that claims many bytes.
    let decoy =
        String::from_utf8([chat(99, "no"), bytes("21 02000000 00000700 21")].concat()).unwrap();
    let first = chat(0, &decoy);
    let stream: Vec<u8> =
        first.iter().copied().chain((1..5).flat_map(|from| chat(from, "hello"))).collect();
    for start in 1..=first.len() {
        let mut connection = connection();
        let packets: Vec<Ip> =
            stream[start..].chunks(50).map(|piece| connection.send(1, piece)).collect();
        let run = capture("--json", &packets);
        run.assert_says(
            0,
            &["starts in mid-stream", &format!("passing over {} byte", first.len() - start)],
        );
        assert_eq!(
            (run.senders(), run.flags("guessed")),
            (vec![1, 2, 3, 4], vec![true; 4]),
            "from {start}"
        );
    }
}

#[test]
fn noise_gives_no_frame() {
    let (mut connection, rng) = (connection(), &mut Rng::with_seed(1));
    let noise: Vec<u8> = std::iter::repeat_with(|| rng.u8(..)).take(50_000).collect();
    let run =
        capture("", &noise.chunks(1000).map(|piece| connection.send(0, piece)).collect::<Vec<_>>());
    run.assert_says(0, &["found no believable frame in 50000 bytes"]);
    assert_eq!(run.text(), "");
}

#[test]
fn a_wrong_length_is_an_error_and_later_frames_are_found() {
    for change in [-4, 8] {
        let (mut connection, mut wrong) = (connection(), chat(1, "hello"));
        wrong[4] = wrong[4].wrapping_add_signed(change);
        let mut packets = connection.handshake();
        packets.extend(
            [wrong, chat(20, "b"), chat(3, "c"), chat(4, "d")]
                .map(|frame| connection.send(0, &frame)),
        );
        let run = capture("--json", &packets);
        run.assert_says(1, &["no frame starts here"]);
        assert!(
            run.senders().ends_with(&[3, 4]) && run.flags("guessed").ends_with(&[true, true]),
            "{run}"
        );
    }
}

/// The first `Hit` has 12.5 as a `double`, and the second has the `int` of the schema.
pub fn hit_with_a_double() -> Folder {
    let schema = r#"<messages><message id="1" name="Hit"><field name="damage" type="int"/></message></messages>"#;
    let mut connection = connection();
    let mut packets = connection.handshake();
    let frames = ["01000000 08000000 0000000000002940", "01000000 04000000 0c000000"];
    packets.extend(frames.map(|frame| connection.send(0, &bytes(frame))));
    Folder::new().with("hit.xml", schema).with("in.pcap", PCAP.of(&packets))
}

#[test]
fn bytes_left_over_cost_only_their_frame() {
    let folder = hit_with_a_double();
    let run = folder.run("capture hit.xml in.pcap --json", "");
    run.assert_says(1, &["packet 4: Hit at byte 12: 4 bytes left over: a type may be wrong"]);
    assert_eq!(run.flags("guessed"), [false]);
    assert_eq!(run.json()[0]["value"]["Hit"]["damage"], 12);
    let run = folder.run("capture hit.xml in.pcap --json --extensible", "");
    assert_eq!((run.status, run.json().len()), (0, 2));
}

#[test]
fn an_unknown_id_costs_only_its_frame() {
    let mut connection = connection();
    let mut packets = connection.handshake();
    packets.push(
        connection.send(0, &[bytes("63000000 01000000 07").repeat(2), chat(1, "a")].concat()),
    );
    let run = capture("--json", &packets);
    run.assert_says(1, &["unknown message id 99"]);
    assert_eq!((run.senders(), run.flags("guessed")), (vec![1], vec![false]));
}

#[test]
fn half_a_frame_is_damage_only_if_its_sender_closed() {
    let mut connection = connection();
    let mut packets = connection.handshake();
    packets.push(connection.send(0, &chat(1, "hello")[..18]));
    capture("", &packets).assert_says(0, &["the capture has only the start of a frame: Chat.text"]);
    packets.push(connection.close(0));
    capture("", &packets).assert_says(1, &["Chat.text at byte 12: input ends early"]);
}

#[test]
fn ports_can_be_used_again() {
    let again = |next| Connection { next, ..connection() };
    let mut packets = [exchange(connection()), exchange(again([900, 4_000_000_000]))].concat();
    assert_eq!(capture("--json", &packets).lines().len(), 4);
    packets.extend(exchange(again([2_000_000_000, 77])).split_off(3));
    let run = capture("--json", &packets);
    run.assert_says(0, &["starts in mid-stream"]);
    assert_eq!(run.flags("guessed"), [false, false, false, false, true, true]);
}

#[test]
fn a_segment_from_before_the_start_is_reported() {
    let mut connection = connection();
    let [first, second] = [1, 2].map(|from| connection.send(0, &chat(from, "hi")));
    capture("", &[second, first]).assert_says(0, &["left out 18 bytes from before"]);
}

#[test]
fn a_length_that_is_too_large_is_not_blamed_on_the_capture() {
    let (mut connection, mut wrong) = (connection(), chat(1, "hello"));
    wrong[5] = 20;
    let mut packets = connection.handshake();
    packets.extend([wrong, chat(20, "b"), chat(30, "c")].map(|frame| connection.send(0, &frame)));
    let run = capture("--json", &packets);
    run.assert_says(1, &["packet 4: at byte 0: input ends early"]);
    assert_eq!(run.senders(), [20, 30]);
}

#[test]
fn a_search_finds_a_damaged_frame_that_starts_a_segment() {
    let (mut connection, mut damaged) = (connection(), chat(1, "hello"));
    damaged[18] = 0xFF;
    let packets =
        [b"tail".to_vec(), damaged, chat(20, "b")].map(|piece| connection.send(0, &piece));
    capture("", &packets)
        .assert_says(1, &["passing over 4 bytes", "Chat.text at byte 12: invalid UTF-8"]);
}

#[test]
fn a_missing_last_segment_is_reported() {
    let mut connection = connection();
    let mut packets = connection.handshake();
    packets.extend([&chat(1, "a")[..], &chat(2, "b"), &[]].map(|piece| connection.send(0, piece)));
    packets.remove(4);
    capture("", &packets).assert_says(0, &["lacks the last 17 bytes"]);
}

#[test]
fn a_connection_can_be_replayed() {
    assert_eq!(
        capture("--json", &[exchange(connection()), exchange(connection())].concat()).lines().len(),
        4
    );
}
