//! The part of the protocol that has variable integers, bit fields, conditions and the like.

use super::protocol::{Action, Mood, Point, Tail, action, mood, point};
use super::random::{several, text};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use wire_core::Wire;

#[derive(Wire, Debug, PartialEq)]
pub struct Integers {
    #[wire(int = var)]
    pub var: (u32, i32, u64, i64, u16),
    #[wire(int = zigzag)]
    pub zigzag: (i32, i64, u32),
    #[wire(int = mirror)]
    pub mirror: Vec<(u32, i32, u64, i64)>,
    #[wire(int = var)]
    pub cell: glam::IVec2,
    pub level: Level,
    pub orders: Vec<Order>,
    pub stamp: Stamp,
}

#[derive(Wire, Debug, PartialEq, Clone, Copy)]
#[wire(tag = var)]
pub enum Level {
    Low = -1,
    Middle = 5,
    High = 300,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = mirror, magic = b"\xFF\"")]
pub enum Order {
    Halt,
    #[wire(id = 70000)]
    Go(u8),
    #[wire(other)]
    Unknown(u16),
}

#[derive(Wire, Debug, PartialEq, Clone, Copy)]
#[wire(tag = u24, magic = b"\0")]
pub enum Stamp {
    Old = 1,
    New = 0x80_0000,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(text = utf8)]
pub struct Prefixes {
    #[wire(count = u24, len = mirror)]
    pub names: Vec<String>,
    #[wire(len = u16 + 1, max = 400)]
    pub title: Option<String>,
    #[wire(len = var + 1)]
    pub motto: String,
    #[wire(count = mirror + 1)]
    pub lists: Option<Option<Vec<Option<Vec<u8>>>>>,
    #[wire(count = u8 + 1)]
    pub pair: Option<[u8; 2]>,
    #[wire(len = u32 + nul, max = 400)]
    pub ended: String,
    #[wire(text = utf16be, len = var + nul)]
    pub wide_ended: String,
    #[wire(text = utf16le, len = units(u16), endian = big, max = 401)]
    pub units: String,
    #[wire(text = ascii, len = u8)]
    pub ascii: String,
    #[wire(text = latin1, len = u8)]
    pub latin: String,
    #[wire(text = java, len = u24)]
    pub java: String,
    #[wire(text = java, len = nul)]
    pub java_nul: String,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(magic = b"BF")]
pub struct BitFields {
    #[wire(bits = 1, magic = b"\x01")]
    pub alive: bool,
    #[wire(bits = 3)]
    pub team: Team,
    #[wire(bits = 9)]
    pub turn: i16,
    #[wire(bits = 11, pad = 2)]
    pub health: u32,
    #[wire(bits = 2, endian = big)]
    pub wide_flag: bool,
    #[wire(bits = 8, endian = big)]
    pub mood: Mood,
    #[wire(bits = 54, endian = big)]
    pub far: i64,
    #[wire(bits = 64)]
    pub whole: u64,
    #[wire(bits = 4, default)]
    pub low: u8,
    #[wire(bits = 4, default)]
    pub high: i8,
}

#[derive(Wire, Debug, PartialEq, Clone, Copy)]
pub enum Team {
    Red,
    Blue,
    #[wire(other)]
    Unknown(u8),
}

#[derive(Wire, Debug, PartialEq)]
pub struct Ends {
    pub count: i8,
    #[wire(int = var)]
    pub size: u64,
    #[wire(count = from(count))]
    pub points: Vec<Point>,
    #[wire(count = from(count), max = 3)]
    pub by_id: Option<BTreeMap<u8, bool>>,
    #[wire(text = utf8, len = from(size))]
    pub name: String,
    #[wire(count = until(0xFF), max = 5)]
    pub bytes: Vec<u8>,
    #[wire(count = until(9))]
    pub notes: Vec<Note>,
    #[wire(count = flagged)]
    pub moods: BTreeSet<Mood>,
    #[wire(count = flagged, bool = u32)]
    pub flags: Vec<bool>,
    #[wire(size = var, count = rest)]
    pub blob: Vec<u16>,
    #[wire(size = u16 + 2, magic = b"T", pad = 1)]
    pub tail: Tail,
    #[wire(size = mirror + 1, extensible)]
    pub actions: Vec<Action>,
}

/// Its first byte is its size, which is less than 9.
#[derive(Wire, Debug, PartialEq)]
pub struct Note(#[wire(size = u8)] pub Option<Box<Extra>>);

#[derive(Wire, Debug, PartialEq)]
pub struct Extra(pub u8, #[wire(default)] pub u8);

#[derive(Wire, Debug, PartialEq)]
pub struct Conditions {
    #[wire(bits = 1)]
    pub armed: bool,
    #[wire(bits = 7)]
    pub parts: u8,
    pub team: Team,
    pub score: i32,
    #[wire(when = armed)]
    pub weapon: Option<u16>,
    #[wire(when = !armed, magic = b"!", pad = 1)]
    pub reason: Option<String>,
    #[wire(when = parts & 0x41, size = u8)]
    pub place: Option<Point>,
    #[wire(when = parts < 3, count = from(parts))]
    pub slots: Option<Vec<u8>>,
    #[wire(when = team == Team::Blue)]
    pub maybe: Option<Option<u8>>,
    #[wire(when = team != Team::Unknown(7))]
    pub level: Option<Level>,
    #[wire(when = score >= -1)]
    pub bonus: Option<(u8, bool)>,
    #[wire(default)]
    pub more: u64,
    #[wire(when = more > 1 << 63, count = rest)]
    pub rest: Option<Vec<u8>>,
}

/// Of any length in each code.
fn number(rng: &mut Rng) -> i64 {
    let edges = [0, 127, 128, 240, 241, 2287, 2288, 67823, 67824, i32::MIN.into(), i64::MIN];
    if rng.bool() { rng.choice(edges).unwrap() } else { rng.i64(..) >> rng.u8(..64) }
}

fn level(rng: &mut Rng) -> Level {
    rng.choice([Level::Low, Level::Middle, Level::High]).unwrap()
}

fn team(rng: &mut Rng) -> Team {
    rng.choice([Team::Red, Team::Blue, Team::Unknown(7)]).unwrap()
}

pub fn integers(rng: &mut Rng) -> Integers {
    let order =
        |rng: &mut Rng| rng.choice([Order::Halt, Order::Go(1), Order::Unknown(3000)]).unwrap();
    let four =
        |rng: &mut Rng| (number(rng) as u32, number(rng) as i32, number(rng) as u64, number(rng));
    let (first, second) = (four(rng), four(rng));
    Integers {
        var: (first.0, first.1, first.2, first.3, rng.u16(..)),
        zigzag: (second.1, second.3, second.0),
        mirror: several(rng, four),
        cell: glam::ivec2(number(rng) as i32, 1),
        level: level(rng),
        orders: several(rng, order),
        stamp: rng.choice([Stamp::Old, Stamp::New]).unwrap(),
    }
}

pub fn prefixes(rng: &mut Rng) -> Prefixes {
    let list = |rng: &mut Rng| rng.bool().then(|| vec![7; rng.choice([0, 1, 239, 240]).unwrap()]);
    Prefixes {
        names: several(rng, text),
        title: rng.bool().then(|| text(rng)),
        motto: text(rng),
        lists: rng.bool().then(|| rng.bool().then(|| several(rng, list))),
        pair: rng.bool().then_some([0, 1]),
        ended: text(rng),
        wide_ended: text(rng),
        units: text(rng),
        ascii: several(rng, |rng| rng.char(..='\x7F')),
        latin: several(rng, |rng| rng.char(..='ÿ')),
        java: text(rng) + ["", "\0"][rng.usize(..2)],
        java_nul: text(rng) + "\0",
    }
}

pub fn bit_fields(rng: &mut Rng) -> BitFields {
    BitFields {
        alive: rng.bool(),
        team: team(rng),
        turn: rng.i16(-256..256),
        health: rng.u32(..2048),
        wide_flag: rng.bool(),
        mood: mood(rng),
        far: rng.i64(..) >> 10,
        whole: rng.u64(..),
        low: rng.u8(..16),
        high: rng.i8(-8..8),
    }
}

pub fn ends(rng: &mut Rng) -> Ends {
    let (points, name): (Vec<Point>, _) = (several(rng, point), text(rng));
    let note = |rng: &mut Rng| Note(rng.bool().then(|| Box::new(Extra(rng.u8(..), 9))));
    Ends {
        count: points.len() as i8,
        size: name.len() as u64,
        by_id: rng.bool().then(|| (0..points.len() as u8).map(|id| (id, rng.bool())).collect()),
        points,
        name,
        bytes: several(rng, |rng| rng.u8(..0xFF)),
        notes: several(rng, note),
        moods: several(rng, mood),
        flags: several(rng, Rng::bool),
        blob: vec![rng.u16(..); rng.choice([0, 1, 63, 64]).unwrap()],
        tail: Tail { bytes: several(rng, |rng| rng.u8(..)) },
        actions: several(rng, action),
    }
}

pub fn conditions(rng: &mut Rng) -> Conditions {
    let (armed, parts, team) = (rng.bool(), rng.choice([0, 1, 2, 3, 6, 64]).unwrap(), team(rng));
    let (score, more) = (rng.i32(-2..1), (1 << 63) + rng.u64(..2));
    Conditions {
        armed,
        parts,
        team,
        score,
        weapon: armed.then(|| rng.u16(..)),
        reason: (!armed).then(|| text(rng)),
        place: (parts & 0x41 != 0).then(|| point(rng)),
        slots: (parts < 3).then(|| vec![1; parts.into()]),
        maybe: (team == Team::Blue).then(|| rng.bool().then_some(1)),
        level: (team != Team::Unknown(7)).then(|| level(rng)),
        bonus: (score >= -1).then_some((2, true)),
        more,
        rest: (more > 1 << 63).then(|| several(rng, |rng| rng.u8(..))),
    }
}
