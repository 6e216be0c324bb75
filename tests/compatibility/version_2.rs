//! The files in `v2/`. The types here stand for users' programs: never change them.

use super::{check_frames, common, decode, encode, load, paragraphs, text};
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
    assert_eq!(load("v2/aliases.json"), load("v2/aliases.xml"));
    for name in ["v2/keys.json", "v2/aliases.json"] {
        assert!(load(name).to_json().contains(r#""wire_schema": 2"#));
    }
}
