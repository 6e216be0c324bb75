//! A header with no length: the frame ends with its fields.

use crate::common::headers::{Account, Datagram, Login, LoginHead, login};
use crate::common::{bytes, check, check_open_ended, refused, unwritable};
use crate::headers::check_streams;
use bytes::BytesMut;
use std::cell::Cell;
use tokio_util::codec::Decoder;
use wire_core::dialect::{BaseData, Context};
use wire_core::frame::{Deframer, FrameCodec, FrameWriter, Message};
use wire_core::{Decode, ErrorKind, Failed, Reader, Result, Wire, to_vec};

#[test]
fn the_frame_ends_with_its_fields() {
    check(Login::Leave, "00");
    check(Login::Challenge(Account { name: "a".into(), proof: vec![7] }), "01 0600 0100000061 07");
    check_open_ended::<BaseData, _>(&Datagram::Blob(vec![1]), "FFFF 0000 02 0100");
    check_open_ended::<BaseData, _>(&Datagram::Strange(9, vec![1]), "FFFF 0000 09 01");
    unwritable(&(Datagram::Blob(vec![1]), 0u8), ErrorKind::Invalid);
    assert!(refused::<Login>("09", ErrorKind::UnknownId).is_fatal());
}

#[test]
fn every_stream_type_reads_them_however_they_are_split() {
    check_streams::<BaseData, _>(login);
}

#[test]
fn an_unknown_id_or_a_bad_body_is_fatal_and_is_repeated() {
    let cases = [
        ("09", ErrorKind::UnknownId),
        ("03 FF00", ErrorKind::InvalidText),
        // The size says that the value is whole, so more bytes would not help.
        ("01 0400 09000000", ErrorKind::UnexpectedEnd),
        ("02 FFFFFF00", ErrorKind::FrameTooLarge),
    ];
    for (digits, kind) in cases {
        let mut deframer = Deframer::<Login>::new();
        deframer.push(&bytes(&format!("00 {digits}")));
        assert_eq!(deframer.next_frame().unwrap(), Some(Login::Leave));
        for _ in 0..2 {
            let error = deframer.next_frame().unwrap_err();
            assert_eq!((error.kind(), error.is_fatal()), (kind, true), "{error}");
            deframer.push(&[0; 20]);
        }
    }
}

#[test]
fn a_frame_may_be_just_as_long_as_the_limit() {
    let frame = to_vec(&Login::Notice("a".repeat(8))).unwrap();
    for piece in [1, 100] {
        assert_eq!(count_frames::<Login>(&frame.repeat(2), piece, 10).unwrap(), 2);
        assert_eq!(
            count_frames::<Login>(&frame.repeat(2), piece, 9).unwrap_err().kind(),
            ErrorKind::FrameTooLarge
        );
    }
    let error = count_frames::<Login>(&bytes("01 0600 01000000"), 1, 100).unwrap_err();
    assert_eq!(
        error.to_string(),
        "Login at byte 0: input ends early: needs at least 9 bytes, has 7, 2 missing"
    );
}

#[test]
fn what_depends_on_the_end_needs_a_datagram() {
    for message in [
        Datagram::Info { header: 1, challenge: 2 },
        Datagram::Blob(vec![1]),
        Datagram::Strange(9, vec![]),
    ] {
        let frame = to_vec(&message).unwrap();
        assert_eq!(
            count_frames::<Datagram>(&frame, 100, 100).unwrap_err().kind(),
            ErrorKind::Unsupported
        );
        // `UdpFramed` reads each datagram so.
        let read = FrameCodec::<Datagram>::new().decode_eof(&mut BytesMut::from(&frame[..]));
        assert_eq!(read.unwrap().unwrap().unwrap(), message);
    }
    let mut writer = FrameWriter::new(Vec::new());
    let error = writer.send(&Datagram::Blob(vec![1])).unwrap_err();
    assert_eq!(
        (error.kind(), error.path(), writer.get_ref().len()),
        (ErrorKind::Invalid, "Blob", 0)
    );
}

fn count_frames<M: Message + for<'de> Decode<'de>>(
    stream: &[u8],
    piece: usize,
    max_frame: usize,
) -> Result<usize> {
    let (mut deframer, mut count) = (Deframer::<M>::new().max_incoming(max_frame), 0);
    for piece in stream.chunks(piece) {
        deframer.push(piece);
        while deframer.next_frame()?.is_some() {
            count += 1;
        }
    }
    deframer.finish().map(|()| count)
}

thread_local! {
    static ATTEMPTS: Cell<usize> = const { Cell::new(0) };
}

/// Takes no bytes, and counts how often its frame is read.
#[derive(Wire)]
#[wire(write_only)]
struct Counter;

impl Decode<'_> for Counter {
    fn decode<C: Context>(_: &mut Reader<'_, '_>) -> Result<Self, Failed> {
        ATTEMPTS.set(ATTEMPTS.get() + 1);
        Ok(Self)
    }
}

#[derive(Wire)]
#[wire(framed, header = LoginHead, count = u32)]
enum Large {
    Bytes(Counter, Vec<u8>),
    Text(Counter, #[wire(len = nul)] String),
    Names(Counter, #[wire(len = u8)] Vec<String>),
}

#[test]
fn a_frame_is_not_read_again_until_it_may_be_whole() {
    let cases = [
        (Large::Bytes(Counter, vec![1; 500_000]), 3),
        (Large::Text(Counter, "a".repeat(500_000)), 3),
        (Large::Names(Counter, vec!["abc".into(); 20_000]), 60),
    ];
    for (message, most) in cases {
        ATTEMPTS.set(0);
        assert_eq!(count_frames::<Large>(&to_vec(&message).unwrap(), 1, 1 << 20).unwrap(), 1);
        assert!(ATTEMPTS.get() <= most, "{} attempts", ATTEMPTS.get());
    }
}

#[test]
fn reading_again_is_bounded() {
    #[derive(Wire)]
    #[wire(framed, header = LoginHead)]
    enum Bulky {
        It(#[wire(count = u32)] Vec<u8>, #[wire(count = flagged)] Vec<u8>),
    }
    // Each byte of the second list makes the first be read again.
    let frame = |tail: usize| to_vec(&Bulky::It(vec![0; 1_000_000], vec![0; tail])).unwrap();
    assert_eq!(count_frames::<Bulky>(&frame(60), 1, 1 << 20).unwrap(), 1);
    let error = count_frames::<Bulky>(&frame(70), 1, 1 << 20).unwrap_err();
    assert_eq!((error.kind(), error.is_fatal()), (ErrorKind::FrameTooLarge, true));
    assert!(error.to_string().contains("too many pieces"), "{error}");
    assert_eq!(count_frames::<Bulky>(&frame(20_000), 8 << 10, 1 << 20).unwrap(), 1);
}
