//! Acknowledged UDP without tokio: the program owns the sockets and the clock. One datagram is lost.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};
use std::thread;
use std::time::{Duration, Instant, SystemTime};
use wire_core::Wire;
use wire_core::datagram::{Client, Config, Event, Message, Server};

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

const GREET: i32 = 1000;
const WELCOME: i32 = 1001;
const NAMES: [&str; 3] = ["Ann", "小明", "민수"];

#[derive(Wire, Debug)]
struct Greet {
    name: String,
}

/// Counts from the Unix epoch, so that a restarted client's first packet differs from the last
/// one's. Unlike the system's time, it never goes back.
struct Clock {
    at_start: Duration,
    start: Instant,
}

impl Clock {
    fn start() -> Self {
        let at_start = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self { at_start, start: Instant::now() }
    }

    fn now(&self) -> Duration {
        self.at_start + self.start.elapsed()
    }
}

fn main() -> Outcome {
    let socket = UdpSocket::bind("127.0.0.1:0")?;
    let address = socket.local_addr()?;
    let server = thread::spawn(move || serve(&socket));
    greet(address)?;
    server.join().expect("the server panicked")
}

/// Answers greetings until its client has gone quiet.
fn serve(socket: &UdpSocket) -> Outcome {
    // The timeout is here only to end the example.
    let mut server = Server::new(Config::new().idle_timeout(Duration::from_secs(1)));
    let (clock, mut buffer) = (Clock::start(), vec![0; 1 << 16]);
    loop {
        while let Some((to, datagram)) = server.poll_transmit(clock.now()) {
            send(socket, &datagram, to)?;
        }
        while let Some(event) = server.poll_event() {
            match event {
                Event::Opened { session, address, .. } => {
                    println!("server: session {session} is {address}");
                }
                Event::Received { session, message, .. } if message.id() == GREET => {
                    let Greet { name } = wire_core::from_slice(message.payload())?;
                    let reply = wire_core::to_vec(&format!("Welcome, {name}"))?;
                    server.send(session, &Message::new(WELCOME, reply))?;
                }
                Event::Closed { session, reason, .. } => {
                    println!("server: session {session} ended: {reason:?}");
                    return Ok(());
                }
                event => println!("server: did not expect {event:?}"),
            }
        }
        if let Some((size, from)) = wait(socket, &mut buffer, &clock, server.next_deadline())?
            && let Err(error) = server.receive(from, &buffer[..size], clock.now())
        {
            println!("server: dropped a datagram: {error}");
        }
    }
}

fn greet(server: SocketAddr) -> Outcome {
    let socket = UdpSocket::bind("127.0.0.1:0")?;
    let mut client = Client::new(server, Config::new());
    let (clock, mut buffer) = (Clock::start(), vec![0; 1 << 16]);
    for name in NAMES {
        client.send(&Message::new(GREET, wire_core::to_vec(&Greet { name: name.into() })?))?;
    }
    client.poll_transmit(clock.now());
    println!("client: the first datagram is lost, and will be repeated in a second");

    let mut replies = 0;
    loop {
        while let Some((to, datagram)) = client.poll_transmit(clock.now()) {
            send(&socket, &datagram, to)?;
        }
        while let Some(event) = client.poll_event() {
            match event {
                Event::Received { message, .. } => {
                    println!("client: {}", wire_core::from_slice::<&str>(message.payload())?);
                    replies += 1;
                }
                Event::Closed { reason, .. } => return Err(format!("closed: {reason:?}").into()),
                event => println!("client: {event:?}"),
            }
        }
        if replies == NAMES.len() {
            return Ok(());
        }
        if let Some((size, from)) = wait(&socket, &mut buffer, &clock, client.next_deadline())?
            && let Err(error) = client.receive(from, &buffer[..size], clock.now())
        {
            println!("client: dropped a datagram: {error}");
        }
    }
}

/// A datagram that cannot leave counts as lost, and the protocol repeats it.
fn send(socket: &UdpSocket, datagram: &[u8], to: SocketAddr) -> io::Result<()> {
    match socket.send_to(datagram, to) {
        Err(error) if !is_temporary(&error) => Err(error),
        _ => Ok(()),
    }
}

/// Waits for a datagram, but not past the deadline.
fn wait(
    socket: &UdpSocket,
    buffer: &mut [u8],
    clock: &Clock,
    deadline: Option<Duration>,
) -> io::Result<Option<(usize, SocketAddr)>> {
    let timeout = deadline.map(|deadline| deadline.saturating_sub(clock.now()));
    // A socket refuses a timeout of zero.
    if timeout == Some(Duration::ZERO) {
        return Ok(None);
    }
    socket.set_read_timeout(timeout)?;
    match socket.recv_from(buffer) {
        Err(error) if is_temporary(&error) => Ok(None),
        received => received.map(Some),
    }
}

/// Whether the socket still works. One unreachable peer must not stop a server.
fn is_temporary(error: &io::Error) -> bool {
    /// On Windows, an earlier datagram passed too many routers. It has no `ErrorKind`.
    const WSAENETRESET: i32 = 10052;
    match error.kind() {
        // The read timeout has passed: the first on Unix, the second on Windows.
        ErrorKind::WouldBlock | ErrorKind::TimedOut => true,
        // A signal arrived, or the process was stopped and continued.
        ErrorKind::Interrupted => true,
        // An earlier datagram met a closed port: the first on Unix, the second on Windows.
        ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset => true,
        ErrorKind::HostUnreachable | ErrorKind::NetworkUnreachable | ErrorKind::NetworkDown => true,
        _ => cfg!(windows) && error.raw_os_error() == Some(WSAENETRESET),
    }
}
