//! The schema says who sends what, and over what.

use super::*;
use crate::capture::routes::{MOVE, beacons, datagram, folder, game};
use crate::capture::udp::between;
use crate::common::captures::Connection;

const GAME_INFO: [&str; 6] =
    ["Hello", "Welcome", "Datagram", "Moved", "Datagram (Move, Move)", "Datagram (Hello, Move)"];

fn info(packets: &[Ip], schema: &str, options: &[&str]) -> Vec<String> {
    fields_in(&folder(packets), schema, options, &["_ws.col.Info"])
}

#[test]
fn only_an_unclear_schema_gets_a_warning() {
    let run = |schema| folder(&[]).run(&format!("gen {schema} --lang wireshark --out ."), "");
    assert_eq!(run("routes.json").lines().len(), 1);
    run("stages.json").assert_says(0, &["several sets of messages for one direction"]);
}

#[test]
#[ignore = "needs tshark"]
fn direction_and_transport_choose_the_type() {
    let packets = game(connection());
    assert_eq!(info(&packets, "routes.json", &["-Y", "game && !game.guessed"]), GAME_INFO);
    assert_eq!(
        info(&packets[5..], "routes.json", &["-Y", "game && !game.guessed"]),
        GAME_INFO[2..]
    );
    assert_eq!(
        info(&packets[3..5], "routes.json", &["-2", "-Y", "game"]),
        ["Hello [guessed]", "Welcome [guessed]"]
    );
    let one_port = game(Connection::new("10.0.0.2:7777", "10.0.0.1:7777"));
    assert_eq!(info(&one_port, "routes.json", &["-Y", "game.guessed"]), GAME_INFO);
}

#[test]
#[ignore = "needs tshark"]
fn filters_see_the_frames_in_a_datagram() {
    let folder = folder(&game(connection()));
    let columns = ["game.message", "game.Datagram.client", "game.Move.x", "game.Hello.name"];
    assert_eq!(
        fields_in(&folder, "routes.json", &["-Y", "game.Datagram"], &columns),
        ["Datagram|7||", "Datagram,Move,Move|7|1.5,1.5|", "Datagram,Hello,Move|7|1.5|Ann"]
    );
}

#[test]
#[ignore = "needs tshark"]
fn a_preference_wins_where_its_type_can_travel() {
    let (packets, clear) = (game(connection()), "game && !game.guessed");
    let with = |preference| ["-Y", clear, "-o", preference];
    let bare = [between(0, &bytes(MOVE))];
    assert_eq!(info(&bare, "routes.json", &with("game.to_server:ToServer")), ["Move"]);
    assert_eq!(info(&packets, "routes.json", &with("game.to_server:Datagram")), GAME_INFO);
    assert_eq!(info(&packets, "stages.json", &with("game.to_server:ToServer")), GAME_INFO);
    assert_eq!(info(&packets, "stages.json", &["-Y", "game.guessed"]), ["Hello"]);
}

#[test]
#[ignore = "needs tshark"]
fn a_datagram_is_one_value_and_traffic_with_no_type_is_marked() {
    let lines = info(&beacons(), "beacon.json", &["-Y", "game"]);
    assert_eq!(lines[..3], ["Beacon, sequence 1", "ACK of Beacon, sequence 1", "Beacon [damaged]"]);
    assert_eq!(lines[3..], ["[untyped]"; 3]);
    // The snapshot length leaves exactly three frames.
    let cut = File { snapshot_length: 42 + 40, ..PCAP }.of(&[between(0, &datagram(&[MOVE; 4]))]);
    assert_eq!(
        fields_in(&folder(&[]).with("in.pcap", cut), "routes.json", &[], &["_ws.col.Info"]),
        ["Datagram (Move, Move, Move) [cut]"]
    );
}
