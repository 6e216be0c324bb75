//! Runs the `console` blocks of the manual. Set `INSTA_UPDATE=always` to write their output anew.

use crate::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs `wire ARGUMENTS` or `echo TEXT | wire ARGUMENTS`.
fn output_of(line: &str) -> String {
    let (before, arguments) = line.split_once("wire ").unwrap();
    let input = before.trim_start_matches("echo ").trim_end_matches(" | ").trim_matches('\'');
    let run = Run::of(Folder::new().command(arguments).current_dir(ROOT), input.as_bytes());
    [run.text(), &run.stderr].concat()
}

#[test]
fn sessions_show_what_the_program_prints() {
    for page in ["README.md", "docs/capture.md", "docs/import.md", "docs/inspect.md", "docs/xml.md"]
    {
        replay(page, "```console", output_of);
    }
}

#[test]
#[ignore = "needs tshark"]
fn the_session_with_tshark_is_true() {
    let example = |name| std::fs::read(format!("{ROOT}/{name}")).unwrap();
    let folder = ["examples/game.xml", "examples/mismatch.pcap"]
        .into_iter()
        .fold(Folder::new(), |folder, name| folder.with(name, example(name)));
    replay("docs/capture.md", "```shell-session", |line| match line.split_once(' ').unwrap() {
        ("tshark", arguments) => {
            wireshark::tshark(&folder, &arguments.split(' ').collect::<Vec<_>>())
        }
        (_, arguments) => folder.run(arguments, "").text().into(),
    });
}

/// Two tests rewrite one page.
static PAGES: std::sync::Mutex<()> = std::sync::Mutex::new(());

fn is_updating() -> bool {
    std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always")
}

fn replay(page: &str, opening: &str, output_of: impl Fn(&str) -> String) {
    let (path, _lock) = (format!("{ROOT}/{page}"), PAGES.lock());
    let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (mut replayed, mut is_in_session, mut commands) = (String::new(), false, 0);
    for line in text.lines() {
        is_in_session &= line != "```";
        match line.strip_prefix("$ ") {
            Some(command) if is_in_session => {
                replayed += &format!("{line}\n{}", output_of(command));
                commands += 1;
            }
            _ if is_in_session => {}
            _ => replayed += &format!("{line}\n"),
        }
        is_in_session |= line == opening;
    }
    if is_updating() {
        std::fs::write(&path, &replayed).unwrap();
    } else {
        assert_eq!(replayed, text);
    }
    assert!(commands > 0, "{page}");
}

/// The client writes `Item.kind` as an `int`, and the server tells it to quit.
#[test]
fn the_example_capture_is_this_traffic() {
    use common::captures::{Connection, PCAP};
    let join = common::bytes("e9030000 13000000 03000000 416e6e 0200 07000000 01 09000000 00");
    let mut client = Connection::new("10.0.0.2:50000", "10.0.0.1:7777");
    let mut packets = client.handshake();
    packets.extend([
        client.send(0, &join),
        client.send(1, &common::bytes("ea030000 00000000")),
        client.close(1),
    ]);
    let path = format!("{ROOT}/examples/mismatch.pcap");
    if is_updating() {
        std::fs::write(&path, PCAP.of(&packets)).unwrap();
    }
    assert_eq!(std::fs::read(path).unwrap(), PCAP.of(&packets));
}

#[test]
fn each_line_of_hex_has_the_same_bytes() {
    let page = include_str!("../../docs/inspect.md");
    let blocks = page.split("```").filter_map(|block| block.strip_prefix("hex"));
    let lines: Vec<&str> = blocks.flat_map(|block| block.trim().lines()).collect();
    assert!(!lines.is_empty());
    lines.iter().for_each(|line| assert_hex(line, &[0xE9, 3, 0, 0]));
}
