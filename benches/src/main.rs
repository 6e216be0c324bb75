//! Prints the tables of `docs/performance.md`. Arguments pick parts: a workload such as `chat`, `cells`
//! for all workloads, or `borrowed`, `reuse`, `inline`, `utf16`, `varints`, `bits`, `expressions`, `scaled`, `frames`,
//! `program`, `traffic` or `scaling`.

mod binrw_fields;
mod bits;
mod borrowed;
mod cells;
mod expressions;
mod frames;
mod inline_types;
mod program;
mod reuse;
mod samples;
mod scaled;
mod types;
mod utf16;
mod varints;

use std::process::Command;

const COMPARISONS: [(&str, fn()); 9] = [
    ("borrowed", borrowed::print),
    ("reuse", reuse::print),
    ("inline", inline_types::print),
    ("utf16", utf16::print),
    ("varints", varints::print),
    ("bits", bits::print),
    ("expressions", expressions::print),
    ("scaled", scaled::print),
    ("frames", frames::print),
];

fn main() {
    let (modes, wanted): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word == cells::ONE_PROCESS);
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| word == name);
    if !modes.is_empty() {
        return cells::measure(&|name| is_wanted(name) || is_wanted("cells"));
    }
    cells::print(&wanted);

    for (index, (_, print)) in COMPARISONS.iter().filter(|(name, _)| is_wanted(name)).enumerate() {
        if index == 0 {
            wire_benches::print_comparison_header();
        }
        print();
    }

    if is_wanted("program") {
        program::print();
    }
    // These are slow to build, or replace the allocator.
    for program in ["traffic", "scaling"].into_iter().filter(|name| is_wanted(name)) {
        println!();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet", "--release", "--bin", program]);
        assert!(cargo.current_dir(env!("CARGO_MANIFEST_DIR")).status().unwrap().success());
    }
}
