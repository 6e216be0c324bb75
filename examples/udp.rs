//! A client and a server exchange acknowledged datagrams on loopback. One datagram is lost.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};
use std::thread;
use std::time::{Duration, Instant};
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

fn main() -> Outcome {
    let socket = UdpSocket::bind("127.0.0.1:0")?;
    let address = socket.local_addr()?;
    let server = thread::spawn(move || serve(&socket));
    greet(address)?;
    server.join().expect("the server panicked")
}

/// Answers greetings until its client has gone quiet.
fn serve(socket: &UdpSocket) -> Outcome {
    let mut server = Server::new(Config::new().idle_timeout(Duration::from_secs(1)));
    let (start, mut buffer) = (Instant::now(), vec![0; 1 << 16]);
    loop {
        while let Some((to, datagram)) = server.poll_transmit(start.elapsed()) {
            socket.send_to(&datagram, to)?;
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
                _ => {}
            }
        }
        if let Some((size, from)) = wait(socket, &mut buffer, start, server.next_deadline())?
            && let Err(error) = server.receive(from, &buffer[..size], start.elapsed())
        {
            println!("server: dropped a datagram: {error}");
        }
    }
}

fn greet(server: SocketAddr) -> Outcome {
    let socket = UdpSocket::bind("127.0.0.1:0")?;
    let mut client = Client::new(server, Config::new());
    let (start, mut buffer) = (Instant::now(), vec![0; 1 << 16]);
    for name in NAMES {
        client.send(&Message::new(GREET, wire_core::to_vec(&Greet { name: name.into() })?))?;
    }
    client.poll_transmit(start.elapsed());
    println!("client: the first datagram is lost, and will be repeated");

    let mut replies = 0;
    loop {
        while let Some((to, datagram)) = client.poll_transmit(start.elapsed()) {
            socket.send_to(&datagram, to)?;
        }
        while let Some(event) = client.poll_event() {
            match event {
                Event::Received { message, .. } => {
                    println!("client: {}", wire_core::from_slice::<&str>(message.payload())?);
                    replies += 1;
                }
                Event::Closed { reason, .. } => return Err(format!("closed: {reason:?}").into()),
                _ => {}
            }
        }
        if replies == NAMES.len() {
            return Ok(());
        }
        if let Some((size, from)) = wait(&socket, &mut buffer, start, client.next_deadline())?
            && let Err(error) = client.receive(from, &buffer[..size], start.elapsed())
        {
            println!("client: dropped a datagram: {error}");
        }
    }
}

/// Waits for a datagram, but not past the deadline.
fn wait(
    socket: &UdpSocket,
    buffer: &mut [u8],
    start: Instant,
    deadline: Option<Duration>,
) -> io::Result<Option<(usize, SocketAddr)>> {
    let timeout = deadline.map(|deadline| deadline.saturating_sub(start.elapsed()));
    if timeout == Some(Duration::ZERO) {
        return Ok(None);
    }
    socket.set_read_timeout(timeout)?;
    socket.recv_from(buffer).map(Some).or_else(|error| match error.kind() {
        // Windows reports a peer's closed port as a reset.
        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::ConnectionReset => Ok(None),
        _ => Err(error),
    })
}
