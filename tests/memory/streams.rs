//! The deframer, the blocking reader and writer, and the tokio codec.

use crate::common::bytes;
use crate::common::counting::measure;
use bytes::BytesMut;
use futures_util::{SinkExt, StreamExt};
use std::collections::VecDeque;
use std::io::{self, Read};
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use tokio_util::codec::{Decoder, Encoder, FramedRead, FramedWrite};
use tokio_util::udp::UdpFramed;
use wire_core::ErrorKind::{self, *};
use wire_core::dialect::{BaseData, Pdl};
use wire_core::frame::{Deframer, FrameCodec, FrameReader, FrameWriter};
use wire_core::{Codec, Error, Wire};

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Request {
    #[wire(id = 1)]
    Ping,
    Say(String),
}

const PING: &str = "01000000 00000000";
const SAY_HI: &str = "02000000 06000000 02000000 6869";
const MAX_FRAME: usize = 20;

fn say(text: &str) -> Request {
    Request::Say(text.into())
}

/// A message, or an error's kind and whether it is fatal.
type Outcome = Result<Request, (ErrorKind, bool)>;

fn outcome(error: Error) -> Outcome {
    Err((error.kind(), error.is_fatal()))
}

/// Collects outcomes until the stream ends or one is fatal.
fn collect(mut next: impl FnMut() -> Result<Option<Request>, Error>) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    while !matches!(outcomes.last(), Some(Err((_, true)))) {
        match next() {
            Ok(Some(message)) => outcomes.push(Ok(message)),
            Ok(None) => break,
            Err(error) => outcomes.push(outcome(error)),
        }
    }
    outcomes
}

/// A stream that gives these results, and then ends.
struct Scripted(VecDeque<io::Result<Vec<u8>>>);

impl Read for Scripted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.pop_front().unwrap_or(Ok(vec![]))?.as_slice().read(buffer)
    }
}

/// Checks that all three readers give `expected`, for pieces of every size.
#[track_caller]
fn check(digits: &str, expected: &[Outcome]) {
    let stream = bytes(digits);
    for size in 1..=stream.len() {
        let (mut deframer, mut pieces) =
            (Deframer::<Request>::new().max_incoming(MAX_FRAME), stream.chunks(size));
        let pushed = collect(|| {
            loop {
                match (deframer.next_frame()?, pieces.len()) {
                    (None, 0) => return deframer.finish().map(|()| None),
                    (None, _) => deframer.push(pieces.next().unwrap()),
                    (message, _) => return Ok(message),
                }
            }
        });
        assert_eq!(pushed, expected, "deframer, pieces of {size}");

        let script = Scripted(stream.chunks(size).map(|piece| Ok(piece.to_vec())).collect());
        let mut reader = FrameReader::<_, Request>::new(script).max_incoming(MAX_FRAME);
        assert_eq!(collect(|| reader.next_frame()), expected, "reader, pieces of {size}");

        let (mut codec, mut pieces) =
            (FrameCodec::<Request>::new().max_frame(MAX_FRAME), stream.chunks(size));
        let mut buffer = BytesMut::new();
        let decoded = collect(|| {
            loop {
                match (codec.decode(&mut buffer)?, pieces.len()) {
                    (None, 0) => return codec.decode_eof(&mut buffer)?.transpose(),
                    (None, _) => buffer.extend_from_slice(pieces.next().unwrap()),
                    (message, _) => return message.transpose(),
                }
            }
        });
        assert_eq!(decoded, expected, "codec, pieces of {size}");
    }
}

#[test]
fn frames_split_and_joined_anywhere() {
    check(&[PING, SAY_HI, PING].concat(), &[Ok(Request::Ping), Ok(say("hi")), Ok(Request::Ping)]);
}

#[test]
fn a_bad_frame_costs_only_itself() {
    for (frame, kind) in [
        ("09000000 02000000 FFFF", UnknownId),
        ("02000000 05000000 01000000 FF", InvalidText),
        ("02000000 04000000 08000000", UnexpectedEnd),
    ] {
        check(&[frame, PING].concat(), &[Err((kind, false)), Ok(Request::Ping)]);
    }
}

#[test]
fn an_impossible_header_ends_the_stream_without_its_body() {
    check(&[PING, "01000000 FFFFFFFF"].concat(), &[Ok(Request::Ping), Err((InvalidHeader, true))]);
    check("01000000 0D000000", &[Err((FrameTooLarge, true))]);
    check("02000000 0C000000 08000000 6161616161616161", &[Ok(say("aaaaaaaa"))]);

    let mut deframer = Deframer::<Request, Pdl>::new();
    deframer.push(&bytes("0300 0100"));
    assert_eq!(deframer.next_frame().unwrap_err().kind(), InvalidHeader);
}

#[test]
fn a_fatal_error_repeats_and_nothing_more_is_kept() {
    let (mut deframer, piece) = (Deframer::<Request>::new(), bytes(PING).repeat(1000));
    deframer.push(&bytes("01000000 FFFFFF7F"));
    let first = deframer.next_frame().unwrap_err().to_string();
    assert_eq!(
        first,
        "Request.Ping at byte 0: incoming frame too large: found 2147483655 bytes, allowed 1048576"
    );
    let ((), usage) = measure(|| {
        for _ in 0..100 {
            deframer.push(&piece);
            assert_eq!(deframer.next_frame().unwrap_err().to_string(), first);
        }
    });
    assert!(usage.peak < 1024, "{usage:?}");
}

#[test]
fn a_stream_that_ends_inside_a_frame_says_how_much_is_missing() {
    check(&[PING, "0100"].concat(), &[Ok(Request::Ping), Err((UnexpectedEnd, true))]);
    let cut = &bytes(SAY_HI)[..11];
    let error = FrameReader::<_, Request>::new(cut).next_frame().unwrap_err();
    assert!(error.to_string().ends_with("needs at least 14 bytes, has 11, 3 missing"), "{error}");
    assert_eq!(io::Error::from(error).kind(), io::ErrorKind::UnexpectedEof);

    let mut deframer = Deframer::<Request>::new();
    deframer.push(&bytes(PING));
    assert_eq!(deframer.finish().unwrap_err().kind(), TrailingBytes);
}

#[test]
fn memory_follows_what_is_unread_and_not_what_is_claimed_or_past() {
    let (claim, stream) = (bytes("02000000 00000F00"), bytes(SAY_HI).repeat(50_000));
    let ((), usage) = measure(|| {
        let mut deframer = Deframer::<Request>::new();
        deframer.push(&claim);
        assert_eq!(deframer.next_frame().unwrap(), None);
        assert!(FrameCodec::<Request>::new().decode(&mut claim[..].into()).unwrap().is_none());

        // An odd size, so that a piece almost never ends with a frame.
        let mut deframer = Deframer::<Request>::new();
        for piece in stream.chunks(101) {
            deframer.push(piece);
            while deframer.next_frame().unwrap().is_some() {}
        }
    });
    assert!(usage.peak < 1024, "{usage:?}");
}

#[test]
fn a_large_frame_a_byte_at_a_time_is_read_once() {
    let text = "a".repeat(500_000);
    let (frame, mut deframer) =
        (wire_core::to_vec(&say(&text)).unwrap(), Deframer::<Request>::new());
    let (messages, usage) = measure(|| {
        let push = |byte: &[u8]| {
            deframer.push(byte);
            deframer.next_frame().unwrap()
        };
        frame.chunks(1).filter_map(push).collect::<Vec<_>>()
    });
    assert_eq!(messages, [say(&text)]);
    assert!(usage.allocations < 30, "{usage:?}");
}

#[test]
fn the_codecs_limits_apply_to_each_frame() {
    let mut deframer = Deframer::<Request, _>::with_codec(Codec::<BaseData>::new().max_memory(2));
    deframer.push(&bytes(&[SAY_HI, "02000000 07000000 03000000 616263", SAY_HI].concat()));
    assert_eq!(
        collect(|| deframer.next_frame()),
        [Ok(say("hi")), Err((MemoryLimit, false)), Ok(say("hi"))]
    );
}

#[test]
fn a_timeout_loses_nothing_and_a_reset_is_fatal() {
    use io::ErrorKind::{ConnectionReset, Interrupted, WouldBlock};
    let (frame, error) = (bytes(SAY_HI), |kind: io::ErrorKind| Err(kind.into()));
    let script = [
        Ok(frame[..9].to_vec()),
        error(Interrupted),
        error(WouldBlock),
        Ok(frame[9..].to_vec()),
        error(ConnectionReset),
    ];
    let mut reader = FrameReader::<_, Request>::new(Scripted(script.into()));

    let timeout = reader.next_frame().unwrap_err();
    assert_eq!((timeout.io_error().unwrap().kind(), timeout.is_fatal()), (WouldBlock, false));
    assert_eq!(collect(|| reader.next_frame()), [Ok(say("hi")), Err((Io, true))]);
}

#[test]
fn a_broken_connection_never_looks_like_a_clean_end() {
    use io::ErrorKind::*;
    let timed_out = (!cfg!(windows)).then_some(TimedOut);
    for kind in [ConnectionReset, ConnectionAborted, HostUnreachable].into_iter().chain(timed_out) {
        let script = Scripted([Ok(bytes(PING)), Err(kind.into())].into());
        let mut reader = FrameReader::<_, Request>::new(script);
        assert_eq!(reader.next_frame().unwrap(), Some(Request::Ping));
        for _ in 0..3 {
            let error = reader.next_frame().unwrap_err();
            assert_eq!((error.io_error().unwrap().kind(), error.is_fatal()), (kind, true));
        }
    }
}

/// A serial port reports its own timeout as `TimedOut` on every system.
#[test]
fn a_stream_that_recovers_from_an_error_loses_nothing() {
    let frame = bytes(SAY_HI);
    let script =
        [Ok(frame[..9].into()), Err(io::ErrorKind::TimedOut.into()), Ok(frame[9..].into())];
    let mut reader = FrameReader::<_, Request>::new(Scripted(script.into()));
    assert_eq!(reader.next_frame().unwrap_err().kind(), Io);
    assert_eq!(collect(|| reader.next_frame()), [Ok(say("hi"))]);
}

#[tokio::test]
async fn a_bad_datagram_costs_one_error() {
    let bind = || tokio::net::UdpSocket::bind("127.0.0.1:0");
    let (sender, receiver) = (bind().await.unwrap(), bind().await.unwrap());
    sender.connect(receiver.local_addr().unwrap()).await.unwrap();
    let mut frames = UdpFramed::new(receiver, FrameCodec::<Request>::new().max_frame(MAX_FRAME));
    for (digits, kind) in [
        ("00", UnexpectedEnd),
        ("02000000 06000000 02", UnexpectedEnd),
        ("01000000 FFFFFFFF", InvalidHeader),
        ("01000000 FF000000", FrameTooLarge),
    ] {
        sender.send(&bytes(digits)).await.unwrap();
        sender.send(&bytes(SAY_HI)).await.unwrap();
        let both = async { (frames.next().await.unwrap(), frames.next().await.unwrap()) };
        let (bad, good) = tokio::time::timeout(Duration::from_secs(30), both).await.unwrap();
        assert_eq!(bad.unwrap_err().kind(), kind);
        assert_eq!(good.unwrap().0.unwrap(), say("hi"));
    }
}

#[test]
fn a_drained_deframer_gives_its_memory_back() {
    const FRAMES: usize = 300_000;
    let frame = bytes(SAY_HI);
    for unfinished in [0, 9] {
        let (mut deframer, usage) = measure(|| {
            let mut deframer = Deframer::<Request>::new();
            (0..FRAMES).for_each(|_| deframer.push(&frame));
            deframer.push(&frame[..unfinished]);
            (0..FRAMES).for_each(|_| assert_eq!(deframer.next_frame().unwrap(), Some(say("hi"))));
            deframer
        });
        assert!(usage.peak > 4 << 20 && usage.held <= 256 << 10, "{usage:?}");
        deframer.push(&frame[unfinished..]);
        assert_eq!(collect(|| deframer.next_frame()), [Ok(say("hi"))]);
    }
}

#[test]
fn writers_refuse_one_byte_over_the_limit_and_write_nothing() {
    let (most, over) = (say("aaaaaaaa"), say("aaaaaaaaa"));
    let expected = bytes("02000000 0C000000 08000000 6161616161616161");

    let mut writer = FrameWriter::new(Vec::new()).max_outgoing(MAX_FRAME);
    assert_eq!(outcome(writer.send(&over).unwrap_err()), Err((FrameTooLarge, false)));
    writer.send(&most).unwrap();
    assert_eq!(writer.get_ref(), &expected);

    let (mut codec, mut output) =
        (FrameCodec::<Request>::new().max_frame(MAX_FRAME), BytesMut::new());
    codec.encode(&most, &mut output).unwrap();
    assert_eq!(codec.encode(over, &mut output).unwrap_err().kind(), FrameTooLarge);
    let unframeable =
        FrameCodec::<Request, Pdl>::new().encode(say(&"a".repeat(32_766)), &mut output);
    assert_eq!(unframeable.unwrap_err().kind(), FrameTooLarge);
    assert_eq!(output, expected);
}

#[tokio::test]
async fn a_read_cancelled_by_select_loses_nothing() {
    let (mut client, server) = tokio::io::duplex(64);
    let mut frames = FramedRead::new(server, FrameCodec::<Request>::new());
    let frame = bytes(SAY_HI);
    let (last, start) = frame.split_last().unwrap();
    for byte in start {
        client.write_u8(*byte).await.unwrap();
        tokio::select! {
            biased;
            early = frames.next() => panic!("{early:?}"),
            () = std::future::ready(()) => {}
        }
    }
    client.write_u8(*last).await.unwrap();
    assert_eq!(frames.next().await.unwrap().unwrap().unwrap(), say("hi"));
}

#[tokio::test]
async fn a_tokio_stream_goes_on_after_a_bad_frame_and_ends_after_a_fatal_one() {
    let (client, server) = tokio::io::duplex(256);
    let mut sink = FramedWrite::new(client, FrameCodec::<Request>::new());
    sink.get_mut().write_all(&bytes("09000000 00000000")).await.unwrap();
    sink.send(Request::Ping).await.unwrap();
    sink.get_mut().write_all(&bytes(&["01000000 FFFFFFFF", PING].concat())).await.unwrap();

    let items: Vec<_> = FramedRead::new(server, FrameCodec::<Request>::new()).collect().await;
    assert!(matches!(items[..], [Ok(Err(_)), Ok(Ok(Request::Ping)), Err(_)]), "{items:?}");
}
