//! A stream of small frames that arrives in pieces the size of a TCP segment.

use crate::samples;
use crate::types::Movement;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::{Decoder, Encoder, LengthDelimitedCodec};
use wire_benches::{Race, keep, print_comparison};
use wire_core::frame::Deframer;

const PIECE: usize = 1460;

#[derive(wire_core::Wire, wincode::SchemaWrite, wincode::SchemaRead, Debug, PartialEq)]
#[wire(framed)]
enum Request {
    Move(Movement),
    Attack { target: u32, skill: u16 },
    Heartbeat,
}

fn with_wire(stream: &[u8], mut handle: impl FnMut(Request)) {
    let mut deframer = Deframer::<Request>::new();
    for piece in stream.chunks(PIECE) {
        deframer.push(piece);
        while let Some(request) = deframer.next_frame().unwrap() {
            handle(request);
        }
    }
}

fn with_tokio(stream: &[u8], mut handle: impl FnMut(Request)) {
    let (mut codec, mut buffer) = (LengthDelimitedCodec::new(), BytesMut::new());
    for piece in stream.chunks(PIECE) {
        buffer.extend_from_slice(piece);
        while let Some(frame) = codec.decode(&mut buffer).unwrap() {
            handle(wincode::deserialize(&frame).unwrap());
        }
    }
}

pub fn print() {
    let request = |movement: Movement| match movement.id % 8 {
        0 => Request::Heartbeat,
        1 | 2 => Request::Attack { target: movement.id, skill: 7 },
        _ => Request::Move(movement),
    };
    let requests: Vec<Request> = samples::movements().into_iter().map(request).collect();
    let (mut ours, mut theirs) = (Vec::new(), BytesMut::new());
    for request in &requests {
        wire_core::append_to(request, &mut ours).unwrap();
        LengthDelimitedCodec::new()
            .encode(&wincode::serialize(request).unwrap()[..], &mut theirs)
            .unwrap();
    }
    let mut read = Vec::new();
    with_wire(&ours, |request| read.push(request));
    with_tokio(&theirs, |request| read.push(request));
    assert!(read.iter().eq(requests.iter().chain(&requests)));

    let mut race = Race::default();
    race.enter("wire", [ours], |stream| with_wire(stream, |request| keep(&request)));
    race.enter("`LengthDelimitedCodec` and wincode", [theirs], |stream| {
        with_tokio(stream, |request| keep(&request))
    });
    print_comparison("`Deframer`, 1,024 small frames in 1,460-byte pieces", &race.run());
}
