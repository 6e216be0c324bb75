//! A server that shows up in Minecraft's server list, with a description and a ping.
//!
//! Give it an address such as `127.0.0.1:25565` to serve the game. With none, it asks itself once.

use futures_util::{SinkExt, TryStreamExt};
use std::{net::SocketAddr, time::Duration};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::codec::Framed;
use wire_core::{Result, Wire, dialect::Minecraft, frame::FrameCodec};

const PATIENCE: Duration = Duration::from_secs(10);
/// A client that wants to play has another intent, and is turned away.
const STATUS: i32 = 1;

#[derive(Wire)]
#[wire(framed, int = var)]
enum Handshake {
    Hello { protocol: i32, host: String, port: u16, intent: i32 },
}

#[derive(Wire)]
#[wire(framed)]
enum Request {
    Status,
    Ping(i64),
}

#[derive(Wire, Debug)]
#[wire(framed)]
enum Response {
    Status { json: String },
    Pong(i64),
}

fn codec<M>() -> FrameCodec<M, Minecraft> {
    FrameCodec::new().max_frame(1024)
}

pub async fn serve(listener: TcpListener) {
    loop {
        match listener.accept().await {
            // A bad or idle client ends only its own task.
            Ok((socket, _)) => _ = tokio::spawn(tokio::time::timeout(PATIENCE, answer(socket))),
            // If there are too many sockets, some will soon close.
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

async fn answer(socket: TcpStream) -> Result<()> {
    let mut client = Framed::new(socket, codec::<Handshake>());
    let Some(Ok(Handshake::Hello { protocol, intent: STATUS, .. })) = client.try_next().await?
    else {
        return Ok(());
    };
    let status = serde_json::json!({
        "version": { "name": "Wire", "protocol": protocol },
        "players": { "online": 3, "max": 20 },
        "description": { "text": "Hello, 你好, 안녕 🎮" },
    });
    // After the handshake, the ids start again from 0 and mean other messages.
    let mut client = client.map_codec(|_| codec::<Request>());
    while let Some(request) = client.try_next().await? {
        match request? {
            Request::Status => client.send(Response::Status { json: status.to_string() }).await?,
            Request::Ping(token) => client.send(Response::Pong(token)).await?,
        }
    }
    Ok(())
}

async fn ask(address: SocketAddr) -> Result<()> {
    let mut server = Framed::new(TcpStream::connect(address).await?, codec::<Response>());
    let (host, port) = (address.ip().to_string(), address.port());
    server.send(Handshake::Hello { protocol: 767, host, port, intent: STATUS }).await?;
    for request in [Request::Status, Request::Ping(42)] {
        server.send(request).await?;
        println!("{:?}", server.try_next().await?.expect("the server answers")?);
    }
    Ok(())
}

#[tokio::main]
async fn main() -> Result<()> {
    let address = std::env::args().nth(1);
    let listener = TcpListener::bind(address.as_deref().unwrap_or("127.0.0.1:0")).await?;
    let bound = listener.local_addr()?;
    println!("listening on {bound}");
    tokio::select! {
        () = serve(listener) => Ok(()),
        result = ask(bound), if address.is_none() => result,
    }
}
