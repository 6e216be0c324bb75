//! A server for a Mirror client that uses the Telepathy transport, and a bot in place of that client.
//!
//! ```text
//! cargo run --example mirror                          # a server and a bot
//! cargo run --example mirror -- server 127.0.0.1:7777 # a server, until its first client leaves
//! ```
//!
//! The client has these two messages of its own:
//!
//! ```csharp
//! namespace Game
//! {
//!     public struct Collect : NetworkMessage { public string item; public int points; }
//!     public struct Score : NetworkMessage { public string item; public int total; }
//! }
//! ```
//!
//! The server spawns no objects, so the client's `NetworkBehaviour`s get no commands or RPCs.

use std::collections::HashMap;
use std::error::Error;
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use wire_core::Wire;
use wire_core::dialect::Mirror;
use wire_core::frame::{TcpClient, TcpEvent, TcpServer};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Telepathy's default `MaxMessageSize`, and its header.
const MAX_FRAME: usize = (16 << 10) + 4;
/// Telepathy's default `ReceiveTimeout`. A client pings far more often.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Wire, Default)]
#[wire(endian = big, int = fixed)]
pub struct Telepathy {
    #[wire(frame_length = body)]
    length: u32,
}

/// What Mirror's `Batcher` makes. Each message in it has a length and an id of its own.
#[derive(Wire, Debug)]
#[wire(framed, header = Telepathy, over = tcp)]
pub struct Batch<M> {
    /// The sender's clock, in seconds.
    time: f64,
    #[wire(count = rest)]
    messages: Vec<M>,
}

#[derive(Wire, Debug)]
#[wire(framed)]
pub enum ToServer {
    #[wire(id = Mirror::id("Mirror.NetworkPingMessage"))]
    Ping { local_time: f64, predicted_time: f64 },
    #[wire(id = Mirror::id("Game.Collect"))]
    Collect {
        #[wire(max = 32)]
        item: String,
        points: i32,
    },
    /// Such as `ReadyMessage`. Without this variant, one unknown id would cost its whole batch.
    #[wire(other)]
    Unknown(u16, Vec<u8>),
}

/// A client disconnects if it has no handler for one of these.
#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
pub enum ToClient {
    #[wire(id = Mirror::id("Mirror.NetworkPongMessage"))]
    Pong { local_time: f64, prediction_error: f64, adjusted_prediction_error: f64 },
    #[wire(id = Mirror::id("Game.Score"))]
    Score { item: String, total: i32 },
}

pub type Server = TcpServer<Batch<ToServer>, Mirror>;

pub async fn bind(address: &str) -> Result<Server> {
    let server = Server::bind(address).await?;
    Ok(server.max_incoming(MAX_FRAME).max_outgoing(MAX_FRAME).idle_timeout(PATIENCE))
}

/// Serves until a client has left, and no other is there.
pub async fn serve(mut server: Server) -> Result<()> {
    let (start, mut totals) = (Instant::now(), HashMap::<u64, i32>::new());
    loop {
        match server.next_event().await {
            TcpEvent::Received { client, message: batch, .. } => {
                let (time, total) =
                    (start.elapsed().as_secs_f64(), totals.entry(client).or_default());
                let answers = batch.messages.into_iter().filter_map(|it| answer(it, time, total));
                send(&mut server, client, time, answers);
            }
            TcpEvent::Skipped { client, error, .. } => println!("client {client}: {error}"),
            TcpEvent::Closed { client, reason, .. } => {
                println!(
                    "client {client} left with {} points: {reason}",
                    totals.remove(&client).unwrap_or(0)
                );
                if server.clients().len() == 0 {
                    return Ok(server.shutdown().await?);
                }
            }
            _ => {}
        }
    }
}

fn answer(message: ToServer, now: f64, total: &mut i32) -> Option<ToClient> {
    match message {
        ToServer::Ping { local_time, predicted_time } => Some(ToClient::Pong {
            local_time,
            prediction_error: now - local_time,
            adjusted_prediction_error: now - predicted_time,
        }),
        ToServer::Collect { item, points } => {
            *total = total.saturating_add(points);
            Some(ToClient::Score { item, total: *total })
        }
        ToServer::Unknown(..) => None,
    }
}

/// Sends no empty batch, and none that is too large for Telepathy.
fn send(server: &mut Server, client: u64, time: f64, answers: impl Iterator<Item = ToClient>) {
    // No answer takes more than 64 bytes.
    const MOST_IN_A_BATCH: usize = MAX_FRAME / 64 - 1;
    let mut answers = answers.peekable();
    while answers.peek().is_some() {
        let messages = answers.by_ref().take(MOST_IN_A_BATCH).collect();
        if let Err(error) = server.send(client, &Batch { time, messages }) {
            println!("client {client}: {error}");
        }
    }
}

/// Sends one batch, and returns the answers.
pub async fn bot(server: SocketAddr) -> Result<Vec<ToClient>> {
    let mut client =
        TcpClient::<Batch<ToClient>, Mirror>::connect(server).await?.idle_timeout(PATIENCE);
    let messages = vec![
        ToServer::Ping { local_time: 1.5, predicted_time: 1.5 },
        ToServer::Collect { item: "coin".into(), points: 10 },
        ToServer::Collect { item: "宝石".into(), points: 300 },
    ];
    client.send(&Batch { time: 1.5, messages }).await?;
    let answers = client.receive().await?.ok_or("the server has closed the connection")?;
    client.shutdown().await?;
    Ok(answers.messages)
}

#[tokio::main]
async fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [] => {
            let server = bind("127.0.0.1:0").await?;
            let address = server.local_addr()?;
            let ((), answers) = tokio::try_join!(serve(server), bot(address))?;
            answers.iter().for_each(|answer| println!("the bot got {answer:?}"));
            Ok(())
        }
        [mode, address] if mode == "server" => {
            let server = bind(address).await?;
            println!("listening at {}", server.local_addr()?);
            serve(server).await
        }
        _ => Err("give no arguments, or `server ADDRESS`".into()),
    }
}
