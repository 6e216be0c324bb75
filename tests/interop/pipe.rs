//! A list of samples each way, through standard input and output.

use crate::peer::Peer;
use crate::sample::{self, Sample};
use wire_core::Codec;
use wire_core::dialect::{ByteArray, Dialect, DotNet};

fn exchange<D: Dialect>(peer: Peer) {
    let codec = Codec::<D>::new();
    let output = peer.finish(&codec.to_vec(&sample::ours()).unwrap());
    assert_eq!(codec.from_slice::<Vec<Sample>>(&output).unwrap(), sample::theirs());
}

#[test]
#[ignore = "needs mcs and mono"]
fn dot_net_with_csharp() {
    exchange::<DotNet>(Peer::csharp(&["pipe"]));
}

#[test]
#[ignore = "needs g++"]
fn byte_array_with_cpp() {
    exchange::<ByteArray>(Peer::cpp(&["pipe"]));
}
