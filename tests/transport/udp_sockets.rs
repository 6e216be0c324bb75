//! `UdpServer` and `UdpClient` on loopback.

use crate::common::bytes;
use futures_util::FutureExt;
use std::io::ErrorKind;
use std::time::Duration;
use tokio::net::UdpSocket;
use tokio::time::timeout;
use wire_core::datagram::{CloseReason, Config, Event, Message, Packet, UdpClient, UdpServer};
use wire_core::dialect::Java;
use wire_core::{Codec, Wire};

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Chat {
    #[wire(id = 1000)]
    Number(u16),
    #[wire(id = 0x8000_0000)]
    Wide,
}

const PATIENCE: Duration = Duration::from_secs(60);
const QUICK: Config = Config::new()
    .adaptive_resend(false)
    .first_resend_interval(Duration::from_millis(10))
    .resend_interval(Duration::from_millis(10));

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Count {
    #[wire(id = 1000)]
    Number(u16),
}

#[test]
fn a_typed_message_is_an_id_and_a_body() {
    let java = Codec::<Java>::new();
    let message = Message::encode_with(&Count::Number(7), java).unwrap();
    assert_eq!(message, Message::new(1000, bytes("0007")));
    assert_eq!(message.decode_with::<Count>(java).unwrap(), Count::Number(7));
    assert_eq!(
        Message::new(5, []).decode::<Count>().unwrap_err().to_string(),
        "Count at byte 0: unknown message id 5"
    );
    assert_eq!(
        Message::encode(&Chat::Wide).unwrap_err().to_string(),
        "Chat at byte 0: the tag or id 2147483648 does not fit i32"
    );
    assert_eq!(Message::encode(&Chat::Number(7)).unwrap(), Message::new(1000, bytes("0700")));
}

#[tokio::test]
async fn all_arrives_in_order_through_loss_and_cancelled_waits() {
    let config = QUICK.max_resends(u32::MAX);
    let mut server = UdpServer::bind("127.0.0.1:0", config).await.unwrap();
    let relay = UdpSocket::bind("127.0.0.1:0").await.unwrap();
    let mut client = UdpClient::connect(relay.local_addr().unwrap(), config).await.unwrap();
    let ends = [server.local_addr().unwrap(), client.local_addr().unwrap()];
    tokio::spawn(async move {
        let (mut buffer, mut rng) = ([0; 100], fastrand::Rng::with_seed(1));
        while let Ok((size, from)) = relay.recv_from(&mut buffer).await {
            let to = ends[usize::from(from == ends[0])];
            // A third of the datagrams become an empty one, which is no packet.
            relay.send_to(&buffer[..if rng.u8(..3) == 0 { 0 } else { size }], to).await.unwrap();
        }
    });
    tokio::spawn(async move {
        loop {
            if let Event::Received { session, message, .. } = server.next_event().await.unwrap() {
                server.send(session, &message).unwrap();
            }
        }
    });
    for number in 0..100 {
        client.send(&Message::encode(&Count::Number(number)).unwrap()).unwrap();
    }
    let mut echoes = Vec::new();
    let receive = async {
        while echoes.len() < 100 {
            match client.next_event().now_or_never().transpose().unwrap() {
                Some(Event::Received { message, .. }) => {
                    echoes.push(message.decode::<Count>().unwrap())
                }
                Some(event) => assert!(matches!(event, Event::Opened { .. }), "{event:?}"),
                None => tokio::task::yield_now().await,
            }
        }
    };
    timeout(PATIENCE, receive).await.unwrap();
    assert!(echoes.into_iter().eq((0..100).map(Count::Number)));
    assert_eq!(client.session(), Some(1));
}

#[tokio::test]
async fn the_timers_repeat_a_packet_and_then_give_up() {
    let silent = UdpSocket::bind("127.0.0.1:0").await.unwrap();
    let mut client =
        UdpClient::connect(silent.local_addr().unwrap(), QUICK.max_resends(2)).await.unwrap();
    let (message, mut buffer) = (Message::new(1, [9]), [0; 100]);
    client.send(&message).unwrap();
    // The first copy leaves without a call of `next_event`.
    let size = timeout(PATIENCE, silent.recv(&mut buffer)).await.unwrap().unwrap();
    let first = buffer[..size].to_vec();
    // Its time is after 2020, so it counts from the Unix epoch.
    assert!(Packet::parse(&first).unwrap().header().time() > 1_600_000_000_000);

    let event = timeout(PATIENCE, client.next_event()).await.unwrap().unwrap();
    let Event::Closed { reason, unacknowledged, .. } = event else { panic!("{event:?}") };
    assert_eq!((reason, unacknowledged), (CloseReason::Lost, vec![message]));
    for _ in 0..2 {
        let size = timeout(PATIENCE, silent.recv(&mut buffer)).await.unwrap().unwrap();
        assert_eq!(buffer[..size], first);
    }
    assert_eq!(client.next_event().await.unwrap_err().kind(), ErrorKind::NotConnected);
}

#[tokio::test]
async fn a_message_is_acknowledged_before_it_is_returned() {
    let mut server = UdpServer::bind("127.0.0.1:0", Config::new()).await.unwrap();
    let client = UdpSocket::bind("127.0.0.1:0").await.unwrap();
    let hello = bytes("00000000 00000000 01000000 00000000 0000000000000000 01000000 E8030000");
    client.send_to(&hello, server.local_addr().unwrap()).await.unwrap();
    timeout(PATIENCE, server.next_event()).await.unwrap().unwrap();
    assert_eq!(server.sessions().len(), 1);
    drop(server);

    let mut ack = [0; 32];
    timeout(PATIENCE, client.recv(&mut ack)).await.unwrap().unwrap();
    assert_eq!(
        ack[..],
        bytes("00000000 01000000 01000000 00000000 0000000000000000 00000000 E8030000")
    );
}
