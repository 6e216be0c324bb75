//! Reading into a value gives what a fresh read gives, whatever it held and even after an error.
#![no_main]

use std::fmt::Debug;
use wire_core::dialect::Dialect;
use wire_core::{ErrorKind, Wire};
use wire_fuzz::common::protocol::Packet;
use wire_fuzz::native::Native;
use wire_fuzz::{assert_same, frame, in_a_dialect, limited, within_limit};

libfuzzer_sys::fuzz_target!(|data: &[u8]| in_a_dialect!(check, data));

/// Each input is a little-endian `u16` length and then its bytes.
fn check<D: Dialect>(mut data: &[u8]) {
    let (mut packet, mut native) = (Packet::Heartbeat, Native::Wide(Vec::new()));
    while let Some((length, rest)) = data.split_first_chunk() {
        let input;
        (input, data) = rest.split_at(rest.len().min(u16::from_le_bytes(*length).into()));
        reread::<D, Packet>(&frame::<D>(input), &mut packet);
        reread::<D, Native>(input, &mut native);
    }
}

fn reread<D: Dialect, T: Wire + PartialEq + Debug>(input: &[u8], value: &mut T) {
    let codec = limited::<D>();
    let input =
        codec.from_prefix::<T>(input).map_or(input, |(_, rest)| &input[..input.len() - rest.len()]);
    match (codec.from_slice::<T>(input), within_limit(|| codec.read_into(input, value))) {
        (Ok(fresh), Ok(())) => assert_same::<D, T>(&fresh, value),
        // Memory that is reused need not be charged.
        (Err(fresh), _) if fresh.kind() == ErrorKind::MemoryLimit => {}
        (Err(fresh), Err(reused)) => assert_eq!(fresh.to_string(), reused.to_string()),
        (fresh, reused) => panic!("a fresh read gives {fresh:?}, and `read_into` {reused:?}"),
    }
}
