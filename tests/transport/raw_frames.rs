//! Frames whose body is the user's to change.

use crate::common::headers::{Console, ConsoleHead, LoginHead, Plain};
use crate::common::{bytes, check, check_in, check_open_ended, unwritable_in};
use std::error::Error;
use wire_core::dialect::{BaseData, Hazel, Minecraft};
use wire_core::frame::{FrameReader, FrameWriter, Message, RawFrame, WithHeader};
use wire_core::{Codec, ErrorKind};

const CODEC: Codec = Codec::new();

#[test]
fn a_raw_frame_has_any_header() {
    check(RawFrame::<()>::new(-2, vec![7]), "FEFFFFFF 01000000 07");
    check_in::<Minecraft, _>(RawFrame::<()>::new(300, vec![7]), "03 AC02 07");
    let head = ConsoleHead { request: 5, ..ConsoleHead::default() };
    check(
        WithHeader::new(head, RawFrame::<ConsoleHead>::new(2, vec![7])),
        "09000000 05000000 02000000 07",
    );
    check_open_ended::<BaseData, _>(&RawFrame::<LoginHead>::new(2, vec![7]), "02 07");
    unwritable_in::<Hazel, _>(&RawFrame::<()>::new(256, vec![]), ErrorKind::Invalid);
}

#[test]
fn a_body_can_be_read_with_a_default_header() {
    let frame: WithHeader<Console> = CODEC.from_body(1, &[]).unwrap();
    assert_eq!((frame.id(), frame.header), (1, ConsoleHead::default()));
}

/// Its key goes on from one frame to the next, as that of a stream cipher does.
struct Cipher(u8);

impl Cipher {
    fn apply(&mut self, body: &mut [u8]) {
        for byte in body {
            *byte ^= self.0;
            self.0 = self.0.wrapping_add(1);
        }
    }

    fn seal(&mut self, message: &Plain) -> RawFrame {
        let mut body = Vec::new();
        CODEC.append_body(message, &mut body).unwrap();
        body.push(checksum(&body));
        self.apply(&mut body);
        RawFrame::new(message.id(), body)
    }

    fn open(&mut self, mut frame: RawFrame) -> Result<Plain, Box<dyn Error>> {
        self.apply(frame.body_mut());
        match frame.body().split_last() {
            Some((&sum, body)) if sum == checksum(body) => Ok(CODEC.from_body(frame.id(), body)?),
            _ => Err("wrong checksum".into()),
        }
    }
}

fn checksum(body: &[u8]) -> u8 {
    body.iter().fold(0, |sum, byte| sum.wrapping_add(*byte))
}

#[test]
fn a_checksum_and_a_cipher_go_between_the_stream_and_the_messages() {
    let messages = [Plain::Say { text: "a".into(), is_loud: true }, Plain::Ping, Plain::Ping];
    let (mut writer, mut cipher) = (FrameWriter::new(Vec::new()), Cipher(0x10));
    messages.iter().for_each(|message| writer.send(&cipher.seal(message)).unwrap());
    let mut stream = writer.into_inner();
    assert_eq!(
        stream,
        bytes("02000000 07000000 11111213 75 14 75  01000000 01000000 17  01000000 01000000 18")
    );

    stream[23] ^= 1;
    let (mut reader, mut cipher) = (FrameReader::<_, RawFrame>::new(&stream[..]), Cipher(0x10));
    let opened =
        std::iter::from_fn(|| reader.next_frame().unwrap()).map(|frame| cipher.open(frame).ok());
    let [say, _, ping] = messages;
    assert_eq!(opened.collect::<Vec<_>>(), [Some(say), None, Some(ping)]);
}
