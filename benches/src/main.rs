//! Prints the tables of `docs/performance.md`. Arguments, such as `chat`, pick rows by name.

mod binrw_fields;
mod cells;
mod contenders;
mod race;
mod samples;
mod types;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| word == name);
    cells::print(&is_wanted);
}
