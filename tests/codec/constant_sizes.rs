//! `fixed_size` and `max_size`.

use wire_core::dialect::{DotNet, Pdl, UnrealArchive};
use wire_core::{Codec, Encode, Wire, fixed_size, max_size};

fn sizes<T: Encode>() -> (Option<usize>, Option<usize>) {
    (fixed_size::<T>(), max_size::<T>())
}

#[derive(Wire)]
#[wire(magic = b"ab")]
struct Step {
    #[wire(bits = 4)]
    low: u8,
    #[wire(bits = 4, pad = 1)]
    high: u8,
    #[wire(len = 5)]
    name: String,
    #[wire(size = u8, count = none)]
    place: [i16; 2],
}

#[test]
fn a_fixed_size_can_size_an_array() {
    const BUFFER: [u8; fixed_size::<Step>().unwrap()] = [0; 14];
    assert_eq!(max_size::<Step>(), Some(BUFFER.len()));
    assert_eq!(sizes::<(u8, [Step; 2], Box<u32>, glam::Vec3)>(), (Some(47), Some(47)));
}

#[test]
fn the_dialect_counts() {
    assert_eq!(Codec::<UnrealArchive>::new().fixed_size::<(bool, [bool; 2])>(), Some(10));
    assert_eq!(Codec::<DotNet>::new().fixed_size::<char>(), None);
    assert_eq!(Codec::<DotNet>::new().max_size::<char>(), Some(4));
}

#[test]
fn an_enum_is_as_large_as_its_largest_variant() {
    #[derive(Wire)]
    #[wire(tag = u8)]
    enum Even {
        One(u16),
        Two(u8, u8),
    }
    #[derive(Wire)]
    #[wire(tag = var)]
    enum Uneven {
        One(u32),
        #[wire(id = 300)]
        Two(u8),
    }
    #[derive(Wire)]
    #[wire(framed)]
    enum Message {
        Ping,
        Step(Step),
    }
    assert_eq!(sizes::<Even>(), (Some(3), Some(3)));
    assert_eq!(sizes::<Uneven>(), (None, Some(5)));
    assert_eq!(Codec::<Pdl>::new().max_size::<Message>(), Some(4 + 14));
}

#[test]
fn the_largest_value_has_the_max_size() {
    #[derive(Wire)]
    struct Item(#[wire(max = 3)] String);
    #[derive(Wire)]
    struct Bag {
        #[wire(int = var)]
        id: i64,
        #[wire(max = 2, count = flagged)]
        items: Vec<Item>,
        #[wire(len = u8 + 1)]
        title: Option<String>,
        #[wire(when = id < 0, text = fstring, max = 4)]
        note: Option<String>,
    }
    let items = vec![Item("abc".into()), Item("abc".into())];
    let largest = Bag { id: -1, items, title: Some("a".repeat(254)), note: Some("中文".into()) };
    assert_eq!(wire_core::to_vec(&largest).unwrap().len(), 10 + 17 + 255 + 10);
    assert_eq!(sizes::<Bag>(), (None, Some(10 + 17 + 255 + 10)));
}

#[test]
fn what_has_no_bound_has_no_size() {
    #[derive(Wire)]
    struct Tree(#[wire(max = 2)] Vec<Tree>);
    #[derive(Wire)]
    struct Hen(Vec<Egg>);
    #[derive(Wire)]
    struct Egg(Option<Box<Hen>>);
    for found in
        [sizes::<String>(), sizes::<Vec<u8>>(), sizes::<Tree>(), sizes::<Hen>(), sizes::<Egg>()]
    {
        assert_eq!(found, (None, None));
    }
}

#[test]
fn types_that_hold_each_other_under_max_have_no_bound() {
    #[derive(Wire)]
    struct Hen(#[wire(max = 2)] Vec<Egg>);
    #[derive(Wire)]
    struct Egg(#[wire(max = 2)] Vec<Hen>);
    assert_eq!(sizes::<Hen>(), (None, None));
}

#[test]
fn max_size_looks_behind_pointers_and_into_lists() {
    #[derive(Wire)]
    struct Few<T>(#[wire(max = 2)] Vec<T>);
    assert_eq!(sizes::<Few<Few<Box<Step>>>>(), (None, Some(2 + 2 * (2 + 2 * 14))));
}
