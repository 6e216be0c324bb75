//! A packet of bit fields, against deku, and against shifts by hand that make the same checks.

use deku::{DekuContainerRead, DekuContainerWrite, DekuRead, DekuWrite};
use wire_benches::{Race, Times, keep, print_comparison};

const SIZE: usize = 10;

#[derive(Debug, PartialEq, wire_core::Wire, DekuRead, DekuWrite)]
#[wire(endian = big)]
#[deku(endian = "big")]
struct State {
    #[wire(bits = 1)]
    #[deku(bits = 1)]
    alive: bool,
    #[wire(bits = 3)]
    #[deku(bits = 3)]
    team: u8,
    #[wire(bits = 12)]
    #[deku(bits = 12)]
    entity: u16,
    #[wire(bits = 21)]
    #[deku(bits = 21)]
    x: i32,
    #[wire(bits = 21)]
    #[deku(bits = 21)]
    z: i32,
    #[wire(bits = 12)]
    #[deku(bits = 12)]
    y: i16,
    #[wire(bits = 10)]
    #[deku(bits = 10)]
    yaw: u16,
}

fn write(state: &State, output: &mut [u8]) -> Option<usize> {
    let State { alive, team, entity, x, z, y, yaw } = *state;
    let wide = -(1 << 20)..1 << 20;
    if team >= 8
        || entity >= 4096
        || !wide.contains(&x)
        || !wide.contains(&z)
        || !(-2048..2048).contains(&y)
        || yaw >= 1024
    {
        return None;
    }
    let first = u16::from(alive) << 15 | u16::from(team) << 12 | entity;
    let second =
        (x as u64) << 43 | (z as u64 & 0x1F_FFFF) << 22 | (y as u64 & 0xFFF) << 10 | u64::from(yaw);
    let output = output.first_chunk_mut::<SIZE>()?;
    output[..2].copy_from_slice(&first.to_be_bytes());
    output[2..].copy_from_slice(&second.to_be_bytes());
    Some(SIZE)
}

fn read(input: &[u8]) -> Option<State> {
    let (first, second) = input.split_first_chunk()?;
    let (first, second) = (u16::from_be_bytes(*first), i64::from_be_bytes(second.try_into().ok()?));
    Some(State {
        alive: first >> 15 == 1,
        team: (first >> 12 & 7) as u8,
        entity: first & 0xFFF,
        x: (second >> 43) as i32,
        z: (second << 21 >> 43) as i32,
        y: (second << 42 >> 52) as i16,
        yaw: second as u16 & 0x3FF,
    })
}

fn print_both(operation: &str, times: &Times) {
    for peer in ["by hand", "deku"] {
        let pair = Times(["wire", peer].map(|name| (name, times.of(name))).into());
        print_comparison(&format!("bit fields, {operation}"), &pair);
    }
}

pub fn print() {
    let mut rng = fastrand::Rng::with_seed(1);
    let state = |_| State {
        alive: rng.bool(),
        team: rng.u8(..8),
        entity: rng.u16(..4096),
        x: rng.i32(..) >> 11,
        z: rng.i32(..) >> 11,
        y: rng.i16(..) >> 4,
        yaw: rng.u16(..1024),
    };
    let states: Vec<State> = (0..1024).map(state).collect();
    let inputs: Vec<Vec<u8>> = states.iter().map(|state| state.to_bytes().unwrap()).collect();
    for (bytes, state) in inputs.iter().zip(&states) {
        let mut by_hand = [0; SIZE];
        assert_eq!((write(state, &mut by_hand), &by_hand[..]), (Some(SIZE), &bytes[..]));
        assert_eq!(&wire_core::to_vec(state).unwrap(), bytes);
        assert_eq!(&wire_core::from_slice::<State>(bytes).unwrap(), state);
        assert_eq!(&read(bytes).unwrap(), state);
    }

    let (mut race, [mut first, mut second, mut third]) = (Race::default(), [[0; SIZE]; 3]);
    race.enter("wire", &states, move |state| {
        let size = wire_core::to_slice(state, &mut first).unwrap();
        keep(&first[..size]);
    });
    race.enter("by hand", &states, move |state| {
        let size = write(state, &mut second).unwrap();
        keep(&second[..size]);
    });
    race.enter("deku", &states, move |state| {
        let size = state.to_slice(&mut third).unwrap();
        keep(&third[..size]);
    });
    print_both("write", &race.run());

    let mut race = Race::default();
    race.enter("wire", &inputs, |bytes| keep(&wire_core::from_slice::<State>(bytes).unwrap()));
    race.enter("by hand", &inputs, |bytes| keep(&read(bytes).unwrap()));
    race.enter("deku", &inputs, |bytes| keep(&State::from_bytes((bytes, 0)).unwrap().1));
    print_both("read", &race.run());
}
