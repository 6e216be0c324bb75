//! `magic`, `pad`, `bits`, `from`, `until`, `flagged`, `when` and `size`.

use crate::common::*;
use std::collections::BTreeSet;
use std::num::NonZeroU8;
use wire_core::ErrorKind::*;
use wire_core::dialect::BaseData;
use wire_core::{Wire, from_slice};

#[derive(Wire, Debug, PartialEq, Clone, Copy)]
enum Kind {
    Walk,
    Run = 2,
}

#[test]
fn magic_is_checked_and_padding_is_not() {
    const MARK: [u8; 1] = [7];
    const WORD: &[u8] = b"ab";
    #[derive(Wire, Debug, PartialEq)]
    #[wire(magic = WORD)]
    #[repr(C)]
    struct Record(#[wire(magic = MARK, pad = 2)] u8);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(magic = b"\xFF")]
    struct Empty;

    check((vec![Record(9)], Empty), "0100 6162 07 09 0000 FF");
    assert_eq!(from_slice(&bytes("6162 07 09 EEEE")).ok(), Some(Record(9)));
    let error = refused::<Record>("6162 08 09 0000", InvalidMagic);
    assert_eq!(
        error.to_string(),
        "Record.0 at byte 2: wrong magic: its byte 0 must be 0x07, found 0x08"
    );
    refused::<Record>("6163", InvalidMagic);
}

macro_rules! flags {
    ($name:ident, $endian:ident, $width:expr) => {
        #[derive(Wire, Debug, PartialEq)]
        #[wire(endian = $endian)]
        struct $name(
            #[wire(bits = 1)] bool,
            #[wire(bits = 2)] Kind,
            #[wire(bits = $width)] i16,
            #[wire(bits = 8)] u8,
        );
    };
}

const TURN_BITS: usize = 13;
flags!(Low, little, 13);
flags!(High, big, TURN_BITS);

#[test]
fn the_first_field_has_the_lowest_or_the_highest_bits() {
    check(Low(true, Kind::Run, -2, 9), "F5FF 09");
    check(High(true, Kind::Run, -2, 9), "DFFE 09");
    check(Low(false, Kind::Walk, 4095, 0), "F87F 00");
    let error = unwritable(&Low(true, Kind::Run, 4096, 0), Invalid);
    assert_eq!(error.to_string(), "Low.2 at byte 0: 4096 does not fit `bits = 13`");
    let error = refused::<(u8, Low)>("00 0200 00", UnknownTag);
    assert_eq!((error.path(), error.offset()), ("1.1", 1));
}

#[test]
fn bits_go_with_via_default_and_other() {
    #[derive(Wire, Debug, PartialEq)]
    enum Side {
        Left,
        #[wire(other)]
        Unknown(u8),
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Seat {
        #[wire(bits = 4, via = u8)]
        row: NonZeroU8,
        #[wire(bits = 4)]
        side: Side,
        #[wire(bits = 4, default)]
        low: u8,
        #[wire(bits = 4, default)]
        high: u8,
    }
    let seat = |side, low| Seat { row: NonZeroU8::MIN, side, low, high: 2 * low };
    check_open_ended::<BaseData, _>(&seat(Side::Unknown(5), 1), "51 21");
    assert_eq!(from_slice(&[1]).ok(), Some(seat(Side::Left, 0)));
    assert_eq!(refused::<Seat>("00", Invalid).path(), "row");
    unwritable(&seat(Side::Unknown(0), 0), Invalid);
    unwritable(&seat(Side::Unknown(16), 0), Invalid);
}

#[derive(Wire, Debug, PartialEq)]
struct Table<T, S> {
    rows: i64,
    #[wire(count = from(rows))]
    ids: Vec<T>,
    #[wire(len = from(rows))]
    name: S,
}

#[test]
fn an_earlier_field_holds_the_count() {
    let table = |rows, name: &str| Table { rows, ids: vec![1u16, 2], name: name.to_owned() };
    check(table(2, "é"), "0200000000000000 0100 0200 C3A9");
    assert_eq!(from_slice::<Table<(), &str>>(b"\x01\0\0\0\0\0\0\0a").unwrap().name, "a");
    let message = |table| unwritable(&table, Invalid).to_string();
    assert!(
        message(table(3, "abc"))
            .ends_with(".ids at byte 8: `rows` is 3, but the count of `ids` is 2")
    );
    assert!(message(table(2, "a")).ends_with("`rows` is 2, but `name` takes 1 byte"));
    assert_eq!(refused::<Table<u16, String>>("FFFFFFFFFFFFFF7F", UnexpectedEnd).path(), "ids");
    refused::<Table<u16, String>>("FFFFFFFFFFFFFFFF", InvalidLength);
    refused::<Table<(), String>>("FFFFFFFFFFFFFF7F", MemoryLimit);
}

#[derive(Wire, Debug, PartialEq)]
struct Until<T>(#[wire(count = until(b'\n'), max = 2)] T);

#[test]
fn a_byte_ends_the_list() {
    check(Until(vec![0x0A00u16, 1]), "000A 0100 0A");
    check(Until(BTreeSet::<u8>::new()), "0A");
    assert_eq!(from_slice(b"ab\n").ok(), Some(Until(&b"ab"[..])));
    assert_eq!(unwritable(&Until(vec![1u8, 10]), Invalid).path(), "0[1]");
    unwritable(&Until(vec![()]), Unsupported);
    assert!(refused::<Until<Vec<u8>>>("0102", UnexpectedEnd).to_string().contains("no byte 0x0a"));
    refused::<Until<Vec<u8>>>("0102030A", TooLong);
    refused::<Until<Vec<()>>>("01", Unsupported);
}

#[test]
fn a_flag_comes_before_each_item() {
    #[derive(Wire, Debug, PartialEq)]
    struct Flagged<T>(#[wire(count = flagged)] Vec<T>);
    check((Flagged(vec![7u8, 8]), Flagged(vec![()])), "0107 0108 00 01 00");
    refused::<Flagged<u8>>("0107 02", InvalidBool);
}

#[derive(Wire, Debug, PartialEq, Clone, Copy)]
#[repr(Rust, packed)]
struct Conditions {
    r#in: bool,
    flags: i8,
    kind: Kind,
    #[wire(when = r#in)]
    a: Option<u8>,
    #[wire(when = !r#in, magic = b"!", pad = 1)]
    b: Option<u8>,
    #[wire(when = flags & (1 | 4))]
    c: Option<u8>,
    #[wire(when = flags <= -2)]
    d: Option<u8>,
    #[wire(when = kind != Kind::Walk)]
    e: Option<u8>,
}

#[test]
fn a_condition_says_whether_an_option_has_a_value() {
    let first = Conditions {
        r#in: true,
        flags: 4,
        kind: Kind::Walk,
        a: Some(1),
        b: None,
        c: Some(3),
        d: None,
        e: None,
    };
    check(first, "01 04 00000000 01 03");
    let second = Conditions {
        r#in: false,
        flags: -8,
        kind: Kind::Run,
        a: None,
        b: Some(2),
        c: None,
        d: Some(4),
        e: Some(5),
    };
    check(second, "00 F8 02000000 210200 04 05");
    let message = |value| unwritable(&value, Invalid).to_string();
    assert_eq!(
        message(Conditions { a: None, ..first }),
        "Conditions.a at byte 6: `a` has no value, but `in` says that it has one"
    );
    assert!(
        message(Conditions { d: Some(0), ..first })
            .ends_with("`d` has a value, but `flags` says that it has none")
    );
}

#[test]
fn a_default_field_with_a_condition_must_take_bytes() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u8)]
    enum Late {
        Only(bool, #[wire(default, when = 0, count = rest)] Option<Vec<u8>>),
    }
    check_open_ended::<BaseData, _>(&Late::Only(true, Some(vec![7])), "00 01 07");
    assert_eq!(from_slice(&[0, 1]).ok(), Some(Late::Only(true, None)));
    unwritable(&Late::Only(true, Some(vec![])), Invalid);
}

#[test]
fn a_value_with_a_size_is_as_the_body_of_a_frame() {
    #[derive(Wire, Debug, PartialEq)]
    struct Inner(u8, #[wire(default)] u8);
    #[derive(Wire, Debug, PartialEq)]
    struct Outer(#[wire(size = u8 + 1)] Inner, #[wire(size = var, count = rest)] Vec<u8>, u8);

    check(Outer(Inner(1, 2), vec![3; 128], 4), &format!("03 0102 8001 {} 04", "03".repeat(128)));
    assert_eq!(from_slice(&bytes("02 01 00 04")).ok(), Some(Outer(Inner(1, 0), vec![], 4)));
    refused::<Outer>("04 0102EE 00 04", TrailingBytes);
    assert_eq!(refused::<Outer>("00 01 00 04", InvalidLength).path(), "0");
    refused::<Outer>("01 01 00 04", UnexpectedEnd);

    #[derive(Wire)]
    struct Small(#[wire(size = u8 + 1, count = rest)] Vec<u8>);
    assert_eq!(wire_core::wire_size(&Small(vec![0; 254])), 255);
    assert_eq!(unwritable(&Small(vec![0; 255]), TooLong).path(), "0");
}
