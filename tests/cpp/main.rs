//! Generated C++. The tests that compile it need g++: `cargo test --test cpp -- --include-ignored`.

mod code_pages;
#[path = "../common/mod.rs"]
mod common;
mod conformance;
mod deframer;
mod edges;
#[path = "../common/frame_ends.rs"]
mod frame_ends;
mod headers;
mod manual;
mod names;
mod project;
mod value_keys;
mod values;
