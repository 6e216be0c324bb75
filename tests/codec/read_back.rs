//! What Wire writes, it reads back equal: missing `default` fields, and the keys of sets and maps.

use crate::common::{check, check_open_ended, unwritable};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use wire_core::ErrorKind::{DuplicateKey, Invalid};
use wire_core::dialect::BaseData;
use wire_core::{Wire, from_slice, read_into};

#[test]
fn a_missing_field_gets_the_value_of_its_key() {
    #[derive(Debug, PartialEq, Wire)]
    struct NoDefault(u8);
    #[derive(Wire, Debug, PartialEq)]
    struct Hello<T> {
        #[wire(default = Self::LEVEL + 1)]
        level: u16,
        #[wire(default = "eu")]
        region: String,
        #[wire(default = NoDefault(3))]
        own: NoDefault,
        #[wire(default = None)]
        any: Option<T>,
    }
    impl<T> Hello<T> {
        const LEVEL: u16 = 4;
    }
    let expected = Hello::<u8> { level: 5, region: "eu".into(), own: NoDefault(3), any: None };
    assert_eq!(from_slice::<Hello<u8>>(&[]).unwrap(), expected);
    let mut old = Hello { level: 9, region: "us".into(), own: NoDefault(0), any: Some(1) };
    read_into(&[], &mut old).unwrap();
    assert_eq!(old, expected);
    check_open_ended::<BaseData, _>(&expected, "0500 02000000 6575 03 00");
}

#[test]
fn a_default_field_of_no_bytes_must_be_its_default() {
    #[derive(Wire, Debug, PartialEq)]
    struct Slots(#[wire(count = rest)] Vec<u8>);
    impl Default for Slots {
        fn default() -> Self {
            Self(vec![1])
        }
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Bag(u8, #[wire(default)] Slots);
    #[derive(Wire, Debug, PartialEq)]
    struct Usual(u8, #[wire(default, count = rest)] Vec<u8>);

    let error = unwritable(&Bag(7, Slots(vec![])), Invalid);
    assert!(error.to_string().ends_with("would be read back as its default"), "{error}");
    assert_eq!(error.path(), "1");
    check_open_ended::<BaseData, _>(&Bag(7, Slots(vec![2])), "07 02");
    check_open_ended::<BaseData, _>(&Usual(7, vec![]), "07");
}

#[derive(Wire, Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Cached(u8, #[wire(skip)] u8);

#[test]
fn keys_that_differ_only_in_a_skipped_field_are_refused() {
    let twins = [Cached(1, 0), Cached(1, 1)];
    assert_eq!(unwritable(&BTreeSet::from(twins.clone()), DuplicateKey).path(), "[1]");
    unwritable(&HashSet::from(twins.clone()), DuplicateKey);
    unwritable(&indexmap::IndexSet::from(twins.clone()), DuplicateKey);
    unwritable(&BTreeMap::from(twins.clone().map(|key| (key.clone(), key.1))), DuplicateKey);
    unwritable(&BTreeSet::from(twins.map(|key| (0u8, vec![Box::new(key)]))), DuplicateKey);
    check(BTreeMap::from([(Cached(1, 0), 9u8), (Cached(2, 0), 9)]), "0200 0109 0209");
}

#[test]
fn keys_that_one_conversion_makes_equal_are_refused() {
    #[derive(Wire, Clone, PartialEq, Eq, PartialOrd, Ord)]
    #[wire(via = u8)]
    struct LowByte(u16);
    impl From<u8> for LowByte {
        fn from(byte: u8) -> Self {
            Self(byte.into())
        }
    }
    impl From<LowByte> for u8 {
        fn from(number: LowByte) -> Self {
            number.0 as u8
        }
    }
    unwritable(&BTreeSet::from([LowByte(1), LowByte(257)]), DuplicateKey);
}

#[test]
fn sets_inside_keys_are_written_once() {
    #[derive(Wire, Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Nest(BTreeSet<Nest>);
    let empty = || Nest(BTreeSet::new());
    let nest = (0..60).fold(Nest([empty()].into()), |inner, _| Nest([empty(), inner].into()));
    assert_eq!(wire_core::to_vec(&nest).unwrap().len(), 4 * 61);
}
