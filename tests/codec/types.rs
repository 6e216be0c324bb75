//! The bytes of each built-in type, in the default dialect.

use crate::common::{bytes, check, check_write, refused, unwritable};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;
use wire_core::ErrorKind::*;
use wire_core::dialect::BaseData;
use wire_core::{from_slice, read_into, to_vec};

#[test]
fn numbers() {
    check(0xFEu8, "FE");
    check(-2i8, "FE");
    check(0x0102u16, "0201");
    check(-2i16, "FEFF");
    check(0x0102_0304u32, "04030201");
    check(i32::MIN, "00000080");
    check(0x0102_0304_0506_0708u64, "0807060504030201");
    check(-2i64, "FEFFFFFFFFFFFFFF");
    check(1u128 << 120, "00000000 00000000 00000000 00000001");
    check(-2i128, "FEFFFFFF FFFFFFFF FFFFFFFF FFFFFFFF");
    check(1.5f32, "0000C03F");
    check(-2.0f64, "00000000000000C0");
}

#[test]
fn floats_keep_their_bits() {
    let signalling = bytes("0100807F");
    assert_eq!(from_slice::<f32>(&signalling).unwrap().to_bits(), 0x7F80_0001);
    assert_eq!(to_vec(&f32::from_bits(0x7F80_0001)).unwrap(), signalling);
    check_write::<BaseData, _>(&-0.0f64, "0000000000000080");
}

#[test]
fn bools() {
    check(false, "00");
    check(true, "01");
    refused::<bool>("02", InvalidBool);
    refused::<Vec<bool>>("0200 01 02", InvalidBool);
    refused::<Option<u8>>("02 00", InvalidBool);
}

#[test]
fn chars() {
    check('a', "6100");
    check('한', "5CD5");
    check('\u{FFFF}', "FFFF");
    unwritable(&'🎉', InvalidChar);
    refused::<char>("00D8", InvalidChar);
    refused::<char>("FFDF", InvalidChar);
}

#[test]
fn strings() {
    check(String::new(), "00000000");
    check(String::from("a\0b"), "03000000 610062");
    check(String::from("韬老狮"), "09000000 E99FACE88081E78BAE");
    check(Box::<str>::from("🎉"), "04000000 F09F8E89");
    check(Rc::<str>::from("hi"), "02000000 6869");
    check(Arc::<str>::from("hi"), "02000000 6869");
    check_write::<BaseData, str>("hi", "02000000 6869");
}

#[test]
fn strings_of_every_short_length() {
    for length in 0..=130u8 {
        let text: String = (0..length).map(|at| char::from(b'!' + at % 90)).collect();
        check(text.clone(), &format!("{length:02X}000000 {}", hex::encode(&text)));
        for bad in 0..usize::from(length) {
            let mut raw = text.clone().into_bytes();
            raw[bad] = 0x80;
            refused::<String>(&format!("{length:02X}000000 {}", hex::encode(raw)), InvalidText);
        }
    }
}

#[test]
fn malformed_strings() {
    for text in
        ["01000000 FF", "02000000 C080", "03000000 EDA080", "02000000 E4B8", "04000000 F4908080"]
    {
        refused::<String>(text, InvalidText);
    }
    refused::<String>("FFFFFFFF", InvalidLength);
    refused::<String>("FFFFFF7F 61", UnexpectedEnd);
}

#[test]
fn sequences() {
    check(Vec::<i32>::new(), "0000");
    check(vec![1u8, 2], "0200 01 02");
    check(vec![1i32, -1], "0200 01000000 FFFFFFFF");
    check(vec![vec![true], vec![]], "0200 0100 01 0000");
    check(vec![String::from("a")], "0100 01000000 61");
    check(vec![(); 3], "0300");
    check(vec![Box::new(1u8), Box::new(2)], "0200 01 02");
    check(Box::<[u16]>::from([1, 2]), "0200 0100 0200");
    check(Rc::<[u16]>::from([1]), "0100 0100");
    check(Arc::<[u16]>::from([1]), "0100 0100");
    check(Cow::<[u16]>::Borrowed(&[1]), "0100 0100");
    check_write::<BaseData, [u16]>(&[1], "0100 0100");
    refused::<Vec<u8>>("FFFF", InvalidLength);
}

#[test]
fn a_deque_is_written_in_order_when_it_wraps_around() {
    let mut deque = VecDeque::from([2u8, 3]);
    deque.push_front(1);
    check(deque, "0300 01 02 03");
}

#[test]
fn a_count_that_does_not_fit_is_refused() {
    let most = to_vec(&vec![7u8; 32_767]).unwrap();
    assert_eq!((&most[..3], most.len()), (&[0xFF, 0x7F, 7][..], 32_769));
    assert_eq!(from_slice::<Vec<u8>>(&most).unwrap().len(), 32_767);

    let error = unwritable(&vec![7u8; 32_768], TooLong);
    assert_eq!(error.to_string(), "Vec<u8> at byte 0: too many items: found 32768, allowed 32767");
    unwritable(&vec![true; 65_537], TooLong);
    unwritable(&[0u8; 32_768], TooLong);
    unwritable(&(0..32_768u16).collect::<BTreeSet<_>>(), TooLong);
}

#[test]
fn arrays_have_a_count() {
    check([1i32, 2], "0200 01000000 02000000");
    check([0u8; 0], "0000");
    check([[1u8], [2]], "0200 0100 01 0100 02");
    check([String::from("a"), String::new()], "0200 01000000 61 00000000");
    check(vec![[1u8, 2]], "0100 0200 01 02");
    refused::<[u8; 2]>("0100 01 02", InvalidLength);
    refused::<[u8; 2]>("0300 01 02 03", InvalidLength);
    refused::<Vec<[u8; 2]>>("0100 0300 01 02", InvalidLength);
}

#[test]
fn maps_and_sets() {
    check(HashMap::from([(4i32, String::from("中"))]), "0100 04000000 03000000 E4B8AD");
    check(BTreeMap::from([(2u8, true), (1, false)]), "0200 01 00 02 01");
    check(HashSet::from([9u16]), "0100 0900");
    check(BTreeSet::from([2u8, 1]), "0200 01 02");
    check(HashMap::<u8, u8>::new(), "0000");
    let backwards = from_slice::<BTreeMap<u8, u8>>(&bytes("0200 02 14 01 0A")).unwrap();
    assert_eq!(backwards, BTreeMap::from([(1, 10), (2, 20)]));
}

#[test]
fn a_repeated_key_is_refused() {
    let error = refused::<HashMap<u8, u8>>("0200 01 0A 01 0B", DuplicateKey);
    assert_eq!((error.path(), error.offset()), ("[1]", 4));
    refused::<BTreeMap<u8, u8>>("0200 01 0A 01 0B", DuplicateKey);
    refused::<HashSet<u8>>("0200 01 01", DuplicateKey);
    refused::<BTreeSet<()>>("0200", DuplicateKey);
}

#[test]
fn options_and_tuples() {
    check(None::<u8>, "00");
    check(Some(5u8), "01 05");
    check(Some(None::<u8>), "01 00");
    check((), "");
    check(PhantomData::<usize>, "");
    check((1u8,), "01");
    check((1u8, 2u32, String::from("a")), "01 02000000 01000000 61");
    check(
        (0u8, 1u8, 2u8, 3u8, 4u8, 5u8, 6u8, 7u8, 8u8, 9u8, 10u8, 11u8),
        "000102030405060708090A0B",
    );
}

#[test]
fn pointers_are_their_value() {
    check(Box::new(1u16), "0100");
    check(Rc::new(1u16), "0100");
    check(Arc::new(1u16), "0100");
    check(Cow::<u16>::Owned(1), "0100");
    check_write::<BaseData, _>(&&1u16, "0100");
    check_write::<BaseData, _>(&&mut 1u16, "0100");
}

#[test]
fn reading_into_a_shared_pointer_leaves_its_other_owners_alone() {
    let mut shared = Rc::new(1u8);
    let other = Rc::clone(&shared);
    read_into(&[2], &mut shared).unwrap();
    assert_eq!((*shared, *other), (2, 1));
}

#[test]
fn borrowed_reads_point_into_the_input() {
    let input = bytes("02000000 6869 0200 0102 01000000 21");
    let (text, data, cow): (&str, &[u8], Cow<str>) = from_slice(&input).unwrap();
    assert_eq!((text, data), ("hi", &[1, 2][..]));
    assert_eq!((text.as_ptr(), data.as_ptr()), (input[4..].as_ptr(), input[8..].as_ptr()));
    assert!(matches!(cow, Cow::Borrowed("!")));
    assert_eq!(to_vec(&(text, data, cow)).unwrap(), input);

    for cut in 0..input.len() {
        let error = from_slice::<(&str, &[u8], Cow<str>)>(&input[..cut]).unwrap_err();
        assert_eq!(error.kind(), UnexpectedEnd);
    }
    assert_eq!(from_slice::<&str>(&bytes("01000000 FF")).unwrap_err().kind(), InvalidText);
}
