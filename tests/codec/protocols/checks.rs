//! What the messages of every protocol go through.

use crate::common::{bytes, check_in, check_open_ended};
use std::any::type_name;
use std::fmt::Debug;
use wire_core::__tools::Target;
use wire_core::dialect::Dialect;
use wire_core::frame::{Deframer, Message};
use wire_core::{Codec, Wire};

/// Checks a value that is all of its input, in derived code and in the inspector.
#[track_caller]
pub(super) fn datagram<D: Dialect, T: Wire + PartialEq + Debug>(value: T, digits: &str) {
    check_open_ended::<D, T>(&value, digits);
    inspect::<D, T>(&bytes(digits), &bytes(digits));
}

/// Checks input that is read as `value`, which is then written with other bytes.
#[track_caller]
pub(super) fn rewritten<D: Dialect, T: Wire + PartialEq + Debug>(
    value: T,
    input: &str,
    output: &str,
) {
    assert_eq!(Codec::<D>::new().from_slice::<T>(&bytes(input)).unwrap(), value);
    check_open_ended::<D, T>(&value, output);
    inspect::<D, T>(&bytes(input), &bytes(output));
}

/// Checks each frame alone. Then sends them all through one deframer, a byte at a time.
#[track_caller]
pub(super) fn stream<D: Dialect, M: Message + Wire + PartialEq + Debug>(frames: Vec<(M, &str)>) {
    let mut deframer = Deframer::<M, D>::new();
    for (message, digits) in frames {
        let frame = bytes(digits);
        for (offset, &byte) in frame.iter().enumerate() {
            deframer.push(&[byte]);
            let expected = (offset + 1 == frame.len()).then_some(&message);
            assert_eq!(deframer.next_frame().unwrap().as_ref(), expected, "at byte {offset}");
        }
        check_in::<D, M>(message, digits);
        inspect::<D, M>(&frame, &frame);
    }
    deframer.finish().unwrap();
}

#[track_caller]
fn inspect<D: Dialect, T: Wire>(input: &[u8], output: &[u8]) {
    let schema = Codec::<D>::new().schema::<T>().unwrap();
    // The schema of a `WithHeader<M>` is that of `M`.
    let name = type_name::<T>().trim_end_matches('>').rsplit("::").next();
    let target = Target::new(&schema, name).unwrap();
    let json = target.decode(input).unwrap();
    let written = target.encode(&json, usize::MAX).unwrap();
    assert_eq!(hex::encode(written), hex::encode(output), "{json}");
}
