//! The files `v3/values.*`. The types here stand for users' programs: never change them.

use super::{common, decode, encode, load, paragraphs, text};
use wire_core::Wire;
use wire_core::dialect::BaseData;
use wire_core::schema::Schema;

#[derive(Wire, Debug, PartialEq)]
struct Values {
    #[wire(count = zigzag, size = zigzag)]
    bytes: Vec<u8>,
    #[wire(count = i16, len = zigzag, null = -1, text = windows_1252)]
    names: Vec<Option<String>>,
    #[wire(count = until(b"\xFF\xFF\xFF\xFF"), endian = big)]
    serials: Vec<u32>,
    #[wire(float = scaled(i16, 100))]
    x: f32,
    #[wire(float = scaled(u16, 65536.0 / 360.0), endian = big)]
    angle: f64,
    #[wire(len = rest, lossy)]
    line: String,
}

#[test]
fn values() {
    let [written, cut] = &paragraphs("v3/values.txt")[..] else { panic!() };
    let values = Values {
        bytes: vec![9, 9],
        names: vec![None, Some("€".into())],
        serials: vec![0xFFFF_FF00],
        x: -1.25,
        angle: 90.0,
        line: "a\u{FFFD}".into(),
    };
    common::check_open_ended::<BaseData, _>(&values, written);
    assert_eq!(wire_core::from_slice::<Values>(&common::bytes(cut)).unwrap(), values);

    let flags = &["--type", "Values"];
    assert_eq!(load("v3/values.json"), Schema::of::<Values>().unwrap());
    assert_eq!(encode("v3/values.json", "v3/values.jsonl", flags), common::bytes(written));
    assert_eq!(decode("v3/values.json", &common::bytes(cut), flags), text("v3/values.jsonl"));
}
