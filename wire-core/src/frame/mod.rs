//! Messages with an id and a length, as TCP clients send them.
//!
//! With `#[wire(framed)]` on an enum, the seven functions read and write whole frames. A stream
//! splits and joins frames anywhere, so read it with a [`Deframer`], or with the blocking reader or
//! the tokio codec, which follow the same rules: a bad body or an unknown id costs that frame, and
//! only an error that [is fatal](crate::Error::is_fatal) ends the stream.

#[cfg(feature = "std")]
mod blocking;
mod deframer;
mod framing;
pub(crate) mod header;
mod message;
#[cfg(feature = "tokio")]
mod tokio;

#[cfg(feature = "std")]
pub use blocking::{FrameReader, FrameWriter};
pub use deframer::Deframer;
#[cfg(feature = "cli")]
pub(crate) use framing::DEFAULT_MAX_FRAME;
pub use message::Message;
#[cfg(feature = "tokio")]
pub use tokio::FrameCodec;
