//! A packet of integers of variable length, against the peers that have those.

use wire_benches::{Race, keep, print_comparison};

#[derive(
    Debug,
    PartialEq,
    wire_core::Wire,
    serde::Serialize,
    serde::Deserialize,
    bincode::Encode,
    bincode::Decode,
)]
#[wire(int = zigzag)]
struct Update {
    tick: u64,
    entity: u32,
    owner: u64,
    x: i32,
    y: i32,
    z: i32,
    health: u32,
    damage: i32,
    gold: i64,
    flags: u32,
}

/// Each number has a random length, so that a branch predictor cannot learn it.
fn updates() -> Vec<Update> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut up_to = move |bits: u32| rng.i64(..) >> (64 - rng.u32(1..=bits));
    let update = |_| Update {
        tick: up_to(34).unsigned_abs(),
        entity: up_to(20).unsigned_abs() as u32,
        owner: up_to(64).unsigned_abs(),
        x: up_to(24) as i32,
        y: up_to(10) as i32,
        z: up_to(24) as i32,
        health: up_to(12).unsigned_abs() as u32,
        damage: up_to(9) as i32,
        gold: up_to(40),
        flags: up_to(8).unsigned_abs() as u32,
    };
    (0..4096).map(update).collect()
}

pub fn print() {
    let (updates, config) = (updates(), bincode::config::standard());
    let ours: Vec<Vec<u8>> =
        updates.iter().map(|each| postcard::to_stdvec(each).unwrap()).collect();
    let theirs: Vec<Vec<u8>> =
        updates.iter().map(|each| bincode::encode_to_vec(each, config).unwrap()).collect();
    for (bytes, update) in ours.iter().zip(&updates) {
        assert_eq!(&wire_core::to_vec(update).unwrap(), bytes);
        assert_eq!(&wire_core::from_slice::<Update>(bytes).unwrap(), update);
    }

    let (mut race, [mut first, mut second, mut third]) = (Race::default(), [[0; 128]; 3]);
    race.enter("wire", &updates, move |update| {
        let size = wire_core::to_slice(update, &mut first).unwrap();
        keep(&first[..size]);
    });
    race.enter("postcard", &updates, move |update| {
        keep(postcard::to_slice(update, &mut second).unwrap())
    });
    race.enter("bincode", &updates, move |update| {
        let size = bincode::encode_into_slice(update, &mut third, config).unwrap();
        keep(&third[..size]);
    });
    print_comparison("variable integers, write", &race.run());

    let mut race = Race::default();
    race.enter("wire", &ours, |bytes| keep(&wire_core::from_slice::<Update>(bytes).unwrap()));
    race.enter("postcard", &ours, |bytes| keep(&postcard::from_bytes::<Update>(bytes).unwrap()));
    race.enter("bincode", &theirs, |bytes| {
        keep(&bincode::decode_from_slice::<Update, _>(bytes, config).unwrap())
    });
    print_comparison("variable integers, read", &race.run());
}
