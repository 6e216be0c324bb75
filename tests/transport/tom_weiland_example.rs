//! The example that has TCP and UDP on one port.

#[allow(dead_code, reason = "its `main` is not called")]
#[path = "../../examples/tom_weiland.rs"]
mod example;

use crate::common::bytes;
use example::{Race, bots};
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpStream, UdpSocket};
use tokio::time::timeout;

const PATIENCE: Duration = Duration::from_secs(60);

#[tokio::test]
async fn every_bot_gets_its_result_before_the_server_ends() {
    let race = Race::bind("127.0.0.1:0".parse().unwrap()).await.unwrap();
    let address = race.address().unwrap();
    let both = async { tokio::try_join!(race.run(3), bots(address, 3)) };
    let ((), results) = timeout(PATIENCE, both).await.unwrap().unwrap();
    assert_eq!(results.len(), 3);
    assert!(
        results.iter().all(|&(meters, datagrams)| meters == 5.0 && datagrams > 0),
        "{results:?}"
    );
}

#[tokio::test]
async fn a_client_with_the_bytes_of_the_packet_class_finishes_despite_bad_input() {
    let race = Race::bind("127.0.0.1:0".parse().unwrap()).await.unwrap();
    let address = race.address().unwrap();
    let client = async {
        let mut tcp = TcpStream::connect(address).await.unwrap();
        let mut welcome = [0; 20];
        tcp.read_exact(&mut welcome).await.unwrap();
        assert_eq!(welcome[..], bytes("10000000 01000000 04000000 52756E21 01000000"));
        let unknown_then_join = "04000000 63000000  0D000000 01000000 01000000 01000000 41";
        tcp.write_all(&bytes(unknown_then_join)).await.unwrap();

        let udp = UdpSocket::bind("127.0.0.1:0").await.unwrap();
        let left =
            "01000000 1C000000 02000000 04000000 00000100 00000000 00000000 00000000 0000803F";
        for datagram in ["", "FF", "09000000", "01000000", left] {
            udp.send_to(&bytes(datagram), address).await.unwrap();
        }
        let mut rest = Vec::new();
        tcp.read_to_end(&mut rest).await.unwrap();
        rest
    };
    let (served, rest) =
        timeout(PATIENCE, async { tokio::join!(race.run(1), client) }).await.unwrap();
    served.unwrap();
    let at_minus_five = bytes("14000000 03000000 01000000 0000A0C0 00000000 00000000");
    assert!(rest.ends_with(&at_minus_five), "{rest:02X?}");
}
