//! How a busy `TcpServer` shares its loop among many clients.

use crate::common::bytes;
use crate::tcp_server::{SEVEN, bind, connect, next};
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
