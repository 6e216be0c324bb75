//! What any command-line tool should do.

use crate::common::bytes;
use crate::*;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

#[test]
fn help() {
    let pages = ["", "gen", "decode", "encode", "diff"]
        .map(|command| wire(&format!("{command} --help"), "").lines().join("\n"));
    insta::assert_snapshot!(pages.join("\n\n========\n\n"));
}

#[test]
fn a_wrong_argument_is_status_2() {
    let run = wire("decode game.xml --jsno", "");
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains("--json"), "{run}");
}

#[test]
fn colour_follows_the_environment() {
    let folder = Folder::new();
    let has_colour = |variables: &[&str]| {
        let mut command = folder.command("decode game.xml --hex");
        let run = Run::of(command.envs(variables.iter().map(|name| (name, "1"))), CHAT.as_bytes());
        run.text().contains('\x1B')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::new()
        .with("in.bin", bytes(PARTY).repeat(20_000))
        .with("in.jsonl", format!("{PARTY_JSON}\n").repeat(20_000));
    for arguments in ["decode game.xml in.bin", "encode game.xml in.jsonl"] {
        let mut child = folder
            .command(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn a_frame_is_shown_before_the_input_ends() {
    let folder = Folder::new();
    let mut child = folder
        .command("decode game.xml --json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for (frame, json) in [(CHAT, CHAT_JSON), (PING, PING_JSON)] {
        bytes(frame).iter().for_each(|byte| stdin.write_all(&[*byte]).unwrap());
        assert_eq!(lines.recv_timeout(Duration::from_secs(60)).unwrap(), json);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}
