//! What `TcpServer` has accepted for sending arrives, or its loss is reported.

use crate::common::bytes;
use crate::tcp_server::{Chat, PATIENCE, SEVEN, bind, closed, connect, rest_of};
use std::io::{Read, Write};
use std::net::SocketAddr;
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;
use wire_core::frame::{CloseReason, TcpEvent, TcpLoss};

const FRAME: usize = 30_010;

fn blob() -> Chat {
    Chat::Blob(vec![5; FRAME - 10])
}

/// Reads about 200 KB a second and keeps sending, on a thread of its own. Returns the bytes that it got.
fn slow_talker(server: SocketAddr) -> std::thread::JoinHandle<usize> {
    std::thread::spawn(move || {
        let mut socket = std::net::TcpStream::connect(server).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let (mut total, mut piece) = (0, [0; 4000]);
        while let count @ 1.. = socket.read(&mut piece).unwrap() {
            total += count;
            socket.write_all(&bytes(SEVEN)).unwrap();
            std::thread::sleep(Duration::from_millis(20));
        }
        total
    })
}

#[test]
fn a_shutdown_sends_everything_before_the_program_ends() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let clients = runtime.block_on(async {
        // Shorter than the whole download, which takes five seconds.
        let mut server = bind().await.send_timeout(Duration::from_secs(3));
        let address = server.local_addr().unwrap();
        let clients = [slow_talker(address), slow_talker(address)];
        for _ in &clients {
            assert!(matches!(server.next_event().await, TcpEvent::Opened { .. }));
        }
        (0..35).for_each(|_| server.broadcast(&blob()).unwrap());
        server.close(1);
        server.shutdown().await.unwrap();
        assert!(std::net::TcpStream::connect(address).is_err());
        clients
    });
    drop(runtime);
    assert_eq!(clients.map(|client| client.join().unwrap()), [35 * FRAME; 2]);
}

#[tokio::test]
async fn a_shutdown_names_the_clients_that_did_not_get_everything() {
    let mut server = bind().await.send_timeout(Duration::from_secs(1));
    let (_stalled, stalled_id) = connect(&mut server).await;
    let (reading, _) = connect(&mut server).await;
    let (gone, gone_id) = connect(&mut server).await;
    let (mut endless, endless_id) = connect(&mut server).await;
    server.broadcast(&Chat::Number(7)).unwrap();
    (0..1_000).for_each(|_| server.send(stalled_id, &blob()).unwrap());
    drop(gone);
    // It never reads or closes, and must not keep the server for ever.
    tokio::spawn(async move {
        while endless.write_all(&bytes(SEVEN)).await.is_ok() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    });

    let (result, rest) = tokio::join!(timeout(PATIENCE, server.shutdown()), rest_of(reading));
    assert_eq!(rest, bytes(SEVEN));
    let undelivered = result.unwrap().unwrap_err();
    let ids: Vec<u64> = undelivered.clients().iter().map(|&(id, _)| id).collect();
    assert_eq!(ids, [stalled_id, gone_id, endless_id]);
    assert!(matches!(undelivered.clients()[0].1, TcpLoss::Unsent(bytes) if bytes > 10_000_000));
    assert!(undelivered.to_string().ends_with("client 4: the last bytes may not have arrived"));
}

#[tokio::test]
async fn the_closed_event_says_if_bytes_were_lost() {
    let mut server = bind().await.send_timeout(Duration::from_millis(200));
    let (_stalled, id) = connect(&mut server).await;
    (0..1_000).for_each(|_| server.send(id, &blob()).unwrap());
    server.close(id);
    let reason = closed(&mut server, id).await;
    assert!(matches!(reason, CloseReason::Undelivered(TcpLoss::Unsent(_))), "{reason}");
    assert!(reason.to_string().ends_with("bytes could not be sent"), "{reason}");
    server.shutdown().await.unwrap();
}

#[tokio::test]
async fn a_burst_on_one_thread_reaches_every_client_that_reads() {
    // Only the burst of one client would fit, if it counted once for each.
    let mut server = bind().await.max_burst(3 << 20);
    let (first, second) = (connect(&mut server).await.0, connect(&mut server).await.0);
    (0..200).for_each(|_| server.broadcast(&blob()).unwrap());
    let (result, first, second) = tokio::join!(server.shutdown(), rest_of(first), rest_of(second));
    assert_eq!((result, first.len(), second.len()), (Ok(()), 200 * FRAME, 200 * FRAME));
}

#[tokio::test]
async fn a_sender_that_waits_for_room_needs_no_burst() {
    let mut server = bind().await.max_queue(100_000).max_burst(0);
    let (socket, id) = connect(&mut server).await;
    let reader = tokio::spawn(rest_of(socket));
    for _ in 0..1_000 {
        timeout(PATIENCE, server.ready(id)).await.unwrap();
        server.send(id, &blob()).unwrap();
    }
    server.shutdown().await.unwrap();
    assert_eq!(reader.await.unwrap().len(), 1_000 * FRAME);
}

#[tokio::test]
async fn too_large_a_burst_costs_the_client_with_the_longest_queue() {
    let mut server = bind().await.max_queue(FRAME).max_burst(10 * FRAME);
    let (_flooded, flooded_id) = connect(&mut server).await;
    let (other, other_id) = connect(&mut server).await;
    (0..9).for_each(|_| server.send(flooded_id, &blob()).unwrap());
    (0..5).for_each(|_| server.send(other_id, &blob()).unwrap());
    timeout(PATIENCE, server.ready(flooded_id)).await.unwrap();
    assert!(matches!(closed(&mut server, flooded_id).await, CloseReason::Overflow));
    let (result, rest) = tokio::join!(server.shutdown(), rest_of(other));
    assert_eq!((result, rest.len()), (Ok(()), 5 * FRAME));
}
