//! `TcpServer`, with clients on loopback that send and read raw bytes.

use crate::common::bytes;
use futures_util::FutureExt;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use wire_core::frame::{CloseReason, TcpEvent, TcpServer};
use wire_core::{ErrorKind, Wire};

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
pub enum Chat {
    #[wire(id = 1)]
    Number(u8),
    Blob(Vec<u8>),
}

pub const PATIENCE: Duration = Duration::from_secs(30);
pub const SEVEN: &str = "01000000 01000000 07";

pub async fn bind() -> TcpServer<Chat> {
    TcpServer::bind("127.0.0.1:0").await.unwrap()
}

pub async fn next(server: &mut TcpServer<Chat>) -> TcpEvent<Chat> {
    timeout(PATIENCE, server.next_event()).await.unwrap()
}

pub async fn connect(server: &mut TcpServer<Chat>) -> (TcpStream, u64) {
    let socket = TcpStream::connect(server.local_addr().unwrap()).await.unwrap();
    let TcpEvent::Opened { client, address, .. } = next(server).await else { panic!() };
    assert_eq!(address, socket.local_addr().unwrap());
    (socket, client)
}

pub async fn closed(server: &mut TcpServer<Chat>, expected: u64) -> CloseReason {
    match next(server).await {
        TcpEvent::Closed { client, reason, .. } if client == expected => reason,
        other => panic!("{other:?}"),
    }
}

pub async fn rest_of(mut socket: TcpStream) -> Vec<u8> {
    let mut rest = Vec::new();
    timeout(PATIENCE, socket.read_to_end(&mut rest)).await.unwrap().unwrap();
    rest
}

#[tokio::test]
async fn a_client_that_has_finished_sending_still_gets_its_answers() {
    let mut server = bind().await;
    let (mut socket, id) = connect(&mut server).await;
    socket.write_all(&bytes(&["09000000 00000000", SEVEN].concat())).await.unwrap();
    socket.shutdown().await.unwrap();

    let TcpEvent::Skipped { error, .. } = next(&mut server).await else { panic!() };
    assert_eq!(error.kind(), ErrorKind::UnknownId);
    let TcpEvent::Received { client, message, .. } = next(&mut server).await else { panic!() };
    assert_eq!((client, &message), (id, &Chat::Number(7)));
    server.send(client, &message).unwrap();
    assert!(matches!(closed(&mut server, id).await, CloseReason::Left));
    server.send(client, &message).unwrap();
    assert_eq!(rest_of(socket).await, bytes(SEVEN));
}

#[tokio::test]
async fn bad_bytes_end_only_their_own_connection() {
    let mut server = bind().await.max_incoming(16).max_outgoing(32);
    let (good, good_id) = connect(&mut server).await;
    for (digits, kind) in
        [("02000000 09000000", ErrorKind::FrameTooLarge), ("0100", ErrorKind::UnexpectedEnd)]
    {
        let (mut socket, id) = connect(&mut server).await;
        socket.write_all(&bytes(digits)).await.unwrap();
        socket.shutdown().await.unwrap();
        let CloseReason::Failed(error) = closed(&mut server, id).await else { panic!() };
        assert_eq!(error.kind(), kind);
    }
    assert_eq!(server.clients().collect::<Vec<_>>(), [good_id]);
    let too_large = Chat::Blob(vec![0; 23]);
    assert_eq!(server.broadcast(&too_large).unwrap_err().kind(), ErrorKind::FrameTooLarge);
    assert_eq!(server.send(good_id, &too_large).unwrap_err().kind(), ErrorKind::FrameTooLarge);
    server.broadcast(&Chat::Blob(vec![0; 22])).unwrap();
    drop(server);
    assert_eq!(rest_of(good).await.len(), 32);
}

#[tokio::test]
async fn a_client_that_stops_reading_is_closed_and_delays_nobody() {
    let mut server = bind().await.max_queue(200_000).send_timeout(Duration::from_millis(500));
    let (_stalled, stalled_id) = connect(&mut server).await;
    let (mut reading, reading_id) = connect(&mut server).await;
    let (blob, mut frame) = (Chat::Blob(vec![5; 30_000]), vec![0; 30_010]);
    // The system's own buffers fill first.
    for _ in 0..1_000 {
        server.broadcast(&blob).unwrap();
        timeout(PATIENCE, reading.read_exact(&mut frame)).await.unwrap().unwrap();
    }
    assert!(matches!(closed(&mut server, stalled_id).await, CloseReason::TooSlow));
    assert_eq!(server.clients().collect::<Vec<_>>(), [reading_id]);
}

#[tokio::test]
async fn close_sends_the_queue_and_is_the_last_event() {
    let mut server = bind().await;
    let (mut socket, id) = connect(&mut server).await;
    socket.write_all(&bytes(SEVEN).repeat(3)).await.unwrap();
    assert!(matches!(next(&mut server).await, TcpEvent::Received { .. }));
    server.send(id, &Chat::Number(7)).unwrap();
    server.close(id);
    server.close(id);
    assert_eq!(rest_of(socket).await, bytes(SEVEN));
    assert!(matches!(closed(&mut server, id).await, CloseReason::Requested));
    assert!(timeout(Duration::from_millis(100), server.next_event()).await.is_err());
}

#[tokio::test]
async fn half_a_frame_does_not_keep_a_client_alive_and_a_full_server_refuses() {
    let mut server = bind().await.max_clients(1);
    let (first, first_id) = connect(&mut server).await;
    let second = TcpStream::connect(server.local_addr().unwrap()).await.unwrap();
    let TcpEvent::Refused { error, .. } = next(&mut server).await else { panic!() };
    assert!(error.to_string().ends_with("`max_clients` is 1"), "{error}");
    assert!(rest_of(second).await.is_empty());
    drop(first);
    closed(&mut server, first_id).await;

    let mut server = server.idle_timeout(Duration::from_millis(50));
    let (mut socket, id) = connect(&mut server).await;
    socket.write_all(&[1, 0]).await.unwrap();
    assert!(matches!(closed(&mut server, id).await, CloseReason::Expired));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_cancelled_wait_loses_nothing() {
    let mut server = bind().await;
    let (mut socket, _) = connect(&mut server).await;
    tokio::spawn(async move {
        for number in (0..=255).cycle().take(5_000) {
            socket.write_all(&[1, 0, 0, 0, 1, 0, 0, 0, number]).await.unwrap();
        }
    });
    let receive = tokio::spawn(async move {
        let mut received = Vec::new();
        loop {
            match server.next_event().now_or_never() {
                Some(TcpEvent::Received { message, .. }) => received.push(message),
                Some(_) => return received,
                None => tokio::task::yield_now().await,
            }
        }
    });
    let received = timeout(PATIENCE, receive).await.unwrap().unwrap();
    assert!(received.into_iter().eq((0..=255).cycle().take(5_000).map(Chat::Number)));
}

#[tokio::test]
async fn a_full_server_evicts_the_client_that_has_been_silent_longest() {
    let silence = Duration::from_millis(100);
    let mut server = bind().await.max_clients(2).evict_idle_after(silence);
    let (mut talking, talking_id) = connect(&mut server).await;
    let (silent, silent_id) = connect(&mut server).await;
    assert!(timeout(2 * silence, server.next_event()).await.is_err(), "there is room for both");
    talking.write_all(&bytes(SEVEN)).await.unwrap();
    assert!(matches!(next(&mut server).await, TcpEvent::Received { .. }));

    let _new = TcpStream::connect(server.local_addr().unwrap()).await.unwrap();
    assert!(matches!(closed(&mut server, silent_id).await, CloseReason::Evicted));
    let TcpEvent::Opened { client, .. } = next(&mut server).await else { panic!() };
    assert_eq!(server.clients().collect::<Vec<_>>(), [talking_id, client]);
    assert!(rest_of(silent).await.is_empty());
}

#[tokio::test]
async fn nothing_happens_to_a_client_before_its_opened_event() {
    let mut server = bind().await.max_clients(1).evict_idle_after(Duration::ZERO);
    let (_old, old_id) = connect(&mut server).await;
    let mut new = TcpStream::connect(server.local_addr().unwrap()).await.unwrap();
    new.shutdown().await.unwrap();
    assert!(matches!(closed(&mut server, old_id).await, CloseReason::Evicted));
    server.broadcast(&Chat::Number(1)).unwrap();
    tokio::time::sleep(Duration::from_millis(100)).await;

    let event = next(&mut server).await;
    let TcpEvent::Opened { client, .. } = event else { panic!("{event:?}") };
    server.send(client, &Chat::Number(7)).unwrap();
    assert!(matches!(closed(&mut server, client).await, CloseReason::Left));
    assert_eq!(rest_of(new).await, bytes(SEVEN));
}

#[tokio::test]
async fn a_client_that_floods_takes_turns_with_the_others() {
    let mut server = bind().await;
    let (mut flooding, _) = connect(&mut server).await;
    let (mut quiet, quiet_id) = connect(&mut server).await;
    flooding.write_all(&bytes(SEVEN).repeat(5_000)).await.unwrap();
    quiet.write_all(&bytes(SEVEN)).await.unwrap();
    // The game loop stalls.
    tokio::time::sleep(Duration::from_millis(200)).await;
    let mut senders = Vec::new();
    for _ in 0..2 {
        let TcpEvent::Received { client, .. } = next(&mut server).await else { panic!() };
        senders.push(client);
    }
    assert!(senders.contains(&quiet_id), "{senders:?}");
}

#[tokio::test]
async fn a_frame_that_is_larger_than_the_backlog_still_arrives() {
    let mut server = bind().await.max_backlog(100);
    let (mut socket, _) = connect(&mut server).await;
    let blob = Chat::Blob(vec![5; 30_000]);
    socket.write_all(&wire_core::to_vec(&blob).unwrap().repeat(2)).await.unwrap();
    for _ in 0..2 {
        assert!(
            matches!(next(&mut server).await, TcpEvent::Received { message, .. } if message == blob)
        );
    }
}

/// Linux lists the timer of each socket, and 2 is that of keepalive.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_system_checks_that_a_quiet_client_is_still_there() {
    let mut server = bind().await;
    let (socket, _) = connect(&mut server).await;
    let [own, peer] = [server.local_addr(), socket.local_addr()]
        .map(|end| format!(":{:04X}", end.unwrap().port()));
    let table = std::fs::read_to_string("/proc/net/tcp").unwrap();
    let mut rows = table.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    let row = rows.find(|row| row[1].ends_with(&own) && row[2].ends_with(&peer)).unwrap();
    assert!(row[5].starts_with("02:"), "{row:?}");
}
