//! `zigzag` prefixes, `null`, terminators, `len = rest`, `windows_1252` and `lossy`.

use crate::common::{
    bytes, check, check_in, check_open_ended, check_write, refused, refused_in, unwritable,
    unwritable_in,
};
use std::borrow::Cow;
use std::collections::BTreeSet;
use wire_core::__tools::Target;
use wire_core::ErrorKind::*;
use wire_core::dialect::{BaseData, Dialect, Format, NullCode, Prefix, Text, UnrealArchive};
use wire_core::frame::Deframer;
use wire_core::schema::Schema;
use wire_core::{Codec, Wire, fixed_size, from_slice, max_size};

#[test]
fn zigzag_is_a_prefix() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(count = zigzag, len = zigzag)]
    struct Zigzag<T>(T);
    #[derive(Wire, Debug, PartialEq)]
    struct Sized(#[wire(size = zigzag + 63)] u8);

    check(Zigzag(vec![9u8, 9]), "04 0909");
    check(Zigzag("a".repeat(64)), &format!("8001 {}", "61".repeat(64)));
    check(Sized(7), "8001 07");
    assert!(refused::<Zigzag<String>>("03", InvalidLength).to_string().ends_with("length -2"));
    refused::<Zigzag<String>>("FFFFFFFF1F", InvalidLength);
}

#[derive(Wire, Debug, PartialEq)]
#[wire(null = -1)]
struct Nullable<T>(T);

#[test]
fn minus_one_is_none() {
    check(Nullable(None::<Vec<u8>>), "FFFF");
    check(Nullable(Some(Vec::<u8>::new())), "0000");
    check(Nullable(Some(vec![None, Some("a".to_owned())])), "0200 FFFFFFFF 0100000061");
    check(Nullable((Some(None::<[u8; 1]>), Some(7u8))), "01 FFFF  01 07");
    refused::<Nullable<Option<Vec<u8>>>>("FEFF", InvalidLength);
    refused::<Nullable<Vec<u8>>>("FFFF", InvalidLength);
}

#[test]
fn minus_one_can_be_longer_than_any_value() {
    #[derive(Wire, Debug, PartialEq)]
    struct Short(#[wire(len = var, null = -1, max = 1)] Option<String>);

    check(vec![Short(None), Short(Some("".into()))], "0200 FFFFFFFF0F 00");
    assert_eq!(max_size::<Short>(), Some(5));
}

#[test]
fn minus_one_needs_a_sign() {
    struct Unsigned;
    impl Dialect for Unsigned {
        const FORMAT: Format = BaseData::FORMAT.count(Prefix::U8).null(NullCode::MinusOne);
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Flagged(#[wire(null = flag)] Option<Vec<u8>>);

    unwritable_in::<Unsigned, _>(&Some(vec![1u8]), Unsupported);
    refused_in::<Unsigned, Option<Vec<u8>>>("00", Unsupported);
    refused_in::<UnrealArchive, Nullable<Option<String>>>("FFFFFFFF", Unsupported);
    assert!(Codec::<Unsigned>::new().schema::<Nullable<Option<Vec<u8>>>>().is_err());
    check_in::<Unsigned, _>((None::<String>, Flagged(None)), "FFFFFFFF 00");
}

#[derive(Wire, Debug, PartialEq)]
struct Head<T>(#[wire(count = until(b"aba"))] T);

#[test]
fn a_terminator_can_have_several_bytes() {
    check(Head(Vec::<u8>::new()), "616261");
    check(Head(vec![0x6261u16, 0x6362]), "6162 6263 616261");
    // These bytes are not where an item starts.
    check(Head(vec![0x6162_6100u32]), "00616261 616261");
    assert_eq!(from_slice::<Head<&[u8]>>(b"abbaaba").unwrap().0, b"abba");
    assert_eq!(from_slice::<Head<&[u8]>>(b"xab").unwrap_err().kind(), UnexpectedEnd);

    let error = unwritable(&Head(vec![0u32, 0x61_6261]), Invalid);
    assert_eq!((error.path(), error.offset()), ("0[1]", 4));
    let error = unwritable(&Head(b"xab".to_vec()), Invalid).to_string();
    assert!(
        error.contains("byte 1: an item and what follows it start with the bytes 0x61 0x62 0x61")
    );
}

#[test]
fn a_list_is_refused_just_if_a_reader_would_end_it_early() {
    let schema = Schema::of::<Head<Vec<u8>>>().unwrap();
    let target = Target::new(&schema, Some("HeadOfVecU8")).unwrap();
    for (count, bits) in (0..7).flat_map(|count| (0..1 << count).map(move |bits| (count, bits))) {
        let items: Vec<u8> = (0..count).map(|at| b'a' + (bits >> at & 1)).collect();
        let whole = [&items[..], b"aba"].concat();
        let is_safe = whole.windows(3).position(|next| next == b"aba") == Some(count);
        let expected = is_safe.then_some(whole);
        assert_eq!(target.encode(&format!(r#"{{"0":{items:?}}}"#), 99).ok(), expected);
        assert_eq!(wire_core::to_vec(&Head(items)).ok(), expected);
    }
}

#[derive(Wire, Debug, PartialEq)]
struct Line(#[wire(len = rest, max = 3)] String);

#[test]
fn text_can_take_the_rest() {
    #[derive(Wire, Debug, PartialEq)]
    struct Sized(#[wire(len = rest, size = u8, text = utf16)] String, u8);

    check_open_ended::<BaseData, _>(&(7u8, Line("a\0b".into())), "07 610062");
    check_open_ended::<BaseData, _>(&Line("".into()), "");
    check(Sized("a".into(), 7), "02 6100 07");
    assert_eq!((fixed_size::<Line>(), max_size::<Line>()), (None, Some(3)));
    refused::<Line>("61626364", TooLong);
    refused::<Sized>("01 61 07", InvalidText);
    refused_in::<UnrealArchive, Line>("", Unsupported);
    unwritable(&Line("abcd".into()), TooLong);
    assert_eq!(unwritable(&(Line("a".into()), 7u8), Invalid).path(), "0.0");
}

#[test]
fn a_frame_with_no_length_finds_a_terminator_but_has_no_rest() {
    #[derive(Wire, Default)]
    struct Id(#[wire(frame_id)] u8);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Id)]
    enum Frame {
        Ended(Head<Vec<u8>>),
        Open(Line),
    }

    let mut deframer = Deframer::<Frame>::new();
    for &byte in b"\0abbaaba" {
        assert_eq!(deframer.next_frame().unwrap(), None);
        deframer.push(&[byte]);
    }
    assert_eq!(deframer.next_frame().unwrap(), Some(Frame::Ended(Head(b"abba".into()))));
    deframer.push(b"\x01a");
    assert_eq!(deframer.next_frame().unwrap_err().kind(), Unsupported);
}

#[test]
fn windows_1252_has_a_character_for_each_byte() {
    #[derive(Wire, Debug, PartialEq)]
    struct Western(#[wire(text = windows_1252, len = rest)] String);

    // As .NET 8 and Mono read these bytes.
    let signs = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".chars();
    let text = ('\0'..'\u{80}').chain(signs).chain('\u{A0}'..='ÿ').collect();
    check_open_ended::<BaseData, _>(&Western(text), &hex::encode(Vec::from_iter(0..=u8::MAX)));
    for lacking in ["\u{80}", "Ā"] {
        unwritable(&Western(lacking.into()), InvalidText);
    }
}

#[derive(Wire, Debug, PartialEq)]
#[wire(lossy, len = u8, count = u8)]
struct Lossy<T>(T);

struct Encoded<const IS_WIDE: bool>;

impl<const IS_WIDE: bool> Dialect for Encoded<IS_WIDE> {
    const FORMAT: Format = BaseData::FORMAT.text(if IS_WIDE { Text::Utf16 } else { Text::Ascii });
}

/// The expected text is what .NET 8 reads, with `?` for U+FFFD.
#[test]
fn invalid_text_is_replaced_as_in_dot_net() {
    fn read<D: Dialect>(digits: &str) -> String {
        let (input, codec) =
            (bytes(&format!("{:02x}{digits}", digits.len() / 2)), Codec::<D>::new());
        let mut reused = Lossy("old".to_owned());
        codec.read_into(&input, &mut reused).unwrap();
        assert_eq!(codec.from_slice::<Lossy<Cow<'_, str>>>(&input).unwrap().0, reused.0);
        reused.0.replace('\u{FFFD}', "?")
    }
    let narrow = ["61e4b8", "c080", "e08080", "eda080", "f09f9841", "f4908080", "e441", "80bf"];
    assert_eq!(narrow.map(read::<BaseData>), ["a?", "??", "???", "???", "?A", "????", "?A", "??"]);
    let wide = ["610000d8", "00d84100", "00dc00d8", "610041", "00d841", "00d800d800dc"];
    assert_eq!(wide.map(read::<Encoded<true>>), ["a?", "?A", "??", "a?", "??", "?\u{10000}"]);
}

#[test]
fn replacements_count_as_memory_but_not_for_max() {
    #[derive(Wire, Debug, PartialEq)]
    struct Name(#[wire(lossy, len = 3, max = 3)] String);

    let read =
        |memory| Codec::<BaseData>::new().max_memory(memory).from_slice::<Name>(b"a\xE4\xB8");
    assert_eq!(read(3).unwrap_err().kind(), MemoryLimit);
    assert_eq!(read(4).unwrap().0, "a\u{FFFD}");
    unwritable(&read(4).unwrap(), TooLong);
    refused::<Lossy<arrayvec::ArrayString<2>>>("01 FF", TooLong);
    refused::<Lossy<BTreeSet<String>>>("02 01FE 01FF", DuplicateKey);
}

#[test]
fn lossy_is_refused_where_it_cannot_work() {
    #[derive(Wire)]
    #[wire(lossy, len = u8)]
    struct Mixed(#[wire(text = ascii)] String, #[wire(text = latin1)] String);

    assert_eq!(from_slice::<Lossy<&str>>(b"\x01a").unwrap_err().kind(), Unsupported);
    assert!(matches!(from_slice(b"\x01a"), Ok(Lossy(Cow::<str>::Borrowed("a")))));
    refused_in::<Encoded<false>, Lossy<String>>("01 61", Unsupported);
    assert!(Codec::<Encoded<false>>::new().schema::<Lossy<String>>().is_err());
    check_write::<BaseData, _>(&Mixed("a".into(), "é".into()), "0161 01E9");
}
