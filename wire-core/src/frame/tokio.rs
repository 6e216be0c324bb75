use super::framing::{Attempt, Framing, Next};
use super::lengthless::Waiting;
use super::size_limit::Label;
use super::{EncodedFrame, Message};
use crate::codec::limits::DEFAULT_MAX_FRAME;
use crate::dialect::{BaseData, Dialect};
use crate::error::{Cause, Direction};
use crate::{Codec, Decode, Encode, Error, Result};
use bytes::{Buf, BytesMut};
use core::fmt;
use core::marker::PhantomData;
use tokio_util::codec::{Decoder, Encoder};

/// A `tokio_util` 0.7 codec that reads frames of `M`, and writes those of any framed enum.
///
/// It needs the `tokio` feature. You can send a message, a reference to one, an `Arc` of one, or an
/// [`EncodedFrame`]. Because it takes many types, `close` and `flush` cannot guess one. Name any of
/// them: `SinkExt::<Event>::close(&mut framed).await`.
///
/// An error of a codec ends its stream, so only [fatal](Error::is_fatal) ones are reported that
/// way. Those that cost one frame are items. Reading is cancel-safe.
///
/// Under `UdpFramed`, each datagram is a stream of its own. One that is cut short or has an
/// impossible header gives one fatal error, and reading goes on with the next datagram.
///
/// ```
/// use tokio_util::codec::{Decoder, Encoder};
/// use wire_core::{Wire, frame::FrameCodec};
///
/// #[derive(Wire, Debug, PartialEq)]
/// #[wire(framed)]
/// enum Request {
///     Heartbeat,
/// }
///
/// // With a socket: `Framed::new(socket, codec)`.
/// let mut codec = FrameCodec::<Request>::new().max_incoming(4096);
/// let mut buffer = bytes::BytesMut::new();
/// codec.encode(Request::Heartbeat, &mut buffer)?;
/// assert!(matches!(codec.decode(&mut buffer)?, Some(Ok(Request::Heartbeat))));
/// # Ok::<(), wire_core::Error>(())
/// ```
pub struct FrameCodec<M, D = BaseData> {
    framing: Framing<D>,
    max_outgoing: usize,
    waiting: Waiting,
    messages: PhantomData<fn() -> M>,
}

impl<M, D: Dialect> FrameCodec<M, D> {
    /// A codec with the default limits.
    pub const fn new() -> Self {
        Self::with_codec(Codec::new())
    }

    /// A codec that reads and writes each frame under the limits of `codec`.
    pub const fn with_codec(codec: Codec<D>) -> Self {
        Self {
            framing: Framing::new(codec),
            max_outgoing: DEFAULT_MAX_FRAME,
            waiting: Waiting::NONE,
            messages: PhantomData,
        }
    }

    /// Limits the size of a frame that you receive, header included. The default is 1 MiB. A header
    /// that claims more is a fatal error.
    #[must_use]
    pub const fn max_incoming(mut self, bytes: usize) -> Self {
        self.framing.max_incoming = bytes;
        self
    }

    /// Limits the size of a frame that you send, header included. The default is 1 MiB. A larger
    /// frame is refused, and nothing of it is written.
    #[must_use]
    pub const fn max_outgoing(mut self, bytes: usize) -> Self {
        self.max_outgoing = bytes;
        self
    }

    /// Sets both [`max_incoming`](Self::max_incoming) and [`max_outgoing`](Self::max_outgoing).
    #[must_use]
    pub const fn max_frame(self, bytes: usize) -> Self {
        self.max_incoming(bytes).max_outgoing(bytes)
    }
}

impl<M, D: Dialect> Default for FrameCodec<M, D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M, D: Dialect> Clone for FrameCodec<M, D> {
    fn clone(&self) -> Self {
        Self::with_codec(self.framing.codec)
            .max_incoming(self.framing.max_incoming)
            .max_outgoing(self.max_outgoing)
    }
}

impl<M: Message + for<'de> Decode<'de>, D: Dialect> FrameCodec<M, D> {
    /// No more bytes will come, so `rest` and `default` end where `unread` does.
    fn last_lengthless(&mut self, unread: &mut BytesMut) -> Result<Option<Result<M>>> {
        self.waiting = Waiting::NONE;
        if unread.is_empty() {
            return Ok(None);
        }
        match self.framing.attempt::<M>(unread, false)? {
            Attempt::Whole(message, size) => {
                unread.advance(size);
                Ok(Some(Ok(message)))
            }
            Attempt::Partial(missing) => {
                let (needed, left) = (unread.len() + missing.bytes, unread.len());
                Err(Error::of::<M>(Cause::Ended { needed, left }, 0).with_fatal(true))
            }
        }
    }
}

impl<M: Message + for<'de> Decode<'de>, D: Dialect> Decoder for FrameCodec<M, D> {
    type Item = Result<M>;
    type Error = Error;

    fn decode(&mut self, unread: &mut BytesMut) -> Result<Option<Result<M>>> {
        if const { !M::__HAS_LENGTH } {
            let next = self.waiting.next::<M, D>(&self.framing, unread)?;
            return Ok(next.map(|(message, size)| {
                unread.advance(size);
                Ok(message)
            }));
        }
        // No room is reserved for a partial frame: its header alone must not cost memory.
        let Next::Whole(size) = self.framing.next::<M>(unread)? else {
            return Ok(None);
        };
        let message = self.framing.codec.from_slice(&unread[..size]);
        unread.advance(size);
        Ok(Some(message))
    }

    fn decode_eof(&mut self, unread: &mut BytesMut) -> Result<Option<Result<M>>> {
        let next = if const { M::__HAS_LENGTH } {
            self.decode(unread)
        } else {
            self.last_lengthless(unread)
        };
        let last = next.and_then(|message| match message {
            None => self.framing.finish::<M>(unread).map(|()| None),
            message => Ok(message),
        });
        // `UdpFramed` calls this for each datagram, and takes no other while bytes are left.
        last.inspect_err(|_| unread.clear())
    }
}

impl<M, D: Dialect, T: Message + Encode> Encoder<T> for FrameCodec<M, D> {
    type Error = Error;

    fn encode(&mut self, message: T, output: &mut BytesMut) -> Result<()> {
        let (codec, start) = (self.framing.codec, output.len());
        let size = codec.wire_size(&message);
        Label::of::<T, D>(message.id()).check(Direction::Outgoing, size, self.max_outgoing)?;
        output.resize(start + size, 0);
        let written = codec.to_slice(&message, &mut output[start..]);
        output.truncate(start + written.as_ref().map_or(0, |written| *written));
        written.map(drop)
    }
}

impl<M, D: Dialect> Encoder<&EncodedFrame<D>> for FrameCodec<M, D> {
    type Error = Error;

    fn encode(&mut self, frame: &EncodedFrame<D>, output: &mut BytesMut) -> Result<()> {
        output.extend_from_slice(frame.checked_bytes(self.max_outgoing)?);
        Ok(())
    }
}

impl<M, D: Dialect> Encoder<EncodedFrame<D>> for FrameCodec<M, D> {
    type Error = Error;

    fn encode(&mut self, frame: EncodedFrame<D>, output: &mut BytesMut) -> Result<()> {
        self.encode(&frame, output)
    }
}

impl<M, D> fmt::Debug for FrameCodec<M, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrameCodec")
            .field("codec", &self.framing.codec)
            .field("max_incoming", &self.framing.max_incoming)
            .field("max_outgoing", &self.max_outgoing)
            .finish()
    }
}
