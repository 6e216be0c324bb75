//! A mix of 150 kinds of message, written and read one at a time. A few are common, and most are rare.

use fastrand::Rng;
use wire_benches::contenders::*;
use wire_benches::entries::{OPERATIONS, enter};
use wire_benches::{print_comparison, print_comparison_header};

include!(concat!(env!("OUT_DIR"), "/protocol.rs"));

const SAMPLES: usize = 16_384;

trait Sample {
    fn new(rng: &mut Rng) -> Self;
}

macro_rules! samples {
    ($($type:ty: |$rng:ident| $value:expr;)*) => {$(
        impl Sample for $type {
            fn new($rng: &mut Rng) -> Self {
                $value
            }
        }
    )*};
}

samples! {
    bool: |rng| rng.bool();
    u8: |rng| rng.u8(..);
    u16: |rng| rng.u16(..1000);
    i32: |rng| rng.i32(-1000..100_000);
    u32: |rng| rng.u32(..100_000);
    i64: |rng| rng.i64(0..1 << 40);
    u64: |rng| rng.u64(..1 << 40);
    f32: |rng| rng.f32() * 1000.0;
    String: |rng| (0..rng.u8(3..=20)).map(|_| rng.lowercase()).collect();
}

impl<T: Sample> Sample for Option<T> {
    fn new(rng: &mut Rng) -> Self {
        rng.bool().then(|| T::new(rng))
    }
}

impl<T: Sample> Sample for Vec<T> {
    fn new(rng: &mut Rng) -> Self {
        (0..rng.u8(..=5)).map(|_| T::new(rng)).collect()
    }
}

/// Message `n` is `n` times rarer than the first.
fn traffic() -> Vec<Message> {
    let copies = |index: usize| std::iter::repeat_n(index, 10 * MESSAGES / (index + 1));
    let (kinds, rng): (Vec<usize>, _) =
        ((0..MESSAGES).flat_map(copies).collect(), &mut Rng::with_seed(1));
    (0..SAMPLES).map(|_| message(kinds[rng.usize(..kinds.len())], rng)).collect()
}

fn main() {
    let (samples, mut races) = (traffic(), Default::default());
    enter::<Wire, _>(&mut races, &samples);
    enter::<Wincode, _>(&mut races, &samples);
    enter::<Speedy, _>(&mut races, &samples);
    enter::<Bitcode, _>(&mut races, &samples);
    enter::<Borsh, _>(&mut races, &samples);
    enter::<Postcard, _>(&mut races, &samples);
    enter::<Bincode, _>(&mut races, &samples);
    print_comparison_header();
    for (operation, race) in OPERATIONS.iter().zip(races) {
        print_comparison(&format!("traffic, {operation}"), &race.run());
    }
}
