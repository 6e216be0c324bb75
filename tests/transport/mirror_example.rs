//! The example that serves a Mirror client.

#[allow(dead_code, reason = "its `main` is not called")]
#[path = "../../examples/mirror.rs"]
mod example;

use crate::common::bytes;
use crate::tcp_server::PATIENCE;
use example::{ToClient, bind, bot, serve};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

#[tokio::test]
async fn the_bot_gets_its_answers_and_the_server_ends() {
    let server = bind("127.0.0.1:0").await.unwrap();
    let address = server.local_addr().unwrap();
    let both = async { tokio::try_join!(serve(server), bot(address)) };
    let ((), answers) = timeout(PATIENCE, both).await.unwrap().unwrap();
    let [ToClient::Pong { local_time: 1.5, .. }, _, last] = &answers[..] else {
        panic!("{answers:?}")
    };
    assert_eq!(*last, ToClient::Score { item: "宝石".into(), total: 310 });
}

/// Sends `stream` as a client, and returns all that the server sends.
async fn answer_to(stream: &[u8]) -> Vec<u8> {
    let server = bind("127.0.0.1:0").await.unwrap();
    let address = server.local_addr().unwrap();
    let client = async {
        let (mut socket, mut answer) = (TcpStream::connect(address).await.unwrap(), Vec::new());
        socket.write_all(stream).await.unwrap();
        socket.shutdown().await.unwrap();
        socket.read_to_end(&mut answer).await.unwrap();
        answer
    };
    let (served, answer) =
        timeout(PATIENCE, async { tokio::join!(serve(server), client) }).await.unwrap();
    served.unwrap();
    answer
}

// Recorded from Mirror's `Batcher` and writer.
/// The time, a `ReadyMessage`, and `Collect { item = "coin", points = 300 }`.
const COLLECT: &str = "000000000000F83F02BCAA0A40FD0500636F696EF268";
/// `Score { item = "coin", total = 300 }` in a batch, without the time.
const SCORE: &str = "0A756B0500636F696EF268";

fn framed(batch: &[u8]) -> Vec<u8> {
    [&(batch.len() as u32).to_be_bytes(), batch].concat()
}

#[tokio::test]
async fn the_bytes_are_those_of_mirror_and_a_bad_batch_costs_only_itself() {
    let answer = answer_to(&[framed(&[1, 2, 3]), framed(&bytes(COLLECT))].concat()).await;
    let time = &answer[4..12];
    assert_eq!(answer, framed(&[time, &bytes(SCORE)].concat()));
}

#[tokio::test]
async fn the_answers_to_a_full_batch_of_pings_fit_telepathy() {
    let ping = [&bytes("12 4F44")[..], &[0; 16]].concat();
    let answer = answer_to(&framed(&[vec![0; 8], ping.repeat(861)].concat())).await;
    let (mut rest, mut pongs) = (&answer[..], 0);
    while let Some((length, after)) = rest.split_first_chunk() {
        let length = u32::from_be_bytes(*length) as usize;
        assert!(length <= 16 << 10);
        (rest, pongs) = (&after[length..], pongs + (length - 8) / 27);
    }
    assert_eq!(pongs, 861);
}
