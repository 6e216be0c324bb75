//! Everything that works from a schema. It is all behind features, and nothing outside imports it.

#[cfg(feature = "cli")]
pub(crate) mod cli;
#[cfg(feature = "codegen")]
pub mod codegen;
#[cfg(feature = "cli")]
pub(crate) mod inspect;
pub mod schema;
