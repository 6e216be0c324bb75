//! Holds another reader and writer of a framed enum to the derived one.

use super::protocol::{Packet, packet};
use super::random::damage;
use fastrand::Rng;
use wire_core::__tools::Target;
use wire_core::dialect::{BaseData, Covers, Dialect, Endian, Format, IntCode, Prefix, Width};
use wire_core::frame::RawFrame;
use wire_core::{Codec, Error, ErrorKind, Wire};

/// Differs from the built-in dialects wherever they all agree.
pub struct Custom;

impl Dialect for Custom {
    const FORMAT: Format = BaseData::FORMAT
        .endian(Endian::Big)
        .int(IntCode::ZigZag)
        .count(Prefix::Var)
        .tag(Width::U32)
        .id_then_length(Width::U16, Width::U32)
        .length_covers(Covers::Frame);
}

/// What a peer made of one input: its own bytes for the value that it read, or the name of an
/// `ErrorKind`. It reads as `from_slice` does.
pub type Verdict = Result<Vec<u8>, String>;

pub fn inputs<D: Dialect>(each: u64) -> Vec<Vec<u8>> {
    inputs_of::<D, Packet>(packet, each)
}

/// Seeded frames: valid ones, then ones damaged anywhere, then ones damaged in the body alone.
pub fn inputs_of<D: Dialect, P: Wire>(make: fn(&mut Rng) -> P, each: u64) -> Vec<Vec<u8>> {
    let codec = Codec::<D>::new();
    let input = |seed: u64| {
        let rng = &mut Rng::with_seed(seed);
        let mut frame = codec.to_vec(&make(rng)).unwrap();
        match seed / each {
            0 => {}
            1 => damage(rng, &mut frame),
            _ => {
                let mut raw: RawFrame = codec.from_slice(&frame).unwrap();
                damage(rng, raw.body_mut());
                frame = codec.to_vec(&raw).unwrap();
            }
        }
        frame
    };
    (0..4 * each).map(input).collect()
}

#[track_caller]
pub fn check<D: Dialect>(inputs: &[Vec<u8>], verdicts: &[Verdict]) {
    check_as::<D, Packet>(inputs, verdicts);
}

/// A peer must refuse what Rust refuses, and otherwise write the bytes that Rust writes.
#[track_caller]
pub fn check_as<D: Dialect, P: Wire>(inputs: &[Vec<u8>], verdicts: &[Verdict]) {
    assert_eq!(inputs.len(), verdicts.len(), "one verdict for each input");
    let codec = Codec::<D>::new();
    let schema = codec.schema::<P>().unwrap();
    let target = Target::new(&schema, None).unwrap();
    let (mut accepted, mut over_limit, mut two_faults) = (0, 0, 0);
    for (input, verdict) in inputs.iter().zip(verdicts) {
        let ours = codec.from_slice::<P>(input).map(|packet| codec.to_vec(&packet).unwrap());
        let (bytes, input) = (input, hex::encode(input));
        match (&ours, verdict) {
            (Ok(ours), Ok(theirs)) => {
                if !keeps_more_than_rust(&target, bytes, ours, theirs) {
                    assert_same_bytes(&target, ours, theirs, &input);
                }
                accepted += 1;
            }
            // Each reader counts memory in its own way.
            (Err(ours), _) if ours.kind() == ErrorKind::MemoryLimit => over_limit += 1,
            (_, Err(theirs)) if theirs == "MemoryLimit" => over_limit += 1,
            (Err(ours), Err(theirs)) if *theirs == format!("{:?}", ours.kind()) => {}
            (Err(ours), Err(theirs)) if is_earlier_fault(&target, bytes, ours, theirs) => {
                two_faults += 1
            }
            _ => panic!("for {input}: ours is {ours:?}, theirs is {verdict:?}"),
        }
    }
    assert!(accepted >= inputs.len() / 4 && accepted < inputs.len(), "{accepted} accepted");
    assert!(over_limit <= inputs.len() / 50, "{over_limit} over a memory limit");
    assert!(two_faults <= inputs.len() / 20, "{two_faults} with another kind of error");
}

/// Rust checks the least size of a value before it reads the parts. Where that fails, a peer may
/// report another fault in that value: the first one, which the inspector finds too.
pub fn is_earlier_fault(target: &Target<'_>, input: &[u8], ours: &Error, theirs: &str) -> bool {
    let is_theirs = |(kind, offset)| format!("{kind:?}") == theirs && offset >= ours.offset();
    ours.kind() == ErrorKind::UnexpectedEnd && target.decode(input).is_err_and(is_theirs)
}

/// A peer may keep what a Rust value has no place for: a header's other fields, and which `default`
/// fields were absent. Then it must write the input itself, with zeros for what a reader skips.
fn keeps_more_than_rust(target: &Target<'_>, input: &[u8], ours: &[u8], theirs: &[u8]) -> bool {
    let content = |bytes| target.sort_entries(bytes).map(|sorted| target.decode(&sorted));
    theirs != ours
        && theirs.len() == input.len()
        && theirs.iter().zip(input).all(|(new, old)| new == old || *new == 0)
        && content(theirs) == content(input)
        && content(input) != content(ours)
}

/// Only the order within a map or set may differ, since each language has its own.
#[track_caller]
pub fn assert_same_bytes(target: &Target<'_>, ours: &[u8], theirs: &[u8], input: &str) {
    if ours != theirs {
        let sorted = |bytes| target.sort_entries(bytes).map(hex::encode);
        let (expected, written) = (sorted(ours).unwrap(), hex::encode(theirs));
        assert_eq!(sorted(theirs), Some(expected), "the peer wrote {written} for {input}");
    }
}

/// Defines one test for each dialect, which calls `$check::<Dialect>()`.
#[allow(unused_macros)]
macro_rules! in_every_dialect {
    ($check:ident $(, #[$attribute:meta])?) => {
        $crate::common::conformance::in_every_dialect!(@tests $check [$(#[$attribute])?]
            base_data: wire_core::dialect::BaseData,
            pdl: wire_core::dialect::Pdl,
            byte_array: wire_core::dialect::ByteArray,
            unreal_archive: wire_core::dialect::UnrealArchive,
            dot_net: wire_core::dialect::DotNet,
            mirror: wire_core::dialect::Mirror,
            dark_rift: wire_core::dialect::DarkRift,
            custom: $crate::common::conformance::Custom,
        );
    };
    (@tests $check:ident $attributes:tt $($test:ident: $dialect:ty,)*) => {
        mod $check {
            $($crate::common::conformance::in_every_dialect!(@test $check $attributes $test $dialect);)*
        }
    };
    (@test $check:ident [$($attribute:tt)*] $test:ident $dialect:ty) => {
        #[test]
        $($attribute)*
        fn $test() {
            super::$check::<$dialect>();
        }
    };
}

#[allow(unused_imports)]
pub(crate) use in_every_dialect;
