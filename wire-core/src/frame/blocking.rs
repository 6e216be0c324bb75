//! Frames over `std::io`.

use super::encoded::append_for_stream;
use super::size_limit::Label;
use super::{Deframer, EncodedFrame, Message};
use crate::codec::limits::DEFAULT_MAX_FRAME;
use crate::dialect::{BaseData, Dialect};
use crate::error::Direction;
use crate::{Codec, Decode, Encode, Error, Result};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use std::io::{self, Read, Write};

const READ_SIZE: usize = 8 << 10;

/// Whether the stream had no bytes in time, and may have some later. A socket's read timeout is
/// `WouldBlock` on Unix and `TimedOut` on Windows. On Unix, `TimedOut` is a dead connection.
fn is_pause(kind: io::ErrorKind) -> bool {
    kind == io::ErrorKind::WouldBlock || (cfg!(windows) && kind == io::ErrorKind::TimedOut)
}

/// Reads messages from a blocking stream. It reads ahead, so it needs no `BufReader`.
///
/// It needs the `std` feature.
///
/// ```
/// use wire_core::Wire;
/// use wire_core::frame::{FrameReader, FrameWriter};
///
/// #[derive(Wire, Debug, PartialEq)]
/// #[wire(framed)]
/// enum Request {
///     Say(String),
/// }
///
/// let mut stream = Vec::new();
/// FrameWriter::new(&mut stream).send(&Request::Say("hi".into()))?;
///
/// let mut reader = FrameReader::<_, Request>::new(&stream[..]);
/// assert_eq!(reader.next_frame()?, Some(Request::Say("hi".into())));
/// assert_eq!(reader.next_frame()?, None);
/// # Ok::<(), wire_core::Error>(())
/// ```
pub struct FrameReader<R, M, D = BaseData> {
    stream: R,
    deframer: Deframer<M, D>,
    piece: Vec<u8>,
    /// The stream's fatal error, if no bytes came after it. A socket gives its error only once,
    /// and then looks as if it had been closed.
    broken_by: Option<io::ErrorKind>,
}

impl<R: Read, M: Message + for<'de> Decode<'de>, D: Dialect> FrameReader<R, M, D> {
    /// A reader with the default limits.
    pub fn new(stream: R) -> Self {
        Self::with_codec(stream, Codec::new())
    }

    /// A reader that reads each frame under the limits of `codec`.
    pub fn with_codec(stream: R, codec: Codec<D>) -> Self {
        let (deframer, piece) = (Deframer::with_codec(codec), vec![0; READ_SIZE]);
        Self { stream, deframer, piece, broken_by: None }
    }

    /// As [`Deframer::max_incoming`].
    #[must_use]
    pub fn max_incoming(self, bytes: usize) -> Self {
        Self { deframer: self.deframer.max_incoming(bytes), ..self }
    }

    /// As [`Deframer::switch_to`].
    pub fn switch_to<N>(self) -> FrameReader<R, N, D> {
        let Self { stream, deframer, piece, broken_by } = self;
        FrameReader { stream, deframer: deframer.switch_to(), piece, broken_by }
    }

    /// Waits for the next message. It is `None` if the stream ends between frames.
    ///
    /// Errors are those of [`Deframer`], and those of the stream. No error of the stream loses the
    /// bytes that were read before it.
    ///
    /// | the stream gives | result |
    /// |---|---|
    /// | `Interrupted` | it is read again |
    /// | `WouldBlock`, or on Windows `TimedOut` | a read timeout, which is not [fatal](Error::is_fatal): call again |
    /// | any other error, such as `TimedOut` on Unix | a fatal error. If the stream ends after it, the error is repeated |
    pub fn next_frame(&mut self) -> Result<Option<M>> {
        loop {
            if let Some(message) = self.deframer.next_frame()? {
                return Ok(Some(message));
            }
            match self.stream.read(&mut self.piece) {
                Ok(0) => {
                    return match self.broken_by {
                        Some(kind) => Err(io::Error::from(kind).into()),
                        None => self.deframer.finish().map(|()| None),
                    };
                }
                Ok(count) => {
                    self.broken_by = None;
                    self.deframer.push(&self.piece[..count]);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if is_pause(error.kind()) => {
                    return Err(Error::from(error).with_fatal(false));
                }
                Err(error) => {
                    self.broken_by = Some(error.kind());
                    return Err(error.into());
                }
            }
        }
    }

    /// The stream.
    pub fn get_ref(&self) -> &R {
        &self.stream
    }

    /// The stream. Reading from it takes bytes away from the frames.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.stream
    }

    /// The bytes that were read ahead from the stream, and are in no message that was returned.
    /// After a fatal error, some of them may be missing.
    pub fn unread(&self) -> &[u8] {
        self.deframer.unread()
    }

    /// Gives the stream back. To go on reading it, first copy the [`unread`](Self::unread) bytes.
    pub fn into_inner(self) -> R {
        self.stream
    }
}

impl<R: fmt::Debug, M, D> fmt::Debug for FrameReader<R, M, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrameReader")
            .field("stream", &self.stream)
            .field("deframer", &self.deframer)
            .finish()
    }
}

/// Writes messages to a blocking stream, each in one piece. [`FrameReader`] has an example.
///
/// It needs the `std` feature.
pub struct FrameWriter<W, D = BaseData> {
    stream: W,
    codec: Codec<D>,
    max_outgoing: usize,
    frame: Vec<u8>,
}

impl<W: Write> FrameWriter<W> {
    /// A writer in [`BaseData`], with the default limits. For another dialect, use
    /// [`with_codec`](Self::with_codec).
    pub fn new(stream: W) -> Self {
        Self::with_codec(stream, Codec::new())
    }
}

impl<W: Write, D: Dialect> FrameWriter<W, D> {
    /// A writer that writes each frame under the limits of `codec`.
    pub fn with_codec(stream: W, codec: Codec<D>) -> Self {
        Self { stream, codec, max_outgoing: DEFAULT_MAX_FRAME, frame: Vec::new() }
    }

    /// Limits the size of a frame, header included. The default is 1 MiB.
    #[must_use]
    pub fn max_outgoing(mut self, bytes: usize) -> Self {
        self.max_outgoing = bytes;
        self
    }

    /// Writes one frame, and does not flush. A message that is refused writes nothing; an error of
    /// the stream is [fatal](Error::is_fatal), since part of the frame may have gone.
    pub fn send<M: Message + Encode>(&mut self, message: &M) -> Result<()> {
        self.frame.clear();
        let size = append_for_stream(self.codec, message, &mut self.frame)?;
        Label::of::<M, D>(message.id())
            .check(Direction::Outgoing, size, self.max_outgoing)
            .inspect_err(|_| self.frame = Vec::new())?;
        Ok(self.stream.write_all(&self.frame)?)
    }

    /// As [`send`](Self::send), for a frame that is already written.
    pub fn send_encoded(&mut self, frame: &EncodedFrame<D>) -> Result<()> {
        Ok(self.stream.write_all(frame.checked_bytes(self.max_outgoing)?)?)
    }

    /// The stream.
    pub fn get_ref(&self) -> &W {
        &self.stream
    }

    /// Gives the stream back.
    pub fn into_inner(self) -> W {
        self.stream
    }

    /// The stream, to flush it for example.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.stream
    }
}

impl<W: fmt::Debug, D> fmt::Debug for FrameWriter<W, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrameWriter")
            .field("stream", &self.stream)
            .field("codec", &self.codec)
            .field("max_outgoing", &self.max_outgoing)
            .finish()
    }
}
