//! A line of JSON that is far too large is refused with memory that depends on the limit alone.

use crate::common::counting::measure;
use std::collections::BTreeMap;
use wire_core::__tools::Target;
use wire_core::Wire;
use wire_core::schema::Schema;

const MAX_FRAME: usize = 1000;
const MANY: usize = 200_000;

#[derive(Wire)]
#[wire(framed)]
enum Message {
    List(#[wire(count = u32)] Vec<u8>),
    Short(Vec<u8>),
    Nested(Vec<Vec<u8>>),
    Map(#[wire(count = u32)] BTreeMap<u8, u8>),
    Array([u8; 2]),
    Pair((u8, u8)),
    Maybe(Option<Option<u8>>),
    Text(String),
    Flag(bool),
    Letter(char),
    Id(uuid::Uuid),
    #[wire(other)]
    Unknown(i32, Vec<u8>),
}

#[track_caller]
fn assert_refused(line: &str, start: &str) {
    let schema = Schema::of::<Message>().unwrap();
    let target = Target::new(&schema, None).unwrap();
    let (mistake, usage) = measure(|| target.encode(line, MAX_FRAME).unwrap_err());
    assert!(mistake.len() < 300 && mistake.starts_with(start), "{mistake:.300}");
    assert!(usage.peak < 10 * MAX_FRAME as isize, "{mistake}: {usage:?}");
    // Work on each item would allocate for it.
    assert!(usage.allocations < 10 * MAX_FRAME, "{mistake}: {usage:?}");
}

fn message(name: &str, field: &str) -> String {
    format!(r#"{{"{name}": {{"0": {field}}}}}"#)
}

fn many(item: &str) -> String {
    vec![item; MANY].join(",")
}

#[test]
fn long_lists() {
    let list = format!("[{}]", many("0"));
    // The header takes 8 bytes, and the count 4.
    assert_refused(&message("List", &list), "List.0[988]: frame too large");
    assert_refused(&message("Short", &list), "Short.0: too many items: found 200000");
    assert_refused(&message("Nested", &format!("[[], {list}]")), "Nested.0[1]: too many items");
    assert_refused(&message("Map", &format!("[{}]", many("[0,0]"))), "Map.0[494].key: frame too");
    assert_refused(&message("Map", &format!("[{list}]")), "Map.0[0]: expected an array of 2");
    assert_refused(&message("Array", &list), "Array.0: ");
    assert_refused(&message("Pair", &list), "Pair.0: expected an array of 2");
    assert_refused(&message("Maybe", &list), "Maybe.0: expected null");
    let unknown = format!(r#"{{"Unknown": {{"id": 99, "body": {list}}}}}"#);
    assert_refused(&unknown, "Unknown.body: frame too large");
}

#[test]
fn long_objects() {
    let members = many(r#""0": true"#);
    assert_refused(&format!("{{{members}}}"), r#"expected "Name" or"#);
    assert_refused(&format!(r#"{{"Flag": {{{members}}}}}"#), "Flag: the field `0` is given twice");
}

#[test]
fn long_strings() {
    for piece in ["a", r"\n", r"\u0041"] {
        let text = format!(r#""{}""#, piece.repeat(MANY));
        assert_refused(&message("Text", &text), "Text.0: frame too large");
        for name in ["List", "Pair", "Maybe", "Flag", "Letter", "Id"] {
            assert_refused(&message(name, &text), &format!("{name}.0: expected "));
        }
        assert_refused(&text, r#"expected "Name" or"#);
        assert_refused(&format!("{{{text}: {{}}}}"), r#"expected "Name" or"#);
        assert_refused(&format!(r#"{{"Flag": {{{text}: true}}}}"#), "Flag: expected a name");
    }
}

#[test]
fn escapes_and_spaces_do_not_count_against_the_limit() {
    let schema = Schema::of::<Message>().unwrap();
    let target = Target::new(&schema, None).unwrap();
    let frame = wire_core::to_vec(&Message::Text("A".repeat(900))).unwrap();
    let line = message("Text", &format!(r#""{}""#, r"\u0041".repeat(900)));
    assert_eq!(target.encode(&line, frame.len()), Ok(frame));

    let frame = wire_core::to_vec(&Message::Nested(vec![vec![], vec![1, 2]])).unwrap();
    let line = r#" { "Nested" : { "\u0030" : [ [ ] , [ 1 , 2 ] ] } } "#;
    assert_eq!(target.encode(&line.replace(' ', &" \t\r".repeat(999)), frame.len()), Ok(frame));
}
