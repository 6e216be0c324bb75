//! Datagrams, with and without the header of acknowledged UDP.

use super::*;

pub fn between(side: usize, payload: &[u8]) -> Ip {
    let ends = connection().ends;
    udp(ends[side], ends[1 - side], payload)
}

/// As the manual lays it out. The module is 2.
pub fn numbered(sequence: i32, time: i32, kind: i32, id: i32, payload: &[u8]) -> Vec<u8> {
    let header = [payload.len() as i32, 5, sequence, 2, time, 0, kind, id].map(i32::to_le_bytes);
    [header.as_flattened(), payload].concat()
}

/// A message, its resend, its ACK, and two answers.
pub fn session() -> Vec<Ip> {
    let body = &bytes(CHAT)[8..];
    vec![
        between(0, &numbered(1, 100, 1, 2, body)),
        between(0, &numbered(1, 250, 1, 2, body)),
        between(1, &numbered(1, 0, 0, 2, &[])),
        between(1, &numbered(1, 300, 1, 1, &[])),
        between(1, &numbered(2, 300, 1, 1, &[])),
    ]
}

#[test]
fn each_datagram_stands_alone() {
    let packets = [
        between(0, &chat(1, "a")),
        between(0, &chat(2, "b")[..14]),
        between(1, &[chat(3, "c"), chat(4, "d")].concat()),
    ];
    let run = capture("--json", &packets);
    run.assert_says(1, &["packet 2: Chat.text at byte 12: input ends early"]);
    assert_eq!((run.senders(), run.flags("guessed")), (vec![1, 3, 4], vec![false; 3]));
}

#[test]
fn acks_and_resends_are_marked() {
    let run = capture("--json", &session());
    assert_eq!(run.flags("resend"), [false, true, false, false, false]);
    assert_eq!(run.flags("ack"), [false, false, true, false, false]);
    assert_eq!(run.senders(), [7, 7]);
    insta::assert_snapshot!(
        [capture("", &session()).text(), run.text(), capture("--stats", &session()).text()]
            .join("\n")
    );
    assert_eq!(capture("--json --only chat", &session()).lines().len(), 3);
}

#[test]
fn a_frame_that_looks_like_the_header_is_a_frame_unless_the_user_says() {
    // Its id is its size less 32.
    let packets = [between(0, &chat(1, &"x".repeat(18)))];
    assert_eq!(capture("--json", &packets).senders(), [1]);
    capture("--udp acknowledged", &packets).assert_says(1, &["unknown message id"]);
    capture("--udp Acknowledged", &[between(0, &bytes(PING))])
        .assert_says(1, &["no valid 32-byte header"]);
    assert_eq!(capture("--udp frames", &session()).status, 1);
}

#[test]
fn a_datagram_can_be_a_bare_value() {
    let run = capture(
        "--json --to-server Chat",
        &[between(0, &bytes(CHAT)[8..]), between(1, &bytes(PING))],
    );
    let values: Vec<String> = run.json().iter().map(|line| line["value"].to_string()).collect();
    assert_eq!(values, [r#"{"from":7,"text":"hi中"}"#, PING_JSON]);
}

#[test]
fn both_ends_can_have_the_port() {
    let [one, other] = ["10.0.0.9:7777", SERVER].map(|end| end.parse().unwrap());
    let packets = [udp(one, other, &bytes(CHAT)[8..]), udp(other, one, &bytes(PING))];
    assert_eq!(capture("--json --to-server Chat", &packets).lines().len(), 2);
}
