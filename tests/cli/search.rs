//! `wire decode --search`

use crate::capture::chat;
use crate::common::bytes;
use crate::*;

fn chats(count: usize) -> Vec<u8> {
    bytes(CHAT).repeat(count)
}

#[test]
fn a_clean_stream_is_read_as_without_it() {
    let input = [chats(2), bytes(PING)].concat();
    assert_eq!(
        wire("decode game.xml --search", &input).lines(),
        wire("decode game.xml", &input).lines()
    );
}

#[test]
fn it_finds_the_first_frame_and_marks_the_guess() {
    let run = wire("decode game.xml --search", &chats(3)[5..]);
    run.assert_says(0, &["frame 1 (from byte 16): found after passing over 16 bytes"]);
    assert!(run.text().contains("frame 2 (from byte 37, guessed): Chat"), "{run}");
}

#[test]
fn it_goes_on_after_a_bad_header() {
    let input = [chats(1), vec![0xFF; 11], chats(3), vec![0xFF; 9]].concat();
    wire("decode game.xml --json", &input).assert_says(1, &["`--search` looks for"]);
    let run = wire("decode game.xml --json --search", [&chats(3), &input[..]].concat());
    run.assert_says(
        1,
        &["passing over 11 bytes", "no believable frame starts in the last 9 bytes"],
    );
    assert_eq!(run.text().lines().collect::<Vec<_>>(), [CHAT_JSON; 7]);
}

#[test]
fn a_length_past_the_end_hides_no_frame() {
    let mut wrong = chat(1, "a");
    wrong[5] = 1;
    let run = wire("decode game.xml --json --search", [chats(3), wrong, chats(2)].concat());
    assert_eq!((run.status, run.text().lines().count()), (1, 5), "{run}");
}
