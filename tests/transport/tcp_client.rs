//! `TcpClient`, with servers on loopback that send and read raw bytes.

use crate::common::bytes;
use crate::tcp_server::{Chat, PATIENCE, SEVEN, rest_of};
use futures_util::FutureExt;
use std::io;
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use wire_core::dialect::{BaseData, Dialect, Minecraft};
use wire_core::frame::{Message, TcpClient, TcpEvent, TcpLoss, TcpServer};
use wire_core::{Codec, ErrorKind, Wire};

async fn pair<M: Message + Wire + 'static, D: Dialect + 'static>() -> (TcpClient<M, D>, TcpStream) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let client = TcpClient::connect(listener.local_addr().unwrap()).await.unwrap();
    let (server, address) = listener.accept().await.unwrap();
    assert_eq!(address, client.local_addr());
    (client, server)
}

#[tokio::test]
async fn a_bad_frame_costs_only_itself_and_a_cancelled_wait_nothing() {
    let (mut client, mut server) = pair::<Chat, BaseData>().await;
    for byte in bytes(&["09000000 00000000", SEVEN].concat()) {
        if byte == 9 {
            assert!(client.receive().now_or_never().is_none());
        }
        server.write_all(&[byte]).await.unwrap();
    }
    let error = client.receive().await.unwrap_err();
    assert_eq!((error.kind(), error.is_fatal()), (ErrorKind::UnknownId, false));
    assert_eq!(client.receive().await.unwrap(), Some(Chat::Number(7)));

    server.write_all(&[1, 0, 0]).await.unwrap();
    assert!(timeout(Duration::from_millis(50), client.receive()).await.is_err());
    server.write_all(&[0, 1, 0, 0, 0, 8]).await.unwrap();
    drop(server);
    assert_eq!(client.receive().await.unwrap(), Some(Chat::Number(8)));
    assert_eq!(client.receive().await.unwrap(), None);
    let error = client.send(&Chat::Number(1)).await.unwrap_err();
    assert_eq!(error.io_error().unwrap().kind(), io::ErrorKind::NotConnected);
    client.shutdown().await.unwrap();
}

#[tokio::test]
async fn a_close_that_waits_behind_unread_frames_confirms_no_later_message() {
    let (mut client, mut server) = pair::<Chat, BaseData>().await;
    server.write_all(&bytes(SEVEN).repeat(4_000)).await.unwrap();
    server.shutdown().await.unwrap();
    assert_eq!(client.receive().await.unwrap(), Some(Chat::Number(7)));
    tokio::time::sleep(Duration::from_millis(200)).await;
    // The server never reads this.
    client.send(&Chat::Number(1)).await.unwrap();
    timeout(PATIENCE, server.peek(&mut [0])).await.unwrap().unwrap();
    assert_eq!(client.shutdown().await, Err(TcpLoss::Unconfirmed));
}

#[tokio::test]
async fn it_speaks_any_dialect_and_header() {
    let (mut client, server) = pair::<Chat, Minecraft>().await;
    client.send(&Chat::Number(7)).await.unwrap();
    assert_eq!(tokio::join!(client.shutdown(), rest_of(server)), (Ok(()), bytes("02 01 07")));

    #[derive(Wire, Default)]
    struct IdAlone(#[wire(frame_id)] u8);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = IdAlone)]
    enum Login {
        Hello(#[wire(len = nul)] String),
    }
    let (mut client, mut server) = pair::<Login, BaseData>().await;
    server.write_all(b"\0a\0\0b").await.unwrap();
    assert_eq!(client.receive().await.unwrap(), Some(Login::Hello("a".into())));
    server.write_all(b"c\0\0d\0\x09").await.unwrap();
    for name in ["bc", "d"] {
        assert_eq!(client.receive().await.unwrap(), Some(Login::Hello(name.into())));
    }
    assert!(client.receive().await.unwrap_err().is_fatal());
}

#[tokio::test]
async fn a_silent_server_ends_the_connection_if_that_is_asked_for() {
    let (client, _server) = pair::<Chat, BaseData>().await;
    let mut client = client.idle_timeout(Duration::from_millis(50));
    let error = client.receive().await.unwrap_err();
    assert_eq!(
        (error.io_error().unwrap().kind(), error.is_fatal()),
        (io::ErrorKind::TimedOut, true)
    );
    assert_eq!(client.receive().await.unwrap(), None);
}

#[tokio::test]
async fn a_server_that_does_not_read_gives_an_error_and_a_loss() {
    let (client, _server) = pair::<Chat, BaseData>().await;
    let mut client = client.max_queue(100_000).send_timeout(Duration::from_millis(200));
    let (blob, mut accepted) = (Chat::Blob(vec![5; 30_000]), 0);
    while timeout(PATIENCE, client.send(&blob)).await.unwrap().is_ok() {
        accepted += 1;
        assert!(accepted < 2_000, "`send` must wait");
    }
    assert!(matches!(client.shutdown().await, Err(TcpLoss::Unsent(100_000..140_000))));
}

#[tokio::test]
async fn after_a_shutdown_the_server_has_had_every_message() {
    let mut server = TcpServer::<Chat>::bind("127.0.0.1:0").await.unwrap();
    let socket = TcpStream::connect(server.local_addr().unwrap()).await.unwrap();
    let sender = tokio::spawn(async move {
        let mut client = TcpClient::<Chat>::with_codec(socket, Codec::new()).unwrap();
        for number in 0..300_u32 {
            client.send(&Chat::Blob(vec![number as u8; 30_000])).await.unwrap();
        }
        client.shutdown().await
    });
    let mut received = 0_u32;
    loop {
        match timeout(PATIENCE, server.next_event()).await.unwrap() {
            TcpEvent::Received { client, message, .. } => {
                assert_eq!(message, Chat::Blob(vec![received as u8; 30_000]));
                // The client never reads these.
                server.send(client, &Chat::Number(7)).unwrap();
                received += 1;
            }
            TcpEvent::Closed { .. } => break,
            event => assert!(matches!(event, TcpEvent::Opened { .. }), "{event:?}"),
        }
    }
    assert_eq!((received, sender.await.unwrap()), (300, Ok(())));
}
