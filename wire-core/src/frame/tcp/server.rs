use super::clients::Clients;
use super::connection::{self, Connection, Inbox, Note};
use super::incoming::Backlog;
use super::limits::Limits;
use super::{CloseReason, TcpEvent, Undelivered};
use crate::dialect::{BaseData, Dialect};
use crate::frame::encoded::Encoder;
use crate::frame::{EncodedFrame, Message};
use crate::{Codec, Decode, Encode, Result};
use alloc::format;
use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;
use std::io;
use std::net::SocketAddr;
use tokio::net::{TcpListener, TcpStream, ToSocketAddrs};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

/// An error such as "too many open files" would come again at once.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// Accepts clients that send `M`, and gives you all their messages in one loop.
///
/// It needs the `tokio-net` feature. Sending never waits: each client has its own queue, so a slow
/// one does not delay the others.
///
/// ```no_run
/// use wire_core::Wire;
/// use wire_core::frame::{TcpEvent, TcpServer};
///
/// #[derive(Wire)]
/// #[wire(framed)]
/// enum Chat {
///     Say(String),
/// }
///
/// async fn serve() -> Result<(), Box<dyn std::error::Error>> {
///     let mut server = TcpServer::<Chat>::bind("127.0.0.1:7777").await?.max_incoming(1024);
///     loop {
///         match server.next_event().await {
///             TcpEvent::Received { message: Chat::Say(text), .. } if text == "stop" => break,
///             TcpEvent::Received { message, .. } => server.broadcast(&message)?,
///             TcpEvent::Skipped { client, error, .. } => eprintln!("client {client}: {error}"),
///             _ => {}
///         }
///     }
///     Ok(server.shutdown().await?)
/// }
/// ```
pub struct TcpServer<M, D = BaseData> {
    listener: TcpListener,
    paused_until: Option<Instant>,
    encoder: Encoder<D>,
    limits: Limits,
    clients: Clients,
    last_client: u64,
    /// It becomes a client only with its `Opened` event, so that no broadcast or other event of its own
    /// comes first. That follows the `Closed` event of the client that it has replaced.
    admitted: Option<(TcpStream, SocketAddr)>,
    inbox: Inbox,
    notes: mpsc::UnboundedReceiver<(u64, Note)>,
    messages: PhantomData<fn() -> M>,
}

impl<M, D> TcpServer<M, D>
where
    M: Message + for<'de> Decode<'de> + Send + 'static,
    D: Dialect + 'static,
{
    /// Listens at `address`, with the default limits.
    pub async fn bind(address: impl ToSocketAddrs) -> io::Result<Self> {
        Ok(Self::with_codec(TcpListener::bind(address).await?, Codec::new()))
    }

    /// Uses your own listener, and reads and writes each frame under the limits of `codec`.
    pub fn with_codec(listener: TcpListener, codec: Codec<D>) -> Self {
        let (sender, notes) = mpsc::unbounded_channel();
        Self {
            listener,
            paused_until: None,
            encoder: Encoder::new(codec),
            limits: Limits::DEFAULT,
            clients: Clients::new(),
            last_client: 0,
            admitted: None,
            inbox: Inbox { notes: sender, backlog: Backlog::new(16 << 20) },
            notes,
            messages: PhantomData,
        }
    }

    /// Limits the size of a frame from a client, header included. The default is 1 MiB. A header
    /// that claims more ends that client's connection.
    #[must_use]
    pub fn max_incoming(mut self, bytes: usize) -> Self {
        self.limits.incoming = bytes;
        self
    }

    /// Limits the size of a frame that you send, header included. The default is 1 MiB.
    #[must_use]
    pub fn max_outgoing(mut self, bytes: usize) -> Self {
        self.limits.outgoing = bytes;
        self
    }

    /// Sets how many bytes make a client's queue full. The default is 4 MiB.
    ///
    /// [`ready`](Self::ready) waits while the queue is full. If you send more anyway, that comes out
    /// of [`max_burst`](Self::max_burst).
    #[must_use]
    pub fn max_queue(mut self, bytes: usize) -> Self {
        self.limits.queue = bytes;
        self
    }

    /// Limits the memory of all frames that were sent to full queues. If they need more, the client
    /// with the longest queue is closed with [`CloseReason::Overflow`]. The default is 64 MiB.
    #[must_use]
    pub fn max_burst(mut self, bytes: usize) -> Self {
        self.clients.max_burst = bytes;
        self
    }

    /// Sets how long a client may take no bytes while its queue is full, or while it is being closed.
    /// The default is 10 seconds.
    #[must_use]
    pub fn send_timeout(mut self, timeout: Duration) -> Self {
        self.limits.send_timeout = timeout;
        self
    }

    /// Limits the bytes of the frames that wait for [`next_event`](Self::next_event), for all clients
    /// together. One client has at most one frame and 16 KiB there. The default is 16 MiB.
    #[must_use]
    pub fn max_backlog(mut self, bytes: usize) -> Self {
        self.inbox.backlog = Backlog::new(bytes);
        self
    }

    /// Limits the number of clients. Further ones are disconnected at once, with
    /// [`TcpEvent::Refused`], unless a client can be [evicted](Self::evict_idle_after). The default
    /// is 1,024.
    #[must_use]
    pub fn max_clients(mut self, clients: usize) -> Self {
        self.clients.max_clients = clients;
        self
    }

    /// On a full server, a new client replaces the one that has sent no whole frame for the longest
    /// time, if that is at least `silence`. The default is 60 seconds, and `Duration::MAX` is never.
    #[must_use]
    pub fn evict_idle_after(mut self, silence: Duration) -> Self {
        self.clients.evict_idle_after = silence;
        self
    }

    /// Closes a client that sends no whole frame for this long. The default is `Duration::MAX`,
    /// which is never.
    #[must_use]
    pub fn idle_timeout(mut self, timeout: Duration) -> Self {
        self.limits.idle_timeout = timeout;
        self
    }

    /// The address that the server listens at. It tells the port if you asked for port 0.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// The id of each connected client, in rising order.
    pub fn clients(&self) -> impl ExactSizeIterator<Item = u64> {
        self.clients.ids()
    }

    /// Waits for the next event. Clients that have sent several messages take turns. New
    /// clients are accepted only during this call.
    ///
    /// It is cancel-safe, so you can use it in `select!` beside your game's tick.
    pub async fn next_event(&mut self) -> TcpEvent<M> {
        loop {
            // Lets the connections run on this thread too, however many frames wait.
            tokio::task::coop::consume_budget().await;
            while let Ok(note) = self.notes.try_recv() {
                self.clients.take(note);
            }
            if let Some((client, reason)) = self.clients.next_ended() {
                return TcpEvent::Closed { client, reason };
            }
            if let Some((socket, address)) = self.admitted.take() {
                return TcpEvent::Opened { client: self.open(socket), address };
            }
            if self.clients.is_in_turn()
                && let Some(event) = self.read_next()
            {
                return event;
            }
            let accept = async {
                if let Some(end) = self.paused_until {
                    sleep_until(end).await;
                }
                self.listener.accept().await
            };
            let has_frames = self.clients.has_frames();
            tokio::select! {
                accepted = accept => {
                    self.paused_until = accepted.is_err().then(|| Instant::now() + PAUSE_AFTER_ERROR);
                    if let Err(error) = accepted.and_then(|(socket, address)| self.admit(socket, address)) {
                        return TcpEvent::Refused { error };
                    }
                }
                () = async {}, if has_frames => {
                    if let Some(event) = self.read_next() {
                        return event;
                    }
                }
                Some(note) = self.notes.recv(), if !has_frames => self.clients.take(note),
            }
        }
    }

    /// Queues `message` for one client. If that client has gone, nothing is sent.
    ///
    /// It fails only if the message cannot be written, or is over
    /// [`max_outgoing`](Self::max_outgoing).
    pub fn send<T: Message + Encode>(&mut self, client: u64, message: &T) -> Result<()> {
        let frame = self.encoder.encode(message)?;
        self.send_encoded(client, &frame)
    }

    /// As [`send`](Self::send), for a frame that is already written. Use it to send to a group.
    pub fn send_encoded(&mut self, client: u64, frame: &EncodedFrame<D>) -> Result<()> {
        self.clients.send(client..=client, frame.checked_bytes(self.limits.outgoing)?);
        Ok(())
    }

    /// As [`send`](Self::send), for all clients. The message is written only once.
    pub fn broadcast<T: Message + Encode>(&mut self, message: &T) -> Result<()> {
        let frame = self.encoder.encode(message)?;
        self.clients.send(.., frame.checked_bytes(self.limits.outgoing)?);
        Ok(())
    }

    /// Waits until the client's queue is not [full](Self::max_queue), or the client has gone. Call it
    /// before each `send` of a large download. It is cancel-safe.
    ///
    /// The future does not borrow the server, so it can stand in `select!` beside `next_event`.
    pub fn ready(&self, client: u64) -> impl Future<Output = ()> + Send + use<M, D> {
        let queue = self.clients.connection(client).map(|connection| connection.queue.clone());
        async move {
            // Lets other tasks run on this thread, in a loop that sends to a client that has gone.
            tokio::task::coop::consume_budget().await;
            if let Some(queue) = queue {
                queue.room().await;
            }
        }
    }

    /// Ends a client's connection. You get no more of its messages.
    ///
    /// Its queue is still sent, for as long as the client goes on reading. Then comes its last event,
    /// [`TcpEvent::Closed`]. The reason is [`Requested`](CloseReason::Requested) if the client has got
    /// everything, and [`Undelivered`](CloseReason::Undelivered) if not.
    pub fn close(&mut self, client: u64) {
        self.clients.close(client, CloseReason::Requested);
    }

    /// Stops accepting, [closes](Self::close) every client, and waits until they have closed too.
    /// The error lists those that did not get everything.
    ///
    /// Call it before your program ends. If you only drop the server, the queues are sent for as long
    /// as the runtime lives, and nothing tells you of a loss.
    pub async fn shutdown(self) -> Result<(), Undelivered> {
        let Self { listener, mut clients, mut notes, .. } = self;
        drop(listener);
        clients.close_all();
        while clients.are_closing()
            && let Some(note) = notes.recv().await
        {
            clients.take(note);
        }
        let losses = clients.into_losses();
        if losses.is_empty() { Ok(()) } else { Err(Undelivered(losses)) }
    }

    fn read_next(&mut self) -> Option<TcpEvent<M>> {
        self.clients.read_next(|client, batch| match batch.next(self.encoder.codec) {
            Ok(message) => TcpEvent::Received { client, message },
            Err(error) => TcpEvent::Skipped { client, error },
        })
    }

    fn admit(&mut self, socket: TcpStream, address: SocketAddr) -> io::Result<()> {
        connection::configure(&socket)?;
        if !self.clients.make_room() {
            let limit = self.clients.max_clients;
            return Err(io::Error::other(format!(
                "no room for {address}: `max_clients` is {limit}"
            )));
        }
        self.clients.limit_closing();
        self.admitted = Some((socket, address));
        Ok(())
    }

    fn open(&mut self, socket: TcpStream) -> u64 {
        self.last_client += 1;
        let (client, codec, inbox) = (self.last_client, self.encoder.codec, self.inbox.clone());
        self.clients
            .add(client, Connection::spawn::<M, D>(client, socket, codec, self.limits, inbox));
        client
    }
}

impl<M, D> fmt::Debug for TcpServer<M, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TcpServer")
            .field("listener", &self.listener)
            .field("codec", &self.encoder.codec)
            .field("limits", &self.limits)
            .field("clients", &self.clients.ids().len())
            .finish()
    }
}
