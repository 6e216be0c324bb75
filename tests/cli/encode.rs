use crate::common::bytes;
use crate::*;
use insta::assert_snapshot;

#[test]
fn lines_become_frames_however_the_file_is_saved() {
    for file in as_saved(&[PING_JSON, CHAT_JSON, PARTY_JSON].join("\n")) {
        let run = Folder::new().with("in.jsonl", file).run("encode game.xml in.jsonl", "");
        assert_eq!((run.status, run.stdout), (0, bytes(&[PING, CHAT, PARTY].concat())));
    }
}

#[test]
fn hex_is_one_frame_a_line() {
    let run = wire("encode game.xml --hex", [PING_JSON, CHAT_JSON].join("\n"));
    assert_eq!(run.lines(), [PING, CHAT].map(|frame| hex::encode(bytes(frame))));
}

#[test]
fn bytes_that_look_like_styles_are_kept() {
    let run = wire("encode game.xml --type Chat", r#"{ "text": "\u001b[1m", "from": "7" }"#);
    assert_eq!(run.stdout, bytes("07000000 04000000 1B5B316D"));
}

#[test]
fn each_bad_line_is_reported_with_its_path() {
    let lines = [
        r#"{"Chat": {"from": 7}}"#,
        r#"{"Chat": {"from": 7, "text": "", "Text": ""}}"#,
        r#"{"Chat": {"from": 7, "from": 8, "text": ""}}"#,
        r#"{"Chat": {"from": 2147483648, "text": ""}}"#,
        r#"{"Chat": {"from": 1.5, "text": ""}}"#,
        r#"{"Chat": {"from": 7, "text": null}}"#,
        "",
        PING_JSON,
        r#"{"Pong": {}}"#,
        r#"{"Ping": {}, "Chat": {}}"#,
        r#"{"Ping": {"#,
        &PARTY_JSON.replace("HEALER", "BARD"),
        &PARTY_JSON.replace("615", "616"),
        &PARTY_JSON.replace("1.5", "1e39"),
        &PARTY_JSON.replace("[[9,", r#"[[9,""],[9,"#),
        &PARTY_JSON.replace(r#"[[9,"한"]]"#, r#"{"9":"한"}"#),
    ];
    assert_snapshot!(wire("encode game.xml --hex", lines.join("\r\n")));
}

#[test]
fn a_file_in_another_encoding_is_refused_at_its_line() {
    let gbk = [PING_JSON.as_bytes(), b"\n{\"Chat\":{\"from\":7,\"text\":\"\xD6\xD0\"}}"].concat();
    assert_snapshot!(wire("encode game.xml --hex", gbk));
}

#[test]
fn frames_and_lines_have_limits() {
    let runs = [CHAT_JSON.to_owned(), " ".repeat(2 << 20)]
        .map(|line| wire("encode game.xml --max-frame 20", line).to_string());
    assert_snapshot!(runs.join("\n\n"));
}
