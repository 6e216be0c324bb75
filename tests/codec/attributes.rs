//! What each format key does to the bytes, and how far it reaches.

use crate::common;
use crate::common::{
    bytes, check, check_in, check_open_ended, refused, refused_in, unwritable, unwritable_in,
};
use std::collections::BTreeMap;
use wire_core::ErrorKind::*;
use wire_core::dialect::{BaseData, Dialect, Pdl, UnrealArchive};
use wire_core::{Wire, from_slice, read_into};

/// Declares a struct with one field that has these keys.
macro_rules! keyed {
    ($name:ident($type:ty): $($keys:tt)*) => {
        #[derive(Wire, Debug, PartialEq)]
        struct $name(#[wire($($keys)*)] $type);
    };
}

#[derive(Wire, Debug, PartialEq)]
struct Inner(u16, Vec<String>);

fn inner() -> Inner {
    Inner(1, vec!["a".into()])
}

#[test]
fn a_key_passes_through_containers_and_stops_at_derived_types() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(endian = big, count = u8, len = u16)]
    struct Outer(Vec<Vec<Option<Box<str>>>>, Vec<u16>, Vec<Inner>);

    let outer = Outer(vec![vec![Some("a".into())]], vec![1], vec![inner()]);
    check(outer, "01 01 01 0001 61   01 0001   01 0100 0100 01000000 61");
}

#[test]
fn the_nearest_key_wins() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(endian = big, count = u8, text = fstring)]
    struct Mixed {
        #[wire(endian = little, count = u32)]
        own: Vec<u16>,
        #[wire(dialect = Pdl)]
        foreign: Vec<String>,
        #[wire(dialect = Pdl, len = u8)]
        both: String,
        #[wire(text = utf8)]
        plain: String,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(len = u8)]
    struct Unreal(#[wire(text = fstring)] String);

    let mixed =
        || Mixed { own: vec![1], foreign: vec!["a".into()], both: "b".into(), plain: "c".into() };
    check(mixed(), "01000000 0100   0100 0200 6100   02 6200   00000001 63");
    check_in::<Pdl, _>(mixed(), "01000000 0100   0100 0200 6100   02 6200   0001 63");
    check(Unreal("a".into()), "02000000 6100");
}

#[test]
fn dialect_enters_derived_types_and_overrides_the_callers() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(dialect = Pdl)]
    struct Pinned(Inner);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(dialect = D)]
    struct Chosen<D: Dialect>(String, std::marker::PhantomData<D>);

    check_in::<UnrealArchive, _>(Pinned(inner()), "0100 0100 0200 6100");
    common::check_write::<BaseData, _>(&Chosen::<Pdl>("a".into(), Default::default()), "0200 6100");
}

#[test]
fn keys_on_a_recursive_field() {
    #[derive(Wire, Debug, PartialEq)]
    struct Tree(#[wire(count = u8, max = 2)] Vec<Tree>);

    check(Tree(vec![Tree(vec![Tree(vec![])])]), "01 01 00");
    assert_eq!(refused::<Tree>("01 03 00 00 00", TooLong).path(), "0[0].0");
}

#[test]
fn endian_covers_tags_and_plain_slices() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(endian = big, tag = u16)]
    enum Big {
        #[wire(id = 1)]
        Values(Vec<u32>, f32, char),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(endian = big)]
    struct Point(u16, u16);

    check(Big::Values(vec![2], 1.5, 'a'), "0001 0001 00000002 3FC00000 0061");
    check(vec![Point(1, 2)], "0100 0001 0002");
}

#[test]
fn counts_of_every_width() {
    macro_rules! widths {
        ($($width:ident: $digits:literal, $refused:literal $kind:ident;)*) => {$({
            keyed!(Counted(Vec<u8>): count = $width);
            check(Counted(vec![9]), $digits);
            refused::<Counted>($refused, $kind);
        })*};
    }
    widths! {
        u8: "01 09", "FF" UnexpectedEnd;
        i16: "0100 09", "0080" InvalidLength;
        u16: "0100 09", "0080" UnexpectedEnd;
        i32: "01000000 09", "00000080" InvalidLength;
        u32: "01000000 09", "FFFFFFFF" UnexpectedEnd;
        var: "01 09", "FFFFFFFF0F" InvalidLength;
    }
    keyed!(Tiny(Vec<u8>): count = u8);
    unwritable(&Tiny(vec![0; 256]), TooLong);
}

#[test]
fn count_none_drops_only_the_counts_of_arrays() {
    keyed!(Bare([[u8; 2]; 2]): count = none);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(count = u8)]
    struct Listed(#[wire(count = none)] Vec<[Vec<u8>; 1]>);

    check(vec![Bare([[1, 2], [3, 4]])], "0100 01020304");
    check(Listed(vec![[vec![7]]]), "01 01 07");
}

#[test]
fn count_rest_takes_what_is_left() {
    keyed!(Numbers(Vec<u16>): count = rest);
    keyed!(Nested(Vec<Vec<u8>>): count = rest, max = 2);
    keyed!(Pairs(BTreeMap<u8, String>): count = rest, len = u8);
    #[derive(Wire)]
    struct Borrowed<'a>(u8, #[wire(count = rest)] &'a [u8]);

    check_open_ended::<BaseData, _>(&Numbers(vec![]), "");
    check_open_ended::<BaseData, _>(&Numbers(vec![1, 2]), "0100 0200");
    check_open_ended::<BaseData, _>(&Nested(vec![vec![1, 2, 3], vec![]]), "0300 010203 0000");
    check_open_ended::<BaseData, _>(&Pairs([(1, "a".into())].into()), "01 01 61");
    assert_eq!(from_slice::<Borrowed>(&[1, 2, 3]).unwrap().1, [2, 3]);
    refused::<Numbers>("0100 02", UnexpectedEnd);
    refused::<Nested>("0000 0000 0000", TooLong);
    unwritable(&Nested(vec![vec![]; 3]), TooLong);
}

#[test]
fn count_rest_refuses_items_that_take_no_bytes() {
    keyed!(Units(Vec<()>): count = rest);
    keyed!(Boxes(Vec<Box<()>>): count = rest);

    refused::<Units>("01", Unsupported);
    refused::<Boxes>("01", Unsupported);
    unwritable(&Units(vec![()]), Unsupported);
    unwritable(&Boxes(vec![Box::new(())]), Unsupported);
}

#[test]
fn a_padded_var_count_before_an_array_is_read() {
    keyed!(Arrays(Vec<Array>): count = rest);
    keyed!(Array([u8; 1]): count = var);

    assert_eq!(from_slice::<Arrays>(&bytes("8100 07 01 08")).unwrap().0, [Array([7]), Array([8])]);
}

#[test]
fn terminated_text() {
    keyed!(Nul(String): len = nul);
    keyed!(Nul32(String): len = nul32);

    check(Nul("hi".into()), "6869 00");
    check(Nul(String::new()), "00");
    check(Nul32("中".into()), "E4B8AD 00000000");
    // The zero bytes of 'a' and U+0100 lie side by side, but are not one unit.
    check_in::<Pdl, _>(Nul("a\u{100}".into()), "6100 0001 0000");
    check_in::<Pdl, _>(Nul32("a".into()), "6100 00000000");
    unwritable(&Nul("a\0b".into()), InvalidText);
    unwritable_in::<Pdl, _>(&Nul32("\0".into()), InvalidText);
    refused::<Nul32>("61 00 62 00000000", InvalidText);
    refused::<Nul>("FF 00", InvalidText);
}

#[test]
fn fixed_size_text() {
    #[derive(Wire, Debug, PartialEq)]
    struct Name<const N: usize>(#[wire(len = N)] String);

    check(Name::<4>("hi".into()), "6869 0000");
    check(vec![Name::<3>("中".into()), Name(String::new())], "0200 E4B8AD 000000");
    check_in::<Pdl, _>(Name::<4>("한".into()), "5CD5 0000");
    assert_eq!(from_slice::<Name<4>>(&bytes("61 00 FFFF")).unwrap().0, "a");
    unwritable(&Name::<4>("中文".into()), TooLong);
    unwritable(&Name::<4>("a\0".into()), InvalidText);
    unwritable_in::<Pdl, _>(&Name::<3>(String::new()), Unsupported);
    refused_in::<Pdl, Name<3>>("000000", Unsupported);
}

#[test]
fn text_keeps_the_dialects_prefix() {
    keyed!(Utf8(String): text = utf8);
    keyed!(Utf16(String): text = utf16);
    keyed!(Short(String): len = u8);

    check_in::<Pdl, _>(Utf8("中".into()), "0300 E4B8AD");
    check_in::<UnrealArchive, _>(Utf8("a".into()), "01000000 61");
    check(Utf16("a".into()), "02000000 6100");
    unwritable(&Short("中".repeat(86)), TooLong);
    unwritable_in::<UnrealArchive, _>(&Short(String::new()), Unsupported);
    refused_in::<UnrealArchive, Short>("00", Unsupported);
}

#[test]
fn bool_covers_option_flags() {
    keyed!(Wide(Option<bool>): bool = u32);
    keyed!(Narrow(Option<bool>): bool = u8);

    check(Wide(Some(true)), "01000000 01000000");
    check_in::<UnrealArchive, _>(Narrow(Some(false)), "01 00");
}

#[test]
fn max_binds_the_outermost_collection_or_string() {
    keyed!(Lists(Option<Vec<Vec<u8>>>): max = 1);
    keyed!(Name(String): max = 3);
    keyed!(Ended(String): max = 1, len = nul);

    check(Lists(Some(vec![vec![1, 2]])), "01 0100 0200 0102");
    unwritable(&Lists(Some(vec![vec![], vec![]])), TooLong);
    refused::<Lists>("01 0200", TooLong);
    check(Name("中".into()), "03000000 E4B8AD");
    check_in::<UnrealArchive, _>(Name("abc".into()), "04000000 61626300");
    unwritable(&Name("中a".into()), TooLong);
    unwritable_in::<Pdl, _>(&Name("ab".into()), TooLong);
    unwritable_in::<UnrealArchive, _>(&Name("abcd".into()), TooLong);
    refused::<Name>("04000000 61626364", TooLong);
    refused_in::<UnrealArchive, Name>("05000000 6162636400", TooLong);
    refused::<Ended>("6162 00", TooLong);
}

#[test]
fn default_fields_may_be_missing_but_not_cut() {
    #[derive(Wire, Debug, PartialEq)]
    struct Settings(u8, #[wire(default)] u16, #[wire(default)] String);

    check_open_ended::<BaseData, _>(&Settings(1, 2, "a".into()), "01 0200 01000000 61");
    check_open_ended::<BaseData, _>(&Settings(1, 0, String::new()), "01 0000 00000000");
    assert_eq!(from_slice::<Settings>(&[1, 2, 0]).unwrap(), Settings(1, 2, String::new()));
    let mut old = Settings(9, 9, "old".into());
    read_into(&[1], &mut old).unwrap();
    assert_eq!(old, Settings(1, 0, String::new()));
    refused::<Settings>("01 02", UnexpectedEnd);
}

#[test]
fn other_keeps_an_unknown_tag() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u8)]
    enum Class {
        Knight,
        #[wire(other)]
        Unknown(i32),
        Mage,
    }
    #[derive(Wire, Debug, PartialEq)]
    enum Narrow {
        #[wire(other)]
        Unknown { tag: u8 },
    }

    check(vec![Class::Knight, Class::Mage, Class::Unknown(200)], "0300 00 01 C8");
    unwritable(&Class::Unknown(1), Invalid);
    unwritable(&Class::Unknown(256), Invalid);
    check(Narrow::Unknown { tag: 5 }, "05000000");
    refused::<Narrow>("00010000", UnknownTag);
}

#[derive(Wire, Debug, PartialEq, Clone)]
#[wire(via = u16, endian = big)]
struct Percent(u8);

impl From<Percent> for u16 {
    fn from(percent: Percent) -> Self {
        percent.0.into()
    }
}

impl TryFrom<u16> for Percent {
    type Error = String;

    fn try_from(value: u16) -> Result<Self, String> {
        if value <= 100 { Ok(Self(value as u8)) } else { Err(format!("{value} is over 100%")) }
    }
}

#[test]
fn via_converts_and_validates() {
    keyed!(Address(std::net::Ipv4Addr): via = u32, endian = big);
    #[derive(Wire, Debug, PartialEq)]
    struct Widened<T>(#[wire(via = u32)] T);

    check(vec![Percent(50)], "0100 0032");
    check(Address([127, 0, 0, 1].into()), "7F000001");
    check(Widened(7u8), "07000000");
    assert_eq!(refused::<Widened<u8>>("00010000", Invalid).path(), "0");
    let error = refused::<Vec<Percent>>("0200 0001 0065", Invalid);
    assert_eq!(error.to_string(), "Vec<Percent>[1] at byte 4: 101 is over 100%");
}

#[test]
fn a_conversions_error_needs_no_display() {
    #[derive(Wire, Debug, Clone)]
    #[wire(via = u8)]
    struct Nothing;
    impl From<Nothing> for u8 {
        fn from(_: Nothing) -> Self {
            0
        }
    }
    impl TryFrom<u8> for Nothing {
        type Error = ();

        fn try_from(_: u8) -> Result<Self, ()> {
            Err(())
        }
    }

    assert!(refused::<Nothing>("00", Invalid).to_string().contains("not a valid"));
}
