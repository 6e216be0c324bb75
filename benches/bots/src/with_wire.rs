//! The server on `TcpServer`.

use crate::Outcome;
use crate::protocol::{CODEC, MAX_FRAME, Reply, Request};
use tokio::net::TcpListener;
use wire_core::frame::{TcpEvent, TcpServer};

pub async fn serve(listener: TcpListener) -> Outcome {
    let mut server = TcpServer::<Request, _>::with_codec(listener, CODEC).max_incoming(MAX_FRAME);
    loop {
        match server.next_event().await {
            TcpEvent::Received { client, message: Request::Move { sent_at, position }, .. } => {
                server.send(client, &Reply::Moved { player: client, sent_at, position })?;
            }
            TcpEvent::Opened { .. } | TcpEvent::Closed { .. } => {}
            event => return Err(format!("{event:?}").into()),
        }
    }
}
