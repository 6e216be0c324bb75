//! Choosing a port, types and messages, and the statistics.

use super::*;
use wire_core::Wire;
use wire_core::schema::Schema;

fn two_servers() -> Vec<Ip> {
    let other = |client| exchange(Connection::new(client, "10.0.0.1:60000"));
    [exchange(connection()), other("10.0.0.3:2000"), other("10.0.0.4:2000")].concat()
}

#[test]
fn the_tree_is_that_of_decode() {
    let (run, decoded) = (
        capture("", &exchange(connection())),
        wire("decode game.xml --hex", [PING, CHAT].join(" ")),
    );
    let expected = decoded
        .text()
        .replace("frame 1 (from byte 0)", &format!("12:00:00.003000 {CLIENT} > {SERVER}, packet 4"))
        .replace(
            "frame 2 (from byte 8)",
            &format!("12:00:00.005000 {SERVER} > {CLIENT}, packet 6"),
        );
    assert_eq!(run.lines(), expected.lines().collect::<Vec<_>>());
}

#[test]
fn several_servers_are_listed() {
    let file = PCAP.of(&two_servers());
    let run = capture_file("", &file);
    run.assert_says(0, &["choose a server with `--port`"]);
    let rows: Vec<String> = run
        .text()
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        rows[1..],
        [
            "TCP 10.0.0.1:60000 16 58 10.0.0.3:2000 and 1 more",
            "TCP 10.0.0.1:7777 8 29 10.0.0.2:50000"
        ]
    );
    capture_file("--json", &file).assert_says(2, &["10.0.0.1:60000 (TCP), 10.0.0.1:7777 (TCP)"]);
    capture_file("--port 1", &file)
        .assert_says(0, &["no TCP or UDP data with the port 1", "10.0.0.1:7777"]);
    assert_eq!(capture_file("--json --port 60000", &file).lines().len(), 4);

    let piped = wire("capture game.xml --json", &file);
    piped.assert_says(
        0,
        &["taking 7777 as the server's port", "also has conversations with 10.0.0.1:60000"],
    );
    assert_eq!(piped.json().len(), 2);
}

#[test]
fn a_filter_picks_messages() {
    let packets = exchange(connection());
    let [ping, chat] = exchange_as_json(CLIENT, SERVER);
    for (options, expected) in [
        ("--only Chat", vec![&chat]),
        ("--only ping,CHAT", vec![&ping, &chat]),
        ("--only P*", vec![&ping]),
        ("--except Ping", vec![&chat]),
        ("--only P* --except Ping", vec![]),
    ] {
        assert_eq!(capture(&format!("--json {options}"), &packets).lines(), expected);
    }
    capture("--only Chatt", &packets)
        .assert_says(2, &["no message is named `Chatt`: give one of Chat, Party, Ping"]);
}

#[derive(Wire)]
#[wire(framed)]
pub enum Request {
    Walk { steps: u8 },
}

#[derive(Wire)]
#[wire(framed)]
pub enum Event {
    Snapshot { tick: u32, players: Vec<Player> },
}

#[derive(Wire)]
pub struct Player {
    name: String,
    position: glam::Vec3,
}

/// Both messages have the id 0.
pub fn two_sets() -> Folder {
    let players = (0..10).map(|_| Player { name: "Ann".into(), position: glam::Vec3::X }).collect();
    let snapshot = wire_core::to_vec(&Event::Snapshot { tick: 1, players }).unwrap();
    let mut connection = connection();
    let mut packets = connection.handshake();
    for steps in 0..4 {
        packets.extend([
            connection.send(0, &wire_core::to_vec(&Request::Walk { steps }).unwrap()),
            connection.send(1, &snapshot),
        ]);
    }
    Folder::new()
        .with("two.json", Schema::of::<(Request, Event)>().unwrap().to_json())
        .with("in.pcap", PCAP.of(&packets))
}

#[test]
fn each_direction_has_its_type() {
    let run =
        |options: &str| two_sets().run(&format!("capture two.json in.pcap --json {options}"), "");
    assert_eq!(run("--to-server Request --from-server event").lines().len(), 8);
    run("").assert_says(2, &["give `--to-server` one of Event, Request"]);
    let half = run("--to-server Request");
    half.assert_says(0, &["name its type with `--from-server`"]);
    assert_eq!(half.json().len(), 4);
}

#[test]
fn the_statistics_account_for_every_byte() {
    let run = |options: &str| {
        two_sets().run(
            &format!(
                "capture two.json in.pcap --to-server Request --from-server Event --stats {options}"
            ),
            "",
        )
    };
    // A snapshot has 8 + 4 + 2 + 10 × (7 + 12) = 204 bytes, and a request has 9.
    assert_eq!(
        run("--json").lines(),
        [
            r#"{"direction":"to server","message":"Walk","count":4,"bytes":36,"share":0.0423,"fields":{"(header)":32,"steps":4}}"#,
            concat!(
                r#"{"direction":"from server","message":"Snapshot","count":4,"bytes":816,"share":0.9577,"fields":"#,
                r#"{"players[].position":480,"players[].name":280,"(header)":32,"tick":16,"players":8}}"#
            ),
        ]
    );
    insta::assert_snapshot!(run("").lines().join("\n"));
}
