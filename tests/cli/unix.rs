//! What any command-line tool should do.

use crate::common::bytes;
use crate::*;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

#[test]
fn help() {
    let pages = ["", "gen", "decode", "capture", "encode", "diff"]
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

/// Sends each input a byte at a time, and waits for its line of JSON before it sends the next.
fn assert_live(options: &str, steps: &[(&[u8], &str)]) {
    let folder = Folder::new();
    let mut child = folder
        .command(&format!("decode game.xml --json {options}"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for (input, json) in steps {
        input.iter().for_each(|byte| stdin.write_all(&[*byte]).unwrap());
        assert_eq!(lines.recv_timeout(Duration::from_secs(60)).unwrap(), *json);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_frame_is_shown_before_the_input_ends() {
    assert_live("", &[(&bytes(CHAT), CHAT_JSON), (&bytes(PING), PING_JSON)]);
}

#[test]
fn a_frame_in_hex_is_shown_before_the_input_ends() {
    let pings = [
        "0100000000000000",
        "\n01 00 00 00 00 00 00 00",
        "\n01000000 00000000\n",
        "0000   01 00 00 00 00 00 00 00   ........\n",
        "00000000: 0100 0000 0000 0000  ........\n",
        "char ping[] = { 1, 0, 0, 0, 0, 0, 0, 0 }\n",
    ];
    pings.iter().for_each(|ping| assert_live("--hex", &[(ping.as_bytes(), PING_JSON)]));
    assert_live("--hex", &pings.map(|ping| (ping.as_bytes(), PING_JSON)));
}

#[test]
fn a_star_is_expanded_as_far_as_it_is_read() {
    // No memory holds what this stands for.
    let dump = "00000000  01 00 00 00 00 00 00 00  |........|\n*\n1000000000000000\n";
    let folder = Folder::new().with("dump.txt", dump);
    let mut command = folder.command("decode game.xml dump.txt --hex --json");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().take(20_000);
    assert_eq!(lines.filter(|line| line.as_ref().unwrap() == PING_JSON).count(), 20_000);
    assert!(child.wait().unwrap().success());
}
