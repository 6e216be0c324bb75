//! The part of the protocol with nulls, terminators, damaged text and scaled floats.

use super::random::{several, text};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use wire_core::Wire;
use wire_core::frame::RawFrame;

#[derive(Wire, Debug, PartialEq)]
#[wire(text = utf8, null = -1)]
pub struct Nulls {
    #[wire(len = zigzag)]
    pub name: Option<String>,
    #[wire(count = i16, len = i32, endian = big)]
    pub names: Option<Vec<Option<String>>>,
    #[wire(count = var)]
    pub scores: Option<BTreeMap<u8, u16>>,
    #[wire(count = zigzag)]
    pub pair: Option<Box<[u8; 2]>>,
    #[wire(len = units(i16), text = utf16)]
    pub twice: Option<Option<String>>,
    #[wire(count = zigzag, size = zigzag + 60)]
    pub flags: Vec<bool>,
    #[wire(len = u8, null = flag)]
    pub flagged: Option<String>,
}

#[derive(Wire, Debug, PartialEq)]
pub struct Terminated {
    #[wire(count = until(b"\xFF\xFF\xFF\xFF"), int = fixed)]
    pub serials: Vec<u32>,
    /// Its items are shorter than its terminator.
    #[wire(count = until(b"\r\n\r\n"), max = 5)]
    pub head: Option<Vec<u8>>,
    #[wire(count = until(b"\0\"\\"), text = windows_1252, len = u8)]
    pub words: Vec<String>,
    #[wire(size = u16, len = rest, text = utf16)]
    pub wide: String,
    #[wire(len = rest, text = utf8, max = 400)]
    pub line: Option<String>,
}

/// Each string has room for its replacements, so all that is read can be written.
#[derive(Wire, Debug, PartialEq)]
#[wire(lossy, len = u16)]
pub struct Damaged {
    #[wire(text = utf8)]
    pub names: BTreeSet<String>,
    #[wire(text = utf16be)]
    pub wide: String,
    #[wire(text = utf16le, len = nul)]
    pub ended: String,
    #[wire(text = utf8, len = rest)]
    pub rest: String,
}

#[derive(Wire, Debug, PartialEq)]
pub struct Scaled {
    #[wire(float = scaled(i16, 100))]
    pub position: glam::Vec3,
    #[wire(float = scaled(u16, 65536.0 / 360.0), endian = big)]
    pub angle: Option<f32>,
    #[wire(float = scaled(i8, 0.1))]
    pub coarse: (f32, f64),
    #[wire(float = scaled(u8, 255))]
    pub share: f32,
    #[wire(float = scaled(u24, 1000))]
    pub time: f32,
    #[wire(float = scaled(i32, 1000))]
    pub heights: Vec<f32>,
    #[wire(float = scaled(u32, 1e-7))]
    pub far: f64,
}

pub fn nulls(rng: &mut Rng) -> Nulls {
    let maybe_text = |rng: &mut Rng| rng.bool().then(|| text(rng));
    Nulls {
        name: maybe_text(rng),
        names: rng.bool().then(|| several(rng, maybe_text)),
        scores: rng.bool().then(|| several(rng, |rng| (rng.u8(..), rng.u16(..)))),
        pair: rng.bool().then(|| Box::new([rng.u8(..), 0xFF])),
        twice: rng.bool().then(|| maybe_text(rng)),
        flags: several(rng, Rng::bool),
        flagged: rng.bool().then(|| "é".into()),
    }
}

pub fn terminated(rng: &mut Rng) -> Terminated {
    let heads: [&[u8]; 4] = [b"", b"\r", b"a\r\nb", b"\r\n\rx"];
    Terminated {
        serials: several(rng, |rng| rng.u32(..) & !1 | 0xFF_FF00),
        head: rng.bool().then(|| heads[rng.usize(..4)].into()),
        words: several(rng, |rng| ["", "a", "€uro", "\u{81}ÿŸ"][rng.usize(..4)].into()),
        wide: text(rng),
        line: rng.bool().then(|| text(rng)),
    }
}

pub fn damaged(rng: &mut Rng) -> Damaged {
    Damaged { names: several(rng, text), wide: text(rng), ended: text(rng), rest: text(rng) }
}

/// Each float is on one of its steps, so it is read back as it was.
pub fn scaled(rng: &mut Rng) -> Scaled {
    let step = |found: i32, factor: f64| (f64::from(found) / factor) as f32;
    Scaled {
        position: [(); 3].map(|()| step(rng.i16(..).into(), 100.0)).into(),
        angle: rng.bool().then(|| step(rng.u16(..).into(), 65536.0 / 360.0)),
        coarse: (step(rng.i8(..).into(), 0.1), f64::from(rng.i8(..)) / 0.1),
        share: step(rng.u8(..).into(), 255.0),
        time: step(rng.i32(0..1 << 23), 1000.0),
        heights: several(rng, |rng| step(rng.i32(-1 << 23..1 << 23), 1000.0)),
        far: f64::from(rng.u32(..)) / 1e-7,
    }
}

/// Small messages, for the cases that random damage seldom makes.
#[derive(Wire, Debug, PartialEq)]
#[wire(framed, name = "Packet", count = u8)]
pub enum Edge {
    Narrow(#[wire(len = rest, lossy)] String),
    Wide(#[wire(len = rest, lossy, text = utf16)] String),
    Western {
        #[wire(len = rest, text = windows_1252)]
        text: String,
    },
    Fine(#[wire(float = scaled(i32, 1000))] f32),
    Head {
        #[wire(count = until(b"\r\n\r\n"))]
        bytes: Vec<u8>,
    },
    Track {
        #[wire(float = scaled(i32, 2))]
        heights: Vec<f32>,
        spots: Vec<Spot>,
    },
    Exact {
        #[wire(float = scaled(i8, 1))]
        value: f64,
    },
}

/// It takes as many bytes in memory as on the wire.
#[derive(Wire, Debug, PartialEq)]
#[wire(float = scaled(i32, 100))]
#[repr(C)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
}

/// Frames of [`Edge`], most of them with bytes on the borders of UTF-8 and UTF-16.
pub fn edge_inputs() -> Vec<Vec<u8>> {
    let rng = &mut Rng::with_seed(1);
    let mut bodies = |id: i64, count: usize, bytes: &[u8]| -> Vec<(i64, Vec<u8>)> {
        let body = |_| (0..rng.usize(1..7)).map(|_| bytes[rng.usize(..bytes.len())]).collect();
        (0..count).map(body).map(|body| (id, body)).collect()
    };
    let mut all = bodies(0, 2000, b"a\x80\x8F\x90\x9F\xA0\xBF\xC1\xC2\xE0\xE1\xED\xF0\xF1\xF4\xF5");
    all.extend(bodies(1, 500, b"a\xD7\xD8\xDB\xDC\xDF\xE0"));
    all.extend(bodies(4, 200, b"\r\n"));
    all.extend((0..=u8::MAX).map(|byte| (2, vec![byte])));
    all.extend((0..1000).map(|_| (3, (rng.i32(..) >> rng.u8(..10)).to_le_bytes().into())));
    all.extend([i32::MIN, i32::MAX].map(|found| (3, found.to_le_bytes().into())));
    let frame = |(id, body)| wire_core::to_vec(&RawFrame::<()>::new(id, body)).unwrap();
    all.into_iter().map(frame).collect()
}
