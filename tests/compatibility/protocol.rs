//! The types and values of the files in `v1/`. They stand for users' programs: never change them.

use indexmap::IndexMap;
use std::collections::{BTreeMap, BTreeSet};
use std::net::Ipv4Addr;
use uuid::Uuid;
use wire_core::Wire;
use wire_core::dialect::Pdl;

/// Every message.
#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
pub enum Message {
    #[wire(id = 1001)]
    Numbers(Numbers),
    Containers(Containers),
    Keys(Keys),
    /// It has no body.
    Empty,
    #[wire(other)]
    Unknown(i32, Vec<u8>),
}

#[derive(Wire, Debug, PartialEq)]
pub struct Numbers {
    unsigned: (u8, u16, u32, u64, u128),
    signed: (i8, i16, i32, i64, i128),
    floats: (f32, f64),
    flag: bool,
    letter: char,
    position: glam::Vec3,
    guid: Uuid,
}

#[derive(Wire, Debug, PartialEq)]
pub struct Containers {
    /// Empty, ASCII, and neither.
    texts: Vec<String>,
    array: [u16; 2],
    set: BTreeSet<u8>,
    map: BTreeMap<i32, String>,
    ordered: IndexMap<u8, bool>,
    options: (Option<u8>, Option<u8>),
    shapes: Vec<Shape>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(name = "Game.Shape")]
pub enum Shape {
    Point,
    #[wire(id = 7)]
    Circle(f32),
    Scaled {
        by: u8,
        shape: Box<Shape>,
    },
    #[wire(other)]
    Unknown(i32),
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = i16, endian = big)]
pub enum Side {
    Left = -2,
}

#[derive(Wire, Debug, PartialEq)]
pub struct Keys {
    #[wire(via = u32, endian = big)]
    address: Ipv4Addr,
    side: Side,
    #[wire(count = var, max = 200)]
    long: Vec<u8>,
    #[wire(count = none)]
    bare: [u8; 2],
    #[wire(bool = u32)]
    wide: bool,
    #[wire(text = utf16, len = u8, endian = big, max = 8)]
    prefixed: String,
    #[wire(text = utf8, len = nul)]
    terminated: String,
    #[wire(text = utf16, len = nul32)]
    terminated_by_four: String,
    #[wire(text = utf8, len = 4)]
    fixed: String,
    #[wire(text = fstring)]
    unreal: String,
    #[wire(dialect = Pdl)]
    foreign: Vec<String>,
    #[wire(skip)]
    cache: u8,
    #[wire(default)]
    appended: u8,
    #[wire(default, count = rest)]
    rest: Vec<u16>,
}

pub fn messages() -> [Message; 5] {
    let numbers = Numbers {
        unsigned: (1, 2, 3, 4, 5),
        signed: (-1, -2, -3, -4, -5),
        floats: (1.5, -0.1),
        flag: true,
        letter: '中',
        position: glam::vec3(1.0, 2.0, 3.0),
        guid: Uuid::from_u128(0x00112233_4455_6677_8899_AABBCCDDEEFF),
    };
    let scaled = Shape::Scaled { by: 2, shape: Box::new(Shape::Circle(0.5)) };
    let containers = Containers {
        texts: vec![String::new(), "Hi".into(), "é한🎉".into()],
        array: [1, 2],
        set: [3, 4].into(),
        map: [(5, "five".into())].into(),
        ordered: [(9, true), (8, false)].into(),
        options: (None, Some(6)),
        shapes: vec![Shape::Point, scaled, Shape::Unknown(99)],
    };
    let keys = Keys {
        address: Ipv4Addr::LOCALHOST,
        side: Side::Left,
        long: vec![7; 128],
        bare: [1, 2],
        wide: true,
        prefixed: "a中".into(),
        terminated: "b".into(),
        terminated_by_four: "c".into(),
        fixed: "de".into(),
        unreal: "中".into(),
        foreign: vec!["f".into()],
        cache: 0,
        appended: 3,
        rest: vec![4, 5],
    };
    [
        Message::Numbers(numbers),
        Message::Containers(containers),
        Message::Keys(keys),
        Message::Empty,
        Message::Unknown(9, vec![0xAB]),
    ]
}
