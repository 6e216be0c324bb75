use crate::common::bytes;
use crate::common::protocol::{Packet, packet};
use crate::*;
use insta::assert_snapshot;
use wire_core::schema::Schema;

fn everything() -> Folder {
    Folder::new().with("all.json", Schema::of::<Packet>().unwrap().to_json())
}

#[test]
fn tree() {
    let folder = Folder::new().with("in.bin", bytes(&[PING, CHAT, PARTY].concat()));
    assert_snapshot!(folder.run("decode game.xml in.bin", ""));
}

#[test]
fn tree_of_every_kind_of_row() {
    let frames = [
        // Act: a nested enum with fields, a plain one, and an unknown tag.
        "64000000 12000000 01000000 03 02 02 00000000 01 C8000000 FFF9",
        // Upload: an option of bytes, and items to the end.
        "67000000 11000000 01 0A00 00010203040506070809 0100 0200",
        // Hello, which ends before its `default` fields.
        "69000000 01000000 05",
        // Batch: frames in a frame, one of them too long but `extensible`.
        "6A000000 14000000 0200 00000000 00000000 00000001 00000002 09 EE",
        "F4010000 02000000 AABB",
    ];
    assert_snapshot!(everything().run("decode all.json --hex", frames.concat()));
}

#[test]
fn tree_of_bits_constants_and_sizes() {
    let schema = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compatibility/v2/layouts");
    let folder = Folder::new().with("all.json", std::fs::read(format!("{schema}.json")).unwrap());
    let lines = std::fs::read_to_string(format!("{schema}.txt")).unwrap();
    let digits: String = lines.lines().filter_map(|line| line.rsplit(':').next()).collect();
    assert_snapshot!(folder.run("decode all.json --hex --type Layouts", digits));
}

#[test]
fn every_byte_has_one_row() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let stream: Vec<u8> = (0..200).flat_map(|_| wire_core::to_vec(&packet(rng)).unwrap()).collect();
    let run = everything().run("decode all.json", &stream);
    let rows = run.lines().into_iter().filter(|line| line.starts_with(' '));
    let shown: String = rows.flat_map(|row| row.chars().skip(8).take(24)).collect();
    assert_eq!(bytes(&shown), stream);
}

#[test]
fn json() {
    let run = wire("decode game.xml --json", bytes(&[PING, CHAT, PARTY].concat()));
    assert_eq!(run.lines(), [PING_JSON, CHAT_JSON, PARTY_JSON]);
}

#[test]
fn damage_costs_one_frame() {
    let frames = [
        &CHAT.replace("E4B8AD", "E4B8FF"),
        &PARTY.replace("01000000 01 0600", "01000000 02 0600"),
        &PARTY.replacen("0200", "FF00", 1),
        "09000000 02000000 AABB",
        PING,
        &CHAT[..24],
    ]
    .concat();
    assert_snapshot!(wire("decode game.xml --hex", &frames));
    let json = wire("decode game.xml --hex --json", &frames);
    assert_eq!((json.text().trim(), json.stderr.lines().count(), json.status), (PING_JSON, 5, 1));
}

#[test]
fn an_impossible_header_ends_the_stream() {
    assert_snapshot!(wire("decode game.xml --hex", [PING, "01000000 FFFFFFFF", PING].concat()));
}

#[test]
fn a_frame_may_be_just_as_long_as_the_limit() {
    assert_eq!(wire("decode game.xml --hex --json --max-frame 21", CHAT).lines(), [CHAT_JSON]);
    assert_snapshot!(wire("decode game.xml --hex --json --max-frame 20", CHAT));
}

#[test]
fn bytes_after_the_last_field_are_an_error_for_that_frame() {
    assert_snapshot!(wire("decode game.xml --hex", format!("01000000 02000000 0000 {PING}")));
}

#[test]
fn an_extensible_message_may_have_more_bytes() {
    assert_snapshot!(wire("decode game.xml --hex --json --extensible", "01000000 02000000 AABB"));
}

#[test]
fn control_characters_are_escaped() {
    let frame = "02000000 13000000 00000000 0B000000 1B5B324A 0A 7F C29B E280AE";
    let escaped = r#""\u001b[2J\n\u007f\u009b\u202e""#;
    for options in ["--hex", "--hex --json"] {
        let run = wire(&format!("decode game.xml {options}"), frame);
        assert!(run.lines().concat().contains(escaped), "{run}");
    }
}

#[test]
fn bare_values() {
    assert_snapshot!(wire("decode game.xml --hex --type Hero", "0500 01000000 01  0600 0200"));
    let body = wire("decode game.xml --hex --json --type chat", &CHAT[18..]);
    assert_eq!(body.lines(), [r#"{"from":7,"text":"hi中"}"#]);
}

#[test]
fn what_cannot_be_decoded_says_why() {
    let runs = [
        wire("decode game.xml --type Villain", ""),
        wire("decode game.xml --type Ping", "?"),
        wire("decode game.xml missing.bin", ""),
        wire("decode game.xml --json", PING),
    ];
    assert_snapshot!(runs.map(|run| run.to_string()).join("\n\n").replace(" (os error 2)", ""));
}

#[test]
fn no_input_is_no_error() {
    assert_eq!(wire("decode game.xml", "").lines(), [""; 0]);
}

#[test]
fn frames_and_values_may_straddle_the_pieces_of_a_long_input() {
    let frames = wire("decode game.xml --json", bytes(PARTY).repeat(5000));
    assert!(frames.lines() == [PARTY_JSON; 5000]);

    let text = "x".repeat(300_000);
    let body = [&bytes("07000000 E0930400")[..], text.as_bytes()].concat();
    let expected = format!(r#"{{"from":7,"text":"{text}"}}"#);
    assert!(wire("decode game.xml --json --type Chat", body.repeat(5)).lines() == [&expected; 5]);
}
