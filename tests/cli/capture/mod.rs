//! `wire capture`

pub mod conflicts;
pub mod files;
mod limits;
mod links;
pub mod options;
mod recorded;
pub mod routes;
pub mod tcp;
pub mod udp;

use crate::common::bytes;
use crate::common::captures::*;
use crate::*;
use serde_json::Value;

const CLIENT: &str = "10.0.0.2:50000";
const SERVER: &str = "10.0.0.1:7777";

pub fn connection() -> Connection {
    Connection::new(CLIENT, SERVER)
}

/// A frame of the fixture `game.xml`.
pub fn chat(from: i32, text: &str) -> Vec<u8> {
    let size = text.len() as i32;
    [[2, 8 + size, from, size].map(i32::to_le_bytes).as_flattened(), text.as_bytes()].concat()
}

fn capture_file(options: &str, file: &[u8]) -> Run {
    Folder::new().with("in.pcap", file).run(&format!("capture game.xml in.pcap {options}"), "")
}

fn capture(options: &str, packets: &[Ip]) -> Run {
    capture_file(&format!("--port 7777 {options}"), &PCAP.of(packets))
}

impl Run {
    pub fn json(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The `from` of each chat message.
    fn senders(&self) -> Vec<i64> {
        self.json().iter().filter_map(|line| line["value"]["Chat"]["from"].as_i64()).collect()
    }

    fn flags(&self, name: &str) -> Vec<bool> {
        self.json().iter().map(|line| line[name] == true).collect()
    }

    #[track_caller]
    pub fn assert_says(&self, status: i32, words: &[&str]) {
        assert!(
            self.status == status && words.iter().all(|words| self.stderr.contains(words)),
            "{self}"
        );
    }
}

/// The client pings, and the server answers in two segments.
pub fn exchange(mut connection: Connection) -> Vec<Ip> {
    let mut packets = connection.handshake();
    let answer = bytes(CHAT);
    packets.extend([
        connection.send(0, &bytes(PING)),
        connection.send(1, &answer[..5]),
        connection.send(1, &answer[5..]),
    ]);
    packets.extend([connection.close(0), connection.close(1)]);
    packets
}

fn exchange_as_json(client: &str, server: &str) -> [String; 2] {
    [
        format!(
            r#"{{"time":{NOON}.003000,"packet":4,"from":"{client}","to":"{server}","value":{PING_JSON}}}"#
        ),
        format!(
            r#"{{"time":{NOON}.005000,"packet":6,"from":"{server}","to":"{client}","value":{CHAT_JSON}}}"#
        ),
    ]
}
