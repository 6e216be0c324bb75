//! All three stream readers give the same messages and errors, however the stream is split.
#![no_main]

use bytes::BytesMut;
use tokio_util::codec::Decoder;
use wire_core::dialect::Dialect;
use wire_core::frame::{Deframer, FrameCodec, FrameReader};
use wire_core::{Error, Result};
use wire_fuzz::common::counting::measure;
use wire_fuzz::common::protocol::Packet;
use wire_fuzz::{MEMORY_LIMIT, in_a_dialect, limited};

const MAX_FRAME: usize = 600;

libfuzzer_sys::fuzz_target!(|data: &[u8]| in_a_dialect!(check, data));

fn check<D: Dialect>(data: &[u8]) {
    let [piece, stream @ ..] = data else { return };
    let piece = usize::from(*piece) + 1;
    let expected = deframed::<D>(stream, usize::MAX);
    let (split, usage) = measure(|| deframed::<D>(stream, piece));
    assert!(usage.peak as usize <= 2 * MEMORY_LIMIT + 4 * (MAX_FRAME + piece), "{usage:?}");
    assert_eq!(split, expected);
    assert_eq!(blocking::<D>(stream), expected);
    assert_eq!(tokio::<D>(stream, piece), expected);
}

/// A digest of all that a reader gave, up to its first fatal error.
#[derive(Debug, Default, PartialEq)]
struct Log {
    digest: u64,
    is_over: bool,
}

impl Log {
    fn drain<D: Dialect>(&mut self, mut next: impl FnMut() -> Result<Option<Packet>>) {
        while let Some(item) = (!self.is_over).then(&mut next).and_then(Result::transpose) {
            self.is_over = item.as_ref().is_err_and(Error::is_fatal);
            let bytes = item.map_or_else(
                |error| error.to_string().into(),
                |packet| limited::<D>().to_vec(&packet).unwrap(),
            );
            self.digest = bytes
                .iter()
                .fold(self.digest + 1, |sum, &byte| (sum * 257 + u64::from(byte)) % (1 << 53));
        }
    }
}

fn deframed<D: Dialect>(stream: &[u8], piece: usize) -> Log {
    let (mut log, mut deframer) =
        (Log::default(), Deframer::with_codec(limited::<D>()).max_incoming(MAX_FRAME));
    for piece in stream.chunks(piece) {
        deframer.push(piece);
        log.drain::<D>(|| deframer.next_frame());
    }
    log.drain::<D>(|| deframer.finish().map(|()| None));
    log
}

fn blocking<D: Dialect>(stream: &[u8]) -> Log {
    let (mut log, mut reader) =
        (Log::default(), FrameReader::with_codec(stream, limited::<D>()).max_incoming(MAX_FRAME));
    log.drain::<D>(|| reader.next_frame());
    log
}

fn tokio<D: Dialect>(stream: &[u8], piece: usize) -> Log {
    let mut codec = FrameCodec::<Packet, D>::with_codec(limited()).max_frame(MAX_FRAME);
    let (mut log, mut buffer) = (Log::default(), BytesMut::new());
    for piece in stream.chunks(piece) {
        buffer.extend_from_slice(piece);
        log.drain::<D>(|| codec.decode(&mut buffer)?.transpose());
    }
    log.drain::<D>(|| codec.decode_eof(&mut buffer)?.transpose());
    log
}
