//! Frames that end before their fields do, or after them. Only generated code needs these.

use crate::common::bytes;
use crate::common::defaults::defaults;
use crate::common::protocol;
use std::collections::{BTreeMap, BTreeSet};
use wire_core::dialect::Dialect;
use wire_core::frame::{RawFrame, WithHeader};
use wire_core::{Codec, Wire};

#[derive(Wire)]
#[wire(framed)]
#[allow(clippy::large_enum_variant, reason = "few are made")]
pub enum Packet {
    Hit {
        damage: i32,
    },
    #[wire(extensible)]
    Grown {
        damage: i32,
    },
    Sized {
        #[wire(size = u8)]
        strict: u8,
        #[wire(size = u8, extensible)]
        grown: u8,
    },
    Nested {
        inner: WithHeader<Inner>,
    },
    Rare(Rare),
    Rest {
        #[wire(count = rest, default = vec![1])]
        items: Vec<u8>,
    },
}

/// The defaults that are hard to spell.
#[derive(Wire)]
pub struct Rare {
    #[wire(default = (i64::MIN, u64::MAX, i32::MIN, i128::MIN, -2, 255, Some(3), ()))]
    limits: (i64, u64, i32, i128, i128, u8, Option<u8>, ()),
    #[wire(default = [-0.0, f32::NAN, 1e-45, 1e30, 1e-7])]
    singles: [f32; 5],
    #[wire(default = vec![-0.0, f64::NEG_INFINITY, 5e-324, f64::MAX])]
    doubles: Vec<f64>,
    #[wire(default = '😀', char = utf8)]
    rune: char,
    #[wire(default = "😀\0\u{2028}??/")]
    text: String,
    #[wire(default = "a中", text = gbk)]
    gbk: String,
    #[wire(default = [[9; 3]; 2])]
    grid: [[u8; 3]; 2],
    #[wire(default)]
    none: [u8; 0],
    #[wire(default = glam::vec3(1.0, -2.0, 0.5))]
    position: glam::Vec3,
    #[wire(default = Some(Some(Box::new(bag()))))]
    boxed: Option<Option<Box<Bag>>>,
    #[wire(default = bag())]
    bag: Bag,
    #[wire(default = vec![inner(Inner::Level(3)), inner(Inner::Unknown(9, vec![1, 2]))])]
    messages: Vec<WithHeader<Inner>>,
}

#[derive(Wire)]
struct Bag {
    class: BTreeSet<String>,
    nothing: (),
    by_slot: BTreeMap<u8, Option<String>>,
}

#[derive(Wire, Default)]
pub struct Head {
    #[wire(frame_id)]
    id: u8,
    request: u8,
    #[wire(frame_length = body)]
    length: u8,
}

#[derive(Wire)]
#[wire(framed, header = Head)]
pub enum Inner {
    Level(u8),
    #[wire(other)]
    Unknown(u8, Vec<u8>),
}

fn bag() -> Bag {
    let by_slot = [(1, None), (2, Some(String::new()))].into();
    Bag { class: ["a".into()].into(), nothing: (), by_slot }
}

fn inner(message: Inner) -> WithHeader<Inner> {
    WithHeader::new(Head { request: 7, ..Head::default() }, message)
}

const ADVICE: &str = "left over: a type may be wrong, or `extensible` may be missing";

/// A stream of `Packet`, and the line that a peer prints for each frame: its error, or the bytes that
/// it writes for the message. The names are those that the peer gives the last two faults.
pub fn stream(sized: &str, nested: &str) -> (String, Vec<String>) {
    let left_over =
        |name: &str, end: &str| format!("TrailingBytes in {name} at byte {end} {ADVICE}");
    let rare = wire_core::from_slice::<Packet>(&bytes("04000000 00000000")).unwrap();
    let rare = hex::encode(wire_core::to_vec(&rare).unwrap());
    let rows = [
        ("00000000 08000000 0000000000002940", left_over("Hit", "12: 4 bytes")),
        ("00000000 05000000 07000000 00", left_over("Hit", "12: 1 byte")),
        ("00000000 04000000 07000000", "000000000400000007000000".into()),
        ("01000000 06000000 07000000 0102", "010000000400000007000000".into()),
        ("02000000 05000000 0107 020809", "020000000400000001070108".into()),
        ("02000000 05000000 020700 0108", left_over(sized, "10: 1 byte")),
        ("03000000 06000000 000703 010203", left_over(nested, "12: 2 bytes")),
        // The second is read over the first.
        ("04000000 00000000", rare.clone()),
        ("04000000 00000000", rare),
        ("05000000 00000000", "050000000100000001".into()),
    ];
    let (frames, lines): (Vec<&str>, Vec<String>) = rows.into_iter().unzip();
    (hex::encode(bytes(&frames.concat())), lines)
}

/// A frame of `Defaults` with no badges, cut after each byte of its body.
pub fn cut_defaults<D: Dialect>() -> Vec<Vec<u8>> {
    let (codec, mut value) = (Codec::<D>::new(), defaults(&mut fastrand::Rng::with_seed(1)));
    value.badges.clear();
    let whole = codec.to_vec(&protocol::Packet::Defaults(value)).unwrap();
    let mut frame: RawFrame = codec.from_slice(&whole).unwrap();
    std::iter::from_fn(|| frame.body_mut().pop().map(|_| codec.to_vec(&frame).unwrap())).collect()
}
