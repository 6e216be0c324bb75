use super::connection::{self, Connection, Inbox, Note};
use super::incoming::{Backlog, Batch};
use super::limits::Limits;
use super::{CloseReason, TcpLoss};
use crate::dialect::{BaseData, Dialect};
use crate::frame::encoded::Encoder;
use crate::frame::{EncodedFrame, Message};
use crate::{Codec, Decode, Encode, Error, Result};
use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;
use std::io;
use std::net::SocketAddr;
use tokio::net::{TcpStream, ToSocketAddrs};
use tokio::sync::mpsc;
use tokio::time::timeout;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// A connection to a server that sends `M`, for bots, tools and load tests.
///
/// It needs the `tokio-net` feature.
///
/// ```no_run
/// use wire_core::{Wire, frame::TcpClient};
///
/// #[derive(Wire, Debug)]
/// #[wire(framed)]
/// enum Chat {
///     Say(String),
/// }
///
/// async fn greet() -> Result<(), Box<dyn std::error::Error>> {
///     let mut client = TcpClient::<Chat>::connect("127.0.0.1:7777").await?;
///     client.send(&Chat::Say("hello".into())).await?;
///     println!("{:?}", client.receive().await?);
///     Ok(client.shutdown().await?)
/// }
/// ```
pub struct TcpClient<M, D = BaseData> {
    /// Until the first send or receive, so that the limits can still be set.
    socket: Option<TcpStream>,
    link: Option<Link>,
    local_address: SocketAddr,
    encoder: Encoder<D>,
    limits: Limits,
    messages: PhantomData<fn() -> M>,
}

/// The running connection.
struct Link {
    connection: Connection,
    notes: mpsc::UnboundedReceiver<(u64, Note)>,
    batch: Option<Batch>,
    has_input_ended: bool,
    /// Set when the task has ended.
    is_confirmed: Option<bool>,
}

impl<M, D> TcpClient<M, D>
where
    M: Message + for<'de> Decode<'de> + 'static,
    D: Dialect + 'static,
{
    /// Connects to `address`, with the default limits. It gives up after 10 seconds.
    pub async fn connect(address: impl ToSocketAddrs) -> io::Result<Self> {
        let socket = timeout(CONNECT_TIMEOUT, TcpStream::connect(address)).await??;
        Self::with_codec(socket, Codec::new())
    }

    /// Uses your own socket, and reads and writes each frame under the limits of `codec`.
    pub fn with_codec(socket: TcpStream, codec: Codec<D>) -> io::Result<Self> {
        connection::configure(&socket)?;
        Ok(Self {
            local_address: socket.local_addr()?,
            socket: Some(socket),
            link: None,
            encoder: Encoder::new(codec),
            limits: Limits::DEFAULT,
            messages: PhantomData,
        })
    }

    /// Limits the size of a frame from the server, header included. The default is 1 MiB.
    ///
    /// Like all limits, it must be set before the first send or receive, or this panics.
    #[must_use]
    #[track_caller]
    pub fn max_incoming(self, bytes: usize) -> Self {
        self.with_limits(|limits| limits.incoming = bytes)
    }

    /// Limits the size of a frame that you send, header included. The default is 1 MiB.
    #[must_use]
    #[track_caller]
    pub fn max_outgoing(self, bytes: usize) -> Self {
        self.with_limits(|limits| limits.outgoing = bytes)
    }

    /// Sets how many bytes make the queue full, so that `send` waits. The default is 4 MiB.
    #[must_use]
    #[track_caller]
    pub fn max_queue(self, bytes: usize) -> Self {
        self.with_limits(|limits| limits.queue = bytes)
    }

    /// Ends the connection if the server sends no whole frame for this long. The default is
    /// `Duration::MAX`, which is never.
    #[must_use]
    #[track_caller]
    pub fn idle_timeout(self, timeout: Duration) -> Self {
        self.with_limits(|limits| limits.idle_timeout = timeout)
    }

    /// Sets how long the server may take no bytes while the queue is full, or during
    /// [`shutdown`](Self::shutdown). The default is 10 seconds.
    #[must_use]
    #[track_caller]
    pub fn send_timeout(self, timeout: Duration) -> Self {
        self.with_limits(|limits| limits.send_timeout = timeout)
    }

    #[track_caller]
    fn with_limits(mut self, change: impl FnOnce(&mut Limits)) -> Self {
        assert!(self.link.is_none(), "set a client's limits before its first send or receive");
        change(&mut self.limits);
        self
    }

    /// The address of this end. Some games want their UDP socket on the same port.
    pub fn local_addr(&self) -> SocketAddr {
        self.local_address
    }

    /// Queues `message`. It waits only while the queue is [full](Self::max_queue).
    ///
    /// It fails if the message cannot be written, or if the connection is known to have ended. If it
    /// is cancelled, nothing is queued.
    pub async fn send<T: Message + Encode>(&mut self, message: &T) -> Result<()> {
        let frame = self.encoder.encode(message)?;
        self.send_encoded(&frame).await
    }

    /// As [`send`](Self::send), for a frame that is already written.
    pub async fn send_encoded(&mut self, frame: &EncodedFrame<D>) -> Result<()> {
        let bytes = frame.checked_bytes(self.limits.outgoing)?;
        let queue = &self.link().connection.queue;
        // Lets the connection run on this thread too, in a loop that only sends.
        tokio::task::coop::consume_budget().await;
        queue.room().await;
        if !queue.is_open() {
            return Err(failure(io::ErrorKind::NotConnected, "the connection has ended"));
        }
        queue.push(bytes, || None);
        Ok(())
    }

    /// Waits for the next message. It gives `None` once the server has closed the connection.
    ///
    /// An error that is not [fatal](Error::is_fatal) costs one frame, and you can go on. After a fatal
    /// one, such as a timeout, it gives `None`. It is cancel-safe, so you can use it in `select!`.
    pub async fn receive(&mut self) -> Result<Option<M>> {
        let (codec, link) = (self.encoder.codec, self.link());
        loop {
            if let Some(batch) = &mut link.batch {
                let message = batch.next(codec);
                link.batch.take_if(|batch| batch.is_empty());
                return message.map(Some);
            }
            if link.has_input_ended {
                return Ok(None);
            }
            let reason = match link.next_note().await {
                Note::Frames(batch) => {
                    link.batch = Some(batch);
                    continue;
                }
                Note::InputEnded(reason) => reason,
                Note::Ended { .. } => CloseReason::TooSlow,
            };
            link.has_input_ended = true;
            link.connection.close();
            let timed_out = |text| Err(failure(io::ErrorKind::TimedOut, text));
            return match reason {
                CloseReason::Failed(error) => Err(error),
                CloseReason::Expired => timed_out("the server was silent for too long"),
                CloseReason::TooSlow => timed_out("the server did not read its messages in time"),
                _ => Ok(None),
            };
        }
    }

    /// Sends the queue, for as long as the server goes on reading, and waits until the server has
    /// closed too. Messages that you have not received are dropped.
    ///
    /// Call it before your program ends. If you only drop the client, the queue is sent for as long as
    /// the runtime lives, and nothing tells you of a loss.
    pub async fn shutdown(mut self) -> Result<(), TcpLoss> {
        let link = self.link();
        link.batch = None;
        link.connection.close();
        loop {
            if let Some(is_confirmed) = link.is_confirmed {
                return link.connection.queue.loss(is_confirmed).map_or(Ok(()), Err);
            }
            link.next_note().await;
        }
    }

    fn link(&mut self) -> &mut Link {
        self.link.get_or_insert_with(|| {
            let socket = self.socket.take().expect("it is there until the link is");
            let (sender, notes) = mpsc::unbounded_channel();
            let inbox = Inbox { notes: sender, backlog: Backlog::new(usize::MAX) };
            let connection =
                Connection::spawn::<M, D>(0, socket, self.encoder.codec, self.limits, inbox);
            Link { connection, notes, batch: None, has_input_ended: false, is_confirmed: None }
        })
    }
}

impl Link {
    async fn next_note(&mut self) -> Note {
        let note =
            self.notes.recv().await.map_or(Note::Ended { is_confirmed: false }, |(_, note)| note);
        if let Note::Ended { is_confirmed } = note {
            self.is_confirmed.get_or_insert(is_confirmed);
        }
        note
    }
}

fn failure(kind: io::ErrorKind, text: &'static str) -> Error {
    io::Error::new(kind, text).into()
}

impl<M, D> fmt::Debug for TcpClient<M, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TcpClient")
            .field("local_address", &self.local_address)
            .field("codec", &self.encoder.codec)
            .field("limits", &self.limits)
            .finish()
    }
}
