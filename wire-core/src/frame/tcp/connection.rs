//! The task that reads and writes one socket, at either end.

use super::incoming::{self, Backlog, Batch, Cutter};
use super::limits::Limits;
use super::outgoing::Queue;
use super::{CloseReason, TcpLoss};
use crate::dialect::Dialect;
use crate::frame::Message;
use crate::{Codec, Decode, ErrorKind};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::pin::pin;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use core::time::Duration;
use socket2::{SockRef, TcpKeepalive};
use std::io;
use tokio::io::{AsyncWriteExt, Interest};
use tokio::net::TcpStream;
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::AbortHandle;
use tokio::time::timeout;

/// After the last byte, a peer that still talks may still be reading. It gets this many `send_timeout`s.
const WAITS_FOR_A_TALKING_PEER: usize = 6;

/// What a task tells its owner, in this order.
pub(super) enum Note {
    Frames(Batch),
    /// No more frames will come. The owner then closes the connection.
    InputEnded(CloseReason),
    /// If the owner has not closed the connection, the peer has stopped reading.
    Ended {
        is_confirmed: bool,
    },
}

/// Where tasks leave their notes.
#[derive(Clone)]
pub(super) struct Inbox {
    pub(super) notes: mpsc::UnboundedSender<(u64, Note)>,
    pub(super) backlog: Backlog,
}

/// The owner's end of the task. When it is dropped, the task sends the queue and then ends.
pub(super) struct Connection {
    pub(super) queue: Arc<Queue>,
    turn: Arc<Semaphore>,
    task: AbortHandle,
}

pub(super) fn configure(socket: &TcpStream) -> io::Result<()> {
    // A game's small messages must not wait for more to follow.
    socket.set_nodelay(true)?;
    let socket = SockRef::from(socket);
    // Linux would take megabytes at once, and so hide whether a slow peer still reads.
    #[cfg(any(target_os = "linux", target_os = "android"))]
    let _ = socket.set_tcp_notsent_lowat(64 << 10);
    let keepalive = TcpKeepalive::new().with_time(Duration::from_secs(30));
    #[cfg(any(target_os = "linux", target_os = "android", target_vendor = "apple", windows))]
    let keepalive = keepalive.with_interval(Duration::from_secs(10));
    socket.set_tcp_keepalive(&keepalive)
}

impl Connection {
    pub(super) fn spawn<M, D>(
        id: u64,
        mut socket: TcpStream,
        codec: Codec<D>,
        limits: Limits,
        inbox: Inbox,
    ) -> Self
    where
        M: Message + for<'de> Decode<'de> + 'static,
        D: Dialect + 'static,
    {
        let (queue, turn) = (Arc::new(Queue::new(limits.queue)), Arc::new(Semaphore::new(1)));
        let task = Task {
            id,
            limits,
            inbox,
            queue: Arc::clone(&queue),
            turn: Arc::clone(&turn),
            has_peer_spoken: AtomicBool::new(false),
            has_peer_closed: AtomicBool::new(false),
            is_confirmed: false,
        };
        let task = tokio::spawn(async move {
            let mut task = task;
            let is_clean = task.run(&mut socket, Cutter::<M, D>::new(codec, limits.incoming)).await;
            task.is_confirmed = is_clean && socket.take_error().is_ok_and(|error| error.is_none());
        });
        Self { queue, turn, task: task.abort_handle() }
    }

    /// Sends the queue, and drops what still arrives.
    pub(super) fn close(&self) {
        self.queue.close();
        self.turn.close();
    }

    pub(super) fn abort(self) -> Option<TcpLoss> {
        self.task.abort();
        self.queue.abandon();
        self.queue.loss(false)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.close();
    }
}

struct Task {
    id: u64,
    limits: Limits,
    inbox: Inbox,
    queue: Arc<Queue>,
    /// Held by the connection's batch.
    turn: Arc<Semaphore>,
    has_peer_spoken: AtomicBool,
    has_peer_closed: AtomicBool,
    is_confirmed: bool,
}

/// How sending ended.
enum Sent {
    All { is_before_peer_closed: bool },
    Stalled,
    Failed,
}

impl Task {
    /// Returns whether the peer closed its side in the normal way, after the last byte was sent.
    async fn run<M, D>(&self, socket: &mut TcpStream, cutter: Cutter<M, D>) -> bool
    where
        M: Message + for<'de> Decode<'de>,
        D: Dialect,
    {
        let (input, output) = socket.split();
        let (mut receive, mut send) = (pin!(self.receive(input, cutter)), pin!(self.send(output)));
        let mut is_clean = None;
        let sent = tokio::select! {
            clean = &mut receive => {
                is_clean = Some(clean);
                send.await
            }
            sent = &mut send => sent,
        };
        self.queue.abandon();
        match (sent, is_clean) {
            (Sent::All { is_before_peer_closed }, Some(is_clean)) => {
                is_before_peer_closed && is_clean
            }
            (Sent::All { is_before_peer_closed }, None) => {
                for _ in 0..WAITS_FOR_A_TALKING_PEER {
                    self.has_peer_spoken.store(false, Relaxed);
                    match timeout(self.limits.send_timeout, &mut receive).await {
                        Ok(is_clean) => return is_before_peer_closed && is_clean,
                        Err(_) if self.has_peer_spoken.load(Relaxed) => {}
                        Err(_) => break,
                    }
                }
                false
            }
            (Sent::Failed, None) => {
                // The frames that have already arrived are still good.
                receive.await;
                false
            }
            (Sent::Failed | Sent::Stalled, _) => false,
        }
    }

    async fn send(&self, mut output: WriteHalf<'_>) -> Sent {
        let (mut piece, mut is_before_peer_closed) = (Vec::new(), true);
        while self.queue.take(&mut piece).await {
            let mut rest = &piece[..];
            while !rest.is_empty() {
                let write = async {
                    // The end of the stream may wait behind frames that the owner has not taken.
                    let ready = output.ready(Interest::READABLE | Interest::WRITABLE).await?;
                    if ready.is_read_closed() {
                        self.has_peer_closed.store(true, Relaxed);
                    }
                    output.write(rest).await
                };
                match timeout(self.limits.send_timeout, write).await {
                    Ok(Ok(0) | Err(_)) => return Sent::Failed,
                    Ok(Ok(count)) => {
                        is_before_peer_closed = !self.has_peer_closed.load(Relaxed);
                        self.queue.note_sent(count);
                        rest = &rest[count..];
                    }
                    Err(_) if self.queue.is_urgent() => return Sent::Stalled,
                    Err(_) => {}
                }
            }
        }
        output.shutdown().await.map_or(Sent::Failed, |()| Sent::All { is_before_peer_closed })
    }

    /// Reads to the end of the stream, and returns whether that end was a normal one.
    async fn receive<M, D>(&self, mut input: ReadHalf<'_>, cutter: Cutter<M, D>) -> bool
    where
        M: Message + for<'de> Decode<'de>,
        D: Dialect,
    {
        let reason = self.forward(&mut input, cutter).await;
        let has_failed =
            matches!(&reason, Some(CloseReason::Failed(error)) if error.kind() == ErrorKind::Io);
        self.has_peer_closed.fetch_or(matches!(reason, Some(CloseReason::Left)), Relaxed);
        // With the turn, the owner has had all frames.
        if let (Some(reason), Ok(_turn)) = (reason, self.turn.acquire().await) {
            self.tell(Note::InputEnded(reason));
        }
        // To close a socket that has unread bytes would reset it, and lose what is still on its way.
        loop {
            self.has_peer_spoken.store(true, Relaxed);
            match incoming::read(&mut input, |_| {}).await {
                Ok(1..) => {}
                end => {
                    self.has_peer_closed.store(true, Relaxed);
                    return end.is_ok() && !has_failed;
                }
            }
        }
    }

    /// Gives frames to the owner, until they end or the owner wants no more.
    async fn forward<M, D>(
        &self,
        input: &mut ReadHalf<'_>,
        mut cutter: Cutter<M, D>,
    ) -> Option<CloseReason>
    where
        M: Message + for<'de> Decode<'de>,
        D: Dialect,
    {
        loop {
            let next = match self.limits.idle_timeout {
                Duration::MAX => Ok(cutter.next(input).await),
                patience => timeout(patience, cutter.next(input)).await,
            };
            let frames = match next {
                Ok(Ok(Some(frames))) => frames,
                Ok(Ok(None)) => return Some(CloseReason::Left),
                Ok(Err(error)) => return Some(CloseReason::Failed(error)),
                Err(_) => return Some(CloseReason::Expired),
            };
            let turn = Arc::clone(&self.turn).acquire_owned().await.ok()?;
            self.tell(Note::Frames(self.inbox.backlog.admit(frames, turn).await));
        }
    }

    fn tell(&self, note: Note) {
        // An owner that has gone needs to know nothing.
        let _ = self.inbox.notes.send((self.id, note));
    }
}

/// Also if the task panics or its runtime stops, so that nobody waits for it for ever.
impl Drop for Task {
    fn drop(&mut self) {
        self.queue.abandon();
        self.tell(Note::Ended { is_confirmed: self.is_confirmed });
    }
}
