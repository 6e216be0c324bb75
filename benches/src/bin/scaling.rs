//! How time and peak memory grow with ten times the input, under i32 counts. A program of its own,
//! so that its counting allocator slows no other measure.

#[path = "../../../tests/common/counting.rs"]
#[allow(dead_code, reason = "only the peak is used here")]
mod counting;

use counting::{Counting, measure};
use std::fmt::Debug;
use wire_benches::{Race, keep};
use wire_core::{Codec, Wire, dialect::ByteArray};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const CODEC: Codec<ByteArray> = Codec::new();
const ITEMS: u32 = 20_000;

#[derive(Wire, Clone, Debug, PartialEq)]
struct Triangle(#[wire(count = none)] [f32; 12]);

#[derive(Wire, Clone, Debug, PartialEq)]
struct Entity(u32, (f32, f32, f32), u16, bool);

#[derive(Wire, Clone, Debug, PartialEq)]
struct Line(u64, String);

/// The time and peak memory of a write, a copy of its bytes, a read, and a clone of its value.
fn costs<T: Wire + Clone + Debug + PartialEq>(value: T) -> Vec<(f64, f64)> {
    let bytes = CODEC.to_vec(&value).unwrap();
    assert!(CODEC.from_slice::<T>(&bytes).unwrap() == value);
    let operations: [&dyn Fn(); 4] = [
        &|| keep(&CODEC.to_vec(&value).unwrap()),
        &|| keep(&bytes.clone()),
        &|| keep(&CODEC.from_slice::<T>(&bytes).unwrap()),
        &|| keep(&value.clone()),
    ];
    let mut race = Race::default();
    operations.iter().for_each(|operation| race.enter("", [()], move |()| operation()));
    let peaks = operations.map(|operation| measure(operation).1.peak as f64);
    race.run().0.into_iter().map(|(_, time)| time).zip(peaks).collect()
}

fn print<T: Wire + Clone + Debug + PartialEq>(name: &str, item: impl Fn(u32) -> T) {
    let [small, large] =
        [ITEMS, 10 * ITEMS].map(|count| costs::<Vec<T>>((0..count).map(&item).collect()));
    let growth = |(small, large): (&(f64, f64), (f64, f64))| {
        format!("{:.1}× / {:.1}×", large.0 / small.0, large.1 / small.1)
    };
    println!(
        "| {name} | {} |",
        small.iter().zip(large).map(growth).collect::<Vec<_>>().join(" | ")
    );
}

fn main() {
    println!("| time / peak memory | write | `memcpy` | read | clone |\n|---|--:|--:|--:|--:|");
    print("triangles", |index| Triangle([index as f32; 12]));
    print("entities", |index| Entity(index, (1.0, 2.0, 3.0), 100, index % 3 == 0));
    print("lines of text", |index| {
        Line(index.into(), ["gg ", "你好"][index as usize % 2].repeat(1 + index as usize % 9))
    });
}
