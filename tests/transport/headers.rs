//! Header structs, and the widths of a dialect's header.

use crate::common::headers::*;
use crate::common::{
    bytes, check, check_in, check_write, refused, refused_in, unwritable, unwritable_in,
};
use bytes::BytesMut;
use fastrand::Rng;
use std::fmt::Debug;
use tokio_util::codec::{Decoder, Encoder};
use wire_core::dialect::{BaseData, Covers, DarkRift, Dialect, Format, Minecraft, Mirror, Width};
use wire_core::frame::{Deframer, FrameCodec, FrameReader, FrameWriter, Message, WithHeader};
use wire_core::{Codec, ErrorKind, Wire, fixed_size, from_slice, max_size, to_vec};

const PACKED_PING: &str = "57 A1 002F 00 02000000 0009 01FE0004 3FC00000 FFFFFFFFFFFFFFFF";

fn unknown(size: usize) -> Plain {
    Plain::Unknown(9, vec![0; size])
}

#[test]
fn the_id_and_the_length_are_filled_in() {
    let head = ConsoleHead { size: 99, request: 7, kind: 99 };
    check(WithHeader::new(head, Console::Ping), "08000000 07000000 01000000");
    let frame: WithHeader<Console> = from_slice(&bytes("08000000 07000000 01000000")).unwrap();
    assert_eq!(frame.header, ConsoleHead { size: 8, request: 7, kind: 1 });
    assert_ne!(frame, WithHeader::from(Console::Ping));
    check_write::<BaseData, _>(
        &WithHeader::new(frame.header, &Console::Ping),
        "08000000 07000000 01000000",
    );
}

#[test]
fn a_bare_message_has_the_default_header() {
    check(Packed::Ping, PACKED_PING);
    check(Padded::Unknown(7, vec![1, 2]), "0700 00 02000000 0102");
    assert_eq!(from_slice::<Console>(&bytes("08000000 07000000 01000000")).unwrap(), Console::Ping);
}

#[test]
fn a_header_follows_the_dialect_of_its_enum() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = ConsoleHead, dialect = DarkRift)]
    enum Pinned<T> {
        #[wire(id = -1)]
        Value(T),
    }
    check(WithHeader::from(Pinned::Value(5u8)), "00000009 00000000 FFFFFFFF 05");
    check_in::<DarkRift, _>(Console::Ping, "00000008 00000000 00000001");
}

#[test]
fn a_length_of_variable_size_grows_with_its_frame() {
    check_in::<Minecraft, _>(unknown(126), &format!("7F 09 {}", "00".repeat(126)));
    check_in::<Minecraft, _>(unknown(127), &format!("8001 09 {}", "00".repeat(127)));
    check_in::<Mirror, _>(unknown(298), &format!("F13C 0900 {}", "00".repeat(298)));
    check_in::<ThreeBytes, _>(unknown(1), "000004 000009 00");
    // 128 would need a second byte, which the length then counts too.
    check_in::<CountsItself, _>(unknown(125), &format!("09 7F {}", "00".repeat(125)));
    check_in::<CountsItself, _>(unknown(126), &format!("09 8101 {}", "00".repeat(126)));
    check(Varied::Unknown(9, vec![0; 124]), &format!("00 8101 00 09 {}", "00".repeat(124)));
}

#[test]
fn a_padded_id_counts_with_all_its_bytes() {
    let frame = Codec::<Minecraft>::new().from_slice::<Plain>(&bytes("8400 898000 AB"));
    assert_eq!(frame.unwrap(), Plain::Unknown(9, vec![0xAB]));
    refused_in::<Minecraft, Plain>("02 898000", ErrorKind::InvalidHeader);
}

#[test]
fn a_bad_header_is_fatal_and_names_its_field() {
    let cases = [
        (refused::<Console>("07000000 00000000 01000000", ErrorKind::InvalidHeader), ""),
        (refused::<Console>("FFFFFFFF 00000000 01000000", ErrorKind::InvalidHeader), ""),
        (refused::<Packed>(&PACKED_PING.replace("57", "58"), ErrorKind::InvalidMagic), "header"),
        (
            refused::<Packed>(&PACKED_PING.replace("02000000", "03000000"), ErrorKind::UnknownTag),
            "header.mood",
        ),
        (refused_in::<Minecraft, Plain>("FFFFFFFFFF 01", ErrorKind::InvalidInteger), ""),
        (refused_in::<Minecraft, Plain>("FFFFFFFF0F 01", ErrorKind::InvalidHeader), ""),
    ];
    for (error, path) in cases {
        assert_eq!((error.is_fatal(), error.path()), (true, path), "{error}");
    }
}

#[test]
fn what_a_header_cannot_hold_is_refused() {
    struct Tiny;
    impl Dialect for Tiny {
        const FORMAT: Format =
            BaseData::FORMAT.length_then_id(Width::U8, Width::U8).length_covers(Covers::Rest);
    }
    assert_eq!(Codec::<Tiny>::new().to_vec(&unknown(254)).unwrap()[..2], [255, 9]);
    let error = unwritable_in::<Tiny, _>(&unknown(255), ErrorKind::FrameTooLarge);
    assert_eq!(error.to_string(), "Plain at byte 0: frame too large: found 257 bytes, allowed 256");

    assert_eq!(to_vec(&Packed::Unknown(3, vec![0; 32767 - 23])).unwrap().len(), 32771);
    unwritable(&Packed::Unknown(3, vec![0; 32768 - 23]), ErrorKind::FrameTooLarge);
    assert_eq!(unwritable(&Packed::Unknown(32, vec![]), ErrorKind::Invalid).path(), "header.id");
    let head = PackedHead { version: 8, ..PackedHead::default() };
    assert_eq!(
        unwritable(&WithHeader::new(head, Packed::Ping), ErrorKind::Invalid).path(),
        "header.version"
    );
}

#[test]
fn constant_sizes_include_the_header() {
    #[derive(Wire)]
    #[wire(framed, header = LoginHead)]
    enum Step {
        Left(u16),
        Right(i16),
    }
    #[derive(Wire)]
    #[wire(framed)]
    enum Wide {
        #[wire(id = 300)]
        Bytes(#[wire(count = none)] [u8; 126]),
    }
    assert_eq!((fixed_size::<Step>(), max_size::<WithHeader<Step>>()), (Some(3), Some(3)));
    assert_eq!(Codec::<Minecraft>::new().max_size::<Wide>(), Some(2 + 2 + 126));
}

#[test]
fn a_packed_header_with_a_conversion_works() {
    #[derive(Wire, Default, Clone, Copy)]
    #[repr(C, packed)]
    struct Head {
        #[wire(via = u32)]
        letter: char,
        #[wire(frame_id)]
        r#type: u16,
        #[wire(skip)]
        _note: u8,
        #[wire(frame_length = frame)]
        size: u64,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head)]
    enum Only {
        It(u8),
    }
    let frame = WithHeader::new(Head { letter: 'A', ..Head::default() }, Only::It(1));
    let written = to_vec(&frame).unwrap();
    assert_eq!(written, bytes("41000000 0000 0F00000000000000 01"));
    assert!(from_slice::<WithHeader<Only>>(&written).unwrap() == frame);
    refused::<Only>("41000000 0000 FFFFFFFFFFFFFFFF 01", ErrorKind::UnexpectedEnd);
}

/// Sends seeded messages through every stream type, a few bytes at a time.
#[track_caller]
pub fn check_streams<D: Dialect, M: Message + Wire + PartialEq + Debug>(make: fn(&mut Rng) -> M) {
    let messages: Vec<M> = (0..60).map(|seed| make(&mut Rng::with_seed(seed))).collect();
    let (mut writer, mut encoded) =
        (FrameWriter::with_codec(Vec::new(), Codec::<D>::new()), BytesMut::new());
    for message in &messages {
        writer.send(message).unwrap();
        FrameCodec::<M, D>::new().encode(message, &mut encoded).unwrap();
    }
    let stream = writer.into_inner();
    assert_eq!(stream, encoded);

    let mut reader = FrameReader::<_, M, D>::new(&stream[..]);
    assert_eq!(std::iter::from_fn(|| reader.next_frame().unwrap()).collect::<Vec<M>>(), messages);
    for size in [1, 2, 7, 1000] {
        let (mut deframer, mut codec) = (Deframer::<M, D>::new(), FrameCodec::<M, D>::new());
        let (mut deframed, mut decoded, mut buffer) = (Vec::new(), Vec::new(), BytesMut::new());
        for piece in stream.chunks(size) {
            deframer.push(piece);
            buffer.extend_from_slice(piece);
            deframed.extend(std::iter::from_fn(|| deframer.next_frame().unwrap()));
            decoded.extend(std::iter::from_fn(|| {
                codec.decode(&mut buffer).unwrap().map(Result::unwrap)
            }));
        }
        deframer.finish().unwrap();
        assert_eq!((&deframed, &decoded), (&messages, &messages));
    }
}

#[test]
fn every_stream_type_reads_every_header_however_it_is_split() {
    check_streams::<BaseData, _>(console);
    check_streams::<BaseData, _>(packed);
    check_streams::<BaseData, _>(varied);
    check_streams::<BaseData, _>(padded);
    check_streams::<Minecraft, _>(plain);
    check_streams::<Mirror, _>(plain);
    check_streams::<DarkRift, _>(plain);
    check_streams::<CountsItself, _>(plain);
}

#[test]
fn a_split_length_is_judged_as_soon_as_its_header_is_whole() {
    let mut deframer = Deframer::<Plain, Minecraft>::new().max_incoming(1000);
    for byte in [0x80, 0x80, 0x01] {
        deframer.push(&[byte]);
        assert_eq!(deframer.next_frame().unwrap(), None);
        assert_eq!(deframer.finish().unwrap_err().kind(), ErrorKind::UnexpectedEnd);
    }
    deframer.push(&[0x01, 0xEE]);
    for _ in 0..2 {
        let error = deframer.next_frame().unwrap_err();
        assert!(error.is_fatal());
        assert_eq!(
            error.to_string(),
            "Plain.Ping at byte 0: incoming frame too large: found 16387 bytes, allowed 1000"
        );
    }
}

#[test]
fn a_bad_body_costs_one_frame() {
    let mut deframer = Deframer::<WithHeader<Console>>::new();
    deframer.push(&bytes("09000000 00000000 02000000 05  08000000 07000000 01000000"));
    assert!(!deframer.next_frame().unwrap_err().is_fatal());
    assert_eq!(deframer.next_frame().unwrap().unwrap().header.request, 7);
}

#[test]
fn a_reader_can_go_on_with_other_messages() {
    let stream = bytes("08000000 07000000 01000000  03 6100  00");
    let mut reader = FrameReader::<_, Console>::new(&stream[..]);
    assert_eq!(reader.next_frame().unwrap(), Some(Console::Ping));
    let mut reader = reader.switch_to::<Login>();
    assert_eq!(reader.next_frame().unwrap(), Some(Login::Notice("a".into())));
    assert_eq!(reader.next_frame().unwrap(), Some(Login::Leave));
}

#[test]
fn a_broken_stream_stays_broken_for_other_messages() {
    let mut deframer = Deframer::<Login>::new();
    deframer.push(&bytes("09 00 00 00000000"));
    assert!(deframer.next_frame().unwrap_err().is_fatal());
    let mut deframer = deframer.switch_to::<Padded>();
    assert!(
        deframer.next_frame().unwrap_err().is_fatal() && deframer.finish().unwrap_err().is_fatal()
    );
    assert!(deframer.switch_to::<Login>().next_frame().unwrap_err().is_fatal());
}
