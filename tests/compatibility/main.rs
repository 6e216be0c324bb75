//! The compatibility contract: every release reads and writes the files in `v1/`, `v2/` and `v3/` as
//! these tests say.
//!
//! Never edit those files; a new format version gets a folder of its own. The bytes and the lines of
//! JSON were worked out from the manual, without Wire.

#[path = "../common/mod.rs"]
mod common;
mod protocol;
mod removed_dialects;
mod version_2;
mod version_2_frames;
mod version_3;
mod version_3_expressions;
mod version_3_frames;
mod version_3_values;

use protocol::{Message, messages};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use wire_core::datagram::{self, Client, Config, Event, Server};
use wire_core::dialect::*;
use wire_core::schema::{Loader, Schema};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility").join(name)
}

fn text(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap().replace("\r\n", "\n")
}

/// The hex digits of each paragraph, without the labels before the colons.
fn paragraphs(name: &str) -> Vec<String> {
    let digits = |line: &str| line.rsplit(':').next().unwrap().to_owned();
    text(name).split("\n\n").map(|paragraph| paragraph.lines().map(digits).collect()).collect()
}

fn load(name: &str) -> Schema {
    Loader::new().load(path(name)).unwrap().into_schema()
}

/// The types in a schema's JSON, without what version 3 has added.
fn before_version_3(json: &str) -> Value {
    fn strip(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(strip),
            Value::Object(members) => {
                members.retain(|key, _| key != "extensible" && key != "default_bytes");
                members.values_mut().for_each(strip);
            }
            _ => {}
        }
    }
    let mut types = json.parse::<Value>().unwrap()["types"].take();
    strip(&mut types);
    types
}

/// Checks that a file of version 1 or 2 states the types of `schema`.
#[track_caller]
fn assert_states(name: &str, schema: &Schema) {
    assert_eq!(before_version_3(&load(name).to_json()), before_version_3(&schema.to_json()));
    let diff = load(name).diff(schema).unwrap();
    assert!(diff.is_compatible(), "{diff}");
}

fn run(command: &str, schema: &str, input: &Path, flags: &[&str]) -> Vec<u8> {
    let mut wire = Command::new(env!("CARGO_BIN_EXE_wire-under-test"));
    let output = wire.arg(command).arg(path(schema)).arg(input).args(flags).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn encode(schema: &str, lines: &str, flags: &[&str]) -> Vec<u8> {
    run("encode", schema, &path(lines), flags)
}

fn decode(schema: &str, bytes: &[u8], flags: &[&str]) -> String {
    let capture = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&capture, bytes).unwrap();
    String::from_utf8(run("decode", schema, capture.path(), &[flags, &["--json"]].concat()))
        .unwrap()
}

fn check_frames<D: Dialect>(name: &str) {
    let frames = paragraphs(name);
    assert_eq!(frames.len(), messages().len());
    for (message, frame) in messages().into_iter().zip(frames) {
        common::check_in::<D, Message>(message, &frame);
    }
}

#[test]
fn frames_in_every_dialect() {
    check_frames::<BaseData>("v1/BaseData.txt");
    check_frames::<Pdl>("v1/Pdl.txt");
    check_frames::<ByteArray>("v1/ByteArray.txt");
}

#[test]
fn the_lines_in_the_changelog_read_the_bytes_of_removed_dialects() {
    let shown = format!("```rust\n{}```", text("removed_dialects.rs"));
    assert!(text("../../CHANGELOG.md").contains(&shown));
    check_frames::<removed_dialects::FArchive>("v1/FArchive.txt");
    check_frames::<removed_dialects::BinaryWriter>("v1/BinaryWriter.txt");
}

#[test]
fn datagrams() {
    let expected: Vec<_> =
        paragraphs("v1/datagrams.txt").iter().map(|hex| common::bytes(hex)).collect();
    let (mut client, mut server) = (Client::new((), Config::new()), Server::new(Config::new()));
    let (sent, now) =
        (datagram::Message::new(1000, *b"hi").with_module(3), Duration::from_millis(1500));

    client.send(&sent).unwrap();
    assert_eq!(client.poll_transmit(now).unwrap().1, expected[0]);
    server.receive((), &expected[0], now).unwrap();
    assert_eq!(server.poll_transmit(now).unwrap().1, expected[1]);
    assert!(matches!(server.poll_event(), Some(Event::Opened { session: 1, .. })));
    assert!(
        matches!(server.poll_event(), Some(Event::Received { message, .. }) if message == sent)
    );
    client.receive((), &expected[1], now).unwrap();
    assert_eq!(client.session(), Some(1));
}

#[test]
fn schema_files_are_read_whole() {
    assert_states("v1/schema.json", &Schema::of::<Message>().unwrap());
    let imported = Loader::new().extensible(true).load(path("v1/imported.xml")).unwrap();
    assert_eq!(&load("v1/imported.json"), imported.schema());
}

#[test]
fn an_older_schema_is_saved_whole_as_the_newest_version() {
    for name in ["v1/schema.json", "v1/imported.json"] {
        let saved = load(name).to_json();
        assert_eq!(before_version_3(&saved), before_version_3(&text(name)));
        assert!(saved.contains(r#""wire_schema": 3"#));
        assert_eq!(Schema::from_json(&saved).unwrap(), load(name));
    }
}

#[test]
fn an_older_schema_is_extensible() {
    let json: Value = load("v2/layouts.json").to_json().parse().unwrap();
    let fields = json["types"]["Layouts"]["struct"]["fields"].as_array().unwrap();
    assert_eq!(fields.last().unwrap()["extensible"], true);

    let mut frame = common::bytes(&paragraphs("v1/BaseData.txt")[0]);
    let expected = decode("v1/schema.json", &frame, &[]);
    frame[4] += 1;
    frame.push(0xFF);
    assert_eq!(decode("v1/schema.json", &frame, &[]), expected);
}

#[test]
fn the_program_works_from_the_schema_file() {
    let values =
        |lines: &str| -> Vec<Value> { lines.lines().map(|line| line.parse().unwrap()).collect() };
    let frames = common::bytes(&paragraphs("v1/BaseData.txt").concat());
    assert_eq!(encode("v1/schema.json", "v1/messages.jsonl", &[]), frames);
    assert_eq!(values(&decode("v1/schema.json", &frames, &[])), values(&text("v1/messages.jsonl")));
}
