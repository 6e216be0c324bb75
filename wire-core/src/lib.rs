//! Exact, fast binary serialization for talking to Unity and Unreal game clients.
//!
//! ```
//! use wire_core::Wire;
//!
//! #[derive(Wire, Debug, PartialEq)]
//! struct Login {
//!     id: i32,
//!     name: String,
//! }
//!
//! let login = Login { id: 7, name: "Ann".into() };
//! let bytes = wire_core::to_vec(&login)?;
//! assert_eq!(bytes, b"\x07\0\0\0\x03\0\0\0Ann");
//! assert_eq!(wire_core::from_slice::<Login>(&bytes)?, login);
//! # Ok::<(), wire_core::Error>(())
//! ```
//!
//! The free functions speak [`dialect::BaseData`] with the default limits. [`Codec`] has the same
//! functions for any other [`dialect`] or limits.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
#[cfg_attr(feature = "schema", macro_use)]
extern crate std;

mod codec;
mod collection;
pub mod datagram;
mod derive_support;
#[cfg_attr(not(feature = "schema"), path = "describe/stand_ins.rs")]
mod describe;
pub mod dialect;
mod error;
pub mod frame;
mod impls;
mod text;
#[cfg(feature = "schema")]
mod tools;

pub use codec::{
    Codec, Cursor, Decode, Depth, Encode, Mark, Reader, Wire, Writer, append_to, from_prefix,
    from_slice, read_into, to_slice, to_vec, wire_size,
};
pub use describe::{Describer, Description};
pub use error::{Error, ErrorKind, Failed, Result};
#[cfg(feature = "codegen")]
pub use tools::codegen;
#[cfg(feature = "schema")]
pub use tools::schema;
pub use wire_derive::Wire;

pub(crate) use derive_support::attempt;

/// What generated code calls. Not public API: it changes with `wire-derive`.
#[doc(hidden)]
pub mod __private {
    pub use crate::derive_support::*;
}

/// What the `wire` program and its tests call. Not public API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod __tools {
    pub use crate::tools::cli::main;
    pub use crate::tools::inspect::Target;
}

/// Runs the examples in the manual as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../docs/attributes.md")]
    struct Attributes;
    #[doc = include_str!("../../docs/existing-client.md")]
    struct ExistingClient;
    #[doc = include_str!("../../docs/datagram.md")]
    struct Datagram;
    #[cfg(feature = "schema")]
    #[doc = include_str!("../../docs/xml.md")]
    struct Xml;
    #[cfg(feature = "codegen")]
    #[doc = include_str!("../../docs/schemas.md")]
    struct Schemas;
    #[cfg(feature = "schema")]
    #[doc = include_str!("../../docs/inspect.md")]
    struct Inspect;
}
