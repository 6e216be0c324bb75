//! The files in `v3/`. The types here stand for users' programs: never change them.

use super::{common, decode, encode, load, paragraphs, text};
use wire_core::dialect::TomWeiland;
use wire_core::schema::Schema;
use wire_core::{Codec, Wire};

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, sent_by = client, over = tcp)]
enum Request {
    #[wire(id = 1, extensible)]
    Hello {
        #[wire(size = u8, extensible)]
        team: Team,
        #[wire(default = 500)]
        level: u16,
    },
    Quit,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = signed_mirror)]
enum Team {
    Red = -2,
}

#[test]
fn keys() {
    let [written, longer, shorter] = &paragraphs("v3/keys.txt")[..] else { panic!() };
    let hello = |level| Request::Hello { team: Team::Red, level };
    common::check(hello(7), written);
    let read = |digits| wire_core::from_slice::<Request>(&common::bytes(digits)).unwrap();
    assert_eq!([read(longer), read(shorter)], [hello(7), hello(500)]);

    assert_eq!(load("v3/keys.json"), Schema::of::<(Request, Team)>().unwrap());
    assert_eq!(encode("v3/keys.json", "v3/keys.jsonl", &[]), common::bytes(written));
    assert_eq!(decode("v3/keys.json", &common::bytes(longer), &[]), text("v3/keys.jsonl"));
}

#[test]
fn the_dialect_of_tom_weiland() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed)]
    enum Packet {
        #[wire(id = 1)]
        Welcome { text: String, items: Vec<i16> },
    }
    let digits = paragraphs("v3/TomWeiland.txt").concat();
    let welcome = Packet::Welcome { text: "hi".into(), items: vec![7, 8] };
    common::check_in::<TomWeiland, _>(welcome, &digits);
    assert_eq!(load("v3/TomWeiland.json"), Codec::<TomWeiland>::new().schema::<Packet>().unwrap());
}

#[test]
fn messages_that_an_import_left_out() {
    let schema = load("v3/left_out.json");
    assert_eq!(decode("v3/left_out.json", &[5], &["--type", "Score"]), "{\"points\":5}\n");
    let diff = schema.diff(&schema).unwrap();
    assert!(
        !diff.is_compatible() && diff.changes().any(|change| change.place() == "Chat"),
        "{diff}"
    );
}
