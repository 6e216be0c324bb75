//! The dialects of libraries, against the bytes of those libraries.
//!
//! Bytes were recorded from the writers of .NET 8, LiteNetLib 2.1.3, Mirror 96.11, Hazel c6a228c,
//! DarkRift 2.11, SFML 2.5.1, Godot 3.2.3, OpenJDK 17 and tom-weiland/tcp-udp-networking 0566e95.
//! Those after a "by rule" comment were worked out from
//! the library's source or description, or from Wire's choice where it has no rule.

use crate::common::{bytes, check_in, check_write, refused_in, unwritable_in};
use glam::{DVec2, IVec2, IVec3, Quat, Vec2, Vec3};
use std::collections::{BTreeSet, VecDeque};
use wire_core::__tools::Target;
use wire_core::ErrorKind::*;
use wire_core::dialect::*;
use wire_core::frame::{Deframer, RawFrame};
use wire_core::{Codec, Wire};

/// Checks each `value => digits` in one dialect.
macro_rules! rows {
    ($dialect:ty; $($value:expr => $digits:expr),* $(,)?) => {
        $(check_in::<$dialect, _>($value, &$digits);)*
    };
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Frame {
    #[wire(id = 1)]
    Short(String, i32),
    #[wire(id = 3)]
    Long(String, i32),
    #[wire(id = 200)]
    Empty(String, i32),
}

#[derive(Wire, Debug, PartialEq)]
enum Team {
    Spectator = -1,
    Red,
    Blue,
    Guest = 300,
}

const GUID: uuid::Uuid = uuid::uuid!("00112233-4455-6677-8899-aabbccddeeff");

fn s(text: &str) -> String {
    text.into()
}

fn short() -> Frame {
    Frame::Short(s("hi"), 7)
}

fn long() -> Frame {
    Frame::Long("b".repeat(300), 0x1234_5678)
}

fn empty() -> Frame {
    Frame::Empty(s(""), -1)
}

/// `before`, then `unit` many times, then `after`.
fn run(before: &str, unit: &str, times: usize, after: &str) -> String {
    format!("{before} {} {after}", unit.repeat(times))
}

/// Big-endian `digits`, in that byte order.
fn ordered(order: Endian, digits: &str) -> String {
    let mut number = bytes(digits);
    if order == Endian::Little {
        number.reverse();
    }
    hex::encode(number)
}

// The libraries differ only in byte order here, so they share the next three tables. Each library was
// recorded with some of these rows.

fn small_numbers<D: Dialect>(order: Endian) {
    let o = |digits| ordered(order, digits);
    rows! { D;
        false => "00", true => "01", 0u8 => "00", 127u8 => "7F", 128u8 => "80", u8::MAX => "FF",
        0i16 => "0000", 1i16 => o("0001"), -1i16 => "FFFF", -300i16 => o("FED4"),
        i16::MIN => o("8000"), i16::MAX => o("7FFF"),
        0u16 => "0000", 300u16 => o("012C"), 32768u16 => o("8000"), u16::MAX => "FFFF",
    }
}

fn floats<D: Dialect>(order: Endian) {
    let o = |digits| ordered(order, digits);
    rows! { D;
        0f32 => "00000000", 0.1f32 => o("3DCCCCCD"), -2.25f32 => o("C0100000"),
        f32::MAX => o("7F7FFFFF"),
        0f64 => "0000000000000000", 0.1f64 => o("3FB999999999999A"),
        -2.25f64 => o("C002000000000000"), f64::MAX => o("7FEFFFFFFFFFFFFF"),
    }
}

fn fixed_numbers<D: Dialect>(int_order: Endian, float_order: Endian) {
    small_numbers::<D>(int_order);
    floats::<D>(float_order);
    let o = |digits| ordered(int_order, digits);
    rows! { D;
        0i32 => "00000000", -1i32 => "FFFFFFFF", 300i32 => o("0000012C"), -1144i32 => o("FFFFFB88"),
        0x1234_5678i32 => o("12345678"), i32::MIN => o("80000000"), i32::MAX => o("7FFFFFFF"),
        1u32 => o("00000001"), 67824u32 => o("000108F0"), u32::MAX => "FFFFFFFF",
        -300i64 => o("FFFFFFFFFFFFFED4"), 1i64 << 32 => o("0000000100000000"),
        i64::MIN => o("8000000000000000"), i64::MAX => o("7FFFFFFFFFFFFFFF"),
        0u64 => "0000000000000000", 0x0102_0304_0506_0708u64 => o("0102030405060708"),
        1u64 << 63 => o("8000000000000000"), u64::MAX => "FFFFFFFFFFFFFFFF",
    }
}

#[test]
fn dot_net() {
    fixed_numbers::<DotNet>(Endian::Little, Endian::Little);
    rows! { DotNet;
        'A' => "41", '中' => "E4B8AD", s("hi") => "02 6869", s("😀") => "04 F09F9880",
        "a".repeat(130) => run("8201", "61", 130, ""),
    }
}

#[test]
fn lite_net_lib() {
    fixed_numbers::<LiteNetLib>(Endian::Little, Endian::Little);
    rows! { LiteNetLib;
        'A' => "4100", '中' => "2D4E", s("hi") => "0300 6869", s("😀") => "0500 F09F9880",
        "a".repeat(130) => run("8300", "61", 130, ""),
        vec![1u8, 2, 255] => "0300 0102FF", Vec::<i32>::new() => "0000",
        Vec::<String>::new() => "0000", Vec::<bool>::new() => "0000",
        [1, 1, 0, 0, 1, 0, 0, 0].map(|bit| bit == 1).to_vec() => "0800 0101000001000000",
        GUID => "33221100 5544 7766 8899AABBCCDDEEFF",
        None::<i32> => "00", Some(5) => "01 05000000",
        // By rule.
        Team::Blue => "01000000", short() => "01000000 08000000 03006869 07000000",
    }
}

#[test]
fn lite_net_lib_writes_an_empty_string_as_null() {
    rows! { LiteNetLib;
        None::<String> => "0000",
        // By rule.
        s("") => "0000", vec![s(""), s("a")] => "0200 0000 020061", Some(s("a")) => "0200 61",
        // The library would write 0, but that would be read back as `None`.
        Some(s("")) => "0100",
    }
    assert_eq!(Codec::<LiteNetLib>::new().from_slice::<String>(&[1, 0]).unwrap(), "");
}

#[test]
fn the_longest_string_leaves_room_for_null() {
    fn check<D: Dialect>() {
        assert_eq!(Codec::<D>::new().to_vec(&"a".repeat(65_534)).unwrap()[..3], [0xFF, 0xFF, b'a']);
        unwritable_in::<D, _>(&"a".repeat(65_535), TooLong);
    }
    check::<LiteNetLib>();
    check::<Mirror>();
}

#[test]
fn mirror_compresses_wide_integers() {
    small_numbers::<Mirror>(Endian::Little);
    floats::<Mirror>(Endian::Little);
    rows! { Mirror;
        0i32 => "00", -1i32 => "01", 64i32 => "80", -65i32 => "81", 121i32 => "F102",
        -121i32 => "F101", -300i32 => "F267", 1144i32 => "F90000", -1145i32 => "F90001",
        33912i32 => "FAF00801", i32::MAX => "FBFEFFFFFF",
        0u32 => "00", 127u32 => "7F", 240u32 => "F0", 300u32 => "F13C", 2288u32 => "F90000",
        67824u32 => "FAF00801", 1u32 << 24 => "FB00000001", u32::MAX => "FBFFFFFFFF",
        1i64 => "02", 300i64 => "F268", 1i64 << 32 => "FC0000000002",
        0x0102_0304_0506_0708i64 => "FF100E0C0A08060402", i64::MIN => "FFFFFFFFFFFFFFFFFF",
        241u64 => "F101", 2287u64 => "F8FF", 67823u64 => "F9FFFF", 1u64 << 24 => "FB00000001",
        1u64 << 32 => "FC0000000001", 1u64 << 40 => "FD000000000001",
        1u64 << 48 => "FE00000000000001", 1u64 << 56 => "FF0000000000000001",
        u64::MAX >> 1 => "FFFFFFFFFFFFFFFF7F", u64::MAX => "FFFFFFFFFFFFFFFFFF",
        // By rule: an enum is written as its `int`.
        Team::Red => "00", Team::Spectator => "01", Team::Blue => "02", Team::Guest => "F268",
    }
}

#[test]
fn mirror_does_not_compress_nullable_integers_or_vectors() {
    rows! { Mirror;
        Some(0i32) => "01 00000000", Some(-300i32) => "01 D4FEFFFF",
        // By rule.
        None::<i32> => "00", Some(1u32) => "01 01000000", Some(-1i64) => "01 FFFFFFFFFFFFFFFF",
        Some(1u64) => "01 0100000000000000", vec![Some(1i32), None] => "03 0101000000 00",
        IVec2::new(1, -1) => "01000000 FFFFFFFF",
        Some(IVec3::new(1, 2, 3)) => "01 01000000 02000000 03000000",
        // A class that is not null. Its fields are compressed.
        Some((1i32, 1u32)) => "01 02 01",
    }
}

#[test]
fn mirror_keeps_zero_for_null() {
    let counting: Vec<u8> = (0..200).collect();
    rows! { Mirror;
        'é' => "E900", s("") => "0100", s("é中") => "0600 C3A9E4B8AD", s("a\0b") => "0400 610062",
        "b".repeat(300) => run("2D01", "62", 300, ""), uuid::Uuid::nil() => "00".repeat(16),
        Vec::<u8>::new() => "01", counting.clone() => format!("C9 {}", hex::encode(&counting)),
        vec![1, -2, 300] => "04 02 03 F268", vec![true, false, true] => "04 010001",
        vec![s("hi"), s(""), s("é中")] => "04 03006869 0100 0600C3A9E4B8AD",
        // By rule.
        None::<String> => "0000", Some(s("")) => "0100", None::<Vec<i32>> => "00",
        Some(Vec::<i32>::new()) => "01", Some(vec![1i32]) => "02 02", None::<BTreeSet<u8>> => "00",
        [7u8, 8] => "03 0708", vec![0u8; 240] => run("F101", "00", 240, ""),
        GUID => "33221100 5544 7766 8899AABBCCDDEEFF",
    }
    let from_null = Codec::<Mirror>::new().from_slice::<(String, Vec<i32>)>(&[0, 0, 0]).unwrap();
    assert_eq!(from_null, (s(""), vec![]));
}

#[test]
fn mirror_frames() {
    // The frame that was recorded is in `protocols`. These are by rule.
    rows! { Mirror;
        short() => "07 0100 03006869 0E",
        long() => run("F145 0300 2D01", "62", 300, "FBF0AC6824"),
    }
}

#[test]
fn hazel() {
    fixed_numbers::<Hazel>(Endian::Little, Endian::Little);
    rows! { Hazel;
        s("") => "00", s("é中") => "05 C3A9E4B8AD", s("a\0b") => "03 610062",
        "b".repeat(300) => run("AC02", "62", 300, ""), vec![1u8, 2, 255] => "03 0102FF",
        short() => "0700 01 026869 07000000", long() => run("3201 03 AC02", "62", 300, "78563412"),
    }
}

#[test]
fn dark_rift() {
    fixed_numbers::<DarkRift>(Endian::Big, Endian::Big);
    let counting: Vec<u8> = (0..200).collect();
    rows! { DarkRift;
        'A' => "00000002 4100", '中' => "00000002 2D4E", s("hi") => "00000004 68006900",
        s("😀") => "00000004 3DD800DE", "a".repeat(130) => run("00000104", "6100", 130, ""),
        Vec::<u8>::new() => "00000000",
        counting.clone() => format!("000000C8 {}", hex::encode(&counting)),
        vec![1, -2, 300] => "00000003 00000001 FFFFFFFE 0000012C",
        vec![s("hi"), s(""), s("é中")] => "00000003 0000000468006900 00000000 00000004E9002D4E",
        empty() => "0000000B 00 00C8 00000000 FFFFFFFF",
    }
}

#[test]
fn dark_rift_packs_a_list_of_bools() {
    let bools = |bits: &str| bits.chars().map(|bit| bit == '1').collect::<Vec<_>>();
    rows! { DarkRift;
        bools("101") => "00000003 A0", bools("1001101011") => "0000000A 9AC0",
        // Published in the library's `DarkRiftWriterTests.cs`.
        bools("110010101") => "00000009 CA80",
        // By rule.
        bools("") => "00000000", bools("10000001") => "00000008 81",
        [true, false, true] => "00000003 A0", VecDeque::from(bools("01")) => "00000002 40",
        (true, false) => "01 00",
    }
    check_write::<DarkRift, [bool]>(&[true, false, true], "00000003 A0");
}

#[test]
fn dark_rift_refuses_a_list_of_chars() {
    // The library writes a `char[]` as one string, and not as a count and many strings.
    let error = unwritable_in::<DarkRift, _>(&vec!['h', 'i'], Unsupported);
    assert!(error.to_string().ends_with("use `String`"), "{error}");
    unwritable_in::<DarkRift, _>(&Vec::<char>::new(), Unsupported);
    unwritable_in::<DarkRift, _>(&['h', 'i'], Unsupported);
    refused_in::<DarkRift, Vec<char>>("00000004 68006900", Unsupported);
    refused_in::<DarkRift, [char; 2]>("00000004 68006900", Unsupported);
}

#[test]
fn dark_rift_refuses_a_frame_that_has_flags() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed)]
    enum Open {
        Join,
        #[wire(other)]
        Unknown(i32, Vec<u8>),
    }
    // The command that starts each session, a ping and its answer, and then a game's message.
    let stream =
        "00000005 80 0000 0001  00000005 40 0000 1234  00000005 60 0000 1234  00000003 00 0000";
    let mut deframer = Deframer::<Open, DarkRift>::with_codec(Codec::new());
    deframer.push(&bytes(stream));
    for flags in ["0x80", "0x40", "0x60"] {
        let error = deframer.next_frame().unwrap_err();
        assert_eq!((error.kind(), error.is_fatal()), (UnknownId, false));
        assert!(error.to_string().contains(&format!("id 0 has the flags {flags}")), "{error}");
    }
    assert_eq!(deframer.next_frame().unwrap(), Some(Open::Join));
    refused_in::<DarkRift, RawFrame>("00000005 80 0000 0001", UnknownId);
    unwritable_in::<DarkRift, _>(&Open::Unknown(0x80_0000, vec![]), Invalid);

    let schema = Codec::<DarkRift>::new().schema::<Open>().unwrap();
    let verdict = Target::new(&schema, None).unwrap().decode(&bytes("00000005 80 0000 0001"));
    assert_eq!(verdict, Err((UnknownId, 0)));
}

#[test]
fn an_enum_whose_repr_disagrees_with_its_tag_needs_a_key() {
    macro_rules! team {
        ($name:ident: $repr:ident $(, $tag:ident)?) => {
            #[derive(Wire, Debug, PartialEq)]
            #[repr($repr)]
            $(#[wire(tag = $tag)])?
            enum $name {
                Red = 1,
            }
        };
    }
    team!(Small: u8);
    team!(Usual: i32);
    team!(Unsigned: u32);
    team!(Byte: u8, u8);
    team!(AsInt: u8, i32);
    team!(Compressed: u8, signed_mirror);

    let names_both = |error: wire_core::Error, ways: [&str; 2]| {
        let text = error.to_string();
        assert!(ways.iter().all(|tag| text.contains(&format!("`tag = {tag}`"))), "{text}");
    };
    names_both(unwritable_in::<LiteNetLib, _>(&Small::Red, Unsupported), ["u8", "i32"]);
    names_both(refused_in::<Mirror, Small>("01", Unsupported), ["u8", "signed_mirror"]);
    names_both(refused_in::<Mirror, Unsigned>("01", Unsupported), ["mirror", "signed_mirror"]);
    let no_schema = Codec::<Mirror>::new().schema::<Small>().unwrap_err().to_string();
    assert!(
        no_schema.contains("Small`: this library writes an enum as its base type"),
        "{no_schema}"
    );

    // By rule.
    rows! { LiteNetLib;
        Byte::Red => "01", AsInt::Red => "01000000", Usual::Red => "01000000", Unsigned::Red => "01000000",
    }
    rows! { Mirror; Byte::Red => "01", Compressed::Red => "02", Usual::Red => "02" }
    rows! { BaseData; Small::Red => "01000000" }
}

#[test]
fn a_struct_named_as_unitys_vector_needs_a_key_under_mirror() {
    #[derive(Wire, Debug, PartialEq)]
    struct Vector2Int {
        x: i32,
        y: i32,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(int = fixed)]
    struct Vector3Int(i32, i32, i32);

    let error = unwritable_in::<Mirror, _>(&Vector2Int { x: 1, y: 2 }, Unsupported);
    assert!(error.to_string().contains("`int = fixed`"), "{error}");
    refused_in::<Mirror, Vector2Int>("02 04", Unsupported);
    assert!(Codec::<Mirror>::new().schema::<Vector2Int>().is_err());
    rows! { Mirror; Vector3Int(1, 2, -1) => "01000000 02000000 FFFFFFFF" }
    rows! { Hazel; Vector2Int { x: 1, y: 2 } => "01000000 02000000" }
}

#[test]
fn lite_net_lib_has_no_null_list() {
    #[derive(Wire, Debug, PartialEq)]
    struct Bag(Option<Vec<u8>>);
    #[derive(Wire, Debug, PartialEq)]
    struct Flagged(#[wire(bool = u8)] Option<Vec<u8>>);

    let error = unwritable_in::<LiteNetLib, _>(&Bag(None), Unsupported);
    assert!(error.to_string().contains("remove the `Option`, or add `bool = u8`"), "{error}");
    refused_in::<LiteNetLib, Bag>("0000", Unsupported);
    refused_in::<LiteNetLib, Option<[u8; 1]>>("0100 07", Unsupported);
    assert!(Codec::<LiteNetLib>::new().schema::<Bag>().is_err());
    rows! { LiteNetLib; Flagged(Some(vec![7])) => "01 0100 07", Flagged(None) => "00" }
}

#[test]
fn sfml() {
    fixed_numbers::<Sfml>(Endian::Big, Endian::Little);
    rows! { Sfml;
        s("hi") => "00000002 6869", s("😀") => "00000004 F09F9880",
        "a".repeat(130) => run("00000082", "61", 130, ""),
        short() => "0000000E 00000001 000000026869 00000007",
        long() => run("00000138 00000003 0000012C", "62", 300, "12345678"),
    }
}

/// By rule. Lists and plain structs are copied whole where they can be, so each needs its own row.
#[test]
fn sfml_floats_are_little_endian_everywhere() {
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Mixed(u32, f32);
    rows! { Sfml;
        Mixed(1, 1.0) => "00000001 0000803F", vec![Mixed(1, 1.0)] => "00000001 00000001 0000803F",
        vec![1f32, -2.25] => "00000002 0000803F 000010C0", [1f64] => "00000001 000000000000F03F",
        vec![1u32] => "00000001 00000001", Some(1f32) => "01 0000803F",
        vec![Vec2::new(1.0, -2.25)] => "00000001 0000803F 000010C0",
        Vec3::X => "0000803F 00000000 00000000", DVec2::Y => "0000000000000000 000000000000F03F",
        Quat::IDENTITY => "00000000 00000000 00000000 0000803F",
        IVec2::new(1, 2) => "00000001 00000002",
    }
}

#[test]
fn godot() {
    fixed_numbers::<Godot>(Endian::Little, Endian::Little);
    rows! { Godot;
        s("hi") => "02000000 6869", s("😀") => "04000000 F09F9880",
        "b".repeat(300) => run("2C010000", "62", 300, ""),
        empty() => "0C000000 C8000000 00000000 FFFFFFFF",
        // By rule.
        vec![7u8] => "01000000 07",
    }
}

#[test]
fn java() {
    fixed_numbers::<Java>(Endian::Big, Endian::Big);
    rows! { Java;
        'é' => "00E9", s("") => "0000", s("é中") => "0005 C3A9E4B8AD", s("a\0b") => "0004 61C08062",
        "b".repeat(300) => run("012C", "62", 300, ""),
        // By rule. Each half of a surrogate pair takes three bytes.
        s("😀") => "0006 EDA0BD EDB880", vec![7u8] => "00000001 07",
        GUID => "00112233 4455 6677 8899AABBCCDDEEFF",
        short() => "0000000C 00000001 00026869 00000007",
    }
    refused_in::<Java, String>("0004 F09F9880", InvalidText);
    // The limit is on bytes, and a NUL takes two.
    unwritable_in::<Java, _>(&"\0".repeat(32_768), TooLong);
}

#[test]
fn tom_weiland() {
    fixed_numbers::<TomWeiland>(Endian::Little, Endian::Little);
    rows! { TomWeiland;
        s("hi") => "02000000 6869", s("") => "00000000",
        Vec3::new(1.0, 2.0, 3.0) => "0000803F 00000040 00004040",
        Quat::IDENTITY => "00000000 00000000 00000000 0000803F",
        short() => "0E000000 01000000 020000006869 07000000",
        empty() => "0C000000 C8000000 00000000 FFFFFFFF",
        long() => run("38010000 03000000 2C010000", "62", 300, "78563412"),
        // By rule: the tutorial writes a count with `Write(int)`.
        vec![true, false] => "02000000 0100",
    }
    // The class writes `?` for it.
    unwritable_in::<TomWeiland, _>(&"é", InvalidText);
    refused_in::<TomWeiland, String>("02000000 C3A9", InvalidText);
    let codec = Codec::<TomWeiland>::new();
    assert_eq!(codec.from_slice::<&str>(b"\x02\0\0\0hi").unwrap(), "hi");
    assert_eq!(codec.from_slice::<&str>(b"\x02\0\0\0\xC3\xA9").unwrap_err().kind(), InvalidText);
}

/// By rule: nothing was recorded from the game.
#[test]
fn minecraft() {
    fixed_numbers::<Minecraft>(Endian::Big, Endian::Big);
    rows! { Minecraft;
        s("a\0😀") => "06 6100F09F9880", "b".repeat(300) => run("AC02", "62", 300, ""),
        vec![1i32] => "01 00000001", vec![0u8; 128] => run("8001", "00", 128, ""),
        Team::Blue => "01", Team::Guest => "AC02", Team::Spectator => "FFFFFFFF0F",
        GUID => "00112233 4455 6677 8899AABBCCDDEEFF", Some(s("")) => "01 00",
        short() => "08 01 026869 00000007", empty() => "07 C801 00 FFFFFFFF",
        long() => run("B302 03 AC02", "62", 300, "12345678"),
    }
}
