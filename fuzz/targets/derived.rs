//! A derived read keeps to its memory limit, and what it accepts is written back as an equal value.
#![no_main]

use std::fmt::Debug;
use wire_core::dialect::Dialect;
use wire_core::{Codec, Wire};
use wire_fuzz::common::protocol::Packet;
use wire_fuzz::native::{Borrowed, Native};
use wire_fuzz::{assert_same, frame, in_a_dialect, limited, within_limit};

libfuzzer_sys::fuzz_target!(|data: &[u8]| in_a_dialect!(check, data));

fn check<D: Dialect>(data: &[u8]) {
    round_trip::<D, Packet>(&frame::<D>(data));
    round_trip::<D, wire_fuzz::common::expressions::Packet>(&frame::<D>(data));
    round_trip::<D, Native>(data);
    let codec = limited::<D>();
    if let Ok((value, _)) = within_limit(|| codec.from_prefix::<Borrowed<'_>>(data)) {
        let bytes = codec.to_vec(&value).unwrap();
        assert_eq!(Codec::<D>::new().from_slice::<Borrowed<'_>>(&bytes).unwrap(), value);
    }
}

fn round_trip<D: Dialect, T: Wire + PartialEq + Debug>(input: &[u8]) {
    let codec = Codec::<D>::new();
    match within_limit(|| limited::<D>().from_prefix::<T>(input)) {
        Ok((value, _)) => {
            let bytes = codec.to_vec(&value).unwrap();
            assert_eq!(bytes.len(), codec.wire_size(&value));
            assert_same::<D, T>(&codec.from_slice(&bytes).unwrap(), &value);
        }
        Err(error) => assert!(error.offset() <= input.len() && !error.to_string().is_empty()),
    }
}
