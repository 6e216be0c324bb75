//! What holds for any value and any input, on seeded samples, in every dialect.

use crate::common::conformance::in_every_dialect;
use crate::common::layouts::{self, BitFields, Conditions, Ends, Integers, Prefixes};
use crate::common::random::{damage, several, text};
use fastrand::Rng;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::fmt::Debug;
use wire_core::dialect::*;
use wire_core::{Codec, ErrorKind, Wire};

const SEEDS: u64 = 400;

#[derive(Wire, Debug, PartialEq)]
struct Sample {
    numbers: (u8, i16, u32, i64, u128),
    flag: bool,
    letter: char,
    name: String,
    points: Vec<Point>,
    queue: VecDeque<Option<String>>,
    names: HashMap<u8, String>,
    keys: BTreeSet<i16>,
    pair: [Action; 2],
    keyed: Keyed,
    children: Vec<Sample>,
}

#[derive(Wire, Debug, PartialEq)]
struct Point(i32, i32);

#[derive(Wire, Debug, PartialEq)]
enum Action {
    Wait,
    Move(Point),
    Say { text: Box<str>, loud: bool },
}

#[derive(Wire, Debug, PartialEq)]
#[wire(count = var, bool = u32)]
struct Keyed {
    #[wire(text = utf16, len = nul, endian = big)]
    wide: String,
    #[wire(text = utf8, len = nul32)]
    ended: Option<String>,
    #[wire(text = utf8, len = 400)]
    padded: String,
    #[wire(text = fstring)]
    unreal: Vec<String>,
    #[wire(count = none)]
    bare: Vec<[u16; 2]>,
    #[wire(dialect = Pdl, max = 3)]
    foreign: Vec<Action>,
    #[wire(via = u32)]
    widened: u8,
}

fn action(rng: &mut Rng) -> Action {
    match rng.u8(..3) {
        0 => Action::Wait,
        1 => Action::Move(Point(rng.i32(..), rng.i32(..))),
        _ => Action::Say { text: text(rng).into(), loud: rng.bool() },
    }
}

fn sample(rng: &mut Rng, depth: u8) -> Sample {
    Sample {
        numbers: (rng.u8(..), rng.i16(..), rng.u32(..), rng.i64(..), rng.u128(..)),
        flag: rng.bool(),
        letter: rng.char(..='\u{FFFF}'),
        name: text(rng),
        points: several(rng, |rng| Point(rng.i32(..), rng.i32(..))),
        queue: several(rng, |rng| rng.bool().then(|| text(rng))),
        names: several(rng, |rng| (rng.u8(..), text(rng))),
        keys: several(rng, |rng| rng.i16(..)),
        pair: [action(rng), action(rng)],
        keyed: Keyed {
            wide: text(rng),
            ended: rng.bool().then(|| text(rng)),
            padded: text(rng),
            unreal: several(rng, text),
            bare: several(rng, |rng| [rng.u16(..), rng.u16(..)]),
            foreign: several(rng, action),
            widened: rng.u8(..),
        },
        children: if depth == 0 { vec![] } else { several(rng, |rng| sample(rng, depth - 1)) },
    }
}

fn round_trips<D: Dialect, T: Wire + PartialEq + Debug>(make: fn(&mut Rng) -> T) {
    let codec = Codec::<D>::new();
    let mut reused = make(&mut Rng::with_seed(SEEDS));
    for seed in 0..SEEDS {
        let value = make(&mut Rng::with_seed(seed));
        let bytes = codec.to_vec(&value).unwrap();
        assert_eq!(codec.wire_size(&value), bytes.len(), "seed {seed}");
        assert_eq!(codec.from_slice::<T>(&bytes).unwrap(), value, "seed {seed}");
        codec.read_into(&bytes, &mut reused).unwrap();
        assert_eq!(reused, value, "seed {seed}");
    }
}

fn survives_damage<D: Dialect, T: Wire + PartialEq + Debug>(make: fn(&mut Rng) -> T) {
    let codec = Codec::<D>::new();
    let mut reused = make(&mut Rng::with_seed(SEEDS));
    let mut accepted = 0;
    for seed in 0..SEEDS * 4 {
        let rng = &mut Rng::with_seed(seed);
        let mut bytes = codec.to_vec(&make(rng)).unwrap();
        damage(rng, &mut bytes);
        match (codec.from_slice::<T>(&bytes), codec.read_into(&bytes, &mut reused)) {
            (Ok(value), Ok(())) => {
                accepted += 1;
                assert_eq!(reused, value, "seed {seed}");
                let rewritten = codec.to_vec(&value).unwrap();
                assert_eq!(codec.from_slice::<T>(&rewritten).unwrap(), value, "seed {seed}");
            }
            (Err(fresh), Err(into)) => {
                assert_eq!(fresh.to_string(), into.to_string(), "seed {seed}");
                assert!(fresh.offset() <= bytes.len(), "seed {seed}: {fresh}");
            }
            (fresh, into) => panic!("seed {seed}: {fresh:?} but {into:?}"),
        }
    }
    assert!((1..SEEDS * 3).contains(&accepted), "{accepted} accepted");
}

#[derive(Wire, Debug, PartialEq)]
struct Layouts(Integers, Prefixes, BitFields, Ends, Conditions);

fn all_layouts(rng: &mut Rng) -> Layouts {
    Layouts(
        layouts::integers(rng),
        layouts::prefixes(rng),
        layouts::bit_fields(rng),
        layouts::ends(rng),
        layouts::conditions(rng),
    )
}

fn values_round_trip<D: Dialect>() {
    round_trips::<D, _>(|rng| sample(rng, 1));
}

fn damaged_input_is_refused_or_round_trips<D: Dialect>() {
    survives_damage::<D, _>(|rng| sample(rng, 0));
}

#[test]
fn the_same_holds_for_every_field_key() {
    round_trips::<BaseData, _>(all_layouts);
    survives_damage::<BaseData, _>(all_layouts);
}

#[test]
fn the_same_holds_for_every_header() {
    use crate::common::headers::{carrier, console, login, varied};
    round_trips::<BaseData, _>(carrier);
    // These have no floats, which damage could turn into a NaN.
    survives_damage::<BaseData, _>(|rng| (login(rng), varied(rng), console(rng)));
}

in_every_dialect!(values_round_trip);
in_every_dialect!(damaged_input_is_refused_or_round_trips);

#[test]
fn utf8_is_judged_as_std_judges_it_whatever_follows_it() {
    let codec = Codec::<BaseData>::new();
    for seed in 0..SEEDS * 100 {
        let rng = &mut Rng::with_seed(seed);
        let mut raw = text(rng).into_bytes();
        if rng.bool() {
            damage(rng, &mut raw);
        }
        let after = vec![[0, 0x80, 0xBF, 0xFF][rng.usize(..4)]; rng.usize(..80)];
        let input = [&(raw.len() as i32).to_le_bytes(), &raw[..], &after].concat();
        let expected = std::str::from_utf8(&raw).map_err(|_| ErrorKind::InvalidText);
        let borrowed = codec.from_prefix::<&str>(&input).map(|(text, _)| text);
        assert_eq!(borrowed.map_err(|error| error.kind()), expected, "seed {seed}");
        let owned = codec.from_prefix::<String>(&input).map(|(text, _)| text);
        assert_eq!(owned.as_deref().map_err(|error| error.kind()), expected, "seed {seed}");
    }
}

#[test]
fn utf16_is_converted_as_std_converts_it() {
    let codec = Codec::<Pdl>::new();
    let prefixed = |raw: &[u8]| [&(raw.len() as u16).to_le_bytes(), raw].concat();
    for seed in 0..SEEDS * 100 {
        let rng = &mut Rng::with_seed(seed);
        let text: String = several(rng, text);
        let mut raw: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(codec.to_vec(&text).unwrap(), prefixed(&raw), "seed {seed}");
        assert_eq!(codec.wire_size(&text), 2 + raw.len(), "seed {seed}");
        if rng.bool() {
            damage(rng, &mut raw);
        }
        let units: Vec<u16> =
            raw.chunks_exact(2).map(|unit| u16::from_le_bytes([unit[0], unit[1]])).collect();
        let expected = String::from_utf16(&units).ok().filter(|_| raw.len() == 2 * units.len());
        let read = codec.from_slice::<String>(&prefixed(&raw)).map_err(|error| error.kind());
        assert_eq!(read, expected.ok_or(ErrorKind::InvalidText), "seed {seed}");
    }
}
