//! The limits of each direction, and the ways to hand over a message.

use crate::common::bytes;
use crate::common::headers::Datagram;
use bytes::BytesMut;
use std::io::Read;
use std::sync::Arc;
use tokio_util::codec::{Decoder, Encoder};
use wire_core::dialect::Pdl;
use wire_core::frame::{Deframer, EncodedFrame, FrameCodec, FrameReader, FrameWriter};
use wire_core::{Codec, ErrorKind, Wire};

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Event {
    #[wire(id = 1)]
    Inventory(Vec<u8>),
}

/// A frame of 12 bytes.
const FRAME: &str = "01000000 04000000 0200 0708";

fn inventory() -> Event {
    Event::Inventory(vec![7, 8])
}

#[test]
fn each_direction_has_its_own_limit() {
    let mut reads_less = FrameCodec::<Event>::new().max_incoming(11).max_outgoing(12).clone();
    let mut buffer = BytesMut::new();
    reads_less.encode(inventory(), &mut buffer).unwrap();
    assert_eq!(
        reads_less.decode(&mut buffer).unwrap_err().to_string(),
        "Event.Inventory at byte 0: incoming frame too large: found 12 bytes, allowed 11"
    );

    let mut writes_less = FrameCodec::<Event>::new().max_incoming(12).max_outgoing(11).clone();
    assert_eq!(writes_less.decode(&mut buffer).unwrap().unwrap().unwrap(), inventory());
    let mut writer = FrameWriter::new(Vec::new()).max_outgoing(11);
    let encoded = EncodedFrame::new(&inventory()).unwrap();
    for result in [
        writes_less.encode(&inventory(), &mut buffer),
        writes_less.encode(&encoded, &mut buffer),
        writer.send(&inventory()),
        writer.send_encoded(&encoded),
    ] {
        let error = result.unwrap_err();
        assert_eq!((error.kind(), error.is_fatal()), (ErrorKind::FrameTooLarge, false));
        assert_eq!(
            error.to_string(),
            "Event.Inventory at byte 0: outgoing frame too large: found 12 bytes, allowed 11"
        );
    }
    assert!(buffer.is_empty() && writer.get_ref().is_empty());
}

#[test]
fn a_large_frame_of_no_known_message_is_named_by_its_id() {
    let mut deframer = Deframer::<Event>::new().max_incoming(11);
    deframer.push(&bytes("09000000 04000000"));
    assert_eq!(
        deframer.next_frame().unwrap_err().to_string(),
        "Event at byte 0: incoming frame with id 9 too large: found 12 bytes, allowed 11"
    );
}

#[test]
fn the_codec_takes_a_message_in_any_form() {
    let (mut codec, mut buffer) = (FrameCodec::<Event>::new(), BytesMut::new());
    let (shared, encoded) = (Arc::new(inventory()), EncodedFrame::new(&inventory()).unwrap());
    assert_eq!(encoded.clone().as_bytes().as_ptr(), encoded.as_bytes().as_ptr());
    codec.encode(inventory(), &mut buffer).unwrap();
    codec.encode(&inventory(), &mut buffer).unwrap();
    codec.encode(&shared, &mut buffer).unwrap();
    codec.encode(shared, &mut buffer).unwrap();
    codec.encode(&encoded, &mut buffer).unwrap();
    codec.encode(encoded, &mut buffer).unwrap();
    assert_eq!(buffer, bytes(FRAME).repeat(6));

    let codec: Codec = Codec::new();
    assert_eq!(*codec.from_body::<Arc<Event>>(1, &bytes("0200 0708")).unwrap(), inventory());
}

#[test]
fn an_encoded_frame_has_its_dialect_and_cannot_swallow_the_next() {
    let frame = EncodedFrame::with_codec(&inventory(), Codec::<Pdl>::new()).unwrap();
    assert_eq!(frame.as_bytes(), bytes("0800 0100 0200 0708"));
    assert_eq!(EncodedFrame::new(&Datagram::Blob(vec![1])).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_reader_gives_back_its_stream_and_what_it_read_ahead() {
    let stream = [bytes(FRAME), vec![9; 20_000]].concat();
    let mut reader = FrameReader::<_, Event>::new(&stream[..]);
    assert_eq!(reader.next_frame().unwrap(), Some(inventory()));
    let mut rest = reader.unread().to_vec();
    reader.into_inner().read_to_end(&mut rest).unwrap();
    assert_eq!(rest, [9; 20_000]);
}
