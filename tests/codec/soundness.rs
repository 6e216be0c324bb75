//! Hand-written impls that lie, fail or panic. CI also runs this file under valgrind, which sees
//! any uninitialised byte that the assertions look at.

use crate::common;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use wire_core::ErrorKind::*;
use wire_core::dialect::Context;
use wire_core::{Decode, Depth, Encode, Failed, Reader, Wire, Writer};
use wire_core::{append_to, from_slice, read_into, to_slice, to_vec};

struct Liar {
    claims: usize,
    writes: usize,
}

impl Encode for Liar {
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        self.claims
    }

    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        writer.put(&vec![7; self.writes])
    }
}

#[test]
fn a_size_that_is_too_small_is_an_error() {
    common::unwritable(&Liar { claims: 3, writes: 100 }, SizeMismatch);
    common::unwritable(&vec![Liar { claims: 0, writes: 100 }], SizeMismatch);
}

#[test]
fn a_size_that_is_too_large_gives_only_the_bytes_written() {
    let liars = vec![Liar { claims: 100, writes: 1 }, Liar { claims: 100, writes: 2 }];
    assert_eq!(to_vec(&liars).unwrap(), [2, 0, 7, 7, 7]);
    let mut output = vec![1];
    assert_eq!((append_to(&liars, &mut output).unwrap(), output), (5, vec![1, 2, 0, 7, 7, 7]));
    assert_eq!(to_slice(&liars, &mut [0; 5]).unwrap(), 5);
    assert_eq!(to_vec(&Liar { claims: usize::MAX, writes: 1 }).unwrap_err().kind(), MemoryLimit);
}

#[test]
fn a_frame_has_the_length_that_was_really_written() {
    #[derive(Wire)]
    #[wire(framed, write_only)]
    enum Message {
        Lie(Liar),
    }

    let frame = to_vec(&Message::Lie(Liar { claims: 50, writes: 1 })).unwrap();
    assert_eq!(frame, [0, 0, 0, 0, 1, 0, 0, 0, 7]);
}

/// Writes its value, and carries on whether that fails or panics.
struct Careless<T>(T);

impl<T: Encode> Encode for Careless<T> {
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        1000
    }

    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        let _ = catch_unwind(AssertUnwindSafe(|| self.0.encode::<C>(writer)));
        writer.put(&[9])
    }
}

#[test]
fn ignoring_a_failure_or_a_panic_exposes_no_unwritten_byte() {
    struct Panics;
    impl Encode for Panics {
        fn wire_size<C: Context>(&self, _: Depth) -> usize {
            1
        }

        fn encode<C: Context>(&self, _: &mut Writer<'_>) -> Result<(), Failed> {
            panic!("as planned")
        }
    }
    #[derive(Wire)]
    #[wire(framed, write_only)]
    enum Frame<T> {
        Of(T),
    }

    assert_eq!(to_vec(&Careless(vec![Panics])).unwrap(), [1, 0, 9]);
    assert_eq!(to_vec(&Careless(vec!['🎉'])).unwrap(), [1, 0, 9]);
    assert_eq!(to_vec(&Careless(Frame::Of((1u8, Panics)))).unwrap(), [9]);
    assert_eq!(to_vec(&Careless(Frame::Of((1u8, '🎉')))).unwrap(), [9]);
}

#[test]
fn a_failure_kept_from_another_call_is_still_an_error() {
    struct Hoarder(Cell<Option<Failed>>);
    impl Encode for Hoarder {
        fn wire_size<C: Context>(&self, _: Depth) -> usize {
            0
        }

        fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
            let failed = self.0.get().unwrap_or_else(|| writer.reject("no"));
            self.0.set(Some(failed));
            Err(failed)
        }
    }

    let hoarder = Hoarder(Cell::new(None));
    assert_eq!(to_vec(&hoarder).unwrap_err().kind(), Invalid);
    assert_eq!(to_slice(&hoarder, &mut []).unwrap_err().kind(), Invalid);
}

const REFUSED: u8 = 0xE0;
const PANICS_WHEN_READ: u8 = 0xE1;
const PANICS_WHEN_DROPPED: u8 = 0xE2;

thread_local! {
    static DROPPED: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Owns memory, so that valgrind sees a leak or a second drop too.
#[derive(Debug)]
struct Tracked(Box<u8>);

impl<'de> Decode<'de> for Tracked {
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        let start = reader.mark();
        match u8::decode::<C>(reader)? {
            REFUSED => Err(reader.reject(start, "refused")),
            PANICS_WHEN_READ => panic!("as planned"),
            id => Ok(Self(Box::new(id))),
        }
    }
}

impl Drop for Tracked {
    fn drop(&mut self) {
        DROPPED.with_borrow_mut(|dropped| dropped.push(*self.0));
        assert_ne!(*self.0, PANICS_WHEN_DROPPED, "as planned");
    }
}

/// A `Tracked` with a known least size, which puts its vector on the fast path.
type Sized = (u8, Tracked);

fn dropped_by(run: impl FnOnce()) -> Vec<u8> {
    let _ = catch_unwind(AssertUnwindSafe(run));
    let mut dropped = DROPPED.take();
    dropped.sort_unstable();
    dropped
}

#[test]
fn each_item_is_dropped_once_when_a_read_stops_midway() {
    for second in [2, PANICS_WHEN_DROPPED] {
        let stops: &[&[u8]] = match second {
            PANICS_WHEN_DROPPED => &[&[], &[REFUSED]],
            _ => &[&[], &[REFUSED], &[PANICS_WHEN_READ]],
        };
        for stop in stops {
            let bare = [&[4, 0, 1, second, 3], *stop].concat();
            let keyed = [&[4, 0, 1, 1, 2, second, 3, 3, 4], *stop].concat();
            let mut expected = [1, second, 3];
            expected.sort_unstable();
            assert_eq!(dropped_by(|| drop(from_slice::<Vec<Tracked>>(&bare))), expected);
            assert_eq!(dropped_by(|| drop(from_slice::<[Tracked; 4]>(&bare))), expected);
            assert_eq!(dropped_by(|| drop(from_slice::<Vec<Sized>>(&keyed))), expected);
            assert_eq!(dropped_by(|| drop(from_slice::<[Sized; 4]>(&keyed))), expected);
            assert_eq!(dropped_by(|| drop(from_slice::<BTreeMap<u8, Tracked>>(&keyed))), expected);
        }
    }
}

#[test]
fn old_and_new_items_are_dropped_once_when_read_into_stops_midway() {
    for stop in [REFUSED, PANICS_WHEN_READ] {
        let dropped = dropped_by(|| {
            let mut items: Vec<Sized> = from_slice(&[1, 0, 0, 9]).unwrap();
            drop(read_into(&[3, 0, 0, 1, 0, 2, 0, stop], &mut items));
        });
        assert_eq!(dropped, [1, 2, 9]);
    }
}

#[test]
fn a_conversion_that_panics_drops_the_items_before_it() {
    #[derive(Wire)]
    #[wire(via = u8)]
    struct Converted(Tracked);
    impl Clone for Converted {
        fn clone(&self) -> Self {
            Self::from(*self.0.0)
        }
    }
    impl From<u8> for Converted {
        fn from(id: u8) -> Self {
            assert_ne!(id, PANICS_WHEN_READ, "as planned");
            Self(Tracked(Box::new(id)))
        }
    }
    impl From<Converted> for u8 {
        fn from(converted: Converted) -> Self {
            *converted.0.0
        }
    }

    let input = [3, 0, 1, 2, PANICS_WHEN_READ];
    assert_eq!(dropped_by(|| drop(from_slice::<Vec<Converted>>(&input))), [1, 2]);
    assert_eq!(dropped_by(|| drop(from_slice::<[Converted; 3]>(&input))), [1, 2]);
}

/// Each length has its own mix of overlapping pieces. Under valgrind, this also finds a byte that none of them writes.
#[test]
fn short_lists_and_strings_of_every_length_are_copied_whole() {
    fn check_list<T: Wire + PartialEq + std::fmt::Debug>(
        count: usize,
        size: usize,
        item: impl Fn(&[u8]) -> T,
    ) {
        let body: Vec<u8> = (1..=count * size).map(|byte| byte as u8).collect();
        let digits = hex::encode([&(count as u16).to_le_bytes(), &body[..]].concat());
        common::check(body.chunks(size).map(item).collect::<Vec<T>>(), &digits);
    }
    #[derive(Wire, PartialEq, Debug)]
    #[repr(C)]
    struct Three(u8, u8, u8);
    for count in 0..70 {
        check_list(count, 1, |bytes| bytes[0]);
        check_list(count, 2, |bytes| u16::from_le_bytes(bytes.try_into().unwrap()));
        check_list(count, 3, |bytes| Three(bytes[0], bytes[1], bytes[2]));
        check_list(count, 4, |bytes| u32::from_le_bytes(bytes.try_into().unwrap()));
        let text: String = ('!'..).take(count).collect();
        let digits = hex::encode([&(count as u32).to_le_bytes(), text.as_bytes()].concat());
        common::check(text, &digits);
    }
}

#[test]
fn a_bad_byte_is_found_at_every_place_in_bools_and_text() {
    for (count, at) in
        (1..70u8).flat_map(|count| (0..count).map(move |at| (count, usize::from(at))))
    {
        let mut body: Vec<u8> = (0..count).map(|index| index % 2).collect();
        let flags = [&[count, 0], &body[..]].concat();
        let expected: Vec<bool> = body.iter().map(|&byte| byte == 1).collect();
        assert_eq!(wire_core::from_slice::<Vec<bool>>(&flags).unwrap(), expected);
        assert_eq!(wire_core::to_vec(&expected).unwrap(), flags);

        body[at] = 2 << (at % 7);
        let error =
            wire_core::from_slice::<Vec<bool>>(&[&[count, 0], &body[..]].concat()).unwrap_err();
        assert_eq!((error.kind(), error.offset()), (InvalidBool, 2 + at));

        body[at] = 0x80;
        let mut text = String::from("old");
        let error =
            wire_core::read_into(&[&[count, 0, 0, 0], &body[..]].concat(), &mut text).unwrap_err();
        assert_eq!((error.kind(), &text[..]), (InvalidText, ""));
    }
}

/// It matters most in a release build, where the code for the list can be inlined.
#[test]
fn empty_lists_of_large_items_take_no_stack() {
    #[derive(Wire)]
    struct Node {
        #[wire(count = flagged)]
        flagged: Vec<Blob>,
        counted: Vec<Blob>,
        next: Option<Box<Node>>,
    }
    #[derive(Wire)]
    struct Blob(String, [u16; 30_000]);
    let input = [[0, 0, 0, 1].repeat(120), vec![0; 4]].concat();
    let read = move || {
        let mut node: Node = from_slice(&input).unwrap();
        read_into(&input, &mut node).unwrap();
        assert_eq!(to_vec(&node).unwrap(), input);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(read).unwrap().join().unwrap();
}
