//! Types that are hard on a derive. CI builds this file under the lints below, as errors.
#![forbid(unsafe_code)]
#![warn(clippy::pedantic, clippy::nursery, unused_qualifications, unused_results)]

use std::fmt::Debug;
use std::marker::PhantomData;
use wire_core::{Decode, Encode, Wire};

#[track_caller]
fn check<T: Wire + PartialEq + Debug>(value: &T, bytes: &[u8]) {
    assert_eq!(wire_core::to_vec(value).unwrap(), bytes);
    assert_eq!(&wire_core::from_slice::<T>(bytes).unwrap(), value);
}

#[derive(Debug, PartialEq, Default)]
struct NotWire;

#[test]
#[allow(non_upper_case_globals, dead_code)]
fn names_that_generated_code_might_use() {
    const reader: u8 = 0;
    const writer: u8 = 0;
    const tag: u8 = 0;
    #[derive(Wire, Debug, PartialEq)]
    struct Clash<'de, D, C, const size: usize> {
        out: D,
        depth: [C; size],
        start: &'de str,
    }
    #[derive(Wire, Debug, PartialEq)]
    enum Variants {
        Ok(u8),
        Err,
        Root,
        Error,
    }

    let clash = Clash { out: 1u8, depth: [true], start: "" };
    let bytes = [1, 1, 0, 1, 0, 0, 0, 0];
    assert_eq!(wire_core::to_vec(&clash).unwrap(), bytes);
    assert_eq!(wire_core::from_slice::<Clash<u8, bool, 1>>(&bytes).unwrap(), clash);
    check(&Variants::Error, &[3, 0, 0, 0]);
}

#[allow(dead_code, non_camel_case_types, unused_macros)]
mod shadowed {
    #![no_implicit_prelude]

    mod core {}
    mod std {}
    mod wire_core {}
    struct Ok;
    struct Err;
    struct Some;
    struct Result;
    struct Vec;
    struct Default;
    struct usize;
    struct i64;
    macro_rules! assert {
        () => {};
    }

    #[derive(::wire_core::Wire)]
    #[wire(count = u8)]
    pub struct Record {
        pub items: ::std::vec::Vec<u8>,
        #[wire(skip)]
        pub skipped: u8,
        #[wire(via = u16, default)]
        pub narrow: u8,
    }

    #[derive(::wire_core::Wire)]
    #[wire(framed)]
    pub enum Message {
        Record(Record),
        #[wire(other)]
        Unknown(i32, ::std::vec::Vec<u8>),
    }
}

#[test]
fn no_prelude_and_shadowed_names() {
    let record = shadowed::Record { items: vec![7], skipped: 0, narrow: 9 };
    let bytes = wire_core::to_vec(&shadowed::Message::Record(record)).unwrap();
    assert_eq!(bytes, [0, 0, 0, 0, 4, 0, 0, 0, 1, 7, 9, 0]);
}

mod facade {
    pub use wire_core as net;
}

#[test]
fn a_re_exported_crate() {
    #[derive(facade::net::Wire, Debug, PartialEq)]
    #[wire(crate = crate::hygiene::facade::net)]
    struct Id(u8);

    check(&Id(1), &[1]);
}

#[test]
fn types_and_values_from_macro_rules() {
    macro_rules! bytes {
        ($item:ty) => { Vec<$item> };
    }
    macro_rules! record {
        ($name:ident, $field:ident: $type:ty, $count:ty, $len:expr, $(#[$meta:meta])*) => {
            #[derive(Wire)]
            $(#[$meta])*
            struct $name<T> {
                #[wire(count = $count)]
                $field: $type,
                #[wire(len = $len)]
                name: String,
                more: bytes!(T),
            }
        };
    }
    record!(Made, items: Vec<u8>, u8, 1 + 1, #[wire(endian = big)]);

    let bytes = [1, 5, b'a', 0, 0, 1, 6];
    let made: Made<u8> = wire_core::from_slice(&bytes).unwrap();
    assert_eq!((&made.items[..], &made.name[..], &made.more[..]), (&[5][..], "a", &[6][..]));
    assert_eq!(wire_core::to_vec(&made).unwrap(), bytes);
}

#[test]
#[allow(non_camel_case_types)]
fn raw_identifiers_and_cfg() {
    #[derive(Wire, Debug, PartialEq)]
    struct r#struct {
        #[cfg(any())]
        absent: u64,
        r#type: r#enum,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u8)]
    enum r#enum {
        #[cfg(any())]
        Absent,
        r#match {
            r#in: bool,
        },
    }

    check(&r#struct { r#type: r#enum::r#match { r#in: true } }, &[0, 1]);
    let error = wire_core::from_slice::<r#struct>(&[0, 2]).unwrap_err();
    assert!(error.to_string().starts_with("struct.type.match.in at byte 1"), "{error}");
}

trait Keyed {
    type Key;
}

impl Keyed for NotWire {
    type Key = u8;
}

#[test]
fn generics_get_no_needless_bound() {
    #[derive(Wire, Debug, PartialEq)]
    struct Page<'a, K, M, S, T = u8, const N: usize = 1>
    where
        K: Keyed<Key = u8>,
    {
        items: [T; N],
        key: K::Key,
        same_key: <K as Keyed>::Key,
        marker: PhantomData<&'a M>,
        #[wire(skip)]
        state: S,
        next: Option<Box<Self>>,
    }

    let page: Page<'static, NotWire, NotWire, NotWire> =
        Page { items: [1], key: 2, same_key: 3, marker: PhantomData, state: NotWire, next: None };
    check(&page, &[1, 0, 1, 2, 3, 0]);
}

#[test]
fn bound_replaces_the_inferred_bounds() {
    #[derive(Wire, Debug, PartialEq)]
    struct Id<T>(u8, PhantomData<T>);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(bound())]
    struct Link<T>(Id<T>);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(bound(T: Wire + Ord))]
    struct Sorted<T>(std::collections::BTreeSet<T>);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(bound(T: Encode + Decode<'de>))]
    struct Borrowing<T>(T);

    check(&Link::<NotWire>(Id(1, PhantomData)), &[1]);
    check(&Sorted([1u8].into()), &[1, 0, 1]);
    assert_eq!(wire_core::from_slice::<Borrowing<&[u8]>>(&[1, 0, 9]).unwrap().0, [9]);
}

#[test]
fn packed_empty_and_dropping_types() {
    #[derive(Wire, Debug, PartialEq, Clone, Copy)]
    #[repr(C, packed(2))]
    struct Packed<T>(u8, T);
    #[derive(Wire, Debug, PartialEq)]
    enum Never {}
    #[derive(Wire, Debug, PartialEq)]
    struct Guard(String);
    impl Drop for Guard {
        fn drop(&mut self) {
            self.0.clear();
        }
    }

    check(&Packed(1, 2u32), &[1, 2, 0, 0, 0]);
    check(&None::<Never>, &[0]);
    let error = wire_core::from_slice::<Never>(&[0; 4]).unwrap_err();
    assert_eq!(error.kind(), wire_core::ErrorKind::UnknownTag);
    check(&Guard(String::new()), &[0; 4]);
}

#[derive(Wire)]
#[deprecated]
struct Old {
    #[deprecated]
    field: u8,
}

#[derive(Wire)]
enum Aging {
    #[deprecated]
    Old = 5,
}

#[test]
#[allow(deprecated)]
fn deprecated_items() {
    assert_eq!(wire_core::to_vec(&(Old { field: 1 }, Aging::Old)).unwrap(), [1, 5, 0, 0, 0]);
}

#[test]
fn aliases_and_inherent_methods_change_nothing() {
    type Bytes = Vec<u8>;
    #[derive(Wire, Debug, PartialEq)]
    struct Own(#[wire(count = u8, max = 1)] Bytes);
    #[allow(dead_code, clippy::unused_self)]
    impl Own {
        const fn encode(&self) {}
        const fn decode() {}
        const fn wire_size(&self) {}
    }

    check(&(Own(vec![4]),), &[1, 4]);
}

#[test]
fn a_long_run_of_implicit_tags() {
    macro_rules! items {
        ($($name:ident)*) => {
            #[derive(Wire, Debug, PartialEq)]
            enum Item { First = 100, $($name),* }
        };
    }
    items! {
        Aa Ab Ac Ad Ae Af Ag Ah Ai Aj Ak Al Ba Bb Bc Bd Be Bf Bg Bh Bi Bj Bk Bl Ca Cb Cc Cd Ce Cf Cg
        Ch Ci Cj Ck Cl Da Db Dc Dd De Df Dg Dh Di Dj Dk Dl Ea Eb Ec Ed Ee Ef Eg Eh Ei Ej Ek El Fa Fb
        Fc Fd Fe Ff Fg Fh Fi Fj Fk Fl Ga Gb Gc Gd Ge Gf Gg Gh Gi Gj Gk Gl Ha Hb Hc Hd He Hf Hg Hh Hi
        Hj Hk Hl Ia Ib Ic Id Ie If Ig Ih Ii Ij Ik Il Ja Jb Jc Jd Je Jf Jg Jh Ji Jj Jk Jl Ka Kb Kc Kd
        Ke Kf Kg Kh Ki Kj Kk Kl La Lb Lc Ld Le Lf Lg Lh Li Lj Lk Ll Ma Mb Mc Md Me Mf Mg Mh Mi Mj Mk
        Ml
    }

    check(&Item::Ml, &[0, 1, 0, 0]);
}

#[test]
fn a_skipped_array_of_generic_length() {
    #[derive(Wire, Debug, PartialEq)]
    struct Scratch<const N: usize>(u8, #[wire(skip)] [u8; N]);

    check(&Scratch(1, [0; 2]), &[1]);
}

#[test]
fn a_layout_proof_passes_where_unsafe_code_is_forbidden() {
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Plain {
        r#type: u8,
        fields: u8,
    }

    check(&vec![Plain { r#type: 1, fields: 2 }], &[1, 0, 1, 2]);
}

#[test]
#[deny(deprecated)]
fn a_key_that_may_reach_something_is_accepted() {
    #[deprecated]
    type Old = u16;
    #[derive(Wire, Debug, PartialEq)]
    #[wire(len = u8, guid = rfc)]
    #[allow(deprecated)]
    struct Reached<T>(
        #[wire(count = u8, len = u8)] T,
        #[wire(len = u8, count = u8, bool = u8)] Vec<(u8, Option<Box<str>>)>,
        #[wire(endian = big)] Old,
    );
    check(&Reached(vec![7u8], vec![], 1), &[1, 7, 0, 0, 1]);
}
