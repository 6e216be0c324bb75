//! `flush` on `UdpClient` and `UdpServer`, on loopback.

use crate::common::bytes;
use futures_util::FutureExt;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::net::UdpSocket;
use tokio::time::timeout;
use wire_core::datagram::{CloseReason, Config, Event, FlushError, Message, UdpClient, UdpServer};

const QUICK: Config = Config::new()
    .adaptive_resend(false)
    .first_resend_interval(Duration::from_millis(10))
    .resend_interval(Duration::from_millis(10));
const TIRELESS: Config = QUICK.max_resends(u32::MAX);

async fn in_time<T>(work: impl Future<Output = T>) -> T {
    timeout(Duration::from_secs(60), work).await.unwrap()
}

async fn pair(server: Config, client: Config) -> (UdpServer, UdpClient) {
    let server = UdpServer::bind("127.0.0.1:0", server).await.unwrap();
    let client = UdpClient::connect(server.local_addr().unwrap(), client).await.unwrap();
    (server, client)
}

/// Runs the server's side of the protocol, and never ends. `ids` gets the id of each message.
async fn serve(server: &mut UdpServer, ids: &mut Vec<i32>) -> ! {
    loop {
        ids.extend(id(server.next_event().await.unwrap()));
    }
}

fn id(event: Event<SocketAddr>) -> Option<i32> {
    match event {
        Event::Received { message, .. } => Some(message.id()),
        Event::Opened { .. } => None,
        event => panic!("{event:?}"),
    }
}

/// Opens the session, and returns its id.
async fn open(server: &mut UdpServer, client: &mut UdpClient) -> i32 {
    client.send(&Message::new(-1, [])).unwrap();
    while id(in_time(server.next_event()).await.unwrap()).is_none() {}
    in_time(client.flush()).await.unwrap();
    client.session().unwrap()
}

fn losses(flushed: Result<(), FlushError>) -> Vec<(i32, CloseReason, usize)> {
    let Err(FlushError::Unacknowledged(losses)) = flushed else { panic!("{flushed:?}") };
    losses.iter().map(|loss| (loss.session, loss.reason, loss.messages)).collect()
}

#[tokio::test]
async fn ten_messages_arrive_though_the_client_is_dropped() {
    let (mut server, mut client) = pair(Config::new(), Config::new()).await;
    let sending = tokio::spawn(async move {
        (0..10).for_each(|id| client.send(&Message::new(id, [])).unwrap());
        client.flush().await
    });
    let mut ids = Vec::new();
    while ids.len() < 10 {
        ids.extend(id(in_time(server.next_event()).await.unwrap()));
    }
    in_time(sending).await.unwrap().unwrap();
    assert!(ids.into_iter().eq(0..10));
}

#[tokio::test]
async fn a_flush_with_nothing_to_send_does_not_wait() {
    let (mut server, mut client) = pair(Config::new(), Config::new()).await;
    server.flush().now_or_never().unwrap().unwrap();
    client.flush().now_or_never().unwrap().unwrap();
}

#[tokio::test]
async fn a_client_reports_the_loss_before_and_after_its_closed_event() {
    let (_silent, mut client) = pair(QUICK, QUICK.max_resends(2)).await;
    let messages = [Message::new(1, [1]), Message::new(2, [2])];
    messages.iter().for_each(|message| client.send(message).unwrap());
    let error = in_time(client.flush()).await.unwrap_err();
    assert_eq!(error.to_string(), "2 messages have no ACK: the server did not answer");

    let event = in_time(client.next_event()).await.unwrap();
    assert!(matches!(event, Event::Closed { unacknowledged, .. } if unacknowledged == messages));
    assert_eq!(losses(in_time(client.flush()).await), [(0, CloseReason::Lost, 2)]);
}

#[tokio::test]
async fn a_server_serves_the_live_client_and_names_the_dead_one() {
    let (mut server, mut dead) = pair(QUICK.max_resends(100), TIRELESS).await;
    let mut live = UdpClient::connect(server.local_addr().unwrap(), TIRELESS).await.unwrap();
    let sessions = [open(&mut server, &mut dead).await, open(&mut server, &mut live).await];
    for session in sessions {
        (0..50).for_each(|id| server.send(session, &Message::new(id, [])).unwrap());
    }
    let receive = async {
        let mut ids = Vec::new();
        while ids.len() < 50 {
            ids.extend(id(live.next_event().await.unwrap()));
        }
        ids
    };
    let (flushed, ids) = in_time(async { tokio::join!(server.flush(), receive) }).await;
    assert!(ids.into_iter().eq(0..50));
    assert_eq!(losses(flushed), [(sessions[0], CloseReason::Lost, 50)]);

    let event = in_time(server.next_event()).await.unwrap();
    assert!(matches!(event, Event::Closed { unacknowledged, .. } if unacknowledged.len() == 50));
    in_time(server.flush()).await.unwrap();
}

#[tokio::test]
async fn events_are_kept_up_to_the_backlog_and_the_rest_comes_later() {
    let (mut server, mut client) = pair(TIRELESS, TIRELESS.max_backlog(4, 1 << 20)).await;
    let session = open(&mut server, &mut client).await;
    (0..40).for_each(|id| server.send(session, &Message::new(id, [])).unwrap());
    (0..100).for_each(|id| client.send(&Message::new(id, [])).unwrap());
    let mut served = Vec::new();
    // Each flush is cancelled at its first wait.
    let flush = async {
        while client.flush().now_or_never().transpose().unwrap().is_none() {
            tokio::task::yield_now().await;
        }
    };
    tokio::select! {
        () = in_time(flush) => {}
        _ = serve(&mut server, &mut served) => {}
    }
    // The client has had no room for most of the server's messages.
    assert!(timeout(Duration::from_millis(50), server.flush()).await.is_err());

    let mut ids = Vec::new();
    let receive = async {
        while ids.len() < 40 {
            ids.extend(id(client.next_event().await.unwrap()));
        }
    };
    in_time(async { tokio::join!(server.flush(), receive) }).await.0.unwrap();
    assert!(ids.into_iter().eq(0..40));
    while served.len() < 100 {
        served.extend(id(in_time(server.next_event()).await.unwrap()));
    }
    assert!(served.into_iter().eq(0..100));
}

#[tokio::test]
async fn an_ack_that_may_be_for_an_earlier_client_at_the_port_is_not_enough() {
    let server = UdpSocket::bind("127.0.0.1:0").await.unwrap();
    let (socket, address) = (UdpSocket::bind("127.0.0.1:0").await.unwrap(), server.local_addr());
    let mut client = UdpClient::with_socket(socket, address.unwrap(), QUICK).await.unwrap();
    client.send(&Message::new(1000, [])).unwrap();
    let old_ack = bytes("00000000 07000000 01000000 00000000 0000000000000000 00000000 E8030000");
    server.send_to(&old_ack, client.local_addr().unwrap()).await.unwrap();
    assert_eq!(losses(in_time(client.flush()).await), [(7, CloseReason::Lost, 1)]);
}

#[tokio::test]
async fn one_message_from_your_own_socket_is_confirmed() {
    let mut server = UdpServer::bind("127.0.0.1:0", TIRELESS).await.unwrap();
    let (socket, address) = (UdpSocket::bind("127.0.0.1:0").await.unwrap(), server.local_addr());
    let mut client = UdpClient::with_socket(socket, address.unwrap(), TIRELESS).await.unwrap();
    client.send(&Message::new(5, [])).unwrap();
    let mut ids = Vec::new();
    tokio::select! {
        flushed = in_time(client.flush()) => flushed.unwrap(),
        _ = serve(&mut server, &mut ids) => {}
    }
    assert_eq!(ids, [5]);
}
