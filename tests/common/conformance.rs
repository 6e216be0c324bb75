//! Holds another reader and writer of [`Packet`] to the derived one.

use super::protocol::{Packet, packet};
use super::random::damage;
use fastrand::Rng;
use wire_core::dialect::{BaseData, Dialect, Endian, Format, IntCode, Prefix, Width};
use wire_core::{Codec, ErrorKind};

/// Differs from the built-in dialects wherever they all agree.
pub struct Custom;

impl Dialect for Custom {
    const FORMAT: Format = BaseData::FORMAT
        .endian(Endian::Big)
        .int(IntCode::ZigZag)
        .count(Prefix::Var)
        .tag(Width::U32)
        .id_then_length(Width::U16, Width::U32)
        .length_includes_header(true);
}

/// What a peer made of one input: its own bytes for the value that it read, or the name of an
/// `ErrorKind`. It reads as `from_slice` does.
pub type Verdict = Result<Vec<u8>, String>;

/// Seeded frames: valid ones, then ones damaged anywhere, then ones damaged in the body alone.
pub fn inputs<D: Dialect>(each: u64) -> Vec<Vec<u8>> {
    let codec = Codec::<D>::new();
    let header = codec.wire_size(&Packet::Heartbeat);
    let input = |seed: u64| {
        let rng = &mut Rng::with_seed(seed);
        let mut frame = codec.to_vec(&packet(rng)).unwrap();
        match seed / each {
            0 => {}
            1 => damage(rng, &mut frame),
            _ => {
                let mut body = frame.split_off(header);
                damage(rng, &mut body);
                frame = with_body::<D>(&frame, body);
            }
        }
        frame
    };
    (0..4 * each).map(input).collect()
}

/// Any id and any body.
#[derive(wire_core::Wire)]
#[wire(framed)]
pub enum Raw {
    #[wire(other)]
    Frame(i64, Vec<u8>),
}

/// A frame with the id of `header`, and the right length for `body`.
fn with_body<D: Dialect>(header: &[u8], body: Vec<u8>) -> Vec<u8> {
    let codec = Codec::<D>::new();
    let padded = [header, &[0; 1 << 15]].concat();
    let (Raw::Frame(id, _), _) = codec.from_prefix(&padded).unwrap();
    codec.to_vec(&Raw::Frame(id, body)).unwrap()
}

/// A peer may order its maps in another way, so its bytes are compared once read and rewritten.
#[track_caller]
pub fn check<D: Dialect>(inputs: &[Vec<u8>], verdicts: &[Verdict]) {
    assert_eq!(inputs.len(), verdicts.len(), "one verdict for each input");
    let codec = Codec::<D>::new();
    let rewrite = |bytes: &[u8]| {
        codec.from_slice::<Packet>(bytes).map(|packet| hex::encode(codec.to_vec(&packet).unwrap()))
    };
    let (mut accepted, mut over_limit) = (0, 0);
    for (input, verdict) in inputs.iter().zip(verdicts) {
        let (ours, input) = (rewrite(input), hex::encode(input));
        match (&ours, verdict) {
            (Ok(ours), Ok(theirs)) => {
                assert_eq!(&rewrite(theirs).unwrap(), ours, "for {input}");
                // A peer may write absent `default` fields, or leave them absent.
                assert!(2 * theirs.len() <= ours.len(), "for {input}");
                accepted += 1;
            }
            // Each reader counts memory in its own way.
            (Err(ours), _) if ours.kind() == ErrorKind::MemoryLimit => over_limit += 1,
            (_, Err(theirs)) if theirs == "MemoryLimit" => over_limit += 1,
            (Err(ours), Err(theirs)) => {
                assert_eq!(theirs, &format!("{:?}", ours.kind()), "{ours}, for {input}")
            }
            _ => panic!("for {input}: ours is {ours:?}, theirs is {verdict:?}"),
        }
    }
    assert!(accepted >= inputs.len() / 4 && accepted < inputs.len(), "{accepted} accepted");
    assert!(over_limit <= inputs.len() / 50, "{over_limit} over a memory limit");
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
