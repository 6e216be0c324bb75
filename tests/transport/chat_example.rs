//! People copy the chat example, so it must cope with a bad client.

#[allow(dead_code, reason = "its `main` is not called")]
#[path = "../../examples/chat.rs"]
mod chat;

use chat::{Event, Request};
use futures_util::{SinkExt, StreamExt};
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

#[tokio::test]
async fn a_client_that_sends_heartbeats_and_never_reads_is_dropped() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let server = listener.local_addr().unwrap();
    tokio::spawn(chat::serve(listener));
    let mut deaf = chat::join(server, "Deaf").await.unwrap();
    let mut talker = chat::join(server, "Talker").await.unwrap();
    tokio::spawn(async move {
        while deaf.send(Request::Heartbeat).await.is_ok() {
            sleep(Duration::from_millis(50)).await;
        }
    });

    let talk = async {
        loop {
            talker.send(Request::Say { text: "a".repeat(500) }).await.unwrap();
            if let Event::Left { name } = talker.next().await.unwrap().unwrap().unwrap() {
                return name;
            }
        }
    };
    assert_eq!(timeout(Duration::from_secs(60), talk).await.unwrap(), "Deaf");
}
