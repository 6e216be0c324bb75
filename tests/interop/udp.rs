//! Acknowledged datagrams each way over UDP. The peers send theirs out of order and twice, and
//! ignore the first copy of one of ours.

use crate::peer::{Peer, wait_for};
use crate::sample::{self, Sample};
use std::net::{SocketAddr, UdpSocket};
use std::time::Instant;
use wire_core::datagram::{Client, Config, Event, Message, Server};

const SESSION: i32 = 4242;
/// A busy machine must not pass for a lost peer.
const CONFIG: Config = Config::new().max_resends(200).first_session(SESSION);

fn messages(samples: Vec<Sample>) -> Vec<Message> {
    let message = |(sequence, sample): (i32, Sample)| {
        let payload = wire_core::to_vec(&sample).unwrap();
        Message::new(1000 + sequence, payload).with_kind(sequence).with_module(-sequence)
    };
    (1..).zip(samples).map(message).collect()
}

fn check(events: &[Event<SocketAddr>]) {
    assert!(matches!(events[0], Event::Opened { session: SESSION, .. }), "{events:?}");
    assert_eq!(events.len(), 1 + sample::theirs().len(), "{events:?}");
    for ((sequence, expected), event) in (1..).zip(sample::theirs()).zip(&events[1..]) {
        let Event::Received { session: SESSION, message, .. } = event else { panic!("{event:?}") };
        let numbers = (message.id(), message.kind(), message.module());
        assert_eq!(numbers, (1000 + sequence, sequence, -sequence));
        assert_eq!(wire_core::from_slice::<Sample>(message.payload()).unwrap(), expected);
    }
}

fn start(peer: fn(&[&str]) -> Peer) -> (UdpSocket, Peer) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    let peer = peer(&["udp", &socket.local_addr().unwrap().port().to_string()]);
    (socket, peer)
}

#[test]
#[ignore = "needs mcs and mono"]
fn our_server_with_a_csharp_client() {
    let (socket, mut peer) = start(Peer::csharp);
    let (mut server, mut events) = (Server::new(CONFIG), Vec::new());
    let (epoch, mut buffer) = (Instant::now(), [0; 2048]);
    wait_for(|| {
        let has_passed = peer.has_passed();
        while let Ok((size, from)) = socket.recv_from(&mut buffer) {
            server.receive(from, &buffer[..size], epoch.elapsed()).unwrap();
        }
        while let Some(event) = server.poll_event() {
            if let Event::Opened { session, .. } = event {
                messages(sample::ours()).iter().for_each(|m| server.send(session, m).unwrap());
            }
            events.push(event);
        }
        while let Some((to, datagram)) = server.poll_transmit(epoch.elapsed()) {
            socket.send_to(&datagram, to).unwrap();
        }
        has_passed.then_some(())
    });
    check(&events);
    assert_eq!(server.close(SESSION), Ok(vec![]));
}

#[test]
#[ignore = "needs g++"]
fn our_client_with_a_cpp_server() {
    let (socket, mut peer) = start(Peer::cpp);
    let mut buffer = [0; 2048];
    // The peer shows its port with an empty datagram.
    let (_, address) = wait_for(|| socket.recv_from(&mut buffer).ok());
    let (mut client, epoch) = (Client::new(address, CONFIG), Instant::now());
    messages(sample::ours()).iter().for_each(|message| client.send(message).unwrap());
    wait_for(|| {
        let has_passed = peer.has_passed();
        while let Ok((size, from)) = socket.recv_from(&mut buffer) {
            client.receive(from, &buffer[..size], epoch.elapsed()).unwrap();
        }
        while let Some((to, datagram)) = client.poll_transmit(epoch.elapsed()) {
            socket.send_to(&datagram, to).unwrap();
        }
        has_passed.then_some(())
    });
    check(&std::iter::from_fn(|| client.poll_event()).collect::<Vec<_>>());
    assert_eq!(client.close(), Ok(vec![]));
}
