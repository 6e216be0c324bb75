//! The model in which a type says how it travels. Nothing in it depends on a dialect: every width
//! and byte order is spelled out. It is also the JSON form of a schema, so a released name keeps its
//! meaning for good.

// A new construct must not compile until every match has an arm for it.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the other tools use these")
)]

mod definitions;
mod describer;
mod expr;
mod field_at;
mod header;
mod ids;
mod keys;
mod lowering;
mod route;
mod saved;
mod scalars;
mod size;
mod steps;
mod structs;
mod types;
mod value;
pub(crate) mod words;

pub(crate) use crate::derive_support::bits::BitPlace;
pub(crate) use crate::derive_support::sized::SizePrefix;
pub(crate) use crate::dialect::{
    Char, Count, Covers, Encoding, FrameHeader, Int, IntForm, IntType, Length, Narrow,
    PrefixInt as Prefix,
};
pub(crate) use definitions::{Alias, Definition, Enum, Envelope, Other, Variant, short_name};
pub use describer::{Describer, Description};
pub(crate) use describer::{Draft, array, list, map, set};
pub(crate) use expr::{Expr, Formula, Operator};
pub(crate) use field_at::{FieldAt, HeaderRole};
pub(crate) use header::{FilledField, HeaderLayout, split_after_length};
pub use ids::KEEP_ALIVE_ID;
pub(crate) use ids::id_in_words;
pub(crate) use keys::resolve_terms;
pub use keys::{Field, Term};
pub(crate) use keys::{FieldList, HarmlessChange, RustNames, extensible_change, magic_key};
pub(crate) use lowering::{fields_at, steps};
pub use route::{Route, Side, Transport};
pub(crate) use scalars::{Float, FloatForm, Scalar, Text};
pub(crate) use size::Size;
pub(crate) use steps::{Action, BitGroup, EarlyEnd, Filler, Missing, Step};
pub(crate) use structs::Struct;
pub(crate) use types::{Array, Collection, CollectionKind, Flag, Type};
pub(crate) use value::Value;
