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
    for page in ["README.md", "docs/inspect.md", "docs/xml.md"] {
        let path = format!("{ROOT}/{page}");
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
            is_in_session |= line == "```console";
        }
        if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
            std::fs::write(&path, &replayed).unwrap();
        } else {
            assert_eq!(replayed, text);
        }
        assert!(commands > 0, "{page}");
    }
}

#[test]
fn each_line_of_hex_has_the_same_bytes() {
    let page = include_str!("../../docs/inspect.md");
    let blocks = page.split("```").filter_map(|block| block.strip_prefix("hex"));
    let lines: Vec<&str> = blocks.flat_map(|block| block.trim().lines()).collect();
    assert!(!lines.is_empty());
    lines.iter().for_each(|line| assert_hex(line, &[0xE9, 3, 0, 0]));
}
