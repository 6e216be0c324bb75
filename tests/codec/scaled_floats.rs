//! `float = scaled(T, N)`.

use crate::common::values::Spot;
use crate::common::{check, check_in, check_write, refused, unwritable, unwritable_in};
use std::collections::BTreeSet;
use wire_core::ErrorKind::*;
use wire_core::dialect::{BaseData, Dialect, FloatCode, Format, Mirror, Sfml, Width};
use wire_core::{Wire, fixed_size, from_slice, to_vec};

#[derive(Wire, Debug, PartialEq)]
#[wire(float = scaled(i16, 100))]
struct Hundredths<T>(T);

#[derive(Wire, Debug, PartialEq)]
struct Angle(#[wire(float = scaled(u16, 65536.0 / 360.0))] f32);

#[derive(Wire, Debug, PartialEq)]
#[wire(float = scaled(i32, 1000))]
struct Thousandths<T>(T);

struct Halves;

impl Dialect for Halves {
    const FORMAT: Format = BaseData::FORMAT.float(FloatCode::Scaled(Width::I32, 2.0));
}

#[test]
fn a_float_travels_as_an_integer() {
    check(Hundredths((1.25f32, -0.5f64, 7u8)), "7D00 CEFF 07");
    check(Hundredths(glam::vec3(1.0, 2.0, -3.0)), "6400 C800 D4FE");
    check(Angle(90.0), "0040");
    check_in::<Sfml, _>(Hundredths(1.25f32), "007D");
    check_in::<Mirror, _>(Thousandths(Some(0.25f32)), "01 FA000000");
    assert_eq!(const { fixed_size::<Hundredths<glam::DVec3>>() }, Some(6));
}

#[test]
fn ties_go_away_from_zero_and_what_does_not_fit_is_refused() {
    #[derive(Wire)]
    struct Signed(#[wire(float = scaled(i8, 1))] f64);
    #[derive(Wire)]
    struct Unsigned(#[wire(float = scaled(u32, 1))] f64);

    let near_ties = (-128..=127).map(|whole| f64::from(whole) + 0.5);
    for value in near_ties.flat_map(|tie| [tie.next_down(), tie, tie.next_up(), -tie]) {
        let expected = i8::try_from(value.round() as i64).ok().map(|whole| vec![whole as u8]);
        assert_eq!(to_vec(&Signed(value)).ok(), expected, "{value}");
    }
    check_write::<BaseData, _>(&Unsigned(-0.49), "00000000");
    check_write::<BaseData, _>(&Unsigned(4_294_967_295.49), "FFFFFFFF");
    for value in [-0.5, 4_294_967_295.5, f64::NAN, f64::INFINITY] {
        unwritable(&Unsigned(value), Invalid);
    }
    assert_eq!(
        unwritable(&Hundredths(vec![0.0, 400.0]), Invalid).to_string(),
        "Hundredths<Vec<f64>>.0[1] at byte 4: 400.0 times 100.0 does not fit i16"
    );
    // In f32, the product would be 0.5.
    check_write::<BaseData, _>(&Hundredths(0.005f32), "0000");
}

#[test]
fn bytes_that_are_read_and_written_again_stay_the_same() {
    fn again<T: Wire>(bytes: &[u8]) -> Option<Vec<u8>> {
        from_slice::<T>(bytes).ok().map(|value| to_vec(&value).unwrap())
    }
    for bytes in (0..=u16::MAX).map(u16::to_le_bytes) {
        assert_eq!(again::<Hundredths<f32>>(&bytes).unwrap(), bytes);
        assert_eq!(again::<Angle>(&bytes).unwrap(), bytes);
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for found in (0..20_000).map(|_| rng.i32(..) >> rng.u8(..12)).chain([i32::MIN, i32::MAX]) {
        let bytes = found.to_le_bytes();
        assert_eq!(again::<Thousandths<f64>>(&bytes).unwrap(), bytes);
        match again::<Thousandths<f32>>(&bytes) {
            Some(written) => assert_eq!(written, bytes),
            None => assert!(found.unsigned_abs() > 1 << 23, "{found}"),
        }
        // All that is written can be read.
        let written = to_vec(&Thousandths(found as f32 / 1001.0)).unwrap();
        assert_eq!(again::<Thousandths<f32>>(&written).unwrap(), written);
    }
    assert!(refused::<Thousandths<f32>>("01CA9A3B", Invalid).to_string().ends_with("use f64"));
}

#[test]
fn nothing_is_copied_whole_though_the_sizes_agree() {
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Pair(f32, #[wire(count = none)] [f32; 1]);
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Mixed(#[wire(dialect = Halves)] f32, u32);
    #[derive(Wire, Debug, PartialEq)]
    struct Ieee(#[wire(float = ieee)] Vec<f32>);

    check(Thousandths((vec![0.25f32], [0.25f32])), "0100 FA000000 0100 FA000000");
    check(vec![Spot { x: 1.0, y: -0.5 }], "0100 64000000 CEFFFFFF");
    check(vec![Mixed(1.5, 7)], "0100 03000000 07000000");
    check_in::<Halves, _>(vec![Pair(1.5, [2.0])], "0100 03000000 04000000");
    check_in::<Halves, _>(Ieee(vec![1.0]), "0100 0000803F");
    unwritable_in::<Halves, _>(&vec![f32::NAN], Invalid);
}

#[test]
fn keys_that_round_to_one_step_are_refused() {
    #[derive(Wire, PartialEq)]
    struct Key<T>(T);
    impl<T: PartialEq> Eq for Key<T> {}
    impl<T: PartialEq> PartialOrd for Key<T> {
        fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
            Some(self.cmp(other))
        }
    }
    impl<T: PartialEq> Ord for Key<T> {
        fn cmp(&self, other: &Self) -> std::cmp::Ordering {
            (self != other).cmp(&false)
        }
    }

    unwritable_in::<Halves, _>(&BTreeSet::from([1.0, 1.1].map(Key)), DuplicateKey);
    unwritable(&BTreeSet::from([1.0, 1.001].map(Hundredths).map(Key)), DuplicateKey);
}
