//! A protocol that uses every type and key that a schema can describe, with seeded values.

use super::defaults::{self, Defaults};
use super::layouts::{self, BitFields, Conditions, Ends, Integers, Prefixes};
use super::random::{several, text};
use super::values::{self, Damaged, Nulls, Scaled, Terminated};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use wire_core::Wire;
use wire_core::dialect::{Pdl, UnrealArchive};

/// Everything a peer can say.
#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
pub enum Packet {
    /// Has no fields.
    #[wire(id = 1)]
    Heartbeat,
    Scalars(Scalars),
    Texts(Texts),
    Collections(Collections),
    #[wire(id = 100)]
    Act {
        actor: u32,
        action: Action,
        mood: Mood,
        weather: Weather,
    },
    Grow(Tree, Page<u16>, Page<String>),
    Foreign(Foreign),
    Upload {
        #[wire(max = 40)]
        name: Option<Vec<u8>>,
        #[wire(count = rest)]
        chunks: Vec<u16>,
    },
    Log(#[wire(count = rest, max = 3)] Vec<String>),
    #[wire(extensible)]
    Hello {
        version: u8,
        #[wire(default)]
        region: String,
        #[wire(default)]
        point: Point,
    },
    Batch(Vec<Signal>),
    Encodings(Encodings),
    /// Only a value with no `first`, and with bytes in at most one of `more`, can be written.
    Attach {
        first: Option<Tail>,
        #[wire(max = 8)]
        more: Vec<Tail>,
    },
    Integers(Integers),
    Prefixes(Prefixes),
    BitFields(BitFields),
    Ends(Ends),
    Conditions(Conditions),
    Defaults(Defaults),
    Nulls(Nulls),
    Terminated(Terminated),
    Damaged(Damaged),
    Scaled(Scaled),
    #[wire(other)]
    Unknown(i32, #[wire(max = 64)] Vec<u8>),
}

#[derive(Wire, Debug, PartialEq)]
pub struct Scalars {
    pub small: (u8, i8, u16, i16),
    pub int: i32,
    pub uint: u32,
    pub long: i64,
    pub ulong: u64,
    pub huge: (u128, i128),
    pub float: f32,
    pub double: f64,
    pub flag: bool,
    #[wire(bool = u32)]
    pub wide_flag: Option<bool>,
    pub letter: char,
    #[wire(endian = big)]
    pub big: (u16, i32, u64, f32, char, i128),
    pub id: uuid::Uuid,
    pub position: glam::Vec3,
    pub nothing: (),
    #[wire(skip)]
    pub skipped: u8,
    #[wire(via = u32, name = "wrapped_count")]
    pub wrapped: Wrapped,
}

/// Travels as a number, and accepts any, as the other languages cannot run a conversion.
#[derive(Debug, PartialEq, Clone)]
pub struct Wrapped(pub u32);

impl From<u32> for Wrapped {
    fn from(value: u32) -> Self {
        Self(value)
    }
}

impl From<Wrapped> for u32 {
    fn from(value: Wrapped) -> Self {
        value.0
    }
}

#[derive(Wire, Debug, PartialEq)]
pub struct Texts {
    /// In the dialect's own form.
    pub plain: String,
    #[wire(text = utf8, len = var, max = 400)]
    pub var: String,
    #[wire(text = utf16, len = u32, endian = big)]
    pub big: String,
    #[wire(text = utf8, len = nul)]
    pub nul: String,
    #[wire(text = utf16, len = nul)]
    pub wide_nul: String,
    #[wire(text = utf8, len = nul32)]
    pub nul32: String,
    #[wire(text = utf8, len = 12)]
    pub fixed: String,
    #[wire(text = utf16, len = 12)]
    pub wide_fixed: String,
    #[wire(text = fstring)]
    pub unreal: Vec<String>,
    #[wire(text = utf8, len = u8, max = 12)]
    pub short: Option<Box<str>>,
}

#[derive(Wire, Debug, PartialEq)]
pub struct Encodings {
    #[wire(char = utf8)]
    pub letters: Vec<char>,
    #[wire(char = utf8)]
    pub initial: Option<char>,
    #[wire(char = utf16)]
    pub unit: char,
    #[wire(guid = dotnet)]
    pub dot_net: uuid::Uuid,
    #[wire(guid = rfc)]
    pub printed: uuid::Uuid,
    #[wire(guid = unreal, endian = little)]
    pub unreal: uuid::Uuid,
    #[wire(bool = u32)]
    pub wide_flags: Vec<bool>,
    #[wire(dialect = UnrealArchive)]
    pub unreal_flags: (bool, Vec<bool>, [bool; 2]),
}

/// Takes the rest of the input.
#[derive(Wire, Debug, PartialEq)]
pub struct Tail {
    #[wire(count = rest)]
    pub bytes: Vec<u8>,
}

#[derive(Wire, Debug, PartialEq, Default)]
pub struct Collections {
    pub bytes: Vec<u8>,
    pub flags: Vec<bool>,
    pub points: Vec<Point>,
    #[wire(count = u8)]
    pub grid: Vec<Vec<Option<i16>>>,
    #[wire(count = var)]
    pub counted: [Point; 2],
    #[wire(count = none)]
    pub bare: [[u8; 2]; 3],
    #[wire(count = u32, endian = big)]
    pub big: Vec<u32>,
    pub tags: BTreeSet<String>,
    pub titles: BTreeMap<i32, String>,
    pub by_mood: BTreeMap<Mood, Vec<Action>>,
    pub by_point: BTreeMap<Point, (u8, String)>,
    pub maybe: Option<Option<Point>>,
    pub boxes: Vec<(Box<u8>,)>,
    pub marks: Vec<Mark>,
}

#[derive(Wire, Debug, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Wire, Debug, PartialEq)]
pub struct Mark;

#[derive(Wire, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mood {
    Calm = 1,
    /// Sees red.
    Angry,
    Asleep = 200,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = i16, endian = big)]
pub enum Weather {
    #[wire(id = -1)]
    Rain,
    Sun,
    #[wire(other)]
    Unknown(i8),
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u8)]
pub enum Action {
    Wait,
    Move(Point),
    Say { text: String, loud: bool },
    Repeat(u8, Box<Action>),
}

#[derive(Wire, Debug, PartialEq)]
pub struct Tree {
    pub value: Id,
    pub children: Vec<Tree>,
    pub next: Option<Box<Tree>>,
}

#[derive(Wire, Debug, PartialEq)]
pub struct Id(pub u16);

#[derive(Wire, Debug, PartialEq)]
pub struct Page<T> {
    pub items: Vec<T>,
}

/// One type under two dialects.
#[derive(Wire, Debug, PartialEq)]
pub struct Foreign {
    pub own: Action,
    #[wire(dialect = Pdl)]
    pub pdl: Action,
}

/// Frames inside a frame.
#[derive(Wire, Debug, PartialEq)]
#[wire(framed, endian = big)]
pub enum Signal {
    Heartbeat,
    #[wire(extensible)]
    Level(u8),
}

pub fn point(rng: &mut Rng) -> Point {
    Point { x: rng.i32(..), y: rng.i32(-2..2) }
}

pub fn mood(rng: &mut Rng) -> Mood {
    rng.choice([Mood::Calm, Mood::Angry, Mood::Asleep]).unwrap()
}

pub fn action(rng: &mut Rng) -> Action {
    match rng.u8(..4) {
        0 => Action::Wait,
        1 => Action::Move(point(rng)),
        2 => Action::Say { text: text(rng), loud: rng.bool() },
        _ => Action::Repeat(rng.u8(..), Box::new(action(rng))),
    }
}

fn tree(rng: &mut Rng, depth: u8) -> Tree {
    let children = if depth == 0 { vec![] } else { several(rng, |rng| tree(rng, depth - 1)) };
    let next = (depth > 0 && rng.bool()).then(|| Box::new(tree(rng, depth - 1)));
    Tree { value: Id(rng.u16(..)), children, next }
}

fn scalars(rng: &mut Rng) -> Scalars {
    let mut float =
        || rng.choice([f32::from_bits(1), -0.0, 1.5, f32::INFINITY, f32::NAN, 0.1]).unwrap();
    let (position, float) = (glam::vec3(float(), float(), float()), float());
    Scalars {
        small: (rng.u8(..), rng.i8(..), rng.u16(..), rng.i16(..)),
        int: rng.i32(..),
        uint: rng.u32(..),
        long: rng.i64(..),
        ulong: rng.u64(..),
        huge: (rng.u128(..), rng.i128(..)),
        float,
        double: f64::from_bits(rng.u64(..)),
        flag: rng.bool(),
        wide_flag: rng.bool().then(|| rng.bool()),
        letter: rng.char(..='\u{FFFF}'),
        big: (
            rng.u16(..),
            rng.i32(..),
            rng.u64(..),
            rng.f32(),
            rng.char(..='\u{FFFF}'),
            rng.i128(..),
        ),
        id: uuid::Uuid::from_u128(rng.u128(..)),
        position,
        nothing: (),
        skipped: 0,
        wrapped: Wrapped(rng.u32(..)),
    }
}

fn texts(rng: &mut Rng) -> Texts {
    let short = |rng: &mut Rng| text(rng).chars().take(3).collect::<String>();
    Texts {
        plain: text(rng) + ["", "\0"][rng.usize(..2)],
        var: text(rng),
        big: text(rng),
        nul: text(rng),
        wide_nul: text(rng),
        nul32: text(rng),
        fixed: short(rng),
        wide_fixed: short(rng),
        unreal: several(rng, text),
        short: rng.bool().then(|| short(rng).into()),
    }
}

/// The value that the C# and C++ test programs also make.
pub fn sample_encodings() -> Encodings {
    let guid = uuid::uuid!("00112233-4455-6677-8899-aabbccddeeff");
    Encodings {
        letters: vec!['A', '中', '😀'],
        initial: Some('é'),
        unit: '한',
        dot_net: guid,
        printed: guid,
        unreal: guid,
        wide_flags: vec![true],
        unreal_flags: (true, vec![true, false], [false, true]),
    }
}

fn encodings(rng: &mut Rng) -> Encodings {
    let guid = |rng: &mut Rng| uuid::Uuid::from_u128(rng.u128(..));
    Encodings {
        letters: text(rng).chars().take(5).collect(),
        initial: rng.bool().then(|| rng.char(..)),
        unit: rng.char(..='\u{FFFF}'),
        dot_net: guid(rng),
        printed: guid(rng),
        unreal: guid(rng),
        wide_flags: several(rng, Rng::bool),
        unreal_flags: (rng.bool(), several(rng, Rng::bool), [rng.bool(), rng.bool()]),
    }
}

fn collections(rng: &mut Rng) -> Collections {
    Collections {
        bytes: several(rng, |rng| rng.u8(..)),
        flags: several(rng, Rng::bool),
        points: several(rng, point),
        grid: several(rng, |rng| several(rng, |rng| rng.bool().then(|| rng.i16(..)))),
        counted: [point(rng), point(rng)],
        bare: [(); 3].map(|()| [rng.u8(..), rng.u8(..)]),
        big: several(rng, |rng| rng.u32(..)),
        tags: several(rng, |rng| rng.char('a'..='d').to_string()),
        titles: several(rng, |rng| (rng.i32(-1..3), text(rng))),
        by_mood: several(rng, |rng| (mood(rng), several(rng, action))),
        by_point: several(rng, |rng| (Point { x: 0, ..point(rng) }, (rng.u8(..), text(rng)))),
        maybe: rng.bool().then(|| rng.bool().then(|| point(rng))),
        boxes: several(rng, |rng| (Box::new(rng.u8(..)),)),
        marks: several(rng, |_| Mark),
    }
}

/// Floats may be NaN, so compare these by their bytes.
pub fn packet(rng: &mut Rng) -> Packet {
    match rng.u8(..35) {
        0 => Packet::Heartbeat,
        1 => Packet::Scalars(scalars(rng)),
        2 | 3 => Packet::Texts(texts(rng)),
        4..=6 => Packet::Collections(collections(rng)),
        7 => {
            let weather = rng.choice([Weather::Rain, Weather::Sun, Weather::Unknown(-7)]).unwrap();
            Packet::Act { actor: rng.u32(..), action: action(rng), mood: mood(rng), weather }
        }
        8 => Packet::Grow(
            tree(rng, 3),
            Page { items: several(rng, |rng| rng.u16(..)) },
            Page { items: several(rng, text) },
        ),
        9 => Packet::Foreign(Foreign { own: action(rng), pdl: action(rng) }),
        10 => Packet::Upload {
            name: rng.bool().then(|| several(rng, |rng| rng.u8(..))),
            chunks: several(rng, |rng| rng.u16(..)),
        },
        11 => Packet::Log(several(rng, text)),
        12 => Packet::Hello { version: rng.u8(..), region: text(rng), point: point(rng) },
        13 => Packet::Batch(several(rng, |rng| {
            if rng.bool() { Signal::Heartbeat } else { Signal::Level(rng.u8(..)) }
        })),
        14 | 15 => Packet::Encodings(encodings(rng)),
        16 => {
            let tail = rng.bool().then(|| Tail { bytes: several(rng, |rng| rng.u8(..)) });
            Packet::Attach { first: None, more: tail.into_iter().collect() }
        }
        17 | 18 => Packet::Integers(layouts::integers(rng)),
        19 | 20 => Packet::Prefixes(layouts::prefixes(rng)),
        21 | 22 => Packet::BitFields(layouts::bit_fields(rng)),
        23 | 24 => Packet::Ends(layouts::ends(rng)),
        25 | 26 => Packet::Conditions(layouts::conditions(rng)),
        27..=29 => Packet::Defaults(defaults::defaults(rng)),
        30 => Packet::Nulls(values::nulls(rng)),
        31 => Packet::Terminated(values::terminated(rng)),
        32 => Packet::Damaged(values::damaged(rng)),
        33 => Packet::Scaled(values::scaled(rng)),
        _ => Packet::Unknown(rng.i32(500..600), several(rng, |rng| rng.u8(..))),
    }
}
