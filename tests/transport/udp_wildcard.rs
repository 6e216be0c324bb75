//! A `UdpServer` on a wildcard address. Its socket is tied to the loopback device.

use socket2::{Domain, Socket, Type};
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;
use tokio::net::UdpSocket;
use tokio::time::timeout;
use wire_core::datagram::{Config, Event, Message, Packet, UdpClient, UdpServer};

const PATIENCE: Duration = Duration::from_secs(60);

fn wildcard_socket(address: &str) -> UdpSocket {
    let address: SocketAddr = address.parse().unwrap();
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None).unwrap();
    socket.bind_device(Some(b"lo")).unwrap();
    if address.is_ipv6() {
        socket.set_only_v6(false).unwrap();
    }
    socket.set_nonblocking(true).unwrap();
    socket.bind(&address.into()).unwrap();
    UdpSocket::from_std(socket.into()).unwrap()
}

async fn echo(socket: UdpSocket) {
    let mut server = UdpServer::with_socket(socket, Config::new()).await.unwrap();
    loop {
        if let Event::Received { session, message, .. } = server.next_event().await.unwrap() {
            server.send(session, &message).unwrap();
        }
    }
}

/// All clients are connected at once, and each sends messages of every size.
async fn check_echoes(wildcard: &str, targets: &[&str]) {
    let socket = wildcard_socket(wildcard);
    let port = socket.local_addr().unwrap().port();
    tokio::spawn(echo(socket));
    let mut clients = Vec::new();
    for target in targets {
        clients.push(UdpClient::connect((*target, port), Config::new()).await.unwrap());
    }
    // Over IPv6, the largest does not fit loopback's 65,536 bytes, so it needs IP fragments.
    for size in [0, 1200, 65_475] {
        let sent = Message::new(1, vec![7; size]);
        for client in &mut clients {
            client.send(&sent).unwrap();
            let message = loop {
                match timeout(PATIENCE, client.next_event()).await.unwrap().unwrap() {
                    Event::Received { message, .. } => break message,
                    event => assert!(matches!(event, Event::Opened { .. }), "{event:?}"),
                }
            };
            assert_eq!(message, sent);
        }
    }
}

#[tokio::test]
async fn each_client_is_answered_from_the_address_that_it_used() {
    check_echoes("0.0.0.0:0", &["127.0.0.2", "127.0.0.1", "127.0.0.3"]).await;
}

#[tokio::test]
async fn an_ipv6_socket_does_so_for_both_kinds_of_client() {
    check_echoes("[::]:0", &["127.0.0.2", "::1", "127.0.0.3"]).await;
}

#[tokio::test]
async fn the_answer_follows_a_client_to_another_address_and_never_comes_from_a_broadcast() {
    for wildcard in ["0.0.0.0:0", "[::]:0"] {
        let socket = wildcard_socket(wildcard);
        let port = socket.local_addr().unwrap().port();
        let client = UdpSocket::bind("127.0.0.1:0").await.unwrap();
        client.set_broadcast(true).unwrap();
        let mut socket = Some(socket);
        let ways = [
            ("127.0.0.2", [127, 0, 0, 2]),
            ("127.255.255.255", [127, 0, 0, 1]),
            ("127.0.0.3", [127, 0, 0, 3]),
        ];
        for (sequence, (target, source)) in (1..).zip(ways) {
            let message = Message::new(1, []);
            let packet = Packet::new(0, sequence, 0, &message).unwrap().to_vec();
            client.send_to(&packet, (target, port)).await.unwrap();
            // The first datagram is there before the server is.
            if let Some(socket) = socket.take() {
                tokio::spawn(echo(socket));
            }
            let mut buffer = [0; 32];
            let from = loop {
                let (_, from) =
                    timeout(PATIENCE, client.recv_from(&mut buffer)).await.unwrap().unwrap();
                let packet = Packet::parse(&buffer).unwrap();
                let header = packet.header();
                if header.is_ack() && header.sequence() == sequence {
                    break from;
                }
            };
            assert_eq!(from.ip(), IpAddr::from(source), "{wildcard} at {target}");
        }
    }
}
