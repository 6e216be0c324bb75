//! The bytes of each dialect, of users' own, and the cursor.

use crate::common::{bytes, check_in, refused_in, unwritable_in};
use std::borrow::Cow;
use wire_core::ErrorKind::*;
use wire_core::dialect::*;
use wire_core::{Codec, Wire};

#[derive(Wire, Debug, PartialEq)]
struct Sample {
    name: String,
    scores: Vec<u16>,
    title: Option<bool>,
    class: Class,
}

#[derive(Wire, Debug, PartialEq)]
enum Class {
    Knight,
    Mage,
}

fn sample() -> Sample {
    Sample { name: "a한".into(), scores: vec![0x0102], title: Some(false), class: Class::Mage }
}

struct Network;

impl Dialect for Network {
    const FORMAT: Format = Pdl::FORMAT.endian(Endian::Big).count(Prefix::U8).tag(Width::I16);
}

#[test]
fn one_value_in_every_dialect() {
    check_in::<BaseData, _>(sample(), "04000000 61ED959C  0100 0201  01 00  01000000");
    check_in::<Pdl, _>(sample(), "0400 61005CD5  0100 0201  01 00  0100");
    check_in::<ByteArray, _>(sample(), "04000000 61ED959C  01000000 0201  01 00  01000000");
    check_in::<UnrealArchive, _>(
        sample(),
        "FDFFFFFF 61005CD50000  01000000 0201  01000000 00000000  01",
    );
    check_in::<DotNet, _>(sample(), "04 61ED959C  01000000 0201  01 00  01000000");
    check_in::<Network, _>(sample(), "0004 0061D55C  01 0102  01 00  0001");
}

const GUID: uuid::Uuid = uuid::uuid!("00112233-4455-6677-8899-aabbccddeeff");

#[test]
fn dot_net_writes_a_char_as_utf8() {
    check_in::<DotNet, _>(('A', 7i32), "41 07000000");
    check_in::<DotNet, _>(vec!['é', '中', '😀'], "03000000 C3A9 E4B8AD F09F9880");
    for malformed in ["80", "C0", "C241", "E08080", "EDA080", "F4908080", "F5", "FF"] {
        refused_in::<DotNet, char>(malformed, InvalidChar);
    }
    check_in::<DotNet, _>(GUID, "33221100 5544 7766 8899AABBCCDDEEFF");
}

#[test]
fn unreal_writes_a_guid_as_four_numbers() {
    check_in::<UnrealArchive, _>(GUID, "33221100 77665544 BBAA9988 FFEEDDCC");
}

#[test]
fn unreal_gives_a_bool_one_byte_in_a_list_and_four_elsewhere() {
    use std::collections::{BTreeMap, BTreeSet, VecDeque};
    #[derive(Wire, Debug, PartialEq)]
    struct Keys(#[wire(count = none)] [bool; 1], #[wire(bool = u32)] Vec<bool>);
    #[derive(Wire, Debug, PartialEq, Clone)]
    #[wire(via = bool)]
    struct Switch(bool);
    impl From<bool> for Switch {
        fn from(is_on: bool) -> Self {
            Self(is_on)
        }
    }
    impl From<Switch> for bool {
        fn from(switch: Switch) -> Self {
            switch.0
        }
    }

    let list = "02000000 01 00";
    check_in::<UnrealArchive, _>(vec![true, false], list);
    check_in::<UnrealArchive, _>([true, false], list);
    check_in::<UnrealArchive, _>(VecDeque::from([true, false]), list);
    check_in::<UnrealArchive, _>(Box::<[bool]>::from([true, false]), list);
    check_in::<UnrealArchive, _>(vec![Box::new(true), Box::new(false)], list);
    check_in::<UnrealArchive, _>(vec![Switch(true), Switch(false)], list);
    check_in::<UnrealArchive, _>(Some(vec![vec![true]]), "01000000 01000000 01000000 01");
    refused_in::<UnrealArchive, Vec<bool>>("01000000 02", InvalidBool);

    check_in::<UnrealArchive, _>(vec![Some(true)], "01000000 01000000 01000000");
    check_in::<UnrealArchive, _>(vec![(true,)], "01000000 01000000");
    check_in::<UnrealArchive, _>(BTreeSet::from([true]), "01000000 01000000");
    check_in::<UnrealArchive, _>(BTreeMap::from([(7u8, true)]), "01000000 07 01000000");
    check_in::<UnrealArchive, _>(Keys([true], vec![true]), "01000000 01000000 01000000");
}

#[test]
fn the_char_and_guid_keys() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(char = utf8, guid = rfc)]
    struct Keys {
        letter: char,
        #[wire(char = utf16, endian = big)]
        unit: char,
        printed: uuid::Uuid,
        #[wire(guid = unreal, endian = big)]
        big: uuid::Uuid,
        #[wire(guid = dotnet, endian = big)]
        dot_net: uuid::Uuid,
    }
    let keys = Keys { letter: '中', unit: '中', printed: GUID, big: GUID, dot_net: GUID };
    let printed = "00112233445566778899AABBCCDDEEFF";
    let digits = format!("E4B8AD 4E2D {printed} {printed} 33221100554477668899AABBCCDDEEFF");
    check_in::<UnrealArchive, _>(keys, &digits);
}

#[test]
fn utf16() {
    check_in::<Pdl, _>(String::new(), "0000");
    check_in::<Pdl, _>(String::from("é🎉"), "0600 E900 3CD8 89DF");
    for malformed in ["0300 610062", "0200 3CD8", "0200 89DF", "0400 3CD8 6100", "0400 89DF 3CD8"] {
        refused_in::<Pdl, String>(malformed, InvalidText);
    }
    let error = refused_in::<Pdl, String>("0600 6100 6200 00DC", InvalidText);
    assert!(error.to_string().ends_with("a lone surrogate after 4 bytes of text"), "{error}");
}

#[test]
fn a_length_counts_bytes_and_not_characters() {
    assert_eq!(Codec::<Pdl>::new().to_vec(&"a".repeat(32_767)).unwrap()[..2], [0xFE, 0xFF]);
    let error = unwritable_in::<Pdl, _>(&"a".repeat(32_768), TooLong);
    assert!(error.to_string().ends_with("found 65536 bytes, allowed 65535"), "{error}");
}

#[test]
fn fstrings() {
    check_in::<UnrealArchive, _>(String::from("Hi"), "03000000 486900");
    check_in::<UnrealArchive, _>(String::from("中"), "FEFFFFFF 2D4E0000");
    check_in::<UnrealArchive, _>(String::from("é"), "FEFFFFFF E9000000");
    check_in::<UnrealArchive, _>(String::from("🎉"), "FDFFFFFF 3CD889DF0000");
    check_in::<UnrealArchive, _>(String::new(), "00000000");
    for (digits, text) in [("03000000 E9FF00", "éÿ"), ("01000000 00", ""), ("FFFFFFFF 0000", "")]
    {
        assert_eq!(
            Codec::<UnrealArchive>::new().from_slice::<String>(&bytes(digits)).unwrap(),
            text
        );
    }
    refused_in::<UnrealArchive, String>("02000000 4869", InvalidText);
    refused_in::<UnrealArchive, String>("FFFFFFFF 0001", InvalidText);
    refused_in::<UnrealArchive, String>("FEFFFFFF 3CD8 0000", InvalidText);
    refused_in::<UnrealArchive, String>("00000080", InvalidLength);
    refused_in::<UnrealArchive, String>("01000080", UnexpectedEnd);
    refused_in::<UnrealArchive, bool>("00010000", InvalidBool);
}

#[test]
fn latin1_is_read_only_if_it_can_be_written_back() {
    #[derive(Wire, Debug, PartialEq)]
    struct Name(#[wire(max = 3)] String);

    check_in::<UnrealArchive, _>(Name("abc".into()), "04000000 61626300");
    let name = Codec::<UnrealArchive>::new().from_slice::<Name>(&bytes("02000000 E900")).unwrap();
    check_in::<UnrealArchive, _>(name, "FEFFFFFF E9000000");
    refused_in::<UnrealArchive, Name>("03000000 61E900", TooLong);
}

#[test]
fn var_prefixes() {
    for (length, prefix) in [(0, "00"), (127, "7F"), (128, "8001"), (300, "AC02")] {
        check_in::<DotNet, _>("a".repeat(length), &format!("{prefix} {}", "61".repeat(length)));
    }
    let codec = Codec::<DotNet>::new();
    assert_eq!(codec.to_vec(&"a".repeat(16_384)).unwrap()[..4], [0x80, 0x80, 0x01, b'a']);
    assert_eq!(codec.from_slice::<String>(&bytes("8000")).unwrap(), "");
    assert_eq!(codec.from_slice::<String>(&bytes("8180808000 61")).unwrap(), "a");
    refused_in::<DotNet, String>("FFFFFFFF07", UnexpectedEnd);
    refused_in::<DotNet, String>("8080808008", InvalidLength);
    refused_in::<DotNet, String>("808080808000", InvalidLength);
}

#[test]
fn only_utf8_can_be_borrowed_whatever_the_text() {
    let error = Codec::<Pdl>::new().from_slice::<&str>(&[0, 0]).unwrap_err();
    assert_eq!(error.kind(), Unsupported);
    assert!(error.to_string().contains("Cow<str>"), "{error}");
    let ascii = bytes("03000000 486900");
    assert_eq!(
        Codec::<UnrealArchive>::new().from_slice::<&str>(&ascii).unwrap_err().kind(),
        Unsupported
    );

    assert!(matches!(
        Codec::<UnrealArchive>::new().from_slice(&ascii),
        Ok(Cow::<str>::Borrowed("Hi"))
    ));
    assert_eq!(Codec::<Pdl>::new().from_slice::<Cow<str>>(&[2, 0, b'a', 0]).unwrap(), "a");
}

#[test]
fn a_tag_too_wide_for_the_dialect_fails_every_variant() {
    #[derive(Wire, Debug, PartialEq)]
    enum Wide {
        Small = 1,
        Large = 256,
    }
    #[derive(Wire, Debug, PartialEq)]
    enum Signed {
        Negative = -1,
        Zero,
    }

    check_in::<Pdl, _>(Wide::Large, "0001");
    let error = unwritable_in::<UnrealArchive, _>(&Wide::Small, Unsupported);
    assert_eq!(error.to_string(), "Wide at byte 0: the tag or id 256 does not fit u8");
    refused_in::<UnrealArchive, Wide>("01", Unsupported);
    unwritable_in::<Pdl, _>(&Signed::Zero, Unsupported);
    refused_in::<Pdl, Signed>("0000", Unsupported);
}

#[test]
fn a_cursor_reads_piece_by_piece() {
    let input = bytes("07 0200 6100 02 FF");
    let mut cursor = Codec::<Pdl>::new().cursor(&input);
    assert_eq!(cursor.read::<u8>().unwrap(), 7);
    assert_eq!(cursor.read::<String>().unwrap(), "a");

    assert_eq!(cursor.read::<bool>().unwrap_err().offset(), 5);
    assert_eq!(cursor.read::<Vec<u8>>().unwrap_err().offset(), 5);
    assert_eq!((cursor.position(), cursor.remaining()), (5, &[2, 0xFF][..]));

    assert_eq!(cursor.read::<u16>().unwrap(), 0xFF02);
    assert_eq!(cursor.read::<u8>().unwrap_err().kind(), UnexpectedEnd);
}
