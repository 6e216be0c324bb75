//! The order in which a busy `TcpServer` takes and sends messages.

use crate::common::bytes;
use crate::tcp_server::{Chat, SEVEN, bind, connect, next, rest_of};
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use wire_core::frame::TcpEvent;

#[tokio::test]
async fn among_many_clients_that_flood_a_turn_is_16_messages() {
    let mut server = bind().await;
    let mut sockets = Vec::new();
    for _ in 0..200 {
        sockets.push(connect(&mut server).await.0);
    }
    for socket in &mut sockets {
        socket.write_all(&bytes(SEVEN).repeat(40)).await.unwrap();
    }
    // The game loop stalls.
    tokio::time::sleep(Duration::from_millis(200)).await;
    let mut senders = Vec::new();
    for _ in 0..200 * 16 {
        let TcpEvent::Received { client, .. } = next(&mut server).await else { panic!() };
        senders.push(client);
    }
    assert_eq!(senders.chunk_by(|a, b| a == b).map(<[u64]>::len).max(), Some(16));
}

#[tokio::test]
async fn small_and_large_frames_keep_their_order() {
    let mut server = bind().await;
    let (socket, client) = connect(&mut server).await;
    let (mut rng, mut expected) = (fastrand::Rng::with_seed(1), Vec::new());
    for number in 0..=255 {
        let blob = Chat::Blob(vec![number; rng.choice([1, 100, 1000, 30_000]).unwrap()]);
        server.send(client, &blob).unwrap();
        expected.extend(wire_core::to_vec(&blob).unwrap());
        if rng.bool() {
            tokio::task::yield_now().await;
        }
    }
    let (ended, received) = tokio::join!(server.shutdown(), rest_of(socket));
    ended.unwrap();
    assert!(received == expected);
}
