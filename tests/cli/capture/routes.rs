//! The schema says who sends what, and over what.

use super::udp::{between, numbered};
use super::*;
use crate::common::routes::{Datagram, Protocol, ToClient, ToServer};
use serde_json::json;
use wire_core::Wire;
use wire_core::schema::Schema;

pub const HELLO: &str = "01000000 07000000 03000000 416E6E";
pub const MOVE: &str = "02000000 04000000 0000C03F";
pub const WELCOME: &str = "01000000 04000000 07000000";
pub const MOVED: &str = "02000000 08000000 07000000 0000C03F";

/// That of the client 7.
pub fn datagram(frames: &[&str]) -> Vec<u8> {
    bytes(&format!("07000000 {}", frames.concat()))
}

/// Packets 4 to 9 have data.
pub fn game(mut connection: Connection) -> Vec<Ip> {
    let ([client, server], mut packets) = (connection.ends, connection.handshake());
    packets.extend([
        connection.send(0, &bytes(HELLO)),
        connection.send(1, &bytes(WELCOME)),
        udp(client, server, &datagram(&[])),
        udp(server, client, &bytes(MOVED)),
        udp(client, server, &datagram(&[MOVE, MOVE])),
        udp(client, server, &datagram(&[HELLO, MOVE])),
    ]);
    packets
}

/// A second enum that clients send.
#[derive(Wire)]
#[wire(framed, sent_by = client)]
enum Login {
    #[wire(id = 9)]
    Password(u8),
}

/// The only type of its schema.
#[derive(Wire)]
#[wire(sent_by = server)]
enum Beacon {
    Players(u8),
}

/// `routes.json` is clear, `stages.json` has two types for clients' TCP, and `beacon.json` has only
/// a datagram of the server.
pub fn folder(packets: &[Ip]) -> Folder {
    Folder::new()
        .with("routes.json", Schema::of::<Protocol>().unwrap().to_json())
        .with(
            "stages.json",
            Schema::of::<(Login, ToServer, ToClient, Datagram)>().unwrap().to_json(),
        )
        .with("beacon.json", Schema::of::<Beacon>().unwrap().to_json())
        .with("in.pcap", PCAP.of(packets))
}

/// A beacon with the header of acknowledged UDP, its ACK, one with a byte too many, and traffic with no type.
pub fn beacons() -> Vec<Ip> {
    let mut connection = connection();
    let mut packets = connection.handshake();
    packets.extend([
        between(1, &numbered(1, 0, 1, 0, &bytes("00000000 05"))),
        between(0, &numbered(1, 0, 0, 0, &[])),
        between(1, &bytes("00000000 05 06")),
        between(0, b"a"),
        between(0, b"b"),
        connection.send(1, b"c"),
    ]);
    packets
}

fn run(packets: &[Ip], schema: &str, options: &str) -> Run {
    folder(packets).run(&format!("capture {schema}.json in.pcap --json {options}"), "")
}

fn members(run: &Run, name: &str) -> Vec<Value> {
    run.json().iter().map(|line| line[name].clone()).collect()
}

fn game_values() -> [Value; 6] {
    let (hello, step) = (json!({"Hello": {"name": "Ann"}}), json!({"Move": {"x": 1.5}}));
    [
        hello.clone(),
        json!({"Welcome": {"client": 7}}),
        json!({"client": 7, "frames": []}),
        json!({"Moved": {"client": 7, "x": 1.5}}),
        json!({"client": 7, "frames": [step, step]}),
        json!({"client": 7, "frames": [hello, step]}),
    ]
}

#[test]
fn direction_and_transport_choose_the_type() {
    let run = run(&game(connection()), "routes", "");
    assert_eq!(run.lines().len(), 6);
    assert_eq!(members(&run, "value"), game_values());
}

#[test]
fn without_a_handshake_the_schema_tells_which_end_is_the_server() {
    for (client, server) in [
        (CLIENT, SERVER),
        ("10.0.0.2:2000", "10.0.0.1:60000"),
        ("10.0.0.2:40000", "10.0.0.1:60000"),
        ("10.0.0.2:7777", SERVER),
    ] {
        let packets = game(Connection::new(client, server));
        for first in 0..6 {
            let (packets, expected) = (&packets[3 + first..], &game_values()[first..]);
            let piped = folder(&[]).run("capture routes.json --json", PCAP.of(packets));
            for run in [run(packets, "routes", ""), piped] {
                run.assert_says(0, &[&format!("taking {} as", &server[9..])]);
                assert_eq!(members(&run, "value"), expected, "{client} {first}");
            }
        }
    }
}

#[test]
fn one_misleading_datagram_does_not_swap_the_ends() {
    let mut packets = vec![between(0, &bytes(WELCOME))];
    packets.extend_from_slice(&game(connection())[5..]);
    let run = run(&packets, "routes", "");
    run.assert_says(1, &["taking 7777 as", "packet 1: frames[0]"]);
    assert_eq!(members(&run, "value"), game_values()[2..]);
}

#[test]
fn a_handshake_also_tells_the_server_of_earlier_datagrams() {
    let connection = Connection::new("10.0.0.2:40000", "10.0.0.1:60000");
    let [client, server] = connection.ends;
    let packets = [vec![udp(server, client, &bytes(PING))], exchange(connection)].concat();
    assert_eq!(capture_file("--json", &PCAP.of(&packets)).lines().len(), 3);
}

#[test]
fn filters_see_the_frames_in_a_datagram() {
    for (options, expected) in [
        ("--only Move", &[8, 9][..]),
        ("--only Hello", &[4, 9]),
        ("--except Move", &[4, 5, 6, 7, 9]),
        ("--only Datagram", &[6, 8, 9]),
        ("--only Datagram --except Move", &[6, 9]),
        ("--except Datagram", &[4, 5, 7]),
    ] {
        let run = run(&game(connection()), "routes", options);
        assert_eq!(members(&run, "packet"), expected, "{options}");
    }
}

#[test]
fn statistics_count_the_frames_in_a_datagram() {
    let rows = |packets: &[Ip], options: &str| -> Vec<Value> {
        let rows = run(packets, "routes", &format!("--stats {options}")).json();
        rows.iter()
            .map(|it| json!([it["message"], it["count"], it["bytes"], it["fields"]]))
            .collect()
    };
    let (packets, moves) = (game(connection()), json!(["Move", 3, 36, {"(header)": 24, "x": 12}]));
    assert_eq!(
        rows(&packets, "")[..3],
        [
            moves.clone(),
            json!(["Hello", 2, 30, {"(header)": 16, "name": 14}]),
            json!(["Datagram", 3, 12, {"client": 12}])
        ]
    );
    assert_eq!(rows(&packets, "--only Move"), [moves]);
    let damaged = [between(0, &datagram(&[MOVE, "02"]))];
    assert_eq!(rows(&damaged, ""), [json!(["(damaged)", 1, 17, {}])]);
}

#[test]
fn a_named_type_wins_where_it_can_travel() {
    let bare = run(&[between(0, &bytes(MOVE))], "routes", "--port 7777 --to-server ToServer");
    assert_eq!(members(&bare, "value"), [json!({"Move": {"x": 1.5}})]);
    let named = run(&game(connection()), "routes", "--to-server Datagram");
    assert_eq!(members(&named, "value"), game_values());
}

#[test]
fn an_unclear_type_is_an_error_if_it_is_needed() {
    let packets = game(connection());
    run(&packets, "stages", "")
        .assert_says(2, &["clients send over TCP: give `--to-server` one of Login, ToServer"]);
    assert_eq!(members(&run(&packets, "stages", "--to-server ToServer"), "value"), game_values());
    assert_eq!(members(&run(&packets[5..], "stages", ""), "value"), game_values()[2..]);
}

#[test]
fn a_datagram_is_one_value_and_traffic_with_no_type_is_named_once() {
    let run = run(&beacons(), "beacon", "");
    run.assert_says(1, &["1 byte left over", "what the server sends over TCP is not shown"]);
    assert_eq!(run.stderr.matches("what clients send over UDP is not shown").count(), 1);
    assert_eq!(run.flags("ack"), [false, true]);
}

#[test]
fn a_framed_struct_has_a_sender_and_a_keep_alive_is_shown() {
    use crate::common::frame_kinds::{LengthHead, PeerHead};
    #[derive(Wire)]
    #[wire(framed, header = LengthHead, sent_by = client, over = tcp)]
    struct Input {
        keys: u8,
    }
    #[derive(Wire)]
    #[wire(framed, header = PeerHead, sent_by = server)]
    enum Answer {
        Done,
        #[wire(keep_alive)]
        Wait,
    }
    let mut connection = connection();
    let mut packets = connection.handshake();
    packets.extend([
        connection.send(0, &bytes("00000001 07")),
        connection.send(1, &bytes("0000")),
        connection.send(1, &bytes("0000 00000001 00 00000000")),
    ]);
    let folder = Folder::new()
        .with("s.json", Schema::of::<(Input, Answer)>().unwrap().to_json())
        .with("in.pcap", PCAP.of(&packets));
    let lines = folder.run("capture s.json in.pcap --port 7777 --json", "").json();
    assert_eq!(
        Value::from_iter(lines.iter().map(|line| line["value"].clone())),
        json!([{"Input": {"keys": 7}}, {"Wait": {}}, {"Done": {}}, {"Wait": {}}])
    );
}
