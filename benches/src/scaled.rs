//! A movement in scaled floats, against sums by hand that round alike and make the same checks.

use wire_benches::{Race, keep, print_comparison};

const SIZE: usize = 14;
const PER_METRE: f64 = 100.0;
const PER_DEGREE: f64 = 65536.0 / 360.0;

#[derive(Debug, PartialEq, wire_core::Wire)]
#[wire(float = scaled(i16, PER_METRE))]
struct Movement {
    position: (f32, f32, f32),
    speed: (f32, f32, f32),
    #[wire(float = scaled(u16, PER_DEGREE))]
    yaw: f32,
}

/// It needs no `f64::round`, which `no_std` lacks, and which is a slow call on many processors.
fn rounded(value: f32, factor: f64, least: f64, most: f64) -> Option<[u8; 2]> {
    let exact = f64::from(value) * factor;
    let fits = exact > least - 0.5 && exact < most + 0.5;
    fits.then(|| ((exact + 0.5f64.next_down().copysign(exact)) as i32 as u16).to_le_bytes())
}

fn write(movement: &Movement, output: &mut [u8]) -> Option<usize> {
    let Movement { position, speed, yaw } = *movement;
    let (places, _) = output.first_chunk_mut::<SIZE>()?.as_chunks_mut();
    let metres = [position.0, position.1, position.2, speed.0, speed.1, speed.2];
    for (place, value) in places.iter_mut().zip(metres) {
        *place = rounded(value, PER_METRE, i16::MIN.into(), i16::MAX.into())?;
    }
    places[metres.len()] = rounded(yaw, PER_DEGREE, 0.0, u16::MAX.into())?;
    Some(SIZE)
}

fn read(input: &[u8]) -> Option<Movement> {
    let (places, _) = <&[u8; SIZE]>::try_from(input).ok()?.as_chunks();
    let metres = |at: usize| (f64::from(i16::from_le_bytes(places[at])) / PER_METRE) as f32;
    Some(Movement {
        position: (metres(0), metres(1), metres(2)),
        speed: (metres(3), metres(4), metres(5)),
        yaw: (f64::from(u16::from_le_bytes(places[6])) / PER_DEGREE) as f32,
    })
}

pub fn print() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut within = |size: f32| [(); 3].map(|()| (2.0 * rng.f32() - 1.0) * size);
    let movement = |_| Movement {
        position: within(300.0).into(),
        speed: within(10.0).into(),
        yaw: within(359.0)[0].abs(),
    };
    let movements: Vec<Movement> = (0..1024).map(movement).collect();
    let inputs: Vec<Vec<u8>> =
        movements.iter().map(|each| wire_core::to_vec(each).unwrap()).collect();
    for (bytes, movement) in inputs.iter().zip(&movements) {
        let mut by_hand = [0; SIZE];
        assert_eq!((write(movement, &mut by_hand), &by_hand[..]), (Some(SIZE), &bytes[..]));
        assert_eq!(wire_core::from_slice::<Movement>(bytes).ok(), read(bytes));
    }

    let (mut race, [mut first, mut second]) = (Race::default(), [[0; SIZE]; 2]);
    race.enter("wire", &movements, move |movement| {
        let size = wire_core::to_slice(movement, &mut first).unwrap();
        keep(&first[..size]);
    });
    race.enter("by hand", &movements, move |movement| {
        let size = write(movement, &mut second).unwrap();
        keep(&second[..size]);
    });
    print_comparison("scaled floats, write", &race.run());

    let mut race = Race::default();
    race.enter("wire", &inputs, |bytes| keep(&wire_core::from_slice::<Movement>(bytes).unwrap()));
    race.enter("by hand", &inputs, |bytes| keep(&read(bytes).unwrap()));
    print_comparison("scaled floats, read", &race.run());
}
