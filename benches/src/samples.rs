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

pub fn snapshots() -> Vec<Snapshot> {
    let entity = |rng: &mut Rng| Entity {
        id: rng.u32(..100_000),
        kind: kind(rng),
        position: vector(rng),
        velocity: vector(rng),
        health: rng.u16(..1000),
        visible: rng.bool(),
    };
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
