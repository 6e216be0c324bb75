//! Everything that works from a schema. It is all behind features, and nothing outside imports it.

// A new construct must not compile until every match has an arm for it.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

#[cfg(feature = "cli")]
pub(crate) mod capture;
#[cfg(feature = "cli")]
pub(crate) mod cli;
#[cfg(feature = "codegen")]
pub mod codegen;
#[cfg(feature = "import")]
mod import;
pub(crate) mod inspect;
pub mod schema;
