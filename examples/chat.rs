//! A chat server on tokio, and three clients on loopback. Two talk and send heartbeats; the third
//! goes silent and is dropped.
//!
//! This shows `FrameCodec` with tasks of your own. `frame::TcpServer` can do that part for you.

use futures_util::{SinkExt, StreamExt};
use std::error::Error;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::broadcast;
use tokio::time::{Instant, interval, sleep_until, timeout, timeout_at};
use tokio_util::codec::Framed;
use wire_core::frame::{EncodedFrame, FrameCodec};
use wire_core::{Result, Wire};

const HEARTBEAT: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Wire, Debug)]
#[wire(framed)]
pub enum Request {
    #[wire(id = 1001)]
    Join {
        #[wire(max = 32)]
        name: String,
    },
    Heartbeat,
    Quit,
    Say {
        #[wire(max = 500)]
        text: String,
    },
}

#[derive(Wire, Debug)]
#[wire(framed)]
pub enum Event {
    #[wire(id = 2001)]
    Joined {
        name: String,
    },
    Said {
        name: String,
        text: String,
    },
    Left {
        name: String,
    },
}

/// Each event is written once, and all clients share its bytes.
type Room = broadcast::Sender<EncodedFrame>;

pub async fn serve(listener: TcpListener) {
    let room = Room::new(1024);
    while let Ok((socket, _)) = listener.accept().await {
        let room = room.clone();
        tokio::spawn(async move {
            let mut name = String::from("someone");
            if let Err(error) = host(socket, &room, &mut name).await {
                println!("server: dropped {name}: {error}");
            }
            announce(&room, &Event::Left { name })
        });
    }
}

fn announce(room: &Room, event: &Event) -> Result<()> {
    // Sending fails only if the room is empty.
    let _ = room.send(EncodedFrame::new(event)?);
    Ok(())
}

async fn host(socket: TcpStream, room: &Room, name: &mut String) -> Result<(), Box<dyn Error>> {
    let mut client = Framed::new(socket, FrameCodec::<Request>::new().max_incoming(1024));
    let mut events = room.subscribe();
    let mut deadline = Instant::now() + PATIENCE;
    loop {
        let frame = tokio::select! {
            frame = client.next() => frame,
            event = events.recv() => {
                let event = event.map_err(|_| "it fell behind, and missed events")?;
                // If the client has stopped reading, `send` alone would wait for ever.
                timeout_at(deadline, client.send(event)).await.map_err(|_| "it does not read")??;
                continue;
            }
            () = sleep_until(deadline) => return Err("no heartbeat".into()),
        };
        deadline = Instant::now() + PATIENCE;
        // The outer error ends the connection. The inner one costs only that frame.
        match frame.transpose()? {
            None | Some(Ok(Request::Quit)) => return Ok(()),
            Some(Ok(Request::Heartbeat)) => {}
            Some(Ok(Request::Join { name: chosen })) => {
                name.clone_from(&chosen);
                announce(room, &Event::Joined { name: chosen })?;
            }
            Some(Ok(Request::Say { text })) => {
                announce(room, &Event::Said { name: name.clone(), text })?;
            }
            Some(Err(error)) => println!("server: skipped a frame from {name}: {error}"),
        }
    }
}

type Connection = Framed<TcpStream, FrameCodec<Event>>;

/// Returns once the server has announced this client.
pub async fn join(server: std::net::SocketAddr, name: &str) -> Result<Connection> {
    let mut connection = Framed::new(TcpStream::connect(server).await?, FrameCodec::new());
    connection.send(Request::Join { name: name.into() }).await?;
    while let Some(frame) = connection.next().await {
        if matches!(frame??, Event::Joined { name: joined } if joined == name) {
            break;
        }
    }
    Ok(connection)
}

/// Says `text`, and stays until somebody leaves.
async fn chat(mut connection: Connection, me: &str, text: &str) -> Result<()> {
    connection.send(Request::Say { text: text.into() }).await?;
    let mut heartbeat = interval(HEARTBEAT);
    loop {
        tokio::select! {
            _ = heartbeat.tick() => connection.send(Request::Heartbeat).await?,
            frame = connection.next() => {
                let Some(event) = frame.transpose()?.transpose()? else { return Ok(()) };
                println!("{me} sees {event:?}");
                if let Event::Left { .. } = event {
                    connection.send(Request::Quit).await?;
                    // The codec can send many types, so `close` must be told one of them.
                    return SinkExt::<Request>::close(&mut connection).await;
                }
            }
        }
    }
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let server = listener.local_addr()?;
    tokio::spawn(serve(listener));

    let clients = async {
        let (ann, bo) = (join(server, "Ann").await?, join(server, "Bo").await?);
        let _silent = join(server, "Cy").await?;
        tokio::try_join!(chat(ann, "Ann", "你好"), chat(bo, "Bo", "안녕 🎉"))
    };
    timeout(10 * PATIENCE, clients).await??;
    Ok(())
}
