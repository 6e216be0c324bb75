//! The main table: nine workloads, three operations, every contender.

use crate::samples;
use std::process::Command;
use wire_benches::contenders::*;
use wire_benches::entries::{OPERATIONS, enter, written};
use wire_benches::{Race, keep, median, nanoseconds};

/// A process has its own layout of memory, which can favour a contender for as long as it runs.
const PROCESSES: usize = 5;
/// The argument with which this program calls itself.
pub const ONE_PROCESS: &str = "--one-process";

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
        $function::<Savefile, _> $arguments;
        $function::<Bitcode, _> $arguments;
        $function::<Rkyv, _> $arguments;
        $function::<Borsh, _> $arguments;
        $function::<Postcard, _> $arguments;
        $function::<Bincode, _> $arguments;
        $function::<Binrw, _> $arguments;
    };
}

pub(crate) use for_each_peer;

/// Prints a line for each cell: its name, and then each contender's name and time.
pub fn measure(is_wanted: &dyn Fn(&str) -> bool) {
    macro_rules! workloads {
        ($($name:literal: $samples:expr,)*) => {$(
            if is_wanted($name) {
                let (samples, mut races) = ($samples, Default::default());
                enter::<Wire, _>(&mut races, &samples);
                for_each_peer!(enter(&mut races, &samples));
                enter_floor(&mut races, &samples);
                for (operation, race) in OPERATIONS.iter().zip(races) {
                    let times = race.run().0.into_iter().map(|(name, time)| format!("\t{name}={time}"));
                    println!("{} | {operation}{}", $name, times.collect::<String>());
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
        "contacts": samples::radars(),
        "saves": samples::saves(),
        "logs": samples::logs(),
    }
}

/// Runs [`measure`] in several processes, and prints the medians.
pub fn print(arguments: &[String]) {
    let run = |_| {
        let output = Command::new(std::env::current_exe().unwrap())
            .arg(ONE_PROCESS)
            .args(arguments)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let outputs: Vec<String> = (0..PROCESSES).map(run).collect();
    let cell =
        |index| outputs.iter().map(|output| output.lines().nth(index).unwrap()).collect::<Vec<_>>();
    let ratios: Vec<f64> =
        (0..outputs[0].lines().count()).map(|index| print_row(&cell(index), index == 0)).collect();
    if !ratios.is_empty() {
        let mean = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
        println!("\nGeometric mean of {} cells: {:.2}\n", ratios.len(), mean.exp());
    }
}

/// Takes one cell's line from each process. Returns the median of Wire's time over the fastest peer's.
fn print_row(lines: &[&str], is_first: bool) -> f64 {
    let parts = |line: &str| -> Vec<(String, f64)> {
        let pairs = line.split('\t').filter_map(|part| part.split_once('='));
        pairs.map(|(name, time)| (name.into(), time.parse().unwrap())).collect()
    };
    let runs: Vec<Vec<(String, f64)>> = lines.iter().map(|line| parts(line)).collect();
    let names: Vec<&str> = runs[0].iter().map(|(name, _)| &name[..]).collect();
    if is_first {
        println!("| workload | operation | ratio | {} |", names.join(" | "));
        println!("|---|---|{}", "--:|".repeat(names.len() + 1));
    }
    let times: Vec<f64> =
        (0..names.len()).map(|at| median(runs.iter().map(|run| run[at].1).collect())).collect();
    // Wire is first, and the floor is last.
    let best =
        (1..names.len() - 1).min_by(|&one, &other| times[one].total_cmp(&times[other])).unwrap();
    let ratio = median(runs.iter().map(|run| run[0].1 / run[best].1).collect());
    let cell = |(at, &time)| {
        if at == best { format!("*{}*", nanoseconds(time)) } else { nanoseconds(time) }
    };
    let cells: Vec<String> = times.iter().enumerate().map(cell).collect();
    println!(
        "| {} | **{ratio:.2}** | {} |",
        lines[0].split('\t').next().unwrap(),
        cells.join(" | ")
    );
    ratio
}
