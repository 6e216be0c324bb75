//! The files `v3/expressions.*`. The types here stand for users' programs: never change them.

use super::{common, decode, encode, load, paragraphs, text};
use wire_core::Wire;
use wire_core::schema::Schema;

#[derive(Wire, Debug, PartialEq)]
struct Expressions {
    area: Area,
    #[wire(count = from(area.w * area.h - 1))]
    cells: Vec<u8>,
    #[wire(when = area.h < area.w)]
    more: Option<u8>,
    #[wire(when = !(more & 0x40) && area.w > 1)]
    level: Option<u8>,
    near: Offset,
    far: Offset,
    kind: u8,
    #[wire(count = u8, tag = from(kind))]
    items: Vec<Item>,
}

#[derive(Wire, Debug, PartialEq)]
struct Area {
    w: u8,
    h: u8,
}

#[derive(Wire, Debug, PartialEq)]
struct Offset {
    #[wire(bits = 1)]
    is_long: bool,
    #[wire(bits = 12, when = is_long)]
    long: Option<i16>,
    #[wire(bits = 4, when = !is_long)]
    short: Option<u8>,
    #[wire(bits = 3)]
    rest: u8,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u8)]
enum Item {
    Null,
    Short(i16),
}

#[test]
fn expressions() {
    let [digits] = &paragraphs("v3/expressions.txt")[..] else { panic!() };
    let value = Expressions {
        area: Area { w: 2, h: 3 },
        cells: vec![1, 2, 3, 4, 5],
        more: None,
        level: Some(9),
        near: Offset { is_long: false, long: None, short: Some(9), rest: 2 },
        far: Offset { is_long: true, long: Some(-2), short: None, rest: 5 },
        kind: 1,
        items: vec![Item::Short(7), Item::Short(-2)],
    };
    common::check(value, digits);

    let (schema, lines) = ("v3/expressions.json", "v3/expressions.jsonl");
    let (bytes, flags) = (common::bytes(digits), &["--type", "Expressions"]);
    assert_eq!(load(schema), Schema::of::<Expressions>().unwrap());
    assert_eq!(encode(schema, lines, flags), bytes);
    assert_eq!(decode(schema, &bytes, flags), text(lines));
}
