//! In TCP streams that lack their start or other bytes, the dissector finds the frames of `wire capture`.

use super::*;
use crate::capture::conflicts;
use crate::common::captures::{ACK, Connection};
use crate::common::{headers, protocol, random};
use fastrand::Rng;
use std::collections::BTreeMap;
use wire_core::Wire;
use wire_core::schema::Schema;

/// For each client's port, the packet and the name of each good frame. A guess is marked in the name.
type Frames = BTreeMap<u16, Vec<(u64, String)>>;

fn found_by_capture(folder: &Folder, schema: &str) -> Frames {
    let mut frames = Frames::new();
    for line in folder.run(&format!("capture {schema} in.pcap --port 7777 --json"), "").json() {
        let port = line["from"].as_str().unwrap().rsplit(':').next().unwrap().parse().unwrap();
        let name = line["value"].as_object().unwrap().keys().find(|key| *key != "header").unwrap();
        let name = format!("{name}{}", if line["guessed"] == true { " [guessed]" } else { "" });
        frames.entry(port).or_default().push((line["packet"].as_u64().unwrap(), name));
    }
    frames
}

fn found_by_dissector(folder: &Folder, schema: &str, passes: &[&str]) -> Frames {
    let (mut frames, options) = (Frames::new(), [passes, &["-Y", "game.message"]].concat());
    let columns = ["tcp.srcport", "frame.number", "_ws.col.Info"];
    for line in fields_in(folder, schema, &options, &columns) {
        let [port, packet, info] = line.split('|').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let is_good =
            |name: &&str| !["[damaged]", "[cut]", "[conflict]"].iter().any(|it| name.contains(it));
        // TCP puts its own remarks first.
        let info =
            info.rsplit_once("[TCP ").map_or(info, |(_, rest)| rest.split_once("] ").unwrap().1);
        for name in info.split(", ").filter(is_good) {
            let frame = (packet.parse().unwrap(), name.into());
            frames.entry(port.parse().unwrap()).or_default().push(frame);
        }
    }
    frames
}

fn names(frames: &Frames, port: u16) -> Vec<&str> {
    frames.get(&port).into_iter().flatten().map(|(_, name)| &name[..]).collect()
}

/// With two passes, the frames and their packets are the same. One pass cannot wait for later packets,
/// so it may show more guesses, but it hides no frame. Returns the frames of `wire capture` and of one pass.
fn assert_same_frames(folder: &Folder, schema: &str) -> [Frames; 2] {
    let expected = found_by_capture(folder, schema);
    let [one_pass, two_passes] =
        [&[][..], &["-2"]].map(|passes| found_by_dissector(folder, schema, passes));
    assert!(!expected.is_empty());
    for &port in expected.keys().chain(two_passes.keys()) {
        assert_eq!(two_passes.get(&port), expected.get(&port), "from the port {port}");
        let (wanted, shown) = (names(&expected, port), names(&one_pass, port));
        let mut rest = shown.iter();
        let has_all = wanted.iter().all(|name| rest.any(|shown| shown == name));
        assert!(has_all, "from the port {port}: {shown:?} for {wanted:?}");
    }
    [expected, one_pass]
}

fn client(index: usize) -> Connection {
    Connection::new(&format!("10.0.0.2:{}", 20_000 + index), "10.0.0.1:7777")
}

/// For each byte of the stream, a connection that starts there. `ends` are those of the segments.
fn from_every_offset(frames: &[Vec<u8>], ends: &[usize]) -> Vec<u8> {
    let (stream, mut packets) = (frames.concat(), Vec::new());
    for offset in 0..stream.len() {
        let (mut connection, mut start) = (client(offset), offset);
        for &end in ends.iter().chain([&stream.len()]) {
            if end > start {
                packets.push(connection.send(0, &stream[start..end]));
                start = end;
            }
        }
    }
    PCAP.of(&packets)
}

/// A segment for each frame, and segments of several fixed sizes.
fn ways_to_split(frames: &[Vec<u8>]) -> [Vec<usize>; 3] {
    let ends: Vec<_> = (1..=frames.len()).map(|count| frames[..count].concat().len()).collect();
    let every = |size| (0..ends[ends.len() - 1]).step_by(size).collect();
    [every(13), every(70), ends]
}

#[test]
#[ignore = "needs tshark"]
fn a_capture_can_start_at_any_byte() {
    let frames = [chat(1, "Ann"), bytes(PARTY), bytes(PING), chat(2, "\u{2}"), chat(3, "hello")];
    for ends in ways_to_split(&frames) {
        let folder = Folder::new().with("in.pcap", from_every_offset(&frames, &ends));
        let [expected, one_pass] = assert_same_frames(&folder, "game.xml");
        let sent = ["Party", "Ping", "Chat", "Chat"].map(|name| format!("{name} [guessed]"));
        assert_eq!(names(&one_pass, 20_003), sent);
        for &port in expected.keys().chain(one_pass.keys()) {
            assert_eq!(names(&one_pass, port), names(&expected, port), "from the port {port}");
        }
    }
}

#[test]
#[ignore = "needs tshark"]
fn text_that_looks_like_a_frame_hides_nothing() {
    // A whole frame, and the start of one that would be right for the next 458,752 bytes.
    let endless = bytes("21 02000000 08000700 00000000 00000700");
    let decoy = String::from_utf8([chat(99, "no"), endless].concat()).unwrap();
    let frames = [chat(0, &decoy), chat(1, "a"), bytes(PING), chat(2, "b"), chat(3, "c")];
    for ends in ways_to_split(&frames) {
        let folder = Folder::new().with("in.pcap", from_every_offset(&frames, &ends));
        let [expected, _] = assert_same_frames(&folder, "game.xml");
        assert_eq!(names(&expected, 20_001).len(), 4);
    }
}

fn agrees_from_every_offset<P: Wire>(make: fn(&mut Rng) -> P) {
    let rng = &mut Rng::with_seed(1);
    let frames = std::iter::repeat_with(|| wire_core::to_vec(&make(rng)).unwrap());
    let frames: Vec<_> = frames.filter(|frame| frame.len() < 100).take(10).collect();
    for ends in ways_to_split(&frames) {
        let folder = Folder::new()
            .with("schema.json", Schema::of::<P>().unwrap().to_json())
            .with("in.pcap", from_every_offset(&frames, &ends));
        assert_same_frames(&folder, "schema.json");
    }
}

#[test]
#[ignore = "needs tshark"]
fn every_header_is_found_from_every_offset() {
    agrees_from_every_offset(protocol::packet);
    agrees_from_every_offset(headers::packed);
    agrees_from_every_offset(headers::varied);
    agrees_from_every_offset(headers::login);
}

#[test]
#[ignore = "needs tshark"]
fn every_kind_of_frame_is_found_from_every_offset() {
    use crate::common::frame_kinds;
    agrees_from_every_offset(frame_kinds::batch);
    agrees_from_every_offset(frame_kinds::checked);
    agrees_from_every_offset(frame_kinds::peer);
    agrees_from_every_offset(frame_kinds::hashed);
}

#[test]
#[ignore = "needs tshark"]
fn gaps_and_damage_cost_the_same_frames() {
    let (rng, mut packets) = (&mut Rng::with_seed(1), Vec::new());
    for index in 0..400 {
        let mut connection = client(index);
        connection.next[0] = u32::MAX - rng.u32(..300);
        let mut frames: Vec<_> =
            (0..8).map(|from| chat(from, &"x".repeat(rng.usize(..60)))).collect();
        (0..index % 2).for_each(|_| random::damage(rng, &mut frames[2]));
        packets.extend(connection.handshake());
        for piece in frames.concat().chunks(rng.usize(10..90)) {
            let packet = connection.send(0, piece);
            let copies = if index % 4 < 2 && rng.u8(..6) == 0 { 0 } else { 1 + rng.usize(..4) / 3 };
            packets.extend(vec![packet; copies]);
        }
        packets.extend(rng.bool().then(|| connection.close(0)));
    }
    for snapshot_length in [130, PCAP.snapshot_length] {
        let file = File { snapshot_length, ..PCAP }.of(&packets);
        assert_same_frames(&Folder::new().with("in.pcap", file), "game.xml");
    }
}

#[test]
#[ignore = "needs tshark"]
fn reordered_segments_give_each_frame_once() {
    let folder = Folder::new().with("in.pcap", PCAP.of(&capture::tcp::scattered(1, 1).0));
    for passes in [&[][..], &["-2"]] {
        let options = [passes, &["-Y", "game.Chat && tcp.dstport == 7777"]].concat();
        let found = fields_in(&folder, "game.xml", &options, &["game.Chat.from"]).join(",");
        let mut senders: Vec<i32> = found.split(',').map(|from| from.parse().unwrap()).collect();
        senders.sort_unstable();
        assert_eq!(senders, Vec::from_iter(0..30), "{passes:?}");
    }
}

#[test]
#[ignore = "needs tshark"]
fn a_keep_alive_byte_is_passed_over_with_a_note() {
    let mut connection = connection();
    let mut packets = vec![connection.segment(0, connection.next[0] - 1, ACK, &[0])];
    packets.extend([1, 2].map(|from| connection.send(0, &chat(from, "hi"))));
    assert_eq!(fields(&packets, "game.searching", &["frame.number"]), ["1"]);
    assert_eq!(
        fields(&packets, "game.guessed", &["game.Chat.from", "_ws.expert.message"]),
        [
            "1|A search found this frame after passing over 1 byte; it and those after it are a guess",
            "2|The frame's start is a guess"
        ]
    );
}

#[test]
#[ignore = "needs tshark"]
fn segments_that_disagree_are_marked() {
    for (packets, conflict) in [
        (conflicts::with_padding(6), "4 disagree about 2 of their bytes; this one is used"),
        (conflicts::with_padding(14), "4 disagree about 4 of their bytes; this one is used"),
        (conflicts::with_changed_repeat(), "4 disagree about 1 of their bytes; the earlier one is"),
    ] {
        assert_same_frames(&Folder::new().with("in.pcap", PCAP.of(&packets)), "game.xml");
        let notes = fields(&packets, "game.conflict", &["_ws.expert.message"]);
        assert!(notes.len() == 1 && notes[0].contains(conflict), "{notes:?}");
    }
}

#[test]
#[ignore = "needs tshark"]
fn padding_completes_no_frame() {
    for size in [1, 4, 17] {
        let folder =
            Folder::new().with("in.pcap", PCAP.of(&conflicts::with_padding_everywhere(size)));
        let texts = fields_in(&folder, "game.xml", &["-2", "-Y", "game.Chat"], &["game.Chat.text"]);
        assert_eq!(texts, ["hello", "again"]);
        assert_same_frames(&folder, "game.xml");
    }
}

#[test]
#[ignore = "needs tshark"]
fn a_length_that_is_too_large_hides_nothing() {
    let mut wrong = chat(1, "hello");
    wrong[5] = 20;
    assert_eq!(
        fields(&stream(&[&wrong, &chat(20, "b"), &chat(30, "c")]), "game", &["_ws.col.Info"]),
        ["Chat [damaged], Chat [guessed]", "Chat [guessed]"]
    );
}

#[test]
#[ignore = "needs tshark"]
fn one_pass_shows_every_frame_while_a_hole_stays_open() {
    let frames: Vec<_> = (0..2000).map(|from| chat(from, &"x".repeat(200))).collect();
    let mut packets = stream(&frames.iter().map(|frame| &frame[..]).collect::<Vec<_>>());
    packets.remove(3);
    let expected: Vec<_> = (1..2000).map(|from| format!("{}|{from}", from + 3)).collect();
    assert_eq!(fields(&packets, "game.guessed", &["frame.number", "game.Chat.from"]), expected);
}

#[test]
#[ignore = "needs tshark"]
fn the_set_of_messages_is_guessed_in_a_search_too() {
    let folder = capture::options::two_sets();
    tshark(&folder, &["-r", "in.pcap", "-Y", "tcp.len > 0", "-w", "later.pcap"]);
    std::fs::rename(folder.0.path().join("later.pcap"), folder.0.path().join("in.pcap")).unwrap();
    assert_eq!(
        fields_in(&folder, "two.json", &["-Y", "game"], &["_ws.col.Info"]),
        ["Walk [guessed]", "Snapshot [guessed]"].repeat(4)
    );
}
