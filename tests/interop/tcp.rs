//! Frames each way over TCP. Each side sends its frames twice: in small pieces, then in one write.

use crate::peer::{Peer, listen};
use crate::sample::{self, Sample};
use std::io::Write;
use std::net::Shutdown;
use std::thread::sleep;
use std::time::Duration;
use wire_core::dialect::{BaseData, Dialect, Pdl};
use wire_core::frame::{FrameReader, FrameWriter};
use wire_core::{Codec, Wire};

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Frame {
    #[wire(id = 1001)]
    Sample(Sample),
    #[wire(id = 1002)]
    Heartbeat,
}

fn frames(samples: Vec<Sample>) -> impl Iterator<Item = Frame> {
    samples.into_iter().flat_map(|sample| [Frame::Sample(sample), Frame::Heartbeat])
}

fn exchange<D: Dialect>(start: fn(&[&str]) -> Peer, mode: &str) {
    let (listener, port) = listen();
    let mut peer = start(&[mode, &port]);
    let mut stream = peer.accept(&listener);

    let mut writer = FrameWriter::with_codec(Vec::new(), Codec::<D>::new());
    frames(sample::ours()).for_each(|frame| writer.send(&frame).unwrap());
    for piece in writer.get_ref().chunks(7) {
        stream.write_all(piece).unwrap();
        sleep(Duration::from_millis(1));
    }
    stream.write_all(writer.get_ref()).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();

    let mut reader = FrameReader::<_, Frame, D>::with_codec(stream, Codec::new());
    for expected in frames(sample::theirs()).chain(frames(sample::theirs())) {
        assert_eq!(reader.next_frame().unwrap(), Some(expected));
    }
    assert_eq!(reader.next_frame().unwrap(), None);
    peer.finish(&[]);
}

#[test]
#[ignore = "needs mcs and mono"]
fn base_data_with_csharp() {
    exchange::<BaseData>(Peer::csharp, "base-data");
}

#[test]
#[ignore = "needs mcs and mono"]
fn pdl_with_csharp() {
    exchange::<Pdl>(Peer::csharp, "pdl");
}

#[test]
#[ignore = "needs g++"]
fn base_data_with_cpp() {
    exchange::<BaseData>(Peer::cpp, "base-data");
}

#[test]
#[ignore = "needs g++"]
fn pdl_with_cpp() {
    exchange::<Pdl>(Peer::cpp, "pdl");
}
