//! The derive, and the bytes, errors and safety of reading and writing values.

mod api;
mod attributes;
mod bounds;
#[path = "../common/mod.rs"]
mod common;
mod constant_sizes;
mod derive;
mod diagnostics;
mod dialects;
mod errors;
mod expressions;
mod field_keys;
mod format_keys;
mod game_types;
mod hygiene;
mod inline_types;
mod left_over;
mod libraries;
mod open_ends;
mod plain_structs;
mod properties;
mod protocols;
mod published;
mod read_back;
mod scaled_floats;
mod soundness;
mod types;
mod value_keys;
