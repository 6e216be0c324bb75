//! A game that uses TCP and UDP on one port. The id 1 has another layout in each direction.

use wire_core::Wire;

pub type Protocol = (ToServer, ToClient, Datagram);

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, sent_by = client)]
pub enum ToServer {
    #[wire(id = 1)]
    Hello {
        name: String,
    },
    Move {
        x: f32,
    },
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, sent_by = server)]
pub enum ToClient {
    #[wire(id = 1)]
    Welcome {
        client: i32,
    },
    Moved {
        client: i32,
        x: f32,
    },
}

/// A client's first one has no frames.
#[derive(Wire, Debug, PartialEq)]
#[wire(sent_by = client, over = udp)]
pub struct Datagram {
    pub client: i32,
    #[wire(count = rest)]
    pub frames: Vec<ToServer>,
}
