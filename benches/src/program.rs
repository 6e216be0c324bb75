//! The `wire` program: its tree and `capture`, against `decode --json` on the same frames.

#[path = "../../tests/common/captures.rs"]
#[allow(dead_code, reason = "only plain TCP is built here")]
mod captures;

use captures::{Connection, PCAP};
use fastrand::Rng;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use wire_benches::median;

const ROUNDS: usize = 7;
const CLIENTS: usize = 50;
const STREAM_SIZE: usize = 10 << 20;

/// As in `examples/game.xml`.
#[derive(wire_core::Wire)]
#[wire(framed)]
enum Message {
    #[wire(id = 1001)]
    Join { name: String, items: Vec<(i16, bool)> },
}

fn frames(size: usize) -> Vec<Vec<u8>> {
    let (rng, mut total) = (&mut Rng::with_seed(1), 0);
    let frame = || {
        let name = (0..rng.usize(3..12)).map(|_| rng.lowercase()).collect();
        let items = (0..rng.usize(..12)).map(|_| (rng.i16(0..1000), rng.bool())).collect();
        let frame = wire_core::to_vec(&Message::Join { name, items }).unwrap();
        total += frame.len();
        (total <= size).then_some(frame)
    };
    std::iter::from_fn(frame).collect()
}

/// Each frame has a packet of its own, which is the most work for each frame.
fn capture(frames: &[Vec<u8>]) -> Vec<u8> {
    let connect =
        |client| Connection::new(&format!("10.0.0.2:{}", 50000 + client), "10.0.0.1:7777");
    let mut clients: Vec<Connection> = (0..CLIENTS).map(connect).collect();
    let mut packets: Vec<_> = clients.iter().flat_map(Connection::handshake).collect();
    packets.extend(
        frames
            .iter()
            .enumerate()
            .map(|(at, frame)| clients[at % CLIENTS].send(at / CLIENTS % 2, frame)),
    );
    PCAP.of(&packets)
}

pub fn print() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let build = "build --quiet --release -p wire-core --features cli --target-dir target";
    assert!(
        Command::new(env!("CARGO"))
            .args(build.split(' '))
            .current_dir(&root)
            .status()
            .unwrap()
            .success()
    );
    let all = frames(STREAM_SIZE);
    for (name, bytes) in [
        ("frames.bin", all.concat()),
        ("all.pcap", capture(&all)),
        ("tenth.pcap", capture(&all[..all.len() / 10])),
    ] {
        std::fs::write(root.join("target").join(name), bytes).unwrap();
    }
    let time = |arguments: &str| {
        let (mut wire, start) = (Command::new(root.join("target/release/wire")), Instant::now());
        assert!(
            wire.args(arguments.split(' '))
                .current_dir(&root)
                .stdout(Stdio::null())
                .status()
                .unwrap()
                .success()
        );
        start.elapsed().as_secs_f64()
    };
    let commands = [
        ("`decode --json`", "decode examples/game.xml target/frames.bin --json"),
        ("`decode`", "decode examples/game.xml target/frames.bin"),
        ("`capture --json`", "capture examples/game.xml target/all.pcap --port 7777 --json"),
        (
            "`capture --json`, a tenth of the file",
            "capture examples/game.xml target/tenth.pcap --port 7777 --json",
        ),
        ("`capture`", "capture examples/game.xml target/all.pcap --port 7777"),
        ("`capture --stats`", "capture examples/game.xml target/all.pcap --port 7777 --stats"),
    ];
    let rounds: Vec<_> =
        (0..ROUNDS).map(|_| commands.map(|(_, arguments)| time(arguments))).collect();
    let seconds = |at: usize| median(rounds.iter().map(|round| round[at]).collect());
    println!("\n| command | ratio | seconds |\n|---|--:|--:|");
    for (at, (name, _)) in commands.iter().enumerate() {
        println!("| {name} | **{:.2}** | {:.2} |", seconds(at) / seconds(0), seconds(at));
    }
}
