//! Seeded samples. There are many of each, since one repeated sample trains the branch predictor
//! and flatters string code.

use crate::types::*;
use fastrand::Rng;
use std::ops::RangeInclusive;

fn many<T>(count: usize, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    let mut rng = Rng::with_seed(count as u64);
    (0..count).map(|_| make(&mut rng)).collect()
}

fn some<T, C: FromIterator<T>>(
    rng: &mut Rng,
    count: RangeInclusive<usize>,
    mut make: impl FnMut(&mut Rng) -> T,
) -> C {
    (0..rng.usize(count)).map(|_| make(rng)).collect()
}

fn maybe<T>(rng: &mut Rng, percent: u8, make: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    (rng.u8(..100) < percent).then(|| make(rng))
}

/// A list that is empty `percent` of the time.
fn often_none<T>(
    rng: &mut Rng,
    percent: u8,
    most: usize,
    make: impl FnMut(&mut Rng) -> T,
) -> Vec<T> {
    maybe(rng, 100 - percent, |rng| some(rng, 1..=most, make)).unwrap_or_default()
}

fn word(rng: &mut Rng, letters: RangeInclusive<usize>) -> String {
    some(rng, letters, Rng::lowercase)
}

fn vector(rng: &mut Rng) -> Vector {
    Vector { x: rng.f32() * 1000.0, y: rng.f32() * 100.0, z: rng.f32() * 1000.0 }
}

fn kind(rng: &mut Rng) -> Kind {
    [Kind::Player, Kind::Monster, Kind::Projectile, Kind::Pickup][rng.usize(..4)].clone()
}

pub fn movements() -> Vec<Movement> {
    many(1024, |rng| Movement {
        id: rng.u32(..100_000),
        position: vector(rng),
        yaw: rng.f32() * 360.0,
        time: rng.u64(1 << 40..1 << 41),
        running: rng.bool(),
    })
}

pub fn players() -> Vec<Player> {
    many(1024, |rng| Player {
        id: rng.i32(0..),
        attack: rng.f32() * 500.0,
        online: rng.bool(),
        experience: rng.i64(0..1 << 40),
        slots: some(rng, 4..=12, |rng| rng.i32(0..100_000)),
        friends: some(rng, 0..=20, |rng| rng.i32(0..)),
        titles: some(rng, 1..=5, |rng| (rng.i32(0..1000), word(rng, 4..=16))),
        kind: kind(rng),
    })
}

fn entity(rng: &mut Rng) -> Entity {
    Entity {
        id: rng.u32(..100_000),
        kind: kind(rng),
        position: vector(rng),
        velocity: vector(rng),
        health: rng.u16(..1000),
        visible: rng.bool(),
    }
}

pub fn snapshots() -> Vec<Snapshot> {
    many(32, |rng| Snapshot { tick: rng.u64(..1 << 30), entities: some(rng, 1000..=1000, entity) })
}

fn line(rng: &mut Rng) -> Line {
    let hangul = |rng: &mut Rng| -> String { some(rng, 1..=4, |rng| rng.char('가'..='힣')) };
    let words = |words: Vec<String>| words.join(" ");
    let (sender, text) = match rng.u8(..4) {
        0 => {
            let hanzi = |rng: &mut Rng| rng.char('一'..='龥');
            (some(rng, 2..=4, hanzi), some(rng, 2..=30, hanzi))
        }
        1 => (hangul(rng), words(some(rng, 1..=9, hangul))),
        _ => (word(rng, 3..=12), words(some(rng, 1..=12, |rng| word(rng, 1..=8)))),
    };
    Line { time: rng.u64(1 << 40..1 << 41), sender, text }
}

pub fn chats() -> Vec<Chat> {
    many(64, |rng| Chat { lines: some(rng, 200..=200, line) })
}

pub fn meshes() -> Vec<Mesh> {
    let triangle = |rng: &mut Rng| Triangle {
        a: vector(rng),
        b: vector(rng),
        c: vector(rng),
        normal: vector(rng),
    };
    many(4, |rng| Mesh { triangles: some(rng, 20_000..=20_000, triangle) })
}

pub fn inventories() -> Vec<Inventories> {
    let item = |rng: &mut Rng| Item {
        id: rng.u32(..50_000),
        name: word(rng, 3..=16),
        amount: rng.u16(1..100),
    };
    let bag = |rng: &mut Rng| Bag { label: word(rng, 3..=10), items: some(rng, 4..=8, item) };
    let inventory = |rng: &mut Rng| Inventory {
        owner: word(rng, 3..=12),
        gold: rng.u32(..1_000_000),
        bags: some(rng, 2..=3, bag),
    };
    many(32, |rng| Inventories { all: some(rng, 50..=50, inventory) })
}

pub fn radars() -> Vec<Radar> {
    let contact = |rng: &mut Rng| Contact {
        id: rng.u32(..),
        damage: rng.u8(..),
        kind: maybe(rng, 70, kind),
        helm: Helm { rudder: rng.i16(..), throttle: rng.i16(..), is_submerged: rng.bool() },
        owner: maybe(rng, 70, |rng| rng.u16(1..)),
        loaded: often_none(rng, 40, 12, Rng::bool),
        course: Course {
            depth: rng.i8(..),
            x: rng.f32(),
            y: rng.f32(),
            heading: rng.u16(..),
            speed: rng.i16(..),
        },
        turrets: often_none(rng, 40, 6, |rng| rng.u16(..)),
    };
    many(8, |rng| Radar { tick: rng.u32(..), contacts: some(rng, 4000..=4000, contact) })
}

fn stack(rng: &mut Rng) -> Stack {
    Stack {
        slot: rng.u8(..40),
        name: word(rng, 4..=18),
        amount: rng.u8(1..100),
        charms: often_none(rng, 70, 3, |rng| Charm { id: rng.u16(..500), level: rng.u8(1..6) }),
        wear: maybe(rng, 40, |rng| rng.u16(..2000)),
    }
}

fn creature(rng: &mut Rng) -> Creature {
    Creature {
        name: word(rng, 3..=12),
        body: entity(rng),
        tamed_at: maybe(rng, 50, |rng| rng.i64(0..1 << 40)),
        cargo: often_none(rng, 50, 4, stack),
    }
}

pub fn saves() -> Vec<Saves> {
    let hero = |rng: &mut Rng| Hero {
        id: rng.u64(..),
        name: word(rng, 3..=16),
        guild: maybe(rng, 60, |rng| rng.u32(..5000)),
        kind: kind(rng),
        level: rng.u16(1..100),
        experience: rng.u64(..1 << 36),
        health: rng.f32(),
        stamina: rng.f32(),
        hunger: rng.u8(..),
        position: vector(rng),
        velocity: vector(rng),
        yaw: rng.f32(),
        pitch: rng.f32(),
        zone: word(rng, 5..=14),
        home: maybe(rng, 70, vector),
        is_flying: rng.bool(),
        is_asleep: rng.bool(),
        is_banned: rng.bool(),
        gold: rng.u32(..1_000_000),
        kills: rng.u32(..10_000),
        deaths: rng.u32(..1000),
        last_seen: rng.i64(0..1 << 40),
        held_slot: rng.u8(..9),
        items: some(rng, 0..=20, stack),
        vault: some(rng, 0..=10, stack),
        recipes: some(rng, 0..=24, |rng| word(rng, 4..=20)),
        titles: some(rng, 0..=4, |rng| word(rng, 4..=12)),
        skills: some(rng, 0..=12, |rng| rng.u16(..400)),
        mount: maybe(rng, 40, creature),
        pet: maybe(rng, 40, creature),
    };
    many(4, |rng| Saves { heroes: some(rng, 500..=500, hero) })
}

pub fn logs() -> Vec<Log> {
    let record = |rng: &mut Rng| Record {
        time: rng.u64(1 << 40..1 << 41),
        host: word(rng, 6..=15),
        user: word(rng, 1..=12),
        action: word(rng, 3..=8),
        target: word(rng, 8..=32),
        status: rng.u16(200..600),
        micros: rng.u32(..1_000_000),
    };
    many(2, |rng| Log { records: some(rng, 10_000..=10_000, record) })
}
