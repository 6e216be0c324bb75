//! What `wire encode` accepts, the derived reader accepts, and it decodes to JSON of the same bytes.
#![no_main]

use wire_core::Codec;
use wire_core::dialect::Dialect;
use wire_fuzz::common::protocol::Packet;
use wire_fuzz::in_a_dialect;

libfuzzer_sys::fuzz_target!(|data: &[u8]| in_a_dialect!(check, data));

fn check<D: Dialect>(data: &[u8]) {
    let target = wire_fuzz::target::<D>();
    let Ok(line) = str::from_utf8(data) else { return };
    let Ok(bytes) = target.encode(line, 1 << 20) else { return };
    Codec::<D>::new().max_depth(1024).from_slice::<Packet>(&bytes).unwrap();
    assert_eq!(target.encode(&target.decode(&bytes).unwrap(), 1 << 20), Ok(bytes));
}
