//! Input that tries to exhaust memory or the stack.

use crate::common;
use crate::common::counting::measure;
use crate::common::{bytes, refused};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Debug;
use std::rc::Rc;
use wire_core::ErrorKind::*;
use wire_core::dialect::{BaseData, ByteArray};
use wire_core::{Codec, Wire, from_slice, read_into, to_vec};

/// More than an `Error` takes, and less than any of these counts would.
const AN_ERROR: isize = 1024;

#[test]
fn a_count_with_no_data_allocates_nothing_for_it() {
    fn check<T: Wire + Debug>() {
        for count in ["FFFFFF7F", "00001000", "FFFFFFFF"].map(bytes) {
            let (result, usage) = measure(|| Codec::<ByteArray>::new().from_slice::<T>(&count));
            assert!(matches!(
                result.unwrap_err().kind(),
                UnexpectedEnd | InvalidLength | MemoryLimit
            ));
            assert!(usage.peak < AN_ERROR, "{}: {usage:?}", std::any::type_name::<T>());
        }
    }
    check::<String>();
    check::<Vec<u64>>();
    check::<Vec<String>>();
    check::<Vec<Box<u64>>>();
    check::<Rc<[u8]>>();
    check::<HashMap<u32, String>>();
    check::<HashSet<Box<u32>>>();
}

#[test]
fn items_of_no_wire_size_meet_the_memory_limit() {
    #[derive(Wire, Debug)]
    struct Unit;
    #[derive(Wire, Debug)]
    struct Hollow(
        #[wire(skip)]
        #[allow(dead_code)]
        [[u64; 32]; 16],
    );

    let error = Codec::<ByteArray>::new().from_slice::<Vec<()>>(&bytes("FFFFFF7F")).unwrap_err();
    assert_eq!(error.kind(), MemoryLimit);
    let nested = format!("FF7F{}", "FF7F".repeat(32_767));
    refused::<Vec<Vec<()>>>(&nested, MemoryLimit);
    refused::<Vec<Vec<Hollow>>>(&nested, MemoryLimit);
    refused::<Vec<Vec<Unit>>>(&nested, MemoryLimit);
}

#[test]
fn items_small_on_the_wire_and_large_in_memory_meet_it_too() {
    let input = format!("FF7F{}", "00".repeat(32_767));
    let (_, usage) = measure(|| refused::<Vec<Option<[u8; 4096]>>>(&input, MemoryLimit));
    assert!(usage.peak < 1 << 20, "{usage:?}");
}

#[test]
fn max_memory_is_absolute() {
    let codec = Codec::<BaseData>::new().max_memory(1000);
    assert!(codec.from_slice::<Vec<u8>>(&to_vec(&vec![0u8; 1000]).unwrap()).is_ok());
    let error = codec.from_slice::<Vec<u8>>(&to_vec(&vec![0u8; 1001]).unwrap()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "Vec<u8> at byte 0: over the memory limit: needs 1001 bytes, 1000 left"
    );
    let two = to_vec(&("x".repeat(600), "y".repeat(600))).unwrap();
    assert_eq!(codec.from_slice::<(String, String)>(&two).unwrap_err().kind(), MemoryLimit);
    assert!(codec.max_memory(0).from_slice::<(&str, &str)>(&two).is_ok());
}

#[test]
fn no_read_allocates_more_than_the_least_limit_that_admits_it() {
    #[derive(Wire, Debug)]
    struct Rest<T>(#[wire(count = rest)] T);

    fn check<T: Wire + Debug>(make: impl Fn(u16) -> T) {
        for count in (0..70).chain([112, 113, 1000]) {
            let input = to_vec(&make(count)).unwrap();
            let (_, usage) = measure(|| from_slice::<T>(&input).unwrap());
            if usage.peak > 0 {
                let tight = Codec::<BaseData>::new().max_memory(usage.peak as usize - 1);
                let kind = tight.from_slice::<T>(&input).err().map(|error| error.kind());
                assert_eq!(kind, Some(MemoryLimit), "{count} in {}", std::any::type_name::<T>());
            }
        }
    }
    check(|n| (0..n).map(|i| i.to_string()).collect::<Vec<_>>());
    check(|n| (0..n).map(Rc::new).collect::<Vec<_>>());
    check(|n| (0..n).map(u128::from).collect::<Rc<[_]>>());
    check(|n| (0..n).map(|i| i as u8).collect::<HashSet<_>>());
    check(|n| (0..n).map(|i| (i, u128::from(i))).collect::<HashMap<_, _>>());
    check(|n| (0..n).collect::<BTreeSet<_>>());
    check(|n| (0..n).map(|i| (i, u128::from(i))).collect::<indexmap::IndexMap<_, _>>());
    check(|n| (0..n).map(|i| (i, [0u64; 9])).collect::<BTreeMap<_, _>>());
    check(|n| Rest((0..n).map(|i| i.to_string()).collect::<Vec<_>>()));
    check(|n| Rest((0..n).map(|i| i.to_string()).collect::<HashSet<_>>()));
}

#[derive(Wire, Debug)]
struct Chain<const N: usize> {
    payload: [u8; N],
    next: Option<Box<Self>>,
}

fn chain<const N: usize>(boxes: usize) -> Vec<u8> {
    let node = |more: u8| [&(N as u16).to_le_bytes()[..], &[0; N], &[more]].concat();
    [node(1).repeat(boxes), node(0)].concat()
}

#[test]
fn the_depth_error_says_that_large_values_count_for_more() {
    let size = size_of::<Chain<4096>>();
    let reason =
        format!("128 levels; large values count for more: one of {size} bytes counts as 9 levels");
    let error = from_slice::<Chain<4096>>(&chain::<4096>(15)).unwrap_err();
    assert!(error.to_string().ends_with(&reason), "{error}");

    // Here it is a small value that passes the limit.
    let small = from_slice::<Chain<0>>(&chain::<0>(125)).unwrap();
    let error = wire_core::to_vec(&(Box::new(([0u8; 4088], small)),)).unwrap_err();
    assert!(error.to_string().contains("large values count for more"), "{error}");
}

#[test]
fn the_default_depth_is_128_levels() {
    assert!(from_slice::<Chain<0>>(&chain::<0>(128)).is_ok());
    let error = from_slice::<Chain<0>>(&chain::<0>(129)).unwrap_err();
    assert!(error.to_string().ends_with("at byte 387: nested deeper than 128 levels"), "{error}");
    assert!(
        Codec::<BaseData>::new().max_depth(129).from_slice::<Chain<0>>(&chain::<0>(129)).is_ok()
    );
}

#[test]
fn every_kind_of_recursion_is_limited() {
    #[derive(Wire, Debug)]
    struct Endless(Box<Endless>);
    #[derive(Wire, Debug)]
    struct Tree(Vec<Tree>);
    #[derive(Wire, Debug)]
    struct Trie(BTreeMap<(), Trie>);
    #[derive(Wire, Debug, Clone)]
    #[wire(via = Option<Unboxed>)]
    struct Hidden(Option<Box<Unboxed>>);
    #[derive(Wire, Debug, Clone)]
    struct Unboxed(Hidden);
    impl From<Hidden> for Option<Unboxed> {
        fn from(hidden: Hidden) -> Self {
            hidden.0.map(|boxed| *boxed)
        }
    }
    impl From<Option<Unboxed>> for Hidden {
        fn from(unboxed: Option<Unboxed>) -> Self {
            Self(unboxed.map(Box::new))
        }
    }

    refused::<Endless>("", DepthLimit);
    refused::<Tree>(&"0100".repeat(50_000), DepthLimit);
    refused::<Trie>(&"0100".repeat(50_000), DepthLimit);
    refused::<Hidden>(&"01".repeat(50_000), DepthLimit);
}

#[test]
fn recursion_through_a_handle_is_limited() {
    #[derive(Wire, Debug, Clone)]
    #[wire(via = Node)]
    struct Handle(u32);
    #[derive(Wire)]
    struct Node(u8, Option<Handle>);
    impl From<Handle> for Node {
        fn from(handle: Handle) -> Self {
            Self(0, handle.0.checked_sub(1).map(Handle))
        }
    }
    impl From<Node> for Handle {
        fn from(node: Node) -> Self {
            Self(node.1.map_or(0, |parent| parent.0 + 1))
        }
    }

    refused::<Handle>(&"01".repeat(1 << 20), DepthLimit);
    common::unwritable(&Handle(1 << 20), DepthLimit);
}

#[test]
fn a_value_too_deep_to_read_is_not_written() {
    let mut deep = Chain { payload: [], next: None };
    for _ in 0..200_000 {
        deep = Chain { payload: [], next: Some(Box::new(deep)) };
    }
    common::unwritable(&deep, DepthLimit);
    while let Some(next) = deep.next.take() {
        deep = *next;
    }
}

#[test]
fn a_huge_item_is_not_too_deep_by_itself() {
    #[derive(Wire)]
    struct Chunk(#[wire(count = none)] [u8; 70_000], Vec<u8>);

    let input = to_vec(&vec![Chunk([1; 70_000], vec![2])]).unwrap();
    assert_eq!(from_slice::<Vec<Chunk>>(&input).unwrap()[0].1, [2]);
}

#[test]
fn the_deepest_allowed_value_fits_a_2_mib_stack() {
    #[derive(Wire, Debug)]
    #[wire(tag = u8)]
    #[allow(clippy::large_enum_variant)]
    enum Node<const N: usize> {
        Leaf([u8; N]),
        Boxed([u8; N], Option<Box<Self>>),
        Listed([u8; N], Vec<Self>),
        Mapped([u8; N], HashMap<u8, Self>),
    }

    fn deepest<T: Wire>(nest: impl Fn(usize) -> Vec<u8>) {
        let fits = |depth: usize| match from_slice::<T>(&nest(depth)) {
            Err(error) => {
                assert_eq!(error.kind(), DepthLimit, "{error}");
                false
            }
            Ok(_) => true,
        };
        let depth = (1..200).take_while(|&depth| fits(depth)).count();
        assert!((14..=128).contains(&depth), "{depth} levels");
        let input = nest(depth);
        let mut value = from_slice::<T>(&input).unwrap();
        read_into(&input, &mut value).unwrap();
        assert!(to_vec(&value).unwrap() == input);
    }

    fn check<const N: usize>() {
        deepest::<Chain<N>>(chain::<N>);
        for (tag, link) in [(1, &[1][..]), (2, &[1, 0]), (3, &[1, 0, 0])] {
            let node = |tag: u8, link: &[u8]| {
                [&[tag], &(N as u16).to_le_bytes()[..], &[0; N], link].concat()
            };
            deepest::<Node<N>>(|depth| [node(tag, link).repeat(depth), node(0, &[])].concat());
        }
    }

    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(|| {
        check::<0>();
        check::<190>();
        check::<440>();
        check::<950>();
        check::<4096>();
    });
    thread.unwrap().join().unwrap();
}
