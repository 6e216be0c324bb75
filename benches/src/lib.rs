//! Timing and reporting, for all programs of the benchmark.

pub mod contenders;
pub mod entries;
mod race;

pub use race::{Race, Times, keep, median, nanoseconds};

/// Starts the table that [`print_comparison`] adds rows to.
pub fn print_comparison_header() {
    println!("| measure | ratio | wire | fastest other |\n|---|--:|--:|---|");
}

pub fn print_comparison(measure: &str, times: &Times) {
    let (ours, (peer, theirs)) = (times.of("wire"), times.fastest_peer());
    let (ratio, ours, theirs) = (ours / theirs, nanoseconds(ours), nanoseconds(theirs));
    println!("| {measure} | **{ratio:.2}** | {ours} | {theirs} ({peer}) |");
}
