//! Messages with an id and a length, as TCP clients send them.
//!
//! ```
//! use wire_core::{Wire, frame::Deframer};
//!
//! #[derive(Wire, Debug, PartialEq)]
//! #[wire(framed)]
//! enum Request {
//!     #[wire(id = 5)]
//!     Kick { player: u8 },
//! }
//!
//! // The id, the length of the body, and the body.
//! let frame = wire_core::to_vec(&Request::Kick { player: 9 })?;
//! assert_eq!(frame, [5, 0, 0, 0, 1, 0, 0, 0, 9]);
//!
//! // TCP can split a frame anywhere.
//! let mut deframer = Deframer::<Request>::new();
//! deframer.push(&frame[..3]);
//! assert_eq!(deframer.next_frame()?, None);
//! deframer.push(&frame[3..]);
//! assert_eq!(deframer.next_frame()?, Some(Request::Kick { player: 9 }));
//! # Ok::<(), wire_core::Error>(())
//! ```
//!
//! With `#[wire(framed)]` on an enum, functions such as [`to_vec`](crate::to_vec) write and read whole
//! frames. For a stream, use one of these:
//!
//! | type | for | feature |
//! |---|---|---|
//! | [`Deframer`] | your own event loop | |
//! | `FrameReader`, `FrameWriter` | blocking `std::io` streams | `std` |
//! | `FrameCodec` | tokio's `Framed` | `tokio` |
//! | `TcpServer` | a whole server on tokio, with all its clients | `tokio-net` |
//! | `TcpClient` | a bot or tool on tokio | `tokio-net` |
//!
//! They all follow the same rules. If a body is bad or an id is unknown, only that frame is lost. The
//! stream ends only at an error that [is fatal](crate::Error::is_fatal).
//!
//! The header comes from the [dialect](crate::dialect), or it is a struct of your own: see
//! [`WithHeader`]. For a checksum or a cipher, see [`RawFrame`].

#[cfg(feature = "std")]
mod blocking;
mod deframer;
#[cfg(feature = "std")]
mod encoded;
mod framing;
pub(crate) mod header;
mod lengthless;
mod message;
mod raw;
mod size_limit;
#[cfg(feature = "tokio-net")]
mod tcp;
#[cfg(feature = "tokio")]
mod tokio;
mod with_header;

#[cfg(feature = "std")]
pub use blocking::{FrameReader, FrameWriter};
pub use deframer::Deframer;
#[cfg(feature = "std")]
pub use encoded::EncodedFrame;
pub use header::KEEP_ALIVE;
pub use message::Message;
pub use raw::RawFrame;
#[cfg(feature = "tokio-net")]
pub use tcp::{CloseReason, TcpClient, TcpEvent, TcpLoss, TcpServer, Undelivered};
#[cfg(feature = "tokio")]
pub use tokio::FrameCodec;
pub use with_header::{HasHeader, WithHeader};
