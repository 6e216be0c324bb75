//! The part of the protocol whose fields have values of their own when they are missing.

use super::layouts::Team;
use super::protocol::{Action, Point, Signal, Weather, action, point};
use super::random::{several, text};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use wire_core::Wire;

#[derive(Wire, Debug, PartialEq)]
pub struct Defaults {
    /// Two of these are equal if one lacks its level and the other has the default.
    pub badges: BTreeSet<Badge>,
    #[wire(default)]
    pub rank: Rank,
    #[wire(when = rank == Rank::Gold)]
    pub prize: Option<u8>,
    #[wire(default = -5)]
    pub level: i64,
    #[wire(bits = 3, default = Team::Blue)]
    pub team: Team,
    #[wire(bits = 5, default = -3)]
    pub turn: i8,
    #[wire(default = "a \"b\" \\ 中\n")]
    pub region: String,
    #[wire(default = (0.1, f64::INFINITY, true, '\'', u128::MAX))]
    pub scalars: (f32, f64, bool, char, u128),
    #[wire(default = uuid::Uuid::from_u128(0x00112233_4455_6677_8899_aabbccddeeff))]
    pub id: uuid::Uuid,
    #[wire(default = Point { x: 1, y: -2 })]
    pub home: Point,
    #[wire(default = Some(None))]
    pub maybe: Option<Option<u8>>,
    #[wire(default = Action::Repeat(2, Box::new(Action::Say { text: "hi".into(), loud: true })))]
    pub action: Action,
    #[wire(default = Weather::Unknown(-7))]
    pub weather: Weather,
    #[wire(default = Signal::Level(3))]
    pub signal: Signal,
    #[wire(default = [(2, vec![true, false]), (1, vec![])].into())]
    pub flags: BTreeMap<u8, Vec<bool>>,
    #[wire(default = [7, 8], size = u8, extensible)]
    pub pair: [u16; 2],
    /// It cannot be written if it is empty.
    #[wire(default = vec![1, 2], count = rest)]
    pub rest: Vec<u8>,
}

#[derive(Wire, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Badge(#[wire(size = u8)] pub BadgeParts);

#[derive(Wire, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BadgeParts {
    pub kind: u8,
    #[wire(default = 1)]
    pub level: u8,
}

/// Its default is not its first variant, and not the one with the tag 0.
#[derive(Wire, Debug, PartialEq, Default)]
#[wire(tag = u8)]
pub enum Rank {
    Bronze,
    #[default]
    Silver,
    Gold,
}

pub fn defaults(rng: &mut Rng) -> Defaults {
    let rank = rng.choice([Rank::Bronze, Rank::Silver, Rank::Gold]).unwrap();
    Defaults {
        badges: several(rng, |rng| Badge(BadgeParts { kind: rng.u8(..2), level: rng.u8(..2) })),
        prize: (rank == Rank::Gold).then_some(9),
        rank,
        level: rng.i64(..),
        team: Team::Red,
        turn: rng.i8(-16..16),
        region: text(rng),
        scalars: (rng.f32(), rng.f64(), rng.bool(), 'x', rng.u128(..)),
        id: uuid::Uuid::from_u128(rng.u128(..)),
        home: point(rng),
        maybe: None,
        action: action(rng),
        weather: Weather::Sun,
        signal: Signal::Heartbeat,
        flags: several(rng, |rng| (rng.u8(..3), several(rng, Rng::bool))),
        pair: [rng.u16(..), 0],
        rest: vec![rng.u8(..); rng.usize(1..4)],
    }
}
