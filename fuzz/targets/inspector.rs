//! The schema-driven reader gives the derived one's value, or its kind of error and offset.
#![no_main]

use wire_core::ErrorKind::{DepthLimit, MemoryLimit, UnexpectedEnd};
use wire_core::dialect::Dialect;
use wire_fuzz::common::protocol::Packet;
use wire_fuzz::{assert_same, frame, in_a_dialect, limited};

libfuzzer_sys::fuzz_target!(|data: &[u8]| in_a_dialect!(check, data));

fn check<D: Dialect>(data: &[u8]) {
    let (codec, input) = (limited::<D>(), frame::<D>(data));
    let derived = codec.from_slice::<Packet>(&input);
    // Each reader counts depth and memory in its own way.
    if derived.as_ref().is_err_and(|error| matches!(error.kind(), DepthLimit | MemoryLimit)) {
        return;
    }
    let target = wire_fuzz::target::<D>();
    match (derived, target.decode(&input)) {
        (Ok(packet), Ok(json)) => {
            let bytes = target.encode(&json, usize::MAX).unwrap();
            assert_same::<D, Packet>(&codec.from_slice(&bytes).unwrap(), &packet);
        }
        // Input that is too short can have another fault before its end.
        (Err(error), Err(_)) if error.kind() == UnexpectedEnd => {}
        (Err(error), Err((kind, offset))) => {
            assert_eq!((kind, offset), (error.kind(), error.offset()), "{error}");
        }
        (derived, inspected) => panic!("derived {derived:?}, inspected {inspected:?}"),
    }
}
