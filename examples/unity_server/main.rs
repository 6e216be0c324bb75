//! A server for the hand-written client in `examples/unity_client`. It ends when that client leaves.
//!
//! ```sh
//! wire import examples/unity_client --out protocol.json
//! wire gen protocol.json --lang rust --out examples/unity_server
//! cargo run --example unity_server &
//! mcs -out:client.exe examples/unity_client/*.cs && mono client.exe 7777
//! ```

#[rustfmt::skip]
pub mod protocol;

use protocol::{Moved, ToClient, ToServer, Welcome};
use std::error::Error;
use std::net::{TcpListener, TcpStream};
use wire_core::frame::{FrameReader, FrameWriter};

fn main() -> Result<(), Box<dyn Error>> {
    let port: u16 = std::env::args().nth(1).map_or(Ok(7777), |port| port.parse())?;
    let listener = TcpListener::bind(("127.0.0.1", port))?;
    println!("waiting for a client on {}", listener.local_addr()?);
    Ok(serve(&listener.accept()?.0)?)
}

/// Answers one client until it closes the connection.
pub fn serve(socket: &TcpStream) -> wire_core::Result<()> {
    let mut reader = FrameReader::<_, ToServer>::new(socket);
    let mut writer = FrameWriter::new(socket);
    while let Some(request) = reader.next_frame()? {
        writer.send(&match request {
            ToServer::Join(join) => {
                ToClient::Welcome(Welcome { player_id: 7, motd: format!("hi, {}", join.name) })
            }
            ToServer::Move(to) => ToClient::Moved(Moved { player_id: 7, x: to.x, y: to.y }),
        })?;
    }
    Ok(())
}
