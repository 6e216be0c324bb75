//! Every kind of frame header, and what the library dialects do specially, with seeded values.

use super::protocol::{Mood, Weather};
use super::random::{damage, several, text};
use fastrand::Rng;
use std::fmt::Debug;
use wire_core::Wire;
use wire_core::dialect::*;
use wire_core::frame::{Deframer, Message, WithHeader};

/// Carries a frame of each kind, so that one program can compare a reader on all of them.
#[derive(Wire, Debug, PartialEq)]
#[wire(framed, name = "Packet")]
#[allow(clippy::large_enum_variant)]
pub enum Carrier {
    Consoles(Vec<WithHeader<Console>>),
    Packs(Vec<WithHeader<Packed>>),
    Varieties(Vec<WithHeader<Varied>>),
    Pads(Vec<Padded>),
    Logins(Vec<Login>),
    Query(WithHeader<Datagram>),
    Pairs {
        #[wire(dialect = Minecraft)]
        minecraft: Plain,
        #[wire(dialect = Hazel)]
        hazel: Plain,
        #[wire(dialect = CountsItself)]
        counts_itself: Plain,
        #[wire(dialect = ThreeBytes)]
        three_bytes: Plain,
    },
    Libraries {
        #[wire(dialect = LiteNetLib)]
        lite_net_lib: Quirks,
        #[wire(dialect = Mirror)]
        mirror: Quirks,
        #[wire(dialect = DarkRift)]
        dark_rift: Quirks,
        #[wire(dialect = Sfml)]
        sfml: Quirks,
    },
    /// A header is also an ordinary struct.
    Quoted(PackedHead),
    Default {
        #[wire(default)]
        head: PackedHead,
    },
}

pub struct CountsItself;

impl Dialect for CountsItself {
    const FORMAT: Format =
        BaseData::FORMAT.id_then_length(Width::Mirror, Width::Var).length_covers(Covers::Frame);
}

pub struct ThreeBytes;

impl Dialect for ThreeBytes {
    const FORMAT: Format = Java::FORMAT.length_then_id(Width::U24, Width::U24);
}

/// Defines a framed enum with the same three messages under each header.
macro_rules! messages {
    ($($name:ident $(: $header:ident)?, $make:ident;)*) => {$(
        #[derive(Wire, Debug, PartialEq)]
        #[wire(framed $(, header = $header)?)]
        pub enum $name {
            #[wire(id = 1)]
            Ping,
            Say { text: String, #[wire(default)] is_loud: bool },
            #[wire(other)]
            Unknown(u8, Vec<u8>),
        }

        pub fn $make(rng: &mut Rng) -> $name {
            match rng.u8(..4) {
                0 => $name::Ping,
                // Around the size at which a length of variable size grows.
                1 => $name::Unknown(rng.u8(3..32), vec![7; rng.usize(115..130)]),
                _ => $name::Say { text: text(rng), is_loud: rng.bool() },
            }
        }
    )*};
}

messages! {
    Plain, plain;
    Console: ConsoleHead, bare_console;
    Packed: PackedHead, bare_packed;
    Varied: VariedHead, bare_varied;
    Padded: PaddedHead, padded;
}

#[derive(Wire, Debug, Default, PartialEq)]
pub struct ConsoleHead {
    #[wire(frame_length = rest)]
    pub size: i32,
    pub request: i32,
    #[wire(frame_id)]
    pub kind: i32,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(magic = b"W", endian = big)]
pub struct PackedHead {
    #[wire(bits = 3)]
    pub version: u8,
    #[wire(bits = 5, frame_id)]
    pub id: u8,
    #[wire(bits = 15, frame_length = rest)]
    pub length: u16,
    #[wire(bits = 1, pad = 1)]
    pub is_urgent: bool,
    pub mood: Mood,
    pub weather: Weather,
    #[wire(count = none)]
    pub route: [[i8; 2]; 2],
    pub time: f32,
    pub session: u64,
}

impl Default for PackedHead {
    fn default() -> Self {
        Self {
            version: 5,
            id: 0,
            length: 0,
            is_urgent: true,
            mood: Mood::Angry,
            weather: Weather::Unknown(9),
            route: [[1, -2], [0, 4]],
            time: 1.5,
            session: u64::MAX,
        }
    }
}

#[derive(Wire, Debug, Default, PartialEq)]
#[wire(int = var)]
pub struct VariedHead {
    #[wire(int = zigzag)]
    pub sequence: i64,
    #[wire(frame_length = frame, pad = 1)]
    pub length: u64,
    #[wire(frame_id)]
    pub id: u32,
}

#[derive(Wire, Debug, Default, PartialEq)]
pub struct PaddedHead(#[wire(frame_id, pad = 1)] pub u16, #[wire(frame_length = body)] pub u32);

#[derive(Wire, Debug, Default, PartialEq)]
pub struct LoginHead {
    #[wire(frame_id)]
    pub command: u8,
}

/// Has no length, and suits a stream.
#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = LoginHead)]
pub enum Login {
    Leave,
    Challenge(#[wire(size = u16)] Account),
    Realms(#[wire(count = u32, len = u8)] Vec<String>),
    Notice(#[wire(len = nul)] String),
    Keys(#[wire(count = flagged)] Vec<u8>),
}

#[derive(Wire, Debug, PartialEq)]
pub struct Account {
    pub name: String,
    #[wire(default, count = rest)]
    pub proof: Vec<u8>,
}

#[derive(Wire, Debug, Default, PartialEq)]
#[wire(magic = b"\xFF\xFF")]
pub struct DatagramHead {
    pub sequence: u16,
    #[wire(frame_id)]
    pub kind: u8,
}

/// Has no length, and its messages end with their datagram.
#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = DatagramHead)]
pub enum Datagram {
    Knock,
    Info {
        header: u8,
        #[wire(default)]
        challenge: i32,
    },
    Blob(#[wire(count = rest)] Vec<u16>),
    #[wire(other)]
    Strange(u8, Vec<u8>),
}

#[derive(Wire, Debug, PartialEq)]
pub struct Quirks {
    pub name: String,
    pub titles: Vec<(Option<String>, String)>,
    pub flags: Vec<bool>,
    pub switches: [bool; 10],
    #[wire(count = flagged)]
    pub uncounted: Vec<bool>,
    pub letter: char,
    pub speeds: Vec<f32>,
    pub level: Option<i32>,
    pub score: i64,
    pub mood: Mood,
    pub cell: glam::IVec2,
    #[wire(bool = u8)]
    pub picture: Option<Vec<u8>>,
}

pub fn console(rng: &mut Rng) -> WithHeader<Console> {
    WithHeader::new(
        ConsoleHead { request: rng.i32(..), ..ConsoleHead::default() },
        bare_console(rng),
    )
}

pub fn packed(rng: &mut Rng) -> WithHeader<Packed> {
    let (version, is_urgent, session) = (rng.u8(..8), rng.bool(), rng.u64(..));
    WithHeader::new(
        PackedHead { version, is_urgent, session, ..PackedHead::default() },
        bare_packed(rng),
    )
}

pub fn varied(rng: &mut Rng) -> WithHeader<Varied> {
    let sequence = rng.i64(..) >> rng.u32(..64);
    WithHeader::new(VariedHead { sequence, ..VariedHead::default() }, bare_varied(rng))
}

pub fn login(rng: &mut Rng) -> Login {
    let name = |rng: &mut Rng| text(rng).chars().take(9).collect();
    match rng.u8(..5) {
        0 => Login::Leave,
        1 => Login::Challenge(Account { name: name(rng), proof: several(rng, |rng| rng.u8(..)) }),
        2 => Login::Realms(several(rng, name)),
        3 => Login::Notice(name(rng)),
        _ => Login::Keys(several(rng, |rng| rng.u8(..))),
    }
}

pub fn datagram(rng: &mut Rng) -> WithHeader<Datagram> {
    let message = match rng.u8(..6) {
        0 => Datagram::Info { header: rng.u8(..), challenge: rng.i32(..) },
        1 => Datagram::Blob(several(rng, |rng| rng.u16(..))),
        2 => Datagram::Strange(rng.u8(3..), several(rng, |rng| rng.u8(..))),
        _ => Datagram::Knock,
    };
    WithHeader::new(DatagramHead { sequence: rng.u16(..), kind: 0 }, message)
}

fn quirks(rng: &mut Rng) -> Quirks {
    let name = |rng: &mut Rng| text(rng).chars().take(rng.usize(..3)).collect::<String>();
    Quirks {
        name: name(rng),
        titles: several(rng, |rng| (rng.bool().then(|| name(rng)), name(rng))),
        flags: (0..rng.usize(..20)).map(|_| rng.bool()).collect(),
        switches: [(); 10].map(|()| rng.bool()),
        uncounted: several(rng, Rng::bool),
        letter: rng.char('a'..='한'),
        speeds: several(rng, Rng::f32),
        level: rng.bool().then(|| rng.i32(..)),
        score: rng.i64(..) >> rng.u32(..64),
        mood: if rng.bool() { Mood::Calm } else { Mood::Asleep },
        cell: glam::IVec2::new(rng.i32(-5..5), rng.i32(..)),
        picture: rng.bool().then(|| several(rng, |rng| rng.u8(..))),
    }
}

pub fn carrier(rng: &mut Rng) -> Carrier {
    match rng.u8(..12) {
        10 => Carrier::Quoted(packed(rng).header),
        11 => Carrier::Default { head: packed(rng).header },
        0 => Carrier::Consoles(several(rng, console)),
        1 => Carrier::Packs(several(rng, packed)),
        2 => Carrier::Varieties(several(rng, varied)),
        3 => Carrier::Pads(several(rng, padded)),
        4 => Carrier::Logins(several(rng, login)),
        5 => Carrier::Query(datagram(rng)),
        6 | 7 => Carrier::Pairs {
            minecraft: plain(rng),
            hazel: plain(rng),
            counts_itself: plain(rng),
            three_bytes: plain(rng),
        },
        _ => Carrier::Libraries {
            lite_net_lib: quirks(rng),
            mirror: quirks(rng),
            dark_rift: quirks(rng),
            sfml: quirks(rng),
        },
    }
}

/// Streams for another language's deframer. The first of each pair is its input: the protocol, the
/// largest frame, and the pieces. The second is what it must find: each frame as it is written again
/// or the kind of its error, and then `end` or `fatal`.
pub fn streams() -> Vec<(String, String)> {
    let each = |seed: u64| {
        let rng = &mut Rng::with_seed(seed);
        [
            stream("Console", console, rng),
            stream("Packed", packed, rng),
            stream("Varied", varied, rng),
            stream("Login", login, rng),
            stream("Datagram", datagram, rng),
        ]
    };
    (0..500).flat_map(each).collect()
}

pub fn stream<M: Message + Wire + Debug>(
    name: &str,
    make: fn(&mut Rng) -> M,
    rng: &mut Rng,
) -> (String, String) {
    let mut bytes: Vec<u8> =
        (0..rng.usize(..6)).flat_map(|_| wire_core::to_vec(&make(rng)).unwrap()).collect();
    if rng.bool() {
        damage(rng, &mut bytes);
    }
    let max_frame = if rng.bool() { 1 << 20 } else { rng.usize(..150) };
    let mut deframer = Deframer::<M>::new().max_incoming(max_frame);
    deframer.push(&bytes);
    let mut events = String::new();
    let has_ended = loop {
        match deframer.next_frame() {
            Ok(Some(message)) => events += &hex::encode(wire_core::to_vec(&message).unwrap()),
            Ok(None) => break deframer.finish().is_ok(),
            Err(error) if error.is_fatal() => break false,
            Err(error) => events += &format!("!{:?}", error.kind()),
        }
        events += " ";
    };
    let pieces = bytes
        .chunks(rng.choice([1, 3, 20, 1000]).unwrap())
        .map(|piece| format!(" {}", hex::encode(piece)));
    (
        format!("{name} {max_frame}{}", pieces.collect::<String>()),
        events + if has_ended { "end" } else { "fatal" },
    )
}
