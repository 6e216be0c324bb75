//! The bytes of derived structs and enums.

use crate::common::{bytes, check, check_write, refused};
use std::collections::HashMap;
use wire_core::ErrorKind::*;
use wire_core::dialect::BaseData;
use wire_core::{Wire, from_slice, read_into, to_vec};

#[derive(Wire, Debug, PartialEq)]
struct Player {
    id: i32,
    attack: f32,
    online: bool,
    level: i64,
    slots: [i32; 1],
    friends: Vec<i32>,
    titles: HashMap<i32, String>,
    class: Class,
}

#[derive(Wire, Debug, PartialEq, Clone, Copy)]
enum Class {
    Knight,
    Mage,
}

const PLAYER: &str = "01000000 0000C03F 01 0200000000000000 0100 03000000 0000
                      0100 04000000 03000000 E4B8AD 01000000";

fn player() -> Player {
    Player {
        id: 1,
        attack: 1.5,
        online: true,
        level: 2,
        slots: [3],
        friends: vec![],
        titles: HashMap::from([(4, "中".into())]),
        class: Class::Mage,
    }
}

#[test]
fn a_player_alone_and_nested() {
    #[derive(Wire, Debug, PartialEq)]
    struct Login {
        session: i32,
        player: Player,
    }

    check(player(), PLAYER);
    check(Login { session: 7, player: player() }, &format!("07000000 {PLAYER}"));
    check(vec![player(), player()], &format!("0200 {PLAYER} {PLAYER}"));
}

#[test]
fn structs_of_every_shape() {
    #[derive(Wire, Debug, PartialEq)]
    struct Named {
        level: i32,
        name: String,
        attack: i16,
        online: bool,
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Tuple(u8, u16);
    #[derive(Wire, Debug, PartialEq)]
    struct Unit;

    let named = Named { level: 10, name: "韬老狮".into(), attack: 88, online: false };
    check(named, "0A000000 09000000 E99FACE88081E78BAE 5800 00");
    check(Tuple(1, 2), "01 0200");
    check(Unit, "");
    check(vec![Unit, Unit], "0200");
}

#[derive(Wire, Debug, PartialEq)]
enum Shape {
    Dot,
    Circle(u8),
    Label { text: String, size: u8 },
}

#[test]
fn enums_with_data() {
    check(Shape::Dot, "00000000");
    check(Shape::Circle(9), "01000000 09");
    check(Shape::Label { text: "a".into(), size: 2 }, "02000000 01000000 61 02");
    check(vec![Shape::Circle(9), Shape::Dot], "0200 01000000 09 00000000");
    refused::<Shape>("03000000", UnknownTag);
    refused::<Vec<Class>>("0200 01000000 02000000", UnknownTag);
}

#[test]
fn reading_into_an_enum_can_change_its_variant() {
    let mut shape = Shape::Label { text: "old".into(), size: 1 };
    read_into(&bytes("01000000 09"), &mut shape).unwrap();
    assert_eq!(shape, Shape::Circle(9));
}

#[test]
fn a_tag_is_the_id_or_the_discriminant_or_the_previous_plus_one() {
    const BASE: isize = 100;
    #[derive(Wire, Debug, PartialEq)]
    enum Code {
        Negative = -1,
        Zero,
        Shifted = 1 << 3,
        Nine,
        Constant = BASE,
        #[wire(id = 500)]
        Renumbered = 101,
        After,
        Own = Self::OWN,
        #[wire(id = Class::Mage)]
        FromEnum = 200,
    }
    impl Code {
        const OWN: isize = 7;
    }

    check(Code::Negative, "FFFFFFFF");
    check(Code::Zero, "00000000");
    check(Code::Shifted, "08000000");
    check(Code::Nine, "09000000");
    check(Code::Constant, "64000000");
    check(Code::Renumbered, "F4010000");
    check(Code::After, "F5010000");
    check(Code::Own, "07000000");
    check(Code::FromEnum, "01000000");
}

#[test]
fn repr_does_not_change_the_tag_but_tag_does() {
    #[derive(Wire, Debug, PartialEq)]
    #[repr(u8)]
    enum Repr {
        Top(u8) = !0,
    }
    check(Repr::Top(1), "FF000000 01");

    macro_rules! widths {
        ($($width:ident: $id:expr => $digits:literal,)*) => {$({
            #[derive(Wire, Debug, PartialEq)]
            #[wire(tag = $width)]
            enum Tagged {
                #[wire(id = $id)]
                Only,
            }
            check(Tagged::Only, $digits);
        })*};
    }
    widths! {
        u8: 255 => "FF",
        i8: -128 => "80",
        u16: 0xFFFE => "FEFF",
        i16: -2 => "FEFF",
        u32: 1 << 31 | 1 => "01000080",
        i32: i32::MIN => "00000080",
    }
}

#[test]
fn skipped_fields_are_read_as_default() {
    #[derive(Wire, Debug, PartialEq)]
    struct Cached {
        id: u8,
        #[wire(skip)]
        hits: usize,
    }

    check(vec![Cached { id: 1, hits: 0 }], "0100 01");
    let mut cached = Cached { id: 1, hits: 9 };
    assert_eq!(to_vec(&cached).unwrap(), [1]);
    read_into(&[2], &mut cached).unwrap();
    assert_eq!(cached, Cached { id: 2, hits: 0 });
}

#[test]
fn write_only_types_hold_references() {
    #[derive(Wire)]
    #[wire(write_only)]
    struct View<'a> {
        class: &'a Class,
        scores: &'a [u16],
    }

    check_write::<BaseData, _>(&View { class: &Class::Mage, scores: &[5] }, "01000000 0100 0500");
}

#[test]
fn derived_types_borrow() {
    #[derive(Wire, Debug, PartialEq)]
    struct Line<'a, 'b> {
        from: &'a str,
        data: &'b [u8],
    }

    let input = bytes("0100 01000000 61 0100 07");
    assert_eq!(from_slice::<Vec<Line>>(&input).unwrap(), [Line { from: "a", data: &[7] }]);
}

#[test]
fn recursive_types() {
    #[derive(Wire, Debug, PartialEq)]
    struct Tree<T> {
        value: T,
        children: Vec<Tree<T>>,
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Ping<T>(T, Option<Box<Pong<T>>>);
    #[derive(Wire, Debug, PartialEq)]
    struct Pong<T>(Vec<Ping<T>>);

    check(
        Tree { value: 1u8, children: vec![Tree { value: 2, children: vec![] }] },
        "01 0100 02 0000",
    );
    check(Ping(1u8, Some(Box::new(Pong(vec![Ping(2, None)])))), "01 01 0100 02 00");
}

/// With more than 24 fields, each variant gets a function of its own.
#[derive(Wire, Debug, PartialEq, Clone)]
#[wire(tag = u8)]
enum Large {
    Stop,
    Wide(u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8),
    Wider(u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8),
    Say { text: String, class: Option<Class> },
    Batch { all: Vec<Large> },
}

#[test]
fn a_large_enum_travels_like_any_other() {
    let say = Large::Say { text: "hi".into(), class: Some(Class::Mage) };
    check(Large::Wider(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12), "02 0102030405060708090A0B0C");
    check(say.clone(), "03 02000000 6869 01 01000000");
    let mut batch = Large::Batch { all: vec![say, Large::Stop] };
    check(batch.clone(), "04 0200 03 02000000 6869 01 01000000 00");

    read_into(&bytes("04 0100 03 01000000 21 00"), &mut batch).unwrap();
    assert_eq!(batch, Large::Batch { all: vec![Large::Say { text: "!".into(), class: None }] });

    let error = refused::<Large>("04 0100 03 00000000 01 07000000", UnknownTag).to_string();
    assert!(error.starts_with("Large.Batch.all[0].Say.class at byte 9"), "{error}");
}
