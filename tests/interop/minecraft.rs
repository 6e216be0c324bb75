//! The server of `examples/minecraft_status.rs`, with a real client and with bad ones.

#[path = "../../examples/minecraft_status.rs"]
#[allow(dead_code, reason = "the tests start the server without `main`")]
mod example;

use crate::peer::{Peer, listen, with_timeouts};
use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use tokio::runtime::Runtime;

/// Protocol 47, an empty host, port 0, and the intent to ask for the status.
const HANDSHAKE: &[u8] = &[6, 0, 47, 0, 0, 0, 1];
/// A pong has the same bytes.
const PING: [u8; 10] = [9, 1, 1, 2, 3, 4, 5, 6, 7, 8];

/// The server, which stops when it is dropped, and its port.
fn start() -> (Runtime, String) {
    let (runtime, (listener, port)) = (Runtime::new().unwrap(), listen());
    runtime.spawn(async { example::serve(listener.try_into().unwrap()).await });
    (runtime, port)
}

fn connect_and_send(port: &str, bytes: &[u8]) -> TcpStream {
    let mut stream = with_timeouts(TcpStream::connect(format!("127.0.0.1:{port}")).unwrap());
    stream.write_all(bytes).unwrap();
    stream
}

#[test]
#[ignore = "needs python3 with mcstatus"]
fn mcstatus_gets_the_status_and_a_pong() {
    let (_server, port) = start();
    assert_eq!(
        Peer::python("minecraft_client.py", &[&port]).printed_lines(),
        [
            "Wire 47: 3 of 20: Hello, 你好, 안녕 🎮",
            "Wire 767: 3 of 20: Hello, 你好, 안녕 🎮",
            "Wire -1: 3 of 20: Hello, 你好, 안녕 🎮",
            "pong",
        ]
    );
}

#[test]
fn bad_and_idle_clients_do_not_hold_up_others() {
    let (_server, port) = start();
    let idle = [connect_and_send(&port, &[]), connect_and_send(&port, &HANDSHAKE[..3])];

    for (mistake, bytes) in [
        ("a length with no end", &[0xFF; 6][..]),
        ("a frame that is too long", &[0xFF, 0x7F, 0]),
        ("the intent to play", &[6, 0, 47, 0, 0, 0, 2]),
        ("a ping before the handshake", &PING),
        ("an unknown request", &[HANDSHAKE, &[1, 9]].concat()),
    ] {
        assert_eq!(connect_and_send(&port, bytes).read(&mut [0]).unwrap(), 0, "{mistake}");
    }

    // In one write, so that the ping has already been received when the server changes its codec.
    let mut pong = [0; PING.len()];
    connect_and_send(&port, &[HANDSHAKE, &PING].concat()).read_exact(&mut pong).unwrap();
    assert_eq!(pong, PING);

    // These are still open, so the server did not wait for them to time out.
    for mut stream in idle {
        stream.set_nonblocking(true).unwrap();
        assert_eq!(stream.read(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    }
}
