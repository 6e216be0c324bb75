//! A TCP server on tokio.

mod connection;
mod event;

pub use event::{CloseReason, TcpEvent};

use super::{Deframer, EncodedFrame, Message};
use crate::codec::limits::DEFAULT_MAX_FRAME;
use crate::dialect::{BaseData, Dialect};
use crate::{Codec, Decode, Encode, Result};
use alloc::collections::{BTreeMap, VecDeque};
use alloc::format;
use connection::{Connection, Receiver};
use core::fmt;
use core::time::Duration;
use std::io;
use std::net::SocketAddr;
use tokio::net::{TcpListener, TcpStream, ToSocketAddrs};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

/// While this many events wait, the server reads from no client.
const MAX_BACKLOG: usize = 256;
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
/// async fn serve() -> wire_core::Result<()> {
///     let mut server = TcpServer::<Chat>::bind("127.0.0.1:7777").await?.max_incoming(1024);
///     loop {
///         if let TcpEvent::Received { message, .. } = server.next_event().await {
///             server.broadcast(&message)?;
///         }
///     }
/// }
/// ```
pub struct TcpServer<M, D = BaseData> {
    listener: TcpListener,
    paused_until: Option<Instant>,
    codec: Codec<D>,
    limits: Limits,
    connections: BTreeMap<u64, Connection<D>>,
    last_client: u64,
    /// The connections that the server has ended, and not yet reported.
    ended: VecDeque<(u64, CloseReason)>,
    events: mpsc::Receiver<(u64, TcpEvent<M>)>,
    event_sender: mpsc::Sender<(u64, TcpEvent<M>)>,
}

#[derive(Debug)]
struct Limits {
    incoming: usize,
    outgoing: usize,
    queue: usize,
    clients: usize,
    idle: Duration,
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
        let (event_sender, events) = mpsc::channel(MAX_BACKLOG);
        let limits = Limits {
            incoming: DEFAULT_MAX_FRAME,
            outgoing: DEFAULT_MAX_FRAME,
            queue: 4 << 20,
            clients: 1024,
            idle: Duration::MAX,
        };
        Self {
            listener,
            paused_until: None,
            codec,
            limits,
            connections: BTreeMap::new(),
            last_client: 0,
            ended: VecDeque::new(),
            events,
            event_sender,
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

    /// Limits the bytes that wait to be sent to one client. If more are sent, that client is closed
    /// with [`CloseReason::TooSlow`]. One frame is always allowed. The default is 4 MiB.
    #[must_use]
    pub fn max_queue(mut self, bytes: usize) -> Self {
        self.limits.queue = bytes;
        self
    }

    /// Limits the number of clients. Further ones are disconnected at once, with
    /// [`TcpEvent::Refused`]. The default is 1,024.
    #[must_use]
    pub fn max_clients(mut self, clients: usize) -> Self {
        self.limits.clients = clients;
        self
    }

    /// Closes a client that sends no whole frame for this long. The default is `Duration::MAX`,
    /// which is never.
    #[must_use]
    pub fn idle_timeout(mut self, timeout: Duration) -> Self {
        self.limits.idle = timeout;
        self
    }

    /// The address that the server listens at. It tells the port if you asked for port 0.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// The id of each connected client, in rising order.
    pub fn clients(&self) -> impl ExactSizeIterator<Item = u64> {
        self.connections.keys().copied()
    }

    /// Waits for the next event. New clients are accepted only during this call.
    ///
    /// It is cancel-safe, so you can use it in `select!` beside your game's tick.
    pub async fn next_event(&mut self) -> TcpEvent<M> {
        if let Some((client, reason)) = self.ended.pop_front() {
            return TcpEvent::Closed { client, reason };
        }
        loop {
            let accept = async {
                if let Some(end) = self.paused_until {
                    sleep_until(end).await;
                }
                self.listener.accept().await
            };
            tokio::select! {
                accepted = accept => {
                    self.paused_until = accepted.is_err().then(|| Instant::now() + PAUSE_AFTER_ERROR);
                    let opened = accepted.and_then(|(socket, address)| self.open(socket, address));
                    return opened.unwrap_or_else(|error| TcpEvent::Refused { error });
                }
                Some((client, event)) = self.events.recv() => {
                    let was_open = match event {
                        TcpEvent::Closed { .. } => self.connections.remove(&client).is_some(),
                        _ => self.connections.contains_key(&client),
                    };
                    if was_open {
                        return event;
                    }
                }
            }
        }
    }

    /// Queues `message` for one client. If that client has gone, nothing is sent.
    ///
    /// It fails only if the message cannot be written, or is over
    /// [`max_outgoing`](Self::max_outgoing).
    pub fn send<T: Message + Encode>(&mut self, client: u64, message: &T) -> Result<()> {
        self.send_encoded(client, &EncodedFrame::with_codec(message, self.codec)?)
    }

    /// As [`send`](Self::send), for a frame that is already written. Use it to send to a group.
    pub fn send_encoded(&mut self, client: u64, frame: &EncodedFrame<D>) -> Result<()> {
        frame.check_size(self.limits.outgoing)?;
        let connection = self.connections.get(&client);
        if connection.is_some_and(|connection| !connection.push(frame, self.limits.queue)) {
            self.end(client, CloseReason::TooSlow);
        }
        Ok(())
    }

    /// As [`send`](Self::send), for all clients. The message is written only once.
    pub fn broadcast<T: Message + Encode>(&mut self, message: &T) -> Result<()> {
        let frame = EncodedFrame::with_codec(message, self.codec)?;
        frame.check_size(self.limits.outgoing)?;
        self.connections.retain(|&client, connection| {
            let has_room = connection.push(&frame, self.limits.queue);
            if !has_room {
                self.ended.push_back((client, CloseReason::TooSlow));
            }
            has_room
        });
        Ok(())
    }

    /// Ends a client's connection. Its next and last event is [`TcpEvent::Closed`].
    ///
    /// The messages in its queue are still sent, for up to five seconds.
    pub fn close(&mut self, client: u64) {
        self.end(client, CloseReason::Requested);
    }

    fn end(&mut self, client: u64, reason: CloseReason) {
        if self.connections.remove(&client).is_some() {
            self.ended.push_back((client, reason));
        }
    }

    fn open(&mut self, socket: TcpStream, address: SocketAddr) -> io::Result<TcpEvent<M>> {
        if self.connections.len() >= self.limits.clients {
            let limit = self.limits.clients;
            return Err(io::Error::other(format!(
                "no room for {address}: `max_clients` is {limit}"
            )));
        }
        // A game's small messages must not wait for more to follow.
        socket.set_nodelay(true)?;
        self.last_client += 1;
        let client = self.last_client;
        let receiver = Receiver {
            client,
            deframer: Deframer::with_codec(self.codec).max_incoming(self.limits.incoming),
            idle_timeout: self.limits.idle,
            events: self.event_sender.clone(),
        };
        self.connections.insert(client, Connection::spawn(socket, receiver));
        Ok(TcpEvent::Opened { client, address })
    }
}

impl<M, D> fmt::Debug for TcpServer<M, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TcpServer")
            .field("listener", &self.listener)
            .field("codec", &self.codec)
            .field("limits", &self.limits)
            .field("clients", &self.connections.len())
            .finish()
    }
}
