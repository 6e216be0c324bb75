//! Integer codes, prefixes and encodings.

use crate::common::*;
use std::borrow::Cow;
use std::rc::Rc;
use wire_core::ErrorKind::*;
use wire_core::dialect::{BaseData, Dialect, Format, IntCode, Len, Prefix, Text};
use wire_core::{Codec, Wire};

macro_rules! keyed {
    ($($name:ident: $($key:ident = $value:expr),+;)*) => {$(
        #[derive(Wire, Debug, PartialEq)]
        #[wire($($key = $value),+)]
        struct $name<T>(T);
    )*};
}

keyed! {
    Var: int = var;
    ZigZag: int = zigzag;
    Mirror: int = mirror;
    Wide: count = u24, len = u24, endian = big;
    Packed: count = mirror, len = mirror;
    Nullable: count = u8 + 1, len = var + 1;
    WithNul: len = u8 + nul;
    Units: len = units(u8), text = utf16be;
    Latin: len = u8, text = latin1;
    Java: len = nul, text = java;
    Gbk: len = u8, text = gbk;
    Korean: len = u8, text = euc_kr;
    Japanese: len = u8, text = shift_jis;
    Big5: len = u8, text = big5;
}

fn text(text: &str) -> String {
    text.into()
}

#[test]
fn var_is_leb128_of_the_bits() {
    check(Var((0u32, 127u32, 300u32, -1i32)), "00 7F AC02 FFFFFFFF0F");
    check(Var((u64::MAX, 1u16, 1.0f32)), "FFFFFFFFFFFFFFFFFF01 0100 0000803F");
    check(Var(vec![1u32, 128]), "0200 01 8001");
    assert_eq!(wire_core::from_slice(&bytes("8180808000")).ok(), Some(Var(1u32)));
    let error = refused::<(u8, Var<u32>)>("00 FFFFFFFF10", InvalidInteger);
    assert_eq!((error.path(), error.offset()), ("1.0", 1));
    refused::<Var<i32>>("808080808000", InvalidInteger);
    refused::<Var<u64>>("FFFFFFFFFFFFFFFFFF02", InvalidInteger);
}

#[test]
fn zigzag_moves_the_sign() {
    check(ZigZag((-1i32, 1i32, -65i64, 3u32)), "01 02 8101 03");
    check(ZigZag((i32::MIN, i32::MAX, i64::MIN)), "FFFFFFFF0F FEFFFFFF0F FFFFFFFFFFFFFFFFFF01");
}

#[test]
fn mirror_changes_its_form_at_each_limit() {
    check(Mirror((240u32, 241u32, 300u32, 2287u32)), "F0 F101 F13C F8FF");
    check(Mirror((2288u32, 67823u32, 67824u32, 1u32 << 24)), "F90000 F9FFFF FAF00801 FB00000001");
    check(Mirror((-1i32, u64::MAX)), "01 FFFFFFFFFFFFFFFFFF");
    refused::<Mirror<u32>>("FC0000000001", InvalidInteger);
}

#[test]
fn int_leaves_prefixes_and_plain_structs_right() {
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Pair(u32, u32);
    struct Studio;
    impl Dialect for Studio {
        const FORMAT: Format = BaseData::FORMAT.int(IntCode::Var).text(Text::FString);
    }
    check_in::<Studio, _>((vec![Pair(1, 300)], text("a")), "0100 01 AC02 02000000 6100");
}

#[test]
fn prefixes_and_tags_take_the_same_codes() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = var)]
    enum Tag {
        Low = -1,
        High = 300,
    }
    check(vec![Tag::Low, Tag::High], "0200 FFFFFFFF0F AC02");
    check(Wide((vec![7u8], text("a"))), "000001 07 000001 61");
    check(Packed(vec![(); 300]), "F13C");
    unwritable(&Wide(vec![(); 1 << 24]), TooLong);
    refused::<Packed<String>>("FC0000000001", InvalidLength);
}

#[test]
fn a_nullable_prefix_is_the_flag_of_an_option() {
    check(Nullable((None::<String>, Some(text("")), Some(text("a")), text(""))), "00 01 0261 01");
    check(Nullable((Some(None::<Vec<u8>>), Some(Rc::new(vec![7u8])), Some(7u8))), "0100 0207 0107");
    check(Nullable((None::<[u8; 1]>, Some([7u8]))), "00 0207");
    assert_eq!(wire_core::from_slice(&[0, 0]).ok(), Some(Nullable((text(""), Vec::<u8>::new()))));
    assert_eq!(wire_core::from_slice(&[2, b'a']).ok(), Some(Nullable(Some("a"))));
    check_write::<BaseData, _>(&Nullable(Some(&text("a"))), "0261");
    unwritable(&Nullable(vec![0u8; 255]), TooLong);
}

#[test]
fn a_length_can_count_a_nul_or_units() {
    check(WithNul((text("ab"), text(""))), "03 616200 01 00");
    refused::<WithNul<String>>("00 00", InvalidText);
    refused::<WithNul<String>>("02 6162", InvalidText);
    unwritable(&WithNul("a".repeat(255)), TooLong);
    check(Units(text("a😀")), "03 0061 D83DDE00");

    struct Odd;
    impl Dialect for Odd {
        const FORMAT: Format = BaseData::FORMAT.len(Len::Units(Prefix::U8));
    }
    unwritable_in::<Odd, _>("a", Unsupported);
    assert_eq!(Codec::<Odd>::new().from_slice::<&str>(&[0]).unwrap_err().kind(), Unsupported);
}

#[test]
fn a_len_that_is_a_sum_or_a_call_is_still_a_size() {
    const NAME_LEN: usize = 1;
    const fn units(count: usize) -> usize {
        2 * count
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Names(#[wire(len = NAME_LEN + 1)] String, #[wire(len = units(1))] String);
    check(Names(text("a"), text("b")), "6100 6200");
}

/// The bytes of the code pages are those that Python's codecs give.
#[test]
fn each_encoding_has_its_bytes() {
    check(Latin(text("aé")), "02 61E9");
    check(Java(text("a\0é😀")), "61 C080 C3A9 EDA0BDEDB880 00");
    check(Gbk(text("a中")), "03 61D6D0");
    check(Korean(text("한똠")), "04 C7D1 8C63");
    check(Japanese(text("あｱ")), "03 82A0 B1");
    check(Big5(text("中")), "02 A4A4");
    let Latin(ascii) = wire_core::from_slice::<Latin<Cow<str>>>(b"\x01a").unwrap();
    assert!(matches!(ascii, Cow::Borrowed("a")));
}

/// .NET 8 reads each of these codes as another character, or refuses it.
#[test]
fn what_windows_reads_as_another_character_is_read_but_not_written() {
    for (character, code) in [("Ж", [0xC7, 0xFA]), ("␀", [0xA3, 0xC0]), ("￭", [0xF9, 0xFE])] {
        unwritable(&Big5(character), InvalidText);
        assert_eq!(wire_core::from_slice(&[2, code[0], code[1]]).ok(), Some(Big5(text(character))));
    }
    for (character, code) in [("ǹ", [0xA8, 0xBF]), ("⿰", [0xA9, 0x8A]), ("䶮", [0xFE, 0x9F])] {
        unwritable(&Gbk(character), InvalidText);
        assert_eq!(wire_core::from_slice(&[2, code[0], code[1]]).ok(), Some(Gbk(text(character))));
    }
    // It has two codes, and Windows knows one of them.
    check(Big5(text("仝")), "02 C969");
    assert_eq!(wire_core::from_slice(&[2, 0xC6, 0xDF]).ok(), Some(Big5(text("仝"))));
}

#[test]
fn text_is_never_replaced() {
    let error = unwritable(&(0u8, Latin("a中")), InvalidText);
    assert_eq!(error.to_string(), "(u8, Latin<&str>).1.0 at byte 1: latin1 cannot hold U+4E2D");
    unwritable(&Gbk("😀"), InvalidText);
    // It would be read back as a backslash.
    unwritable(&Japanese("¥"), InvalidText);
    refused::<Gbk<String>>("01 D6", InvalidText);
    refused::<Gbk<String>>("04 81308130", InvalidText);
    for malformed in ["F09F9880 00", "EDA0BD 00", "C1A1 00", "80 00"] {
        refused::<Java<String>>(malformed, InvalidText);
    }
}
