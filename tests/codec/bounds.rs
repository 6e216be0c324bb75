//! Generic types whose own bounds say, or may say, that a parameter can be read.

use std::collections::BTreeSet;
use wire_core::dialect::Context;
use wire_core::{Decode, Depth, Encode, Failed, Reader, Wire, Writer, from_slice, to_vec};

trait AboveWire: Wire {}
impl AboveWire for u8 {}

trait AboveBoth: Encode + for<'de> Decode<'de> {}
impl AboveBoth for u8 {}

/// Says nothing of reading.
trait Label {}
impl<T> Label for T {}

trait Keyed {
    type Key;
}
impl Keyed for () {
    type Key = u8;
}

#[track_caller]
fn check<T: Wire>(bytes: &[u8]) {
    assert_eq!(to_vec(&from_slice::<T>(bytes).unwrap()).unwrap(), bytes);
}

#[test]
fn bounds_that_include_decode() {
    #[derive(Wire)]
    struct Squad<U: Wire> {
        all: Vec<U>,
    }
    #[derive(Wire)]
    struct Where<T>(T)
    where
        T: wire_core::Wire;
    #[derive(Wire)]
    #[wire(tag = u8)]
    enum Own<T: AboveWire, U: AboveBoth> {
        Both(T, Squad<U>),
    }
    #[derive(Wire)]
    struct Spelled<T: Encode + for<'a> Decode<'a> + Ord>(BTreeSet<T>);
    #[derive(Wire)]
    struct Associated<K: Keyed>(K::Key)
    where
        K::Key: Wire;

    check::<Squad<u8>>(&[1, 0, 7]);
    check::<Squad<Squad<Where<u8>>>>(&[1, 0, 1, 0, 7]);
    check::<Own<u8, u8>>(&[0, 6, 1, 0, 7]);
    check::<Spelled<u8>>(&[1, 0, 7]);
    check::<Associated<()>>(&[7]);

    fn from_generic_code<T: AboveBoth>() {
        check::<Squad<T>>(&[1, 0, 7]);
    }
    from_generic_code::<u8>();
}

#[test]
fn a_parameter_with_another_bound_may_still_borrow() {
    #[derive(Wire)]
    struct Mixed<'a, Owned: Wire, Any: Label, Written: Encode>((Owned, Any, &'a str), Written);

    fn read<'de, T: Encode + Decode<'de>>(bytes: &'de [u8]) -> Mixed<'de, u8, T, T> {
        from_slice(bytes).unwrap()
    }
    let bytes = b"\x07\x01\0\0\0a\x01\0\0\0b\x01\0\0\0c".to_vec();
    let Mixed(first, last) = read::<&str>(&bytes);
    assert_eq!((first, last), ((7, "a", "b"), "c"));
}

#[test]
fn bounded_types_hold_each_other_and_hand_written_containers() {
    struct Single<T>(T);
    impl<T: Encode> Encode for Single<T> {
        fn wire_size<C: Context>(&self, depth: Depth) -> usize {
            self.0.wire_size::<C>(depth)
        }
        fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
            self.0.encode::<C>(writer)
        }
    }
    impl<'de, T: Decode<'de>> Decode<'de> for Single<T> {
        fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
            T::decode::<C>(reader).map(Self)
        }
    }

    macro_rules! under {
        ($($bound:ident)*) => {$({
            #[derive(Wire)]
            struct Node<T: $bound>(Single<T>, Vec<Edge<T>>);
            #[derive(Wire)]
            struct Edge<T: $bound>(Node<T>);
            check::<Node<u8>>(&[1, 1, 0, 2, 0, 0]);
        })*};
    }
    under!(Wire AboveWire AboveBoth Label Clone);
}

#[test]
fn a_parameter_may_have_when_and_from() {
    #[derive(Wire, Debug, PartialEq)]
    struct Counted<T>(u8, #[wire(when = 0, count = from(0))] Option<T>);
    crate::common::check(Counted(1, Some(vec![7u8])), "01 07");
}
