//! Both ends of the protocol on tokio's `UdpSocket`.

mod driver;
mod flush_error;
mod route;
#[cfg_attr(any(target_os = "linux", target_os = "android"), path = "socket_linux.rs")]
mod socket;

pub use flush_error::{FlushError, Loss};

use super::{Client, Config, Error, Event, Message, Server};
use alloc::vec::Vec;
use driver::Driver;
use route::Route;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use tokio::net::{ToSocketAddrs, UdpSocket, lookup_host};

/// A [`Server`] with a socket and timers. It needs the `tokio-net` feature.
///
/// It has no task of its own. It receives, acknowledges and repeats packets while you wait in
/// [`next_event`](Self::next_event), so call that again soon after each event.
///
/// ```no_run
/// use wire_core::datagram::{Config, Event, UdpServer};
///
/// async fn echo() -> Result<(), Box<dyn std::error::Error>> {
///     let mut server = UdpServer::bind("127.0.0.1:7777", Config::new()).await?;
///     loop {
///         match server.next_event().await? {
///             Event::Received { message, .. } if message.payload() == b"stop" => break,
///             Event::Received { session, message, .. } => {
///                 if let Err(error) = server.send(session, &message) {
///                     eprintln!("no answer to {session}: {error}");
///                 }
///             }
///             event => println!("{event:?}"),
///         }
///     }
///     Ok(server.flush().await?)
/// }
/// ```
#[derive(Debug)]
pub struct UdpServer(Driver<Server<Route>>);

impl UdpServer {
    /// Listens at `address`.
    ///
    /// On Linux, a server on `0.0.0.0` or `[::]` answers each client from the address that the client
    /// used. Other systems pick the address themselves, so name one there if the machine has several.
    pub async fn bind(address: impl ToSocketAddrs, config: Config) -> io::Result<Self> {
        Self::with_socket(UdpSocket::bind(address).await?, config).await
    }

    /// Uses your own socket, which must not be connected.
    pub async fn with_socket(socket: UdpSocket, config: Config) -> io::Result<Self> {
        #[cfg(any(target_os = "linux", target_os = "android"))]
        socket::learn_local_addresses(&socket)?;
        Driver::new(Server::new(config), socket).await.map(Self)
    }

    /// The socket's address. It tells the port if you asked for port 0.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.socket.local_addr()
    }

    /// As [`Server::sessions`].
    pub fn sessions(&self) -> impl ExactSizeIterator<Item = (i32, &SocketAddr)> {
        self.0.end.sessions().map(|(session, route)| (session, &route.peer))
    }

    /// As [`Server::send`]. It never waits: the message leaves now if it can, and later if not.
    pub fn send(&mut self, session: i32, message: &Message) -> Result<(), Error> {
        self.0.end.send(session, message).map(|()| self.0.transmit())
    }

    /// Waits for the next event. It is cancel-safe, so you can use it in `select!`.
    ///
    /// An error means that the socket has failed. A bad datagram or a client that cannot be reached
    /// gives none.
    pub async fn next_event(&mut self) -> io::Result<Event<SocketAddr>> {
        self.0.next_event().await
    }

    /// Waits until every message has its ACK, or its session has ended. Call it before your program
    /// ends, because nothing is sent after a drop. It is cancel-safe.
    ///
    /// The error lists the sessions that lost messages, unless you have already had their
    /// [`Event::Closed`]. All events are kept for [`next_event`](Self::next_event). Above
    /// [`max_backlog`](Config::max_backlog), new messages get no ACK, so their senders repeat them.
    pub async fn flush(&mut self) -> Result<(), FlushError> {
        // Nothing is queued during a flush, so a session that is done stays done.
        let mut awaited = Some(i32::MIN);
        let is_busy = |server: &Server<Route>| {
            awaited = awaited.and_then(|start| server.next_awaiting_acks(start));
            awaited.is_some()
        };
        self.0.settle(is_busy).await.map_err(FlushError::Socket)?;
        FlushError::check(self.0.end.waiting_events().filter_map(Loss::of))
    }

    /// As [`Server::close`].
    pub fn close(&mut self, session: i32) -> Result<Vec<Message>, Error> {
        self.0.end.close(session)
    }
}

/// A [`Client`] with a socket and timers. It needs the `tokio-net` feature.
///
/// As with [`UdpServer`], the protocol runs while you wait in [`next_event`](Self::next_event).
#[derive(Debug)]
pub struct UdpClient {
    driver: Driver<Client<Route>>,
    /// Then no ACK can be meant for an earlier client.
    has_new_port: bool,
    is_closed: bool,
    /// From the `Closed` event, once the user has had it.
    loss: Option<Loss>,
}

impl UdpClient {
    /// Makes a client on a new port. It is silent until the first [`send`](Self::send), so this does
    /// not tell whether the server is there. If `server` has several addresses, the first is used.
    pub async fn connect(server: impl ToSocketAddrs, config: Config) -> io::Result<Self> {
        let server = lookup_host(server).await?.next().ok_or_else(|| {
            io::Error::new(io::ErrorKind::InvalidInput, "the server's name has no address")
        })?;
        let local: IpAddr = match server.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let client = Self::with_socket(UdpSocket::bind((local, 0)).await?, server, config).await?;
        Ok(Self { has_new_port: true, ..client })
    }

    /// Uses your own socket, which must not be connected.
    pub async fn with_socket(
        socket: UdpSocket,
        server: SocketAddr,
        config: Config,
    ) -> io::Result<Self> {
        let driver = Driver::new(Client::new(Route::to(server), config), socket).await?;
        Ok(Self { driver, has_new_port: false, is_closed: false, loss: None })
    }

    /// The socket's address.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.driver.socket.local_addr()
    }

    /// As [`Client::session`].
    pub fn session(&self) -> Option<i32> {
        self.driver.end.session()
    }

    /// As [`Client::send`]. It never waits: the message leaves now if it can, and later if not.
    pub fn send(&mut self, message: &Message) -> Result<(), Error> {
        self.driver.end.send(message).map(|()| self.driver.transmit())
    }

    /// Waits for the next event. It is cancel-safe, so you can use it in `select!`.
    ///
    /// An error means that the socket has failed, or that you have already had [`Event::Closed`].
    pub async fn next_event(&mut self) -> io::Result<Event<SocketAddr>> {
        if self.is_closed {
            return Err(io::Error::new(io::ErrorKind::NotConnected, Error::UnknownSession));
        }
        let event = self.driver.next_event().await?;
        self.is_closed = matches!(event, Event::Closed { .. });
        self.loss = Loss::of(&event);
        Ok(event)
    }

    /// Waits until every message has its ACK, and fails if the session ends before that. Call it
    /// before your program ends, because nothing is sent after a drop.
    ///
    /// It is cancel-safe, and keeps all events, as [`UdpServer::flush`] does. On [your own
    /// socket](Self::with_socket), the first ACK may be meant for an earlier client at that port. So
    /// if you have sent only one message, it also waits about a second for the server to confirm it.
    pub async fn flush(&mut self) -> Result<(), FlushError> {
        let is_busy = |client: &Client<Route>| {
            client.awaits_acks() || (!self.has_new_port && client.awaits_confirmation())
        };
        self.driver.settle(is_busy).await.map_err(FlushError::Socket)?;
        FlushError::check(self.driver.end.waiting_events().filter_map(Loss::of).chain(self.loss))
    }

    /// As [`Client::close`].
    pub fn close(mut self) -> Result<Vec<Message>, Error> {
        self.driver.end.close()
    }
}
