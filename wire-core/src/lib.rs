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
//! # Where to look
//!
//! | to | use |
//! |---|---|
//! | match the bytes of one type or field | the attributes of [`#[derive(Wire)]`](macro@Wire) |
//! | write a value | [`to_vec`], [`append_to`], [`to_slice`], and [`wire_size`] for its size |
//! | size a buffer at compile time | [`fixed_size`], [`max_size`] |
//! | read a value | [`from_slice`], [`from_prefix`], [`read_into`] |
//! | use another client's conventions, or other limits | [`Codec`] and the [`dialect`] module |
//! | send messages over TCP, with any header | the [`frame`] module |
//! | send messages over UDP, with acknowledgements | the [`datagram`] module |
//! | find out why a read or write failed | [`Error`] |
//! | write an impl by hand | [`Encode`] and [`Decode`] |
#![cfg_attr(
    feature = "schema",
    doc = "| save a protocol, load XML, or compare two versions | the [`schema`] module |"
)]
#![cfg_attr(feature = "codegen", doc = "| generate C#, C++ or Rust | the [`codegen`] module |")]
//!
//! The functions at the top of this crate use [`dialect::BaseData`] and the default limits. [`Codec`]
//! has the same functions for any dialect and limits.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `std` (default) | `HashMap`, `HashSet` and blocking streams. Without it, the crate is `no_std` and needs `alloc`. |
//! | `tokio` | `frame::FrameCodec`, a codec for `tokio_util` 0.7 |
//! | `tokio-net` | `frame::TcpServer`, `datagram::UdpServer` and `datagram::UdpClient`, on tokio 1 |
//! | `schema` | the `schema` module |
//! | `codegen` | the `codegen` module |
//! | `import` | `schema::Importer`, which reads C#. It needs a C compiler. |
//! | `cli` | the `wire` program |
//! | `arrayvec` | `ArrayVec` and `ArrayString` |
//! | `bytes` | `Bytes` and `BytesMut` |
//! | `compact_str` | `CompactString` |
//! | `encoding_rs` | text in GBK, EUC-KR, Shift JIS and Big5 |
//! | `glam-0_29` to `glam-0_34` | the vectors and quaternions of that version of `glam` |
//! | `indexmap` | `IndexMap` and `IndexSet` |
//! | `smallvec` | `SmallVec` |
//! | `uuid` | `Uuid` |

// The tools use the whole standard library. A build without them shows that nothing else does.
#![cfg_attr(not(feature = "schema"), no_std)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(all(feature = "std", not(feature = "schema")))]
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
// It stays in this module, as cargo-semver-checks takes a moved trait for a removed one.
#[path = "codec/traits.rs"]
mod traits;

pub use codec::{
    Codec, Cursor, Depth, Mark, Reader, Writer, append_to, fixed_size, from_prefix, from_slice,
    max_size, read_into, to_slice, to_vec, wire_size,
};
pub use describe::{Describer, Description};
pub use error::{Error, ErrorKind, Failed, Result};
#[cfg(feature = "codegen")]
pub use tools::codegen;
#[cfg(feature = "schema")]
pub use tools::schema;
pub use traits::{Decode, Encode, Wire};
/// Derives [`Encode`] and [`Decode`] for a struct or an enum.
///
#[doc = include_str!("../attributes.md")]
#[doc(inline)]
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

/// Runs the examples in the manual as tests. The packaged crate does not have the manual.
#[cfg(all(doctest, has_manual))]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../docs/existing-client.md")]
    struct ExistingClient;
    #[cfg(feature = "std")]
    #[doc = include_str!("../../docs/frames.md")]
    struct Frames;
    #[doc = include_str!("../../docs/libraries.md")]
    struct Libraries;
    #[cfg(feature = "tokio-net")]
    #[doc = include_str!("../../docs/datagram.md")]
    struct Datagram;
    #[cfg(all(feature = "tokio", feature = "tokio-net"))]
    #[doc = include_str!("../../docs/tokio.md")]
    struct Tokio;
    #[cfg(feature = "schema")]
    #[doc = include_str!("../../docs/xml.md")]
    struct Xml;
    #[cfg(feature = "import")]
    #[doc = include_str!("../../docs/import.md")]
    struct Import;
    #[cfg(feature = "codegen")]
    #[doc = include_str!("../../docs/schemas.md")]
    struct Schemas;
    #[cfg(feature = "schema")]
    #[doc = include_str!("../../docs/inspect.md")]
    struct Inspect;
}
