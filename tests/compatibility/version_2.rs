//! The files in `v2/`. The types here stand for users' programs: never change them.

use super::{assert_states, check_frames, common, decode, encode, load, paragraphs, text};
use uuid::Uuid;
use wire_core::Wire;
use wire_core::dialect::{DotNet, UnrealArchive};
use wire_core::schema::Schema;

#[derive(Wire, Debug, PartialEq)]
struct Keys {
    #[wire(char = utf8)]
    utf8: Vec<char>,
    #[wire(char = utf16, endian = big)]
    utf16: char,
    #[wire(guid = dotnet)]
    dot_net: Uuid,
    #[wire(guid = rfc)]
    rfc: Uuid,
    #[wire(guid = unreal)]
    unreal: Uuid,
    #[wire(dialect = UnrealArchive)]
    flags: (bool, Vec<bool>),
}

#[derive(Wire, Debug, PartialEq)]
#[wire(magic = b"W2")]
struct Layouts {
    #[wire(int = var)]
    var: i32,
    #[wire(int = zigzag)]
    zigzag: i64,
    #[wire(int = mirror)]
    mirror: u32,
    #[wire(count = u24, len = mirror)]
    names: Vec<String>,
    #[wire(count = u8 + 1, len = var + 1)]
    nullable: Option<Vec<Option<String>>>,
    #[wire(len = u8 + nul, text = latin1)]
    latin1: String,
    #[wire(len = units(u8), text = utf16be)]
    utf16be: String,
    pages: Pages,
    #[wire(bits = 3, magic = b"!", endian = big)]
    count: u8,
    #[wire(bits = 5, pad = 1, endian = big)]
    turn: i8,
    #[wire(count = from(count))]
    tags: Vec<Tag>,
    #[wire(len = from(count), text = java)]
    java: String,
    #[wire(count = until(0xFF))]
    until: Vec<u8>,
    #[wire(count = flagged)]
    flagged: Vec<u8>,
    #[wire(when = turn < 0, size = u16 + 2)]
    sized: Option<u8>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(len = u8)]
struct Pages(
    #[wire(text = gbk)] String,
    #[wire(text = euc_kr)] String,
    #[wire(text = shift_jis)] String,
    #[wire(text = big5)] String,
);

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = var)]
enum Tag {
    Low,
    High = 300,
}

#[test]
fn layouts() {
    let layouts = Layouts {
        var: -1,
        zigzag: -65,
        mirror: 67824,
        names: vec!["a".into()],
        nullable: Some(vec![None, Some("b".into())]),
        latin1: "é".into(),
        utf16be: "中".into(),
        pages: Pages("中".into(), "한".into(), "あ".into(), "中".into()),
        count: 2,
        turn: -1,
        tags: vec![Tag::Low, Tag::High],
        java: "\0".into(),
        until: vec![1],
        flagged: vec![2],
        sized: Some(3),
    };
    let digits = paragraphs("v2/layouts.txt").concat();
    common::check(layouts, &digits);

    let (bytes, flags) = (common::bytes(&digits), ["--type", "Layouts"]);
    assert_states("v2/layouts.json", &Schema::of::<Layouts>().unwrap());
    assert_eq!(encode("v2/layouts.json", "v2/layouts.jsonl", &flags), bytes);
    assert_eq!(decode("v2/layouts.json", &bytes, &flags), text("v2/layouts.jsonl"));
}

#[test]
fn frames_in_every_dialect() {
    check_frames::<DotNet>("v2/DotNet.txt");
    check_frames::<UnrealArchive>("v2/UnrealArchive.txt");
}

#[test]
fn keys() {
    let guid = Uuid::from_u128(0x00112233_4455_6677_8899_AABBCCDDEEFF);
    let (utf8, flags) = (vec!['A', '中', '😀'], (true, vec![true, false]));
    let keys = Keys { utf8, utf16: '中', dot_net: guid, rfc: guid, unreal: guid, flags };
    let digits = paragraphs("v2/keys.txt").concat();
    common::check(keys, &digits);

    let (bytes, flags) = (common::bytes(&digits), ["--type", "Keys"]);
    assert_eq!(encode("v2/keys.json", "v2/keys.jsonl", &flags), bytes);
    assert_eq!(decode("v2/keys.json", &bytes, &flags), text("v2/keys.jsonl"));
}

#[test]
fn schema_files_are_read_whole() {
    assert_eq!(load("v2/keys.json"), Schema::of::<Keys>().unwrap());
    assert_states("v2/aliases.json", &load("v2/aliases.xml"));
}
