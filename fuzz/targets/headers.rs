//! Under every kind of header, a stream gives the same messages however it is split, and the
//! schema-driven reader agrees with the derived one.
#![no_main]

use bytes::BytesMut;
use std::sync::LazyLock;
use tokio_util::codec::Decoder;
use wire_core::__tools::Target;
use wire_core::dialect::BaseData;
use wire_core::frame::{Deframer, FrameCodec, Message, WithHeader};
use wire_core::schema::Schema;
use wire_core::{ErrorKind, Result, Wire, to_vec};
use wire_fuzz::common::frame_kinds::{Batch, Checked, Hashed, Kinds, Peer, Pulse};
use wire_fuzz::common::headers::{Carrier, Console, Datagram, Login, Packed, Varied};
use wire_fuzz::{assert_same, frame, limited, within_limit};

const MAX_FRAME: usize = 300;

static SCHEMAS: LazyLock<[Schema; 2]> =
    LazyLock::new(|| [Schema::of::<Carrier>().unwrap(), Schema::of::<Kinds>().unwrap()]);
static CARRIER: LazyLock<Target<'static>> =
    LazyLock::new(|| Target::new(&SCHEMAS[0], None).unwrap());
static KINDS: LazyLock<Target<'static>> = LazyLock::new(|| Target::new(&SCHEMAS[1], None).unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, piece, rest @ ..] = data else { return };
    let piece: usize = usize::from(*piece) + 1;
    match choice % 16 {
        0 => split::<WithHeader<Console>>(rest, piece),
        1 => split::<WithHeader<Packed>>(rest, piece),
        2 => split::<WithHeader<Varied>>(rest, piece),
        3 => split::<Login>(rest, piece),
        4 => split::<WithHeader<Datagram>>(rest, piece),
        5 => split::<Batch>(rest, piece),
        6 => split::<Checked>(rest, piece),
        7 => split::<Peer>(rest, piece),
        8 => split::<WithHeader<Pulse>>(rest, piece),
        9 => split::<Hashed>(rest, piece),
        10..13 => inspect::<Kinds>(&KINDS, &frame::<BaseData>(rest)),
        _ => inspect::<Carrier>(&CARRIER, &frame::<BaseData>(rest)),
    }
});

fn inspect<P: Wire + PartialEq + std::fmt::Debug>(target: &Target<'_>, input: &[u8]) {
    match (within_limit(|| limited::<BaseData>().from_slice::<P>(input)), target.decode(input)) {
        (Err(error), _) if error.kind() == ErrorKind::MemoryLimit => {}
        (Ok(carrier), Ok(json)) => {
            let bytes: Vec<u8> = target.encode(&json, usize::MAX).unwrap();
            assert_same::<BaseData, P>(&wire_core::from_slice(&bytes).unwrap(), &carrier);
        }
        // Input that is too short can have another fault before its end.
        (Err(error), Err(_)) if error.kind() == ErrorKind::UnexpectedEnd => {}
        (Err(error), Err((kind, offset))) => {
            assert_eq!((kind, offset), (error.kind(), error.offset()), "{error}");
        }
        (derived, inspected) => panic!("derived {derived:?}, inspected {inspected:?}"),
    }
}

/// Each frame as it is written again, or the kind of an error that costs one frame.
type Events = Vec<Result<Vec<u8>, ErrorKind>>;

/// Returns false after a fatal error.
fn drain<M: Wire>(events: &mut Events, mut next: impl FnMut() -> Result<Option<M>>) -> bool {
    loop {
        match next() {
            Ok(None) => return true,
            Ok(Some(message)) => events.push(Ok(to_vec(&message).unwrap())),
            Err(error) if error.is_fatal() => return false,
            Err(error) => events.push(Err(error.kind())),
        }
    }
}

fn split<M: Message + Wire>(stream: &[u8], piece: usize) {
    let deframed = |piece: usize| {
        let (mut events, mut deframer) =
            (Events::new(), Deframer::<M>::new().max_incoming(MAX_FRAME));
        let goes_on: bool = stream.chunks(piece).all(|piece| {
            deframer.push(piece);
            drain(&mut events, || deframer.next_frame())
        });
        (events, goes_on && deframer.finish().is_ok())
    };
    let whole = deframed(usize::MAX);
    assert_eq!(deframed(piece), whole);

    let (mut events, mut buffer) = (Events::new(), BytesMut::new());
    let mut codec = FrameCodec::<M>::new().max_frame(MAX_FRAME);
    let goes_on: bool = stream.chunks(piece).all(|piece| {
        buffer.extend_from_slice(piece);
        drain(&mut events, || codec.decode(&mut buffer)?.transpose())
    });
    assert_eq!((events, goes_on && buffer.is_empty()), whole);
}
