//! Follows the tutorial from an empty folder, with stand-ins in place of Unity.

use super::toolchain::{Project, succeed};
use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

fn blocks(language: &str) -> Vec<&'static str> {
    let page = include_str!("../../docs/tutorial.md");
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).collect()
}

/// The first block of each language is all that is not types or game logic.
#[test]
fn little_of_it_is_boilerplate() {
    let lines =
        |language| blocks(language)[0].lines().filter(|line| !line.trim().is_empty()).count();
    assert!(lines("rust") <= 15, "{}", lines("rust"));
    assert!(lines("csharp") <= 10, "{}", lines("csharp"));
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
#[ignore = "needs mcs, the .NET SDK and the crate registry"]
fn two_players_exchange_positions_and_chat() {
    let (empty, target) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial"));
    let cargo = |folder: &Path, arguments: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        succeed(cargo.args(arguments).current_dir(folder).env("CARGO_TARGET_DIR", &target))
    };
    let mut folder = empty.path().to_owned();
    for line in blocks("sh")[0].trim().lines() {
        let words = line.split_whitespace().map(|word| match word {
            "--git" => "--path",
            "URL" => concat!(env!("CARGO_MANIFEST_DIR"), "/wire-core"),
            word => word,
        });
        match &words.collect::<Vec<_>>()[..] {
            ["cd", name] => folder.push(name),
            ["cargo", arguments @ ..] => {
                cargo(&folder, arguments);
            }
            other => panic!("{other:?}"),
        }
    }
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let source = |language| blocks(language).concat().replace("7777", &address.port().to_string());
    fs::write(folder.join("src/main.rs"), source("rust")).unwrap();
    cargo(&folder, &["build"]);
    let features = cargo(&folder, &["tree", "--edges", "normal", "--format", "{f}"]);
    assert!(features.contains("tokio-net") && !features.contains("codegen"), "{features}");

    let mut server = Command::new(target.join("debug/server"));
    let server = Server(server.current_dir(&folder).stderr(Stdio::piped()).spawn().unwrap());
    let is_listening = |_| {
        std::thread::sleep(Duration::from_millis(100));
        TcpStream::connect(address).is_ok()
    };
    assert!((0..300).any(is_listening));
    assert!(!empty.path().join("client").exists());
    cargo(&folder, &["test"]);

    let log = blocks("text")[0].trim().replace('"', "\\\"");
    let project = Project::new([])
        .with(&["UnityEngine", "TutorialPlayers"])
        .with_source("Player", &source("csharp"));
    project
        .with_source(
            "Expected",
            &format!("static class Expected {{ public const string Log = \"{log}\"; }}"),
        )
        .with_folder(&empty.path().join("client/Assets"))
        .passes();
    logs_a_bad_frame_and_stops_on_ctrl_c(server, TcpStream::connect(address).unwrap());
}

fn logs_a_bad_frame_and_stops_on_ctrl_c(mut server: Server, mut player: TcpStream) {
    player.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    // The unknown id 99, and then `Say` with an empty text.
    player.write_all(&[99, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0]).unwrap();
    let mut header = [0; 8];
    // Up to `Said`: the last players may still be leaving.
    while header[0] != 1 {
        player.read_exact(&mut header).unwrap();
        player.read_exact(&mut vec![0; header[4].into()]).unwrap();
    }
    succeed(Command::new("sh").args(["-c", &format!("kill -INT {}", server.0.id())]));
    player.read_to_end(&mut Vec::new()).unwrap();
    assert!(server.0.try_wait().unwrap().is_none(), "it waits for the player to close");
    drop(player);
    let log = std::io::read_to_string(server.0.stderr.take().unwrap()).unwrap();
    assert!(server.0.wait().unwrap().success() && log.contains("99"), "{log}");
}
