//! Both ends of the protocol on tokio's `UdpSocket`.

mod driver;

use super::{Client, Config, Error, Event, Message, Server};
use alloc::vec::Vec;
use driver::Driver;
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
/// async fn echo() -> std::io::Result<()> {
///     let mut server = UdpServer::bind("127.0.0.1:7777", Config::new()).await?;
///     loop {
///         if let Event::Received { session, message, .. } = server.next_event().await?
///             && let Err(error) = server.send(session, &message)
///         {
///             println!("no answer to {session}: {error}");
///         }
///     }
/// }
/// ```
#[derive(Debug)]
pub struct UdpServer(Driver<Server<SocketAddr>>);

impl UdpServer {
    /// Listens at `address`.
    pub async fn bind(address: impl ToSocketAddrs, config: Config) -> io::Result<Self> {
        Self::with_socket(UdpSocket::bind(address).await?, config).await
    }

    /// Uses your own socket, which must not be connected.
    pub async fn with_socket(socket: UdpSocket, config: Config) -> io::Result<Self> {
        Driver::new(Server::new(config), socket).await.map(Self)
    }

    /// The socket's address. It tells the port if you asked for port 0.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.socket.local_addr()
    }

    /// As [`Server::sessions`].
    pub fn sessions(&self) -> impl ExactSizeIterator<Item = (i32, &SocketAddr)> {
        self.0.end.sessions()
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
    driver: Driver<Client<SocketAddr>>,
    is_closed: bool,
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
        Self::with_socket(UdpSocket::bind((local, 0)).await?, server, config).await
    }

    /// Uses your own socket, which must not be connected.
    pub async fn with_socket(
        socket: UdpSocket,
        server: SocketAddr,
        config: Config,
    ) -> io::Result<Self> {
        let driver = Driver::new(Client::new(server, config), socket).await?;
        Ok(Self { driver, is_closed: false })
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
        Ok(event)
    }

    /// As [`Client::close`].
    pub fn close(mut self) -> Result<Vec<Message>, Error> {
        self.driver.end.close()
    }
}
