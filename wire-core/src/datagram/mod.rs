//! Acknowledged UDP, as `BufferEntity` clients speak it.
//!
//! ```
//! use std::time::Duration;
//! use wire_core::datagram::{Client, Config, Event, Message, Server};
//!
//! let mut client = Client::new("server", Config::new());
//! let mut server = Server::new(Config::new());
//! let now = Duration::ZERO;
//!
//! client.send(&Message::new(1000, *b"hello"))?;
//! // A real program sends these through a `UdpSocket`.
//! while let Some((_to, datagram)) = client.poll_transmit(now) {
//!     server.receive("client", &datagram, now)?;
//! }
//! assert!(matches!(server.poll_event(), Some(Event::Opened { .. })));
//! assert!(matches!(server.poll_event(), Some(Event::Received { message, .. }) if message.id() == 1000));
//! # Ok::<(), wire_core::datagram::Error>(())
//! ```
//!
//! [`Packet`] is one datagram. [`Client`] and [`Server`] deliver [`Message`]s once and in order
//! over such datagrams. They own no socket and no clock, so the caller runs this loop:
//!
//! 1. Send what `poll_transmit` returns, until it returns `None`. This also runs the timers.
//! 2. Handle what `poll_event` returns, until it returns `None`.
//! 3. Wait for a datagram, but not past `next_deadline`, and pass it to `receive`.
//!
//! With the `tokio-net` feature, `UdpClient` and `UdpServer` run this loop for you.
//!
//! An address is any type that tells peers apart, usually `SocketAddr`. A time is a `Duration`
//! since an epoch of the caller's choice, and must not go back.

mod client;
mod config;
mod error;
mod event;
mod handshake;
mod inbound;
mod mark;
mod message;
mod opening;
mod outbound;
mod pace;
mod packet;
mod queues;
mod repeats;
mod server;
mod session;
#[cfg(feature = "tokio-net")]
mod udp;

pub use client::Client;
pub use config::Config;
pub use error::Error;
pub use event::{CloseReason, Event};
pub use message::Message;
pub use packet::{Header, Packet};
pub use server::Server;
#[cfg(feature = "tokio-net")]
pub use udp::{FlushError, Loss, UdpClient, UdpServer};
