//! Reading into types that keep short contents in themselves, against reading into `Vec` and `String`.

use crate::samples;
use arrayvec::{ArrayString, ArrayVec};
use compact_str::CompactString;
use smallvec::SmallVec;
use wire_benches::contenders::Wire;
use wire_benches::entries::{enter_read, written};
use wire_benches::{Race, keep, print_comparison};

/// The types of the inventory workload, with another string and another list of items.
macro_rules! inventory {
    ($module:ident, $text:ty, $items:ty) => {
        mod $module {
            use super::*;

            #[derive(wire_core::Wire)]
            pub struct Inventories(Vec<Inventory>);
            #[derive(wire_core::Wire)]
            struct Inventory($text, u32, Vec<Bag>);
            #[derive(wire_core::Wire)]
            struct Bag($text, $items);
            #[derive(wire_core::Wire)]
            struct Item(u32, $text, u16);
        }
    };
}

inventory!(small, CompactString, SmallVec<[Item; 8]>);
inventory!(fixed, ArrayString<16>, ArrayVec<Item, 8>);

fn compare<T: wire_core::Wire>(types: &str) {
    let (samples, mut race) = (samples::inventories(), Race::default());
    let inputs = written::<Wire, _>(&samples);
    for bytes in &inputs {
        assert_eq!(&wire_core::to_vec(&wire_core::from_slice::<T>(bytes).unwrap()).unwrap(), bytes);
    }
    enter_read::<Wire, _>(&mut race, &samples);
    race.enter("wire", inputs, |bytes| keep(&wire_core::from_slice::<T>(bytes).unwrap()));
    let mut times = race.run();
    times.0[0].0 = "Wire, with `Vec` and `String`";
    print_comparison(&format!("inventory, read with {types}"), &times);
}

pub fn print() {
    compare::<small::Inventories>("`SmallVec` and `CompactString`");
    compare::<fixed::Inventories>("`ArrayVec` and `ArrayString`");
}
