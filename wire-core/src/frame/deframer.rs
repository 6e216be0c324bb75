use super::Message;
use super::framing::{Framing, Next};
use super::lengthless::Waiting;
use crate::dialect::{BaseData, Dialect};
use crate::error::Cause;
use crate::{Codec, Decode, Error, Result};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

/// A buffer up to this size is kept for the next bytes, however few are unread.
const KEPT_CAPACITY: usize = 256 << 10;

/// Turns pieces of a stream into messages. It does no I/O itself.
///
/// After each [`push`](Self::push), call [`next_frame`](Self::next_frame) until it gives `None`.
///
/// It keeps only bytes that were pushed, whatever length a header claims. When all frames have been
/// read, it keeps at most 256 KiB of memory.
///
/// ```
/// use wire_core::{Wire, frame::Deframer};
///
/// #[derive(Wire, Debug, PartialEq)]
/// #[wire(framed)]
/// enum Request {
///     #[wire(id = 1002)]
///     Heartbeat,
/// }
///
/// let mut deframer = Deframer::<Request>::new().max_incoming(4096);
/// deframer.push(&[0xEA, 0x03, 0, 0, 0]);
/// assert_eq!(deframer.next_frame()?, None);
/// deframer.push(&[0, 0, 0]);
/// assert_eq!(deframer.next_frame()?, Some(Request::Heartbeat));
/// deframer.finish()?;
/// # Ok::<(), wire_core::Error>(())
/// ```
pub struct Deframer<M, D = BaseData> {
    framing: Framing<D>,
    buffer: Vec<u8>,
    /// How much of `buffer` has been read.
    start: usize,
    /// Whether `buffer` holds just the bytes that gave a fatal error, which are kept to repeat it.
    is_broken: bool,
    waiting: Waiting,
    messages: PhantomData<fn() -> M>,
}

impl<M: Message + for<'de> Decode<'de>, D: Dialect> Deframer<M, D> {
    /// A deframer with the default limits.
    pub const fn new() -> Self {
        Self::with_codec(Codec::new())
    }

    /// A deframer that reads each frame under the limits of `codec`.
    pub const fn with_codec(codec: Codec<D>) -> Self {
        let framing = Framing::new(codec);
        Self {
            framing,
            buffer: Vec::new(),
            start: 0,
            is_broken: false,
            waiting: Waiting::NONE,
            messages: PhantomData,
        }
    }

    /// Limits the size of a frame, header included. The default is 1 MiB. A header that claims
    /// more is a fatal error.
    #[must_use]
    pub const fn max_incoming(mut self, bytes: usize) -> Self {
        self.framing.max_incoming = bytes;
        self
    }

    /// Goes on with other messages, and keeps the unread bytes. Use it where the same ids mean other
    /// messages after a handshake. A stream that has had a fatal error stays broken.
    pub fn switch_to<N>(self) -> Deframer<N, D> {
        let Self { framing, buffer, start, is_broken, .. } = self;
        // The bytes that gave the error might be valid for the new messages.
        let (buffer, start) = if is_broken { (Vec::new(), 0) } else { (buffer, start) };
        Deframer {
            framing,
            buffer,
            start,
            is_broken,
            waiting: Waiting::NONE,
            messages: PhantomData,
        }
    }

    /// Adds the next piece of the stream. After a fatal error, it is dropped.
    pub fn push(&mut self, bytes: &[u8]) {
        if self.is_broken {
            return;
        }
        // Moving no more bytes than were read since the last move keeps the total time linear.
        if self.start >= self.buffer.len() - self.start {
            self.buffer.drain(..self.start);
            self.start = 0;
        }
        self.buffer.extend_from_slice(bytes);
    }

    /// The next message, or `None` until all of its frame has been pushed.
    ///
    /// An error that [is fatal](crate::Error::is_fatal) is repeated by every later call. Any other
    /// costs one frame, and the next call goes on after it.
    #[inline]
    pub fn next_frame(&mut self) -> Result<Option<M>> {
        if const { !M::__HAS_LENGTH } {
            return self.next_lengthless_frame();
        }
        let unread = &self.buffer[self.start..];
        match self.framing.next::<M>(unread) {
            Ok(Next::Whole(size)) => {
                self.start += size;
                let message = self.framing.codec.from_slice(&unread[..size]);
                if self.buffer.capacity() > KEPT_CAPACITY {
                    self.release_unused_memory();
                }
                message.map(Some)
            }
            Ok(Next::Partial(_)) => self.unless_broken(None),
            Err(error) => {
                self.keep_only_the_header();
                Err(error)
            }
        }
    }

    /// Checks, once the stream has ended, that every byte was read. If it ended inside a frame,
    /// the error says how many are missing.
    pub fn finish(&self) -> Result<()> {
        self.framing.finish::<M>(self.unread())?;
        self.unless_broken(())
    }

    pub(super) fn unread(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    #[inline]
    fn unless_broken<T>(&self, value: T) -> Result<T> {
        if self.is_broken {
            Err(Error::of::<M>(Cause::BrokenStream, 0).with_fatal(true))
        } else {
            Ok(value)
        }
    }

    fn next_lengthless_frame(&mut self) -> Result<Option<M>> {
        let next = self.waiting.next(&self.framing, &self.buffer[self.start..]);
        let Some((message, size)) = next.inspect_err(|_| self.is_broken = true)? else {
            return self.unless_broken(None);
        };
        self.start += size;
        if self.buffer.capacity() > KEPT_CAPACITY {
            self.release_unused_memory();
        }
        Ok(Some(message))
    }

    /// Waiting until three quarters are unused keeps the total time linear.
    #[cold]
    fn release_unused_memory(&mut self) {
        let unread = &self.buffer[self.start..];
        if unread.len() < self.buffer.capacity() / 4 {
            (self.buffer, self.start) = (unread.to_vec(), 0);
        }
    }

    #[cold]
    fn keep_only_the_header(&mut self) {
        let (unread, mut size) = (&self.buffer[self.start..], 0);
        while let Ok(Next::Partial(needed)) = self.framing.next::<M>(&unread[..size]) {
            size = needed;
        }
        self.buffer = unread[..size].to_vec();
        self.start = 0;
        self.is_broken = true;
    }
}

impl<M: Message + for<'de> Decode<'de>, D: Dialect> Default for Deframer<M, D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M, D> fmt::Debug for Deframer<M, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deframer")
            .field("codec", &self.framing.codec)
            .field("max_incoming", &self.framing.max_incoming)
            .field("unread", &(self.buffer.len() - self.start))
            .finish()
    }
}
