//! Frames each way over TCP with SFML, Godot and Netty. The library's own code writes and reads each
//! value and each frame's length.

use crate::peer::{Peer, build, command_with_home, listen, source};
use std::process::Command;
use wire_core::dialect::{Dialect, Godot, Java, Sfml};
use wire_core::frame::{FrameReader, FrameWriter};
use wire_core::{Codec, Wire};

const TEXTS: [&str; 4] = ["", "plain", "你好，안녕", "é😀𠮷"];
/// `writeUTF` differs from UTF-8 for NUL, and for characters above U+FFFF.
const JAVA_TEXTS: [&str; 4] = ["", "a\0b", "你好，안녕", "é😀𠮷"];

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Frame {
    #[wire(id = 1001)]
    Values(Values),
    #[wire(id = 1002)]
    Heartbeat,
}

/// What `sfml/main.cpp`, `godot/peer.gd` and `java/NettyPeer.java` also compute.
#[derive(Wire, Debug, PartialEq)]
struct Values {
    flag: bool,
    signed: (i8, i16, i32, i64),
    unsigned: (u8, u16, u32, u64),
    floats: (f32, f64),
    text: String,
    scores: Vec<i32>,
}

impl Values {
    fn numbered(n: u8, texts: [&str; 4]) -> Self {
        Self {
            flag: n % 2 == 1,
            signed: (
                -1 - n as i8,
                -300 * i16::from(n) - 2,
                -1_000_003 * i32::from(n) - 3,
                -1_000_000_000_039 * i64::from(n) - 4,
            ),
            unsigned: (
                u8::MAX - n,
                u16::MAX - u16::from(n),
                u32::MAX - u32::from(n),
                u64::MAX - u64::from(n),
            ),
            floats: (f32::from(n) + 0.25, -1.0 - f64::from(n) / 3.0),
            // Some are long enough to use two bytes of their length.
            text: texts[usize::from(n % 4)].repeat(1 + usize::from(n % 3) * 30),
            scores: (0..i32::from(n % 5)).map(|i| i * 70_000 - i32::from(n)).collect(),
        }
    }
}

/// Runs `command` with a port as its last argument. It answers only if all our frames were right.
fn exchange<D: Dialect>(command: &mut Command, texts: [&str; 4]) {
    let frames = |first: u8| {
        (first..first + 8)
            .flat_map(move |n| [Frame::Values(Values::numbered(n, texts)), Frame::Heartbeat])
    };
    let (listener, port) = listen();
    let mut peer = Peer::start(command.arg(port));
    let stream = peer.accept(&listener);

    let mut writer = FrameWriter::with_codec(&stream, Codec::<D>::new());
    frames(0).for_each(|frame| writer.send(&frame).unwrap());

    let mut reader = FrameReader::<_, Frame, D>::new(&stream);
    for expected in frames(100) {
        assert_eq!(reader.next_frame().unwrap(), Some(expected));
    }
    assert_eq!(reader.next_frame().unwrap(), None);
    peer.finish(&[]);
}

#[test]
#[ignore = "needs g++ and libsfml-dev"]
fn sfml_packets() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join("peer");
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++20", "-Wall", "-Wextra", "-Werror"]).arg(source("sfml/main.cpp"));
    build(compiler.args(["-lsfml-network", "-lsfml-system", "-o"]).arg(&program));
    exchange::<Sfml>(&mut Command::new(program), TEXTS);
}

#[test]
#[ignore = "needs godot3-server"]
fn godot_stream_peer() {
    let home = tempfile::tempdir().unwrap();
    let mut godot = command_with_home("godot3-server", home.path());
    // Godot prints errors for the locale `C`.
    godot.env("LANG", "en_US");
    exchange::<Godot>(godot.arg("-s").arg(source("godot/peer.gd")), TEXTS);
}

#[test]
#[ignore = "needs a JDK and libnetty-java"]
fn java_data_streams_over_netty() {
    let classes = tempfile::tempdir().unwrap();
    let jars = ["buffer", "codec", "common", "resolver", "transport"]
        .map(|part| format!("/usr/share/java/netty-{part}.jar"));
    let class_path = format!("{}:{}", jars.join(":"), classes.path().display());
    // `java` could run the source file, but on a busy machine the compiling would use up our patience.
    let mut compiler = Command::new("javac");
    compiler.args(["-encoding", "UTF-8", "-cp", &class_path, "-d"]).arg(classes.path());
    build(compiler.arg(source("java/NettyPeer.java")));
    exchange::<Java>(Command::new("java").args(["-cp", &class_path, "NettyPeer"]), JAVA_TEXTS);
}
