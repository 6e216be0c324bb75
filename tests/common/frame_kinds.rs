//! Headers with no id, lengths that are off by a constant, keep-alives, and ids of 64 bits.

use super::headers::stream;
use super::random::several;
use fastrand::Rng;
use wire_core::Wire;
use wire_core::dialect::{BaseData, Dialect, Format, Width};
use wire_core::frame::WithHeader;

const CHECKSUM: usize = 4;
/// A double cannot tell it from its neighbours.
pub const HIGH: u64 = 0xFEDC_BA98_7654_3210;

#[derive(Wire, Default, Debug)]
#[wire(endian = big)]
pub struct LengthHead(#[wire(frame_length = body)] pub u32);

/// A time, and bytes.
#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = LengthHead)]
pub struct Batch {
    pub time: u16,
    #[wire(count = rest)]
    pub data: Vec<u8>,
}

#[derive(Wire, Default, Debug)]
pub struct CountedHead {
    pub sequence: u8,
    #[wire(frame_length = frame + 100, int = var)]
    pub length: u32,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = CountedHead, extensible)]
pub struct Counted(#[wire(count = u8)] pub Vec<u8>, pub bool);

#[derive(Wire, Default, Debug)]
pub struct CheckedHead {
    #[wire(frame_id)]
    pub id: u8,
    #[wire(frame_length = body - CHECKSUM)]
    pub length: i8,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = CheckedHead)]
pub enum Checked {
    Move {
        x: u8,
        checksum: u32,
    },
    Leave {
        checksum: u32,
    },
    #[wire(other)]
    Strange(u8, Vec<u8>),
}

#[derive(Wire, Default, Debug)]
#[wire(endian = big)]
pub struct PeerHead {
    #[wire(frame_length = rest, keep_alive)]
    pub length: u32,
    #[wire(frame_id)]
    pub id: u8,
}

/// BitTorrent's peer protocol.
#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = PeerHead, endian = big)]
pub enum Peer {
    #[wire(keep_alive)]
    KeepAlive,
    Choke,
    Unchoke,
    #[wire(id = 4)]
    Have {
        piece: u32,
    },
    #[wire(other)]
    Extension(u8, Vec<u8>),
}

#[derive(Wire, Default, Debug)]
pub struct PulseHead {
    #[wire(frame_length = body, keep_alive, int = var)]
    pub length: u32,
    pub route: [u8; 12],
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = PulseHead)]
pub enum Pulse {
    Data(#[wire(count = rest)] Vec<u8>),
    #[wire(keep_alive)]
    Beat,
}

#[derive(Wire, Default, Debug)]
pub struct HashedHead {
    #[wire(frame_length = rest - 8)]
    pub length: u8,
    #[wire(frame_id)]
    pub id: u64,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = HashedHead)]
pub enum Hashed {
    Low,
    #[wire(id = HIGH)]
    High(Color),
    Higher(Shape),
    #[wire(id = u64::MAX)]
    Highest(#[wire(default = Color::Mixed(HIGH + 5))] Color),
    #[wire(other)]
    Unhashed(u64, Vec<u8>),
}

#[derive(Wire, Default, Debug)]
pub struct SignedHead(#[wire(frame_id, int = zigzag)] pub i64);

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = SignedHead)]
pub enum Signed {
    #[wire(id = i64::MIN)]
    Least(Sign),
    AlmostLeast,
    #[wire(id = i64::MAX)]
    Most(u8),
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u64, endian = big)]
pub enum Color {
    #[wire(id = HIGH)]
    Red,
    Green,
    #[wire(other)]
    Mixed(u64),
}

/// It keeps only the tags that an `i64` holds.
#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u64)]
pub enum Shape {
    #[wire(id = 1 << 63)]
    Circle(u8),
    #[wire(other)]
    Odd(i64),
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = i64)]
pub enum Sign {
    #[wire(id = i64::MIN)]
    Minus,
    #[wire(id = i64::MAX - 1)]
    Plus,
    #[wire(other)]
    Unsigned(u64),
}

pub struct Wide;

impl Dialect for Wide {
    const FORMAT: Format = BaseData::FORMAT.length_then_id(Width::U64, Width::U64).tag(Width::I64);
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, dialect = Wide)]
pub enum Roomy {
    #[wire(id = 3)]
    Small(u8),
    #[wire(other)]
    Large(u64, Vec<u8>),
}

/// Each of them inside a frame of the dialect.
#[derive(Wire, Debug, PartialEq)]
#[wire(framed, name = "Packet")]
pub enum Kinds {
    Batches(Vec<Batch>),
    Counts(Vec<WithHeader<Counted>>),
    Checks(Vec<Checked>),
    Peers(Vec<Peer>),
    Pulses(Vec<WithHeader<Pulse>>),
    Hashes(Vec<Hashed>),
    Signs(Vec<Signed>),
    Rooms(Vec<Roomy>),
    Late(#[wire(default = Batch { time: 7, data: vec![1] })] Batch),
}

fn data(rng: &mut Rng, least: usize) -> Vec<u8> {
    (0..rng.usize(least..40)).map(|_| rng.u8(..)).collect()
}

pub fn batch(rng: &mut Rng) -> Batch {
    Batch { time: rng.u16(..), data: data(rng, 0) }
}

pub fn counted(rng: &mut Rng) -> WithHeader<Counted> {
    WithHeader::new(
        CountedHead { sequence: rng.u8(..), length: 0 },
        Counted(data(rng, 0), rng.bool()),
    )
}

pub fn checked(rng: &mut Rng) -> Checked {
    match rng.u8(..3) {
        0 => Checked::Move { x: rng.u8(..), checksum: rng.u32(..) },
        1 => Checked::Leave { checksum: rng.u32(..) },
        _ => Checked::Strange(rng.u8(2..), data(rng, CHECKSUM)),
    }
}

pub fn peer(rng: &mut Rng) -> Peer {
    match rng.u8(..6) {
        0 | 1 => Peer::KeepAlive,
        2 => Peer::Choke,
        3 => Peer::Unchoke,
        4 => Peer::Have { piece: rng.u32(..) >> rng.u32(..32) },
        _ => Peer::Extension(rng.u8(5..), data(rng, 0)),
    }
}

pub fn pulse(rng: &mut Rng) -> WithHeader<Pulse> {
    match rng.bool() {
        true => Pulse::Beat.into(),
        false => WithHeader::new(
            PulseHead { length: 0, route: [rng.u8(..); 12] },
            Pulse::Data(data(rng, 1)),
        ),
    }
}

pub fn hashed(rng: &mut Rng) -> Hashed {
    let color = match rng.u8(..3) {
        0 => Color::Red,
        1 => Color::Green,
        _ => Color::Mixed(HIGH - rng.u64(1..9)),
    };
    match rng.u8(..6) {
        0 => Hashed::Low,
        1 => Hashed::High(color),
        2 => Hashed::Higher(Shape::Circle(rng.u8(..))),
        3 => Hashed::Higher(Shape::Odd(i64::MAX - rng.i64(0..3))),
        4 => Hashed::Highest(color),
        _ => Hashed::Unhashed(HIGH + rng.u64(2..9), data(rng, 0)),
    }
}

pub fn signed(rng: &mut Rng) -> Signed {
    match rng.u8(..5) {
        0 => Signed::Least(Sign::Minus),
        1 => Signed::Least(Sign::Plus),
        2 => Signed::Least(Sign::Unsigned(i64::MAX.cast_unsigned())),
        3 => Signed::AlmostLeast,
        _ => Signed::Most(rng.u8(..)),
    }
}

fn roomy(rng: &mut Rng) -> Roomy {
    if rng.bool() { Roomy::Small(rng.u8(..)) } else { Roomy::Large(rng.u64(4..), data(rng, 0)) }
}

pub fn kinds(rng: &mut Rng) -> Kinds {
    match rng.u8(..9) {
        0 => Kinds::Batches(several(rng, batch)),
        1 => Kinds::Counts(several(rng, counted)),
        2 => Kinds::Checks(several(rng, checked)),
        3 => Kinds::Peers(several(rng, peer)),
        4 => Kinds::Pulses(several(rng, pulse)),
        5 => Kinds::Hashes(several(rng, hashed)),
        6 => Kinds::Signs(several(rng, signed)),
        7 => Kinds::Rooms(several(rng, roomy)),
        _ => Kinds::Late(batch(rng)),
    }
}

/// As [`super::headers::streams`].
pub fn streams() -> Vec<(String, String)> {
    let each = |seed: u64| {
        let rng = &mut Rng::with_seed(seed);
        [
            stream("Batch", batch, rng),
            stream("Counted", counted, rng),
            stream("Checked", checked, rng),
            stream("Peer", peer, rng),
            stream("Pulse", pulse, rng),
            stream("Hashed", hashed, rng),
        ]
    };
    (0..500).flat_map(each).collect()
}
