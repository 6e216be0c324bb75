//! 500 clients send a million frames to a server on the tokio codec, over loopback.

use crate::common;
use crate::common::counting::measure;
use fastrand::Rng;
use futures_util::StreamExt;
use futures_util::future::join_all;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::codec::FramedRead;
use wire_core::frame::FrameCodec;
use wire_core::{ErrorKind, Wire};

const CLIENTS: u32 = 500;
const FRAMES_EACH: u32 = 2000;
const GARBAGE_EVERY: u32 = 10;

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Request {
    Say { client: u32, number: u32, text: String },
}

fn request(client: u32, number: u32) -> Request {
    Request::Say { client, number, text: "中a".repeat((client + number) as usize % 16) }
}

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Plain,
    ByteAtATime,
    GarbageBetweenFrames,
    EndsInAnImpossibleHeader,
    HangsUpMidFrame,
}

fn manner(client: u32) -> Manner {
    match client % 50 {
        0 => Manner::ByteAtATime,
        1..=5 => Manner::GarbageBetweenFrames,
        6..=10 => Manner::EndsInAnImpossibleHeader,
        11..=15 => Manner::HangsUpMidFrame,
        _ => Manner::Plain,
    }
}

/// What the server saw of one connection.
#[derive(Debug, Default, PartialEq)]
struct Report {
    client: u32,
    good: u32,
    bad: u32,
    fatal: Option<ErrorKind>,
}

fn expected(client: u32) -> Report {
    let (bad, fatal) = match manner(client) {
        Manner::GarbageBetweenFrames => (FRAMES_EACH / GARBAGE_EVERY, None),
        Manner::EndsInAnImpossibleHeader => (0, Some(ErrorKind::FrameTooLarge)),
        Manner::HangsUpMidFrame => (0, Some(ErrorKind::UnexpectedEnd)),
        Manner::Plain | Manner::ByteAtATime => (0, None),
    };
    Report { client, good: FRAMES_EACH, bad, fatal }
}

fn stream_of(client: u32, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = Vec::new();
    for number in 0..FRAMES_EACH {
        if manner(client) == Manner::GarbageBetweenFrames && number % GARBAGE_EVERY == 0 {
            // An unknown id, or a known one with a body that is too short.
            bytes.extend([rng.u8(..3), 0, 0, 0, 11, 0, 0, 0]);
            bytes.extend((0..11).map(|_| rng.u8(..)));
        }
        wire_core::append_to(&request(client, number), &mut bytes).unwrap();
    }
    bytes.extend(common::bytes(match manner(client) {
        Manner::EndsInAnImpossibleHeader => "00000000 FFFFFF7F",
        // It claims nearly the whole frame limit, which must cost the server nothing.
        Manner::HangsUpMidFrame => "00000000 00FF0F00 0102",
        _ => "",
    }));
    bytes
}

async fn talk(client: u32, mut socket: TcpStream) {
    let rng = &mut Rng::with_seed(client.into());
    let longest = if manner(client) == Manner::ByteAtATime { 1 } else { 4096 };
    let mut unsent = &stream_of(client, rng)[..];
    socket.set_nodelay(true).unwrap();
    while !unsent.is_empty() {
        let piece = unsent.split_off(..rng.usize(1..=longest).min(unsent.len())).unwrap();
        socket.write_all(piece).await.unwrap();
        tokio::task::yield_now().await;
    }
    socket.shutdown().await.unwrap();
    assert_eq!(socket.read(&mut [0]).await.unwrap(), 0);
}

async fn run_clients(server: SocketAddr) {
    let mut clients = Vec::new();
    for client in 0..CLIENTS {
        clients.push(talk(client, TcpStream::connect(server).await.unwrap()));
    }
    join_all(clients).await;
}

async fn listen(socket: TcpStream) -> Report {
    let (mut frames, mut report) =
        (FramedRead::new(socket, FrameCodec::<Request>::new()), Report::default());
    while let Some(item) = frames.next().await {
        match item {
            Ok(Ok(message @ Request::Say { client, .. })) => {
                assert!(report.good == 0 || report.client == client);
                assert_eq!(message, request(client, report.good));
                (report.client, report.good) = (client, report.good + 1);
            }
            Ok(Err(_)) => report.bad += 1,
            Err(error) => return Report { fatal: Some(error.kind()), ..report },
        }
    }
    report
}

async fn run_server(listener: std::net::TcpListener) -> Vec<Report> {
    listener.set_nonblocking(true).unwrap();
    let (listener, mut connections) =
        (TcpListener::from_std(listener).unwrap(), tokio::task::JoinSet::new());
    for _ in 0..CLIENTS {
        connections.spawn(listen(listener.accept().await.unwrap().0));
    }
    connections.join_all().await
}

/// On this thread alone, so that its memory can be counted apart.
fn run<T>(work: impl Future<Output = T>) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime
        .block_on(async { tokio::time::timeout(Duration::from_secs(600), work).await })
        .expect("it hangs")
}

#[test]
fn no_good_frame_is_lost_or_reordered_and_memory_stays_bounded() {
    // Both ends of every connection are in this process.
    rlimit::increase_nofile_limit(4 * u64::from(CLIENTS)).unwrap();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let clients = std::thread::spawn(move || run(run_clients(address)));
    let (mut reports, usage) = measure(|| run(run_server(listener)));
    clients.join().unwrap();

    reports.sort_by_key(|report| report.client);
    assert_eq!(reports, (0..CLIENTS).map(expected).collect::<Vec<_>>());
    // Each client sends about 100 KB, and tokio's own read buffer is 8 KiB.
    println!("the server's peak was {} bytes", usage.peak);
    assert!(usage.peak < CLIENTS as isize * (24 << 10), "{usage:?}");
}
