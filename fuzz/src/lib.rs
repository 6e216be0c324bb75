//! What the fuzz targets share.

#[path = "../../tests/common/mod.rs"]
pub mod common;
pub mod import;
pub mod native;

use common::counting::{Counting, measure};
use common::protocol::Packet;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Mutex;
use wire_core::__tools::Target;
use wire_core::dialect::Dialect;
use wire_core::frame::RawFrame;
use wire_core::{Codec, Encode};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub const MEMORY_LIMIT: usize = 1 << 16;
/// What an error and its path may take on top of the limit.
const ERROR_MEMORY: usize = 1 << 13;

/// Calls `$check::<Dialect>(rest)`, with the dialect that the first byte of `$data` picks.
#[macro_export]
macro_rules! in_a_dialect {
    ($check:ident, $data:expr) => {{
        use wire_core::dialect::*;
        if let [choice, rest @ ..] = $data {
            match choice % 8 {
                0 => $check::<BaseData>(rest),
                1 => $check::<Pdl>(rest),
                2 => $check::<ByteArray>(rest),
                3 => $check::<UnrealArchive>(rest),
                4 => $check::<DotNet>(rest),
                5 => $check::<Mirror>(rest),
                6 => $check::<DarkRift>(rest),
                _ => $check::<$crate::common::conformance::Custom>(rest),
            }
        }
    }};
}

pub fn limited<D: Dialect>() -> Codec<D> {
    Codec::new().max_memory(MEMORY_LIMIT)
}

/// Runs a read of [`limited`], and checks that it kept to the limit.
pub fn within_limit<R>(read: impl FnOnce() -> R) -> R {
    let (result, usage) = measure(read);
    assert!(usage.peak as usize <= MEMORY_LIMIT + ERROR_MEMORY, "{usage:?}");
    result
}

/// A frame with the first byte as its id and a true length, since few mutations would keep that.
/// After an id of 255, the bytes are taken as they are.
pub fn frame<D: Dialect>(data: &[u8]) -> Vec<u8> {
    match data {
        [] => Vec::new(),
        [255, frame @ ..] => frame.to_vec(),
        [id, body @ ..] => Codec::<D>::new()
            .to_vec(&RawFrame::<()>::new((*id).into(), body.to_vec()))
            .unwrap_or_default(),
    }
}

/// A NaN is equal only by its bytes, and a hash map only by its value.
pub fn assert_same<D: Dialect, T: Encode + PartialEq + Debug>(one: &T, other: &T) {
    let bytes = |value: &T| Codec::<D>::new().to_vec(value).unwrap();
    assert!(one == other || bytes(one) == bytes(other), "{one:?} is not {other:?}");
}

/// The schema-driven reader of the tests' protocol, made once for each dialect.
pub fn target<D: Dialect>() -> &'static Target<'static> {
    static TARGETS: Mutex<BTreeMap<&str, &Target<'_>>> = Mutex::new(BTreeMap::new());
    TARGETS.lock().unwrap().entry(std::any::type_name::<D>()).or_insert_with(|| {
        let schema = Box::leak(Box::new(Codec::<D>::new().schema::<Packet>().unwrap()));
        Box::leak(Box::new(Target::new(schema, None).unwrap()))
    })
}
