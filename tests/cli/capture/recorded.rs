//! Holds `wire capture` to `tshark`, also on traffic that it has recorded.

#[path = "../../../examples/chat.rs"]
#[allow(dead_code, reason = "the example has its own `main`")]
mod example;

use super::*;
use crate::wireshark::tshark;
use futures_util::{SinkExt, StreamExt};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use wire_core::schema::Schema;

/// Each direction of one TCP stream as `tshark` puts it together, after its sender's address.
fn follow(folder: &Folder, stream: usize) -> [(String, Vec<u8>); 2] {
    let output = tshark(
        folder,
        &[
            "-r",
            "in.pcap",
            "-q",
            "-o",
            "tcp.check_checksum:false",
            "-z",
            &format!("follow,tcp,raw,{stream}"),
        ],
    );
    [0, 1].map(|side| {
        let node =
            output.lines().find_map(|line| line.strip_prefix(&format!("Node {side}: "))).unwrap();
        let own = output.lines().filter(|line| line.starts_with('\t') == (side == 1));
        (node.into(), own.filter_map(|line| hex::decode(line.trim()).ok()).flatten().collect())
    })
}

/// `types` are the options of `decode` for each direction.
fn assert_same_streams(
    folder: &Folder,
    schema: &str,
    options: &str,
    types: [&str; 2],
    streams: usize,
) {
    let run = folder.run(&format!("capture {schema} in.pcap --json {options}"), "");
    let mut compared = 0;
    for stream in 0..streams {
        let sides = follow(folder, stream);
        for side in 0..2 {
            let is_own =
                |line: &Value| line["from"] == sides[side].0 && line["to"] == sides[1 - side].0;
            let ours: Vec<Value> =
                run.json().into_iter().filter(is_own).map(|line| line["value"].clone()).collect();
            assert_eq!(
                ours,
                folder
                    .run(&format!("decode {schema} --json {}", types[side]), &sides[side].1)
                    .json()
            );
            compared += ours.len();
        }
    }
    assert!(compared > 0 && compared == run.lines().len(), "{run}");
}

#[test]
#[ignore = "needs tshark"]
fn tshark_finds_the_same_in_the_files_that_the_tests_build() {
    let folder = Folder::new().with("in.pcap", PCAP.of(&tcp::scattered(1, 3).0));
    assert_same_streams(&folder, "game.xml", "", ["", ""], 3);
    for (index, link_type) in files::LINK_TYPES.into_iter().enumerate() {
        let format = files::formats(link_type).nth(index).unwrap();
        let folder = Folder::new().with("in.pcap", format.of(&exchange(connection())));
        assert_same_streams(&folder, "game.xml", "", ["", ""], 1);
        let time = tshark(
            &folder,
            &["-r", "in.pcap", "-Y", "frame.number == 4", "-Tfields", "-eframe.time_epoch"],
        );
        assert_eq!(time.trim(), format!("{NOON}.003000000"));
    }
}

#[test]
#[ignore = "needs tshark"]
fn tshark_finds_the_same_on_every_link() {
    // Only Wireshark for macOS takes the link type 149 for PKTAP.
    for link in links::LINKS.into_iter().filter(|(link_type, _)| *link_type != 149) {
        let folder = Folder::new().with("in.pcap", links::exchange_on(link, connection()));
        assert_same_streams(&folder, "game.xml", "", ["", ""], 1);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs tshark, and the right to capture on loopback"]
async fn a_recording_of_the_chat_example() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (server, schema) = (
        listener.local_addr().unwrap(),
        Schema::of::<(example::Request, example::Event)>().unwrap(),
    );
    let folder = Folder::new().with("chat.json", schema.to_json());
    let mut recorder = Command::new("tshark")
        .args([
            "-i",
            "lo",
            "-f",
            &format!("tcp port {}", server.port()),
            "-a",
            "duration:5",
            "-w",
            "-",
        ])
        .stdout(std::fs::File::create(folder.0.path().join("in.pcap")).unwrap())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(recorder.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.any(|line| line.contains("Capture started")), "tshark could not capture");

    tokio::spawn(example::serve(listener));
    for name in ["Ann", "小明"] {
        let mut client = example::join(server, name).await.unwrap();
        for size in 0..50 {
            client.feed(example::Request::Say { text: "🎉".repeat(size) }).await.unwrap();
        }
        client.send(example::Request::Quit).await.unwrap();
        while client.next().await.is_some() {}
    }
    said.for_each(drop);
    assert!(recorder.wait().unwrap().success());

    let options = "--to-server Request --from-server Event";
    assert_same_streams(&folder, "chat.json", options, ["--type Request", "--type Event"], 2);
    assert_eq!(
        folder
            .run(&format!("capture chat.json in.pcap --json --only Say {options}"), "")
            .lines()
            .len(),
        100
    );
}
