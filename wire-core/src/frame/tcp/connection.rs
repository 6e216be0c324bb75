//! The task that reads and writes one client's socket.

use super::{CloseReason, TcpEvent};
use crate::Decode;
use crate::dialect::Dialect;
use crate::frame::{Deframer, EncodedFrame, Message};
use alloc::sync::Arc;
use alloc::vec;
use core::sync::atomic::{AtomicUsize, Ordering};
use core::time::Duration;
use std::io;
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufWriter};
use tokio::net::TcpStream;
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::sync::{mpsc, oneshot};
use tokio::task::AbortHandle;
use tokio::time::{sleep, timeout};

const READ_SIZE: usize = 8 << 10;
/// How long a closed connection may go on sending its queue.
const LINGER: Duration = Duration::from_secs(5);

/// The server's end of the task. When it is dropped, the task sends the queue and then ends.
pub(super) struct Connection<D> {
    frames: mpsc::UnboundedSender<EncodedFrame<D>>,
    queued_bytes: Arc<AtomicUsize>,
    task: AbortHandle,
    _is_open: oneshot::Sender<()>,
}

impl<D: Dialect + 'static> Connection<D> {
    pub(super) fn spawn<M>(mut socket: TcpStream, receiver: Receiver<M, D>) -> Self
    where
        M: Message + for<'de> Decode<'de> + Send + 'static,
    {
        let (frames, queue) = mpsc::unbounded_channel();
        let (is_open, closed) = oneshot::channel();
        let queued_bytes = Arc::new(AtomicUsize::new(0));
        let unsent_bytes = Arc::clone(&queued_bytes);
        let task = tokio::spawn(async move {
            let (input, output) = socket.split();
            // A failed write is not reported. The reader first takes what has already arrived, and
            // then finds the end of the stream.
            let both =
                async { tokio::join!(receiver.run(input), send(output, queue, &unsent_bytes)) };
            let linger = async {
                _ = closed.await;
                sleep(LINGER).await;
            };
            tokio::select! {
                _ = both => {}
                () = linger => {}
            }
        });
        Self { frames, queued_bytes, task: task.abort_handle(), _is_open: is_open }
    }

    /// Queues `frame`. If there is no room, it ends the task and returns `false`.
    pub(super) fn push(&self, frame: &EncodedFrame<D>, max_queue: usize) -> bool {
        let size = frame.as_bytes().len();
        let queued = self.queued_bytes.fetch_add(size, Ordering::Relaxed);
        if queued > 0 && queued.saturating_add(size) > max_queue {
            self.task.abort();
            return false;
        }
        if self.frames.send(frame.clone()).is_err() {
            // The socket has failed, and the reader reports that.
            self.queued_bytes.store(0, Ordering::Relaxed);
        }
        true
    }
}

async fn send<D>(
    output: WriteHalf<'_>,
    mut queue: mpsc::UnboundedReceiver<EncodedFrame<D>>,
    queued_bytes: &AtomicUsize,
) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    while let Some(frame) = queue.recv().await {
        output.write_all(frame.as_bytes()).await?;
        queued_bytes.fetch_sub(frame.as_bytes().len(), Ordering::Relaxed);
        if queue.is_empty() {
            output.flush().await?;
        }
    }
    output.shutdown().await
}

/// Turns one client's bytes into events.
pub(super) struct Receiver<M, D> {
    pub(super) client: u64,
    pub(super) deframer: Deframer<M, D>,
    pub(super) idle_timeout: Duration,
    pub(super) events: mpsc::Sender<(u64, TcpEvent<M>)>,
}

impl<M: Message + for<'de> Decode<'de>, D: Dialect> Receiver<M, D> {
    async fn run(mut self, mut input: ReadHalf<'_>) {
        let (client, mut piece) = (self.client, vec![0; READ_SIZE]);
        loop {
            let closed = |reason: CloseReason| TcpEvent::Closed { client, reason };
            let event = match timeout(self.idle_timeout, self.next(&mut input, &mut piece)).await {
                Ok(Ok(Some(message))) => TcpEvent::Received { client, message },
                Ok(Err(error)) if !error.is_fatal() => TcpEvent::Skipped { client, error },
                Ok(Err(error)) => closed(CloseReason::Failed(error)),
                Ok(Ok(None)) => closed(CloseReason::Left),
                Err(_) => closed(CloseReason::Expired),
            };
            let is_last = matches!(event, TcpEvent::Closed { .. });
            if self.events.send((client, event)).await.is_err() || is_last {
                return;
            }
        }
    }

    async fn next(
        &mut self,
        input: &mut ReadHalf<'_>,
        piece: &mut [u8],
    ) -> crate::Result<Option<M>> {
        loop {
            if let Some(message) = self.deframer.next_frame()? {
                return Ok(Some(message));
            }
            match input.read(piece).await? {
                0 => return self.deframer.finish().map(|()| None),
                count => self.deframer.push(&piece[..count]),
            }
        }
    }
}
