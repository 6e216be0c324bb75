//! The frames that have arrived on a connection. They wait as bytes, because a message can take far
//! more memory than its frame.

use crate::dialect::Dialect;
use crate::frame::Message;
use crate::frame::framing::{Framing, Next};
use crate::frame::lengthless::Waiting;
use crate::{Codec, Decode, Result};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::future::poll_fn;
use core::marker::PhantomData;
use core::mem::{self, MaybeUninit};
use core::pin::Pin;
use core::task::{Poll, ready};
use std::io;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::tcp::ReadHalf;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

const READ_SIZE: usize = 16 << 10;

/// Reads what has arrived, and gives it to `take`. The buffer is on the stack, so a connection that
/// waits has none.
pub(super) async fn read(
    input: &mut ReadHalf<'_>,
    mut take: impl FnMut(&[u8]),
) -> io::Result<usize> {
    poll_fn(|context| {
        let mut room = [MaybeUninit::uninit(); READ_SIZE];
        let mut piece = ReadBuf::uninit(&mut room);
        ready!(Pin::new(&mut *input).poll_read(context, &mut piece))?;
        take(piece.filled());
        Poll::Ready(Ok(piece.filled().len()))
    })
    .await
}

/// Cuts a stream between two frames.
pub(super) struct Cutter<M, D> {
    framing: Framing<D>,
    waiting: Waiting,
    unread: Vec<u8>,
    messages: PhantomData<fn() -> M>,
}

impl<M: Message + for<'de> Decode<'de>, D: Dialect> Cutter<M, D> {
    pub(super) fn new(codec: Codec<D>, max_incoming: usize) -> Self {
        let framing = Framing { codec, max_incoming };
        Self { framing, waiting: Waiting::NONE, unread: Vec::new(), messages: PhantomData }
    }

    /// Waits for one or more whole frames. It gives `None` if the stream ends between two. An error is fatal.
    pub(super) async fn next(&mut self, input: &mut ReadHalf<'_>) -> Result<Option<Vec<u8>>> {
        loop {
            if let size @ 1.. = self.whole_size()? {
                let rest = self.unread.split_off(size);
                self.unread.shrink_to_fit();
                return Ok(Some(mem::replace(&mut self.unread, rest)));
            }
            if read(input, |piece| self.unread.extend_from_slice(piece)).await? == 0 {
                return self.framing.finish::<M>(&self.unread).map(|()| None);
            }
        }
    }

    /// An error after some whole frames is left for the next call.
    fn whole_size(&mut self) -> Result<usize> {
        let mut size = 0;
        loop {
            let rest = &self.unread[size..];
            let next = if const { M::__HAS_LENGTH } {
                self.framing.next::<M>(rest).map(Next::whole)
            } else {
                let next = self.waiting.next::<M, D>(&self.framing, rest);
                next.map(|frame| frame.map(|(_, size)| size))
            };
            match next {
                Ok(Some(frame)) => size += frame,
                Err(error) if size == 0 => return Err(error),
                Ok(None) | Err(_) => return Ok(size),
            }
        }
    }
}

/// The bytes that the batches of all connections may take together.
#[derive(Clone, Debug)]
pub(super) struct Backlog {
    room: Arc<Semaphore>,
    size: u32,
}

impl Backlog {
    pub(super) fn new(size: usize) -> Self {
        let size = u32::try_from(size.clamp(1, Semaphore::MAX_PERMITS)).unwrap_or(u32::MAX);
        Self { room: Arc::new(Semaphore::new(size as usize)), size }
    }

    /// Waits for room. Frames that are larger than the backlog take all of it.
    pub(super) async fn admit(&self, frames: Vec<u8>, turn: OwnedSemaphorePermit) -> Batch {
        let size = frames.len().min(self.size as usize) as u32;
        let room = Arc::clone(&self.room).acquire_many_owned(size).await;
        Batch { frames, start: 0, _permits: [turn, room.expect("it is never closed")] }
    }
}

/// Whole frames. A connection has one batch at a time, so that none can crowd out the others.
pub(super) struct Batch {
    frames: Vec<u8>,
    start: usize,
    _permits: [OwnedSemaphorePermit; 2],
}

impl Batch {
    pub(super) fn is_empty(&self) -> bool {
        self.start == self.frames.len()
    }

    /// An error costs only its own frame.
    pub(super) fn next<M, D>(&mut self, codec: Codec<D>) -> Result<M>
    where
        M: Message + for<'de> Decode<'de>,
        D: Dialect,
    {
        let (frames, end) = (&self.frames[self.start..], self.frames.len());
        // These frames have been cut before. If one fails now, where the next starts is not known.
        let start = mem::replace(&mut self.start, end);
        if const { !M::__HAS_LENGTH } {
            let (message, rest) = codec.from_prefix(frames)?;
            self.start = end - rest.len();
            return Ok(message);
        }
        let next = Framing { codec, max_incoming: usize::MAX }.next::<M>(frames)?;
        let size = next.whole().unwrap_or(frames.len());
        self.start = start + size;
        codec.from_slice(&frames[..size])
    }
}
