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
//!
//! # Delivery
//!
//! A *real* client or server is that of an existing game.
//!
//! - Each direction numbers its packets from 1. All kinds except 0 share these numbers. After
//!   `i32::MAX`, `send` fails.
//! - The receiver acknowledges a packet each time it arrives, unless it has no room to keep the
//!   packet. A server leaves out some ACKs for a real client's repeats: see
//!   [`Config::adaptive_window`].
//! - If packet 5 arrives before packet 4, it is an *early* packet, and waits. Packet 4 needs no
//!   room among the early packets, so the sender can always make progress.
//! - Only resends of the oldest unacknowledged packet count towards `max_resends`. A live peer may
//!   be refusing the later ones because it has no room.
//! - `Event::Closed` comes after every message that was received in order. It returns the messages
//!   that you sent and that have no ACK.
//! - An ACK means "kept", not "delivered". If packet 4 never arrives, packet 5 is never delivered.
//! - The backlog can grow past its limit by what the sessions already hold: early packets that
//!   become ready, and the messages that `Closed` returns.
//!
//! # Sessions
//!
//! A client's first packet has session id 0. The server picks an id and puts it in its answers. The
//! client's other messages wait until it has that id.
//!
//! | case | what happens |
//! |---|---|
//! | The server answers. | The client takes the id from the ACK or from the server's packet 1, whichever comes first. |
//! | The server's later packets arrive first. | They may be for an earlier client. The client keeps them, and acknowledges them once its id is confirmed. |
//! | A first packet arrives again. | It belongs to the same session. Its time may differ, until the client has used its id. |
//! | A different first packet comes from the same address. | The client has restarted. The old session closes with `Replaced`, and a new one opens. |
//! | The first packet of an ended session arrives. | It is refused, until that session would have expired if there is an `idle_timeout`. The server remembers the last `max_peers` such packets, and at least 16. |
//! | A client sends packets 2, 3, ... with id 0. | They join the session of their address, if there is one. |
//! | A known id comes from another address. | It is refused. A client whose address changes needs a new session. |
//!
//! # Restarts that Wire cannot detect
//!
//! These can happen when a client restarts at the same address and port.
//!
//! | case | result |
//! |---|---|
//! | Two clients send the same first packet: the same message at the same millisecond. | The server takes the second client for the first one. If the first had confirmed its id, the second usually gets `Lost`, for as long as the server remembers that packet. If not, it can join the old session. |
//! | The old client's first packet is delayed, and arrives after the new client's. | The server may take it for another restart. The new client then gets `Lost` when it next sends. |
//! | The server is a real one, or Wire 0.1.0. | Its late ACK or packet 1 for the old client looks like an answer to the new one. The new client can join the old session, receive its messages, and have its own acknowledged but not delivered, with no `Closed`. |
//! | The old or the new client is a real one, or Wire 0.1.0. | The same can happen, because that client neither sends nor checks marks. |
//!
//! A client avoids all of these if it binds a new port each time, which port 0 usually gives it.
//!
//! # Marks
//!
//! You need this section only to read captured packets, or to write another implementation.
//!
//! A *mark* names the first packet that a session belongs to. It travels in the time field, which
//! real peers do not read. Its top 16 bits are `D752`, so it is negative. The other 48 are the low
//! bits of the 64-bit FNV-1a hash of the first packet's kind, module id, message id, payload and
//! time, in that order and in their bytes on the wire.
//!
//! - The server marks its packet 1. After it has received the mark from the client, it also marks
//!   every ACK, and does not answer further copies of the packet with id 0.
//! - The ACK of a packet with id 0 has time 0. It gives the client an id, but does not confirm it.
//! - After it has an id, the client marks its messages until a marked ACK arrives. It marks its
//!   ACKs if the server uses marks.
//! - The server drops a message whose mark does not belong to the session. It answers with an ACK
//!   that has the mark's 48 bits inverted.
//! - A packet with the client's own mark confirms the id. Another mark shows that the id is wrong:
//!   the client closes, and `Closed` returns the first message too.
//! - An unmarked packet 1, or an unmarked ACK of a later packet or of a probe, shows that the
//!   server has no marks. The client then trusts its id, and sends no more marks.
//! - If neither end has anything to send and the id is not confirmed, the client sends a *probe*
//!   after each `first_resend_interval`. This is an empty, marked packet 1 with the id, whose
//!   message id is the mark's low 32 bits. The server acknowledges it as a repeat, and delivers
//!   nothing. If no probe is answered, the client closes with `Lost`.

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
