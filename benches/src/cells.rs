//! The main table: six workloads, three operations, every contender.

use crate::contenders::*;
use crate::samples;
use std::fmt::Debug;
use wire_benches::{Race, Times, keep, nanoseconds};

const OPERATIONS: [&str; 3] = ["write, new", "write, reused", "read"];

/// Enters a contender in the races of the three operations, once its round trips are checked.
fn enter<'a, C: Contender<T>, T: PartialEq + Debug>(races: &mut [Race<'a>; 3], samples: &'a [T]) {
    let (mut new, mut reused) = (C::default(), C::default());
    for sample in samples {
        let bytes = new.write_new(sample);
        assert_eq!(&new.read(bytes.as_ref()), sample, "{}", C::NAME);
        assert_eq!(&new.read(reused.write_reused(sample)), sample, "{}", C::NAME);
    }
    races[0].enter(C::NAME, samples, move |sample| keep(&new.write_new(sample)));
    races[1].enter(C::NAME, samples, move |sample| keep(reused.write_reused(sample)));
    enter_read::<C, T>(&mut races[2], samples);
}

pub fn enter_read<C: Contender<T>, T>(race: &mut Race<'_>, samples: &[T]) {
    let mut reader = C::default();
    race.enter(C::NAME, written::<C, T>(samples), move |bytes| keep(&reader.read(bytes.as_ref())));
}

pub fn written<C: Contender<T>, T>(samples: &[T]) -> Vec<C::Bytes> {
    let mut writer = C::default();
    samples.iter().map(|sample| writer.write_new(sample)).collect()
}

fn enter_floor<T: wire_core::Wire>(races: &mut [Race<'_>; 3], samples: &[T]) {
    let (bytes, mut buffer) = (written::<Wire, T>(samples), Buffer::default());
    races[0].enter("memcpy", bytes.clone(), |bytes: &Vec<u8>| keep(&bytes.clone()));
    races[2].enter("memcpy", bytes.clone(), {
        let mut buffer = Buffer::default();
        move |bytes: &Vec<u8>| copy(bytes, &mut buffer)
    });
    races[1].enter("memcpy", bytes, move |bytes: &Vec<u8>| copy(bytes, &mut buffer));
}

fn copy(bytes: &[u8], buffer: &mut Buffer) {
    buffer.0[..bytes.len()].copy_from_slice(bytes);
    keep(&buffer.0[..]);
}

/// Calls `function::<C, _>(arguments)` for each peer `C`.
macro_rules! for_each_peer {
    ($function:ident $arguments:tt) => {
        $function::<Wincode, _> $arguments;
        $function::<Speedy, _> $arguments;
        $function::<Bitcode, _> $arguments;
        $function::<Rkyv, _> $arguments;
        $function::<Borsh, _> $arguments;
        $function::<Postcard, _> $arguments;
        $function::<Bincode, _> $arguments;
        $function::<Binrw, _> $arguments;
    };
}

pub(crate) use for_each_peer;

pub fn print(is_wanted: &dyn Fn(&str) -> bool) {
    let mut ratios = Vec::new();
    macro_rules! workloads {
        ($($name:literal: $samples:expr,)*) => {$(
            if is_wanted($name) {
                let (samples, mut races) = ($samples, Default::default());
                enter::<Wire, _>(&mut races, &samples);
                for_each_peer!(enter(&mut races, &samples));
                enter_floor(&mut races, &samples);
                for (operation, race) in OPERATIONS.iter().zip(races) {
                    ratios.push(print_row($name, operation, &race.run(), ratios.is_empty()));
                }
            }
        )*};
    }
    workloads! {
        "movement": samples::movements(),
        "player": samples::players(),
        "snapshot": samples::snapshots(),
        "chat": samples::chats(),
        "mesh": samples::meshes(),
        "inventory": samples::inventories(),
    }
    if !ratios.is_empty() {
        let mean = ratios.iter().map(|ratio: &f64| ratio.ln()).sum::<f64>() / ratios.len() as f64;
        println!("\nGeometric mean of {} cells: {:.2}\n", ratios.len(), mean.exp());
    }
}

/// Returns Wire's time over the fastest peer's.
fn print_row(workload: &str, operation: &str, times: &Times, is_first: bool) -> f64 {
    if is_first {
        let names: Vec<&str> = times.0.iter().map(|(name, _)| *name).collect();
        println!("| workload | operation | ratio | {} |", names.join(" | "));
        println!("|---|---|{}", "--:|".repeat(names.len() + 1));
    }
    let (peer, best) = times.fastest_peer();
    let cell = |&(name, time): &(&str, f64)| {
        if name == peer { format!("*{}*", nanoseconds(time)) } else { nanoseconds(time) }
    };
    let (cells, ratio): (Vec<String>, f64) =
        (times.0.iter().map(cell).collect(), times.of("wire") / best);
    println!("| {workload} | {operation} | **{ratio:.2}** | {} |", cells.join(" | "));
    ratio
}
