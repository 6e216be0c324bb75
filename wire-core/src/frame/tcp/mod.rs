//! A TCP server and a TCP client on tokio.

mod client;
mod clients;
mod connection;
mod event;
mod incoming;
mod limits;
mod loss;
mod outgoing;
mod server;

pub use client::TcpClient;
pub use event::{CloseReason, TcpEvent};
pub use loss::{TcpLoss, Undelivered};
pub use server::TcpServer;
