//! What an error says.

use crate::common::{bytes, refused, unwritable};
use std::collections::BTreeMap;
use wire_core::ErrorKind::*;
use wire_core::{Error, Wire};

#[derive(Wire, Debug)]
struct Lobby {
    players: Vec<Player>,
}

#[derive(Wire, Debug)]
struct Player {
    id: u8,
    name: String,
}

#[derive(Wire, Debug)]
#[wire(tag = u8)]
enum Event {
    Joined(Player),
    Voted { votes: BTreeMap<u8, bool> },
}

#[test]
fn an_error_is_one_pointer_and_crosses_threads() {
    fn boxed(error: Error) -> Box<dyn std::error::Error + Send + Sync> {
        error.into()
    }
    assert_eq!(size_of::<wire_core::Result<()>>(), size_of::<usize>());
    assert!(boxed(refused::<bool>("02", InvalidBool)).to_string().contains("found 2"));
}

#[test]
fn it_names_the_path_and_the_start_of_the_bad_value() {
    let error = refused::<Lobby>("0200 01 00000000 02 02000000 61FF", InvalidText);
    assert_eq!((error.path(), error.offset(), error.is_fatal()), ("players[1].name", 8, false));
    assert_eq!(
        error.to_string(),
        "Lobby.players[1].name at byte 8: invalid UTF-8 after 1 byte of text"
    );
}

#[test]
fn paths_pass_through_variants_maps_and_tuples() {
    assert_eq!(refused::<Event>("00 01 FFFFFFFF", InvalidLength).path(), "Joined.name");
    assert_eq!(refused::<Event>("01 0100 07 02", InvalidBool).path(), "Voted.votes[0].value");
    assert_eq!(refused::<Event>("00 01", UnexpectedEnd).path(), "Joined");
    assert_eq!(refused::<(u8, [Option<bool>; 1])>("00 0100 01 05", InvalidBool).path(), "1[0]");
}

#[test]
fn messages_give_the_numbers() {
    for (error, message) in [
        (
            refused::<Lobby>("0100 01 09000000 6162", UnexpectedEnd),
            "Lobby.players[0].name at byte 3: input ends early: needs at least 9 bytes, has 2, 7 missing",
        ),
        (refused::<Lobby>("FEFF", InvalidLength), "Lobby.players at byte 0: negative count -2"),
        (
            refused::<Lobby>("0000 0102", TrailingBytes),
            "Lobby at byte 2: 2 bytes left after the value",
        ),
        (refused::<Vec<Event>>("0100 09", UnknownTag), "Vec<Event>[0] at byte 2: unknown tag 9"),
        (
            refused::<[u8; 1]>("0200 0102", InvalidLength),
            "[u8; 1] at byte 0: the array's count must be 1, found 2",
        ),
        (
            unwritable(&(1u8, '🎉'), InvalidChar),
            "(u8, char).1 at byte 1: a char must be one UTF-16 unit and no surrogate, found U+1F389",
        ),
        (
            wire_core::to_slice("hello", &mut [0; 4]).unwrap_err(),
            "str at byte 4: buffer too small: needs 9 bytes, has 4",
        ),
    ] {
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn reading_into_a_value_counts_items_from_the_first() {
    let mut lobby = Lobby { players: vec![Player { id: 0, name: "old".into() }] };
    let input = bytes("0300 01 00000000 02 00000000 03 01000000 FF");
    assert_eq!(wire_core::read_into(&input, &mut lobby).unwrap_err().path(), "players[2].name");
}
