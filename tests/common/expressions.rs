//! A protocol whose fields depend on expressions over earlier ones, with seeded values.

use super::random::several;
use fastrand::Rng;
use wire_core::Wire;

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
pub enum Packet {
    Grid(Grid),
    Sums(Sums),
    Choices(Choices),
    Typed(#[wire(count = u8)] Vec<Item>),
    Late(Late),
    Absent(Absent),
}

#[derive(Wire, Debug, PartialEq)]
pub struct Area {
    #[wire(name = "width")]
    pub w: u8,
    pub h: Option<u8>,
}

#[derive(Wire, Debug, PartialEq)]
pub struct Grid {
    pub area: Area,
    pub mask: u64,
    #[wire(count = from(area.w * area.h))]
    pub cells: Vec<u8>,
    #[wire(when = mask & 1 << 63 != 0 && !(area.h == 1))]
    pub more: Option<u8>,
    #[wire(when = area.w == 0 || more / area.w > 1)]
    pub last: Option<bool>,
}

#[derive(Wire, Debug, PartialEq)]
pub struct Sums(
    pub i64,
    pub i8,
    pub u64,
    #[wire(when = (self.0 * self.1 - 1) / self.1 >> self.2 & 1)] pub Option<u8>,
    #[wire(count = from(self.1 + 2))] pub Vec<u8>,
);

#[derive(Wire, Debug, PartialEq)]
#[wire(endian = big)]
pub struct Choices {
    #[wire(bits = 1)]
    pub is_long: bool,
    #[wire(bits = 12, when = is_long)]
    pub long: Option<i16>,
    #[wire(bits = 4, when = !is_long)]
    pub short: Option<u8>,
    #[wire(bits = 3)]
    pub rest: u8,
    #[wire(bits = 1, endian = little)]
    pub low: u8,
    #[wire(bits = 7, endian = little, when = low == 0)]
    pub seven: Option<u8>,
    #[wire(bits = 15, endian = little, when = low != 0)]
    pub fifteen: Option<u16>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u8)]
pub enum Item {
    Null,
    Short(i16),
    Array {
        count: u8,
        kind: u8,
        #[wire(count = from(count), tag = from(kind))]
        items: Vec<Item>,
    },
}

#[derive(Wire, Debug, PartialEq)]
pub struct Late {
    pub count: u8,
    #[wire(default, when = count & 1)]
    pub level: Option<u8>,
    #[wire(default, count = from(count))]
    pub items: Vec<u8>,
    #[wire(default = 7)]
    pub rate: u8,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[wire(tag = u8)]
pub enum Aim {
    Actor = 1,
    Ground,
}

#[derive(Wire, Debug, PartialEq)]
pub struct Absent {
    pub aim: Option<Aim>,
    pub is_far: Option<bool>,
    #[wire(when = aim == Aim::Actor)]
    pub actor: Option<u8>,
    #[wire(when = !is_far)]
    pub not_far: Option<u8>,
    #[wire(when = is_far == false && aim != Aim::Ground)]
    pub near: Option<u8>,
}

fn absent(rng: &mut Rng) -> Absent {
    let aim = rng.choice([None, Some(Aim::Actor), Some(Aim::Ground)]).unwrap();
    let (is_far, is_actor) = (rng.bool().then(|| rng.bool()), aim == Some(Aim::Actor));
    Absent {
        aim,
        is_far,
        actor: is_actor.then_some(1),
        not_far: (is_far != Some(true)).then_some(2),
        near: (is_far == Some(false) && is_actor).then_some(3),
    }
}

fn grid(rng: &mut Rng) -> Grid {
    let (w, h, mask) = (rng.u8(..3), rng.bool().then(|| rng.u8(..3)), rng.u64(..));
    let more = (mask >> 63 == 1 && h != Some(1)).then(|| rng.u8(..6));
    let last = (w == 0 || more.is_some_and(|more| more / w > 1)).then_some(true);
    Grid { area: Area { w, h }, mask, cells: vec![9; (w * h.unwrap_or(0)).into()], more, last }
}

fn sums(rng: &mut Rng) -> Sums {
    let (a, b, shift) = (rng.i64(..) >> 2, rng.choice([-2, -1, 1, 3]).unwrap(), rng.u64(..64));
    let is_set = ((a * b - 1) / b) >> shift & 1 == 1;
    Sums(a, b as i8, shift, is_set.then_some(1), vec![2; (b + 2) as usize])
}

fn choices(rng: &mut Rng) -> Choices {
    let (is_long, low) = (rng.bool(), rng.u8(..2));
    Choices {
        is_long,
        long: is_long.then(|| rng.i16(..) >> 4),
        short: (!is_long).then(|| rng.u8(..16)),
        rest: rng.u8(..8),
        low,
        seven: (low == 0).then(|| rng.u8(..128)),
        fifteen: (low != 0).then(|| rng.u16(..) >> 1),
    }
}

fn item(rng: &mut Rng, kind: u8, depth: u8) -> Item {
    match kind {
        0 => Item::Null,
        1 => Item::Short(rng.i16(..)),
        _ => {
            let (count, kind) = (rng.u8(..3), rng.u8(..if depth < 2 { 3 } else { 2 }));
            Item::Array {
                count,
                kind,
                items: (0..count).map(|_| item(rng, kind, depth + 1)).collect(),
            }
        }
    }
}

pub fn packet(rng: &mut Rng) -> Packet {
    match rng.u8(..7) {
        0 => Packet::Grid(grid(rng)),
        1 => Packet::Sums(sums(rng)),
        2 => Packet::Choices(choices(rng)),
        3 => Packet::Typed(several(rng, |rng| item(rng, 2, 0))),
        4 => Packet::Late(Late { count: 1, level: Some(2), items: vec![3], rate: rng.u8(..) }),
        5 => Packet::Absent(absent(rng)),
        _ => Packet::Late(Late { count: rng.u8(..3), level: None, items: Vec::new(), rate: 7 }),
    }
}
