//! The `wire` program, run as a user runs it.

mod capture;
#[path = "../common/mod.rs"]
mod common;
mod decode;
mod diff;
mod encode;
mod generate;
mod headers;
mod hex_arrays;
mod hex_dumps;
mod hex_input;
mod manual;
mod output_folders;
mod search;
mod unix;
mod wireshark;

use std::fmt;
use std::io::{Seek, Write};
use std::process::Command;
use tempfile::TempDir;

const GAME: &str = include_str!("fixtures/game.xml");

const PING: &str = "01000000 00000000";
const CHAT: &str = "02000000 0D000000 07000000 05000000 6869E4B8AD";
const PARTY: &str = "03000000 26000000 0200 0500 01000000 01 0600 02000000 00
    0100 09 03000000 ED959C FFFFFFFFFFFFFFFF 0000C03F";

const PING_JSON: &str = r#"{"Ping":{}}"#;
const CHAT_JSON: &str = r#"{"Chat":{"from":7,"text":"hi中"}}"#;
const PARTY_JSON: &str = concat!(
    r#"{"Party":{"heroes":[{"等级":5,"role":"TANK","alive":true},"#,
    r#"{"等级":6,"role":"HEALER","alive":false}],"#,
    r#""이름":[[9,"한"]],"seed":18446744073709551615,"speed":1.5}}"#
);

/// A working folder that holds `game.xml`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("wire 游戏 ").tempdir().unwrap())
            .with("game.xml", GAME)
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wire-under-test"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        for variable in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            command.env_remove(variable);
        }
        command
    }

    fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(arguments), input.as_ref())
    }
}

fn wire(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Folder::new().run(arguments, input)
}

/// The bytes that `wire decode --hex` finds in `text`, and the run that printed them.
fn read_hex(text: impl AsRef<[u8]>) -> (Vec<u8>, Run) {
    let schema = r#"<messages><data name="Byte"><field name="b" type="byte"/></data></messages>"#;
    let folder = Folder::new().with("byte.xml", schema);
    let run = folder.run("decode byte.xml --hex --json --type Byte", text);
    let byte = |line: &str| line.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
    (run.text().lines().map(byte).collect(), run)
}

#[track_caller]
fn assert_hex(text: &str, expected: &[u8]) {
    let (bytes, run) = read_hex(text);
    assert_eq!((&bytes[..], &run.stderr[..], run.status), (expected, "", 0), "{text}");
}

/// `start` is the line and what follows it.
#[track_caller]
fn assert_hex_mistake(text: &str, start: &str) {
    let (_, run) = read_hex(text);
    let is_expected = run.stderr.starts_with(&format!("error: <stdin>:{start}"));
    assert!(run.status == 2 && is_expected, "{text}\n{}", run.stderr);
}

struct Run {
    status: i32,
    stdout: Vec<u8>,
    /// Without the line that says what `wire gen` assumed, which is in `note`.
    stderr: String,
    note: String,
}

impl Run {
    fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input).and_then(|()| stdin.rewind()).unwrap();
        let output = command.stdin(stdin).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        let (note, stderr) =
            stderr.split_inclusive('\n').partition(|line| line.starts_with("note: assumed"));
        Self { status: output.status.code().unwrap(), stdout: output.stdout, stderr, note }
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    /// The lines of a run that went well.
    #[track_caller]
    fn lines(&self) -> Vec<&str> {
        assert_eq!((self.status, &self.stderr[..]), (0, ""));
        self.text().lines().collect()
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}--- stderr\n{}--- status {}", self.text(), self.stderr, self.status)
    }
}

/// `text` as editors save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{FEFF}\n{text}\n \n\n").replace('\n', "\r\n");
    vec![
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}
