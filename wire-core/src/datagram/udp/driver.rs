//! The loop that connects either end of the protocol to a socket and a clock.

use super::route::Route;
use super::socket;
use crate::datagram::{Client, Event, Server};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::SystemTime;
use tokio::net::UdpSocket;
use tokio::task::coop::consume_budget;
use tokio::time::{Instant, sleep};

/// Larger than any datagram, so that none is cut short.
const RECEIVE_SIZE: usize = 1 << 16;
/// After this many datagrams, the timers and the caller get a turn.
const RECEIVE_BATCH: usize = 256;

/// What a client and a server have in common.
pub(super) trait End {
    fn receive(&mut self, from: Route, datagram: &[u8], now: Duration);
    fn transmit(&mut self, now: Duration, datagram: &mut Vec<u8>) -> Option<Route>;
    fn event(&mut self) -> Option<Event<Route>>;
    fn deadline(&self) -> Option<Duration>;
}

macro_rules! end {
    ($type:ty) => {
        impl End for $type {
            fn receive(&mut self, from: Route, datagram: &[u8], now: Duration) {
                // The error only says why a datagram was dropped.
                _ = Self::receive(self, from, datagram, now);
            }

            fn transmit(&mut self, now: Duration, datagram: &mut Vec<u8>) -> Option<Route> {
                self.poll_transmit_into(now, datagram)
            }

            fn event(&mut self) -> Option<Event<Route>> {
                self.poll_event()
            }

            fn deadline(&self) -> Option<Duration> {
                self.next_deadline()
            }
        }
    };
}

end!(Client<Route>);
end!(Server<Route>);

pub(super) struct Driver<E> {
    pub(super) end: E,
    pub(super) socket: UdpSocket,
    /// The clock counts from the Unix epoch, so that a restarted client's first packet differs from
    /// the last one's. Unlike the system's time, it never goes back.
    time_at_start: Duration,
    start: Instant,
    incoming: Vec<u8>,
    outgoing: Vec<u8>,
    /// Where `outgoing` must go, while the socket has no room for it.
    blocked: Option<Route>,
}

impl<E: End> Driver<E> {
    pub(super) async fn new(end: E, socket: UdpSocket) -> io::Result<Self> {
        // Until tokio has seen this once, it would not try the first send.
        socket.writable().await?;
        Ok(Self {
            end,
            socket,
            time_at_start: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            start: Instant::now(),
            incoming: vec![0; RECEIVE_SIZE],
            outgoing: Vec::new(),
            blocked: None,
        })
    }

    pub(super) async fn next_event(&mut self) -> io::Result<Event<SocketAddr>> {
        Ok(match self.run_until(|driver| driver.end.event()).await? {
            Event::Opened { session, address } => Event::Opened { session, address: address.peer },
            Event::Received { session, message } => Event::Received { session, message },
            Event::Closed { session, reason, unacknowledged } => {
                Event::Closed { session, reason, unacknowledged }
            }
        })
    }

    /// Waits until `is_busy` is false and our own ACKs have left. Events stay in the end's queue,
    /// which has a limit.
    pub(super) async fn settle(&mut self, mut is_busy: impl FnMut(&E) -> bool) -> io::Result<()> {
        self.run_until(|driver| (driver.blocked.is_none() && !is_busy(&driver.end)).then_some(()))
            .await
    }

    /// All state is in `self` at each `await`, which makes this cancel-safe.
    async fn run_until<T>(
        &mut self,
        mut poll: impl FnMut(&mut Self) -> Option<T>,
    ) -> io::Result<T> {
        loop {
            // A socket that always has data must not keep other tasks from running.
            consume_budget().await;
            // In this order, an ACK that has arrived stops its resend, and a message is
            // acknowledged before the caller gets it.
            self.receive()?;
            self.transmit();
            if let Some(outcome) = poll(self) {
                return Ok(outcome);
            }
            let deadline = self.end.deadline().filter(|_| self.blocked.is_none());
            let wait = deadline.map_or(Duration::MAX, |time| time.saturating_sub(self.now()));
            tokio::select! {
                ready = self.socket.readable() => ready?,
                ready = self.socket.writable(), if self.blocked.is_some() => ready?,
                () = sleep(wait) => {}
            }
        }
    }

    /// Sends what is due, as far as the socket has room.
    pub(super) fn transmit(&mut self) {
        let now = self.now();
        while let Some(to) =
            self.blocked.take().or_else(|| self.end.transmit(now, &mut self.outgoing))
        {
            // After any other error, the datagram counts as lost. One peer that cannot be reached
            // must not stop a server.
            let sent = socket::send(&self.socket, &self.outgoing, to);
            if sent.is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
                self.blocked = Some(to);
                return;
            }
        }
    }

    /// Takes the datagrams that have arrived.
    fn receive(&mut self) -> io::Result<()> {
        for _ in 0..RECEIVE_BATCH {
            match socket::receive(&self.socket, &mut self.incoming) {
                Ok((size, from)) => self.end.receive(from, &self.incoming[..size], self.now()),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if is_temporary(&error) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn now(&self) -> Duration {
        self.time_at_start + self.start.elapsed()
    }
}

/// Whether the socket still works. Most of these say that an earlier datagram did not arrive.
fn is_temporary(error: &io::Error) -> bool {
    /// On Windows, a datagram passed too many routers. It has no `ErrorKind`.
    const WSAENETRESET: i32 = 10052;
    matches!(
        error.kind(),
        ErrorKind::Interrupted
            | ErrorKind::ConnectionRefused
            | ErrorKind::ConnectionReset
            | ErrorKind::HostUnreachable
            | ErrorKind::NetworkUnreachable
            | ErrorKind::NetworkDown
    ) || (cfg!(windows) && error.raw_os_error() == Some(WSAENETRESET))
}

impl<E: fmt::Debug> fmt::Debug for Driver<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver").field("socket", &self.socket).field("end", &self.end).finish()
    }
}
