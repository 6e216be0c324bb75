//! Schemas: from Rust and from XML, their differences, and the inspector that they drive.

#[path = "../common/mod.rs"]
mod common;
mod defaults;
mod diff;
mod expressions;
mod frame_kinds;
mod from_rust;
mod inspector;
mod rollout;
mod value_keys;
mod xml_import;
