//! Lists and strings that keep their contents in themselves.

use crate::common::{check, refused, unwritable};
use arrayvec::{ArrayString, ArrayVec};
use compact_str::CompactString;
use smallvec::{SmallVec, smallvec};
use std::fmt::Debug;
use wire_core::ErrorKind::*;
use wire_core::dialect::*;
use wire_core::schema::Schema;
use wire_core::{Codec, Wire};

macro_rules! hero {
    ($module:ident, $list:ident, $text:ty) => {
        mod $module {
            use super::*;

            #[derive(Wire, Debug, PartialEq, Default)]
            pub struct Hero {
                #[wire(max = 40)]
                name: $text,
                slots: $list<i32>,
                flags: $list<bool>,
                titles: $list<$text>,
                guild: Option<$text>,
                length: u8,
                #[wire(text = latin1, len = from(length))]
                motto: $text,
                #[wire(count = until(0xFF))]
                path: $list<u8>,
            }

            pub fn sample(count: usize) -> Hero {
                let text = |text: &str| text.parse::<$text>().unwrap();
                Hero {
                    name: text(&"é검".repeat(count)),
                    slots: (0..count as i32).collect(),
                    flags: (0..count).map(|at| at % 3 == 0).collect(),
                    titles: (0..count).map(|at| text(&"title".repeat(at))).collect(),
                    guild: (count % 2 == 0).then(|| text("red")),
                    length: count as u8,
                    motto: text(&"ü".repeat(count)),
                    path: (0..count as u8).collect(),
                }
            }
        }
    };
}

type Small<T> = SmallVec<[T; 3]>;
type Fixed<T> = ArrayVec<T, 7>;

hero!(usual, Vec, String);
hero!(small, Small, CompactString);
hero!(fixed, Fixed, ArrayString<35>);

fn travels_as_usual<D: Dialect, T: Wire + Debug + PartialEq>(sample: fn(usize) -> T) {
    let (codec, mut reused) = (Codec::<D>::new(), sample(4));
    for count in [0, 1, 7, 3, 4, 0] {
        let (value, bytes) = (sample(count), codec.to_vec(&usual::sample(count)).unwrap());
        assert_eq!(codec.to_vec(&value).unwrap(), bytes);
        assert_eq!(codec.from_slice::<T>(&bytes).unwrap(), value);
        codec.read_into(&bytes, &mut reused).unwrap();
        assert_eq!(reused, value);
    }
}

#[test]
fn they_have_the_bytes_of_vec_and_string() {
    macro_rules! in_dialects {
        ($($dialect:ty),*) => {$(
            travels_as_usual::<$dialect, _>(small::sample);
            travels_as_usual::<$dialect, _>(fixed::sample);
        )*};
    }
    // These have UTF-16, bools as bits, bools of four bytes, and prefixes that can say null.
    in_dialects!(BaseData, Pdl, DarkRift, UnrealArchive, Mirror);

    let list: Small<u16> = smallvec![1, 2];
    check(list, "0200 0100 0200");
    check(ArrayVec::from([1u16, 2]), "0200 0100 0200");
    check(CompactString::new("hi"), "02000000 6869");
    check(ArrayString::<2>::from("hi").unwrap(), "02000000 6869");
}

#[test]
fn they_have_the_schema_of_vec_and_string() {
    let usual = Schema::of::<usual::Hero>().unwrap().to_json();
    assert_eq!(Schema::of::<small::Hero>().unwrap().to_json(), usual);
    assert_eq!(Schema::of::<fixed::Hero>().unwrap().to_json(), usual);
}

#[test]
fn too_much_for_a_fixed_capacity_is_an_error() {
    #[derive(Wire, Debug, PartialEq)]
    struct Rest(#[wire(count = until(0))] ArrayVec<u8, 2>);

    let error = wire_core::from_slice::<ArrayVec<u8, 2>>(&[3, 0, 1, 2, 3]).unwrap_err().to_string();
    assert!(
        error.contains("too many items for the Rust type: found 3, and its capacity is 2"),
        "{error}"
    );
    check(Rest([1, 2].into()), "010200");
    refused::<Rest>("01020300", TooLong);
    let bits = Codec::<DarkRift>::new().from_slice::<ArrayVec<bool, 2>>(&[0, 0, 0, 3, 0xE0]);
    assert_eq!(bits.unwrap_err().kind(), TooLong);

    refused::<ArrayString<2>>("03000000 616263", TooLong);
    // Two bytes of UTF-16 are three of UTF-8.
    let error = Codec::<Pdl>::new().from_slice::<ArrayString<2>>(&[2, 0, 0x80, 0xAC]).unwrap_err();
    assert!(error.to_string().contains("found 3 bytes of UTF-8, and its capacity is 2"), "{error}");
}

#[test]
fn max_holds_them() {
    #[derive(Wire, Debug, PartialEq)]
    struct Limited(#[wire(max = 1)] Small<u8>);

    unwritable(&Limited(smallvec![1, 2]), TooLong);
    refused::<Limited>("0200 0102", TooLong);
}
