//! A client and a server exchange acknowledged datagrams on loopback. Each calls `flush` before it
//! ends, so that no message is lost.

use std::error::Error;
use wire_core::Wire;
use wire_core::datagram::{Config, Event, Message, UdpClient, UdpServer};

type Outcome = Result<(), Box<dyn Error>>;

const NAMES: [&str; 3] = ["Ann", "小明", "민수"];

#[derive(Wire, Debug)]
#[wire(framed, sent_by = client, over = udp)]
enum Request {
    #[wire(id = 1000)]
    Greet {
        name: String,
    },
    Quit,
}

#[derive(Wire, Debug)]
#[wire(framed, sent_by = server, over = udp)]
enum Reply {
    #[wire(id = 2000)]
    Welcome { text: String },
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
    let server = UdpServer::bind("127.0.0.1:0", Config::new()).await?;
    let client = UdpClient::connect(server.local_addr()?, Config::new()).await?;
    tokio::try_join!(serve(server), greet(client))?;
    Ok(())
}

/// Answers greetings until a client says `Quit`.
async fn serve(mut server: UdpServer) -> Outcome {
    loop {
        match server.next_event().await? {
            Event::Received { session, message, .. } => match message.decode() {
                Ok(Request::Greet { name }) => {
                    let welcome = Reply::Welcome { text: format!("Welcome, {name}") };
                    if let Err(error) = server.send(session, &Message::encode(&welcome)?) {
                        eprintln!("server: no answer to {session}: {error}");
                    }
                }
                Ok(Request::Quit) => return Ok(server.flush().await?),
                Err(error) => eprintln!("server: skipped a message from {session}: {error}"),
            },
            event => println!("server: {event:?}"),
        }
    }
}

async fn greet(mut client: UdpClient) -> Outcome {
    for name in NAMES {
        client.send(&Message::encode(&Request::Greet { name: name.into() })?)?;
    }
    let mut welcomes = 0;
    while welcomes < NAMES.len() {
        match client.next_event().await? {
            Event::Received { message, .. } => match message.decode() {
                Ok(Reply::Welcome { text }) => {
                    println!("client: {text}");
                    welcomes += 1;
                }
                Err(error) => eprintln!("client: skipped a message: {error}"),
            },
            Event::Closed { reason, .. } => return Err(format!("closed: {reason:?}").into()),
            event => println!("client: {event:?}"),
        }
    }
    client.send(&Message::encode(&Request::Quit)?)?;
    Ok(client.flush().await?)
}
