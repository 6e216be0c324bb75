//! Quake, in version 15 of its protocol. Headers and the sign-on are worked out from `net_dgrm.c`
//! and `sv_main.c`.

use super::checks::datagram;
use crate::common::{check_write, unwritable};
use glam::Vec3;
use wire_core::dialect::BaseData;
use wire_core::frame::WithHeader;
use wire_core::{ErrorKind, Wire};

#[derive(Wire, Default, Debug)]
#[wire(endian = big)]
struct Head {
    #[wire(frame_id)]
    flags: u16,
    #[wire(frame_length = frame)]
    size: u16,
    sequence: u32,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = Head)]
enum Packet {
    #[wire(id = 0x02)]
    Ack,
    #[wire(id = 0x09)]
    Reliable(#[wire(count = rest)] Vec<Command>),
    #[wire(id = 0x10)]
    Unreliable(#[wire(count = rest)] Vec<Entry>),
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u8, len = nul, text = latin1)]
enum Command {
    #[wire(id = 7)]
    Time(f32),
    #[wire(id = 11)]
    ServerInfo {
        protocol: i32,
        seats: u8,
        is_deathmatch: bool,
        level: String,
        #[wire(count = until(0))]
        models: Vec<String>,
        #[wire(count = until(0))]
        sounds: Vec<String>,
    },
    #[wire(id = 18)]
    Particles {
        #[wire(float = scaled(i16, 8))]
        origin: Vec3,
        #[wire(float = scaled(i8, 16))]
        direction: Vec3,
        count: u8,
        colour: u8,
    },
    #[wire(id = 25)]
    SignOn(u8),
}

/// A command, or the update of an entity. In an update, `code` and `more` say what follows.
#[derive(Wire, Default, Debug, PartialEq)]
struct Entry {
    #[wire(bits = 7)]
    code: u8,
    #[wire(bits = 1)]
    is_update: bool,
    #[wire(when = !is_update, tag = from(code))]
    command: Option<Command>,
    #[wire(when = is_update && code & 0x01)]
    more: Option<u8>,
    #[wire(when = is_update && !(more & 0x40))]
    entity: Option<u8>,
    #[wire(when = more & 0x40)]
    long_entity: Option<u16>,
    #[wire(when = more & 0x04)]
    model: Option<u8>,
    #[wire(when = is_update && code & 0x40)]
    frame: Option<u8>,
    #[wire(when = more & 0x08)]
    colours: Option<u8>,
    #[wire(when = more & 0x10)]
    skin: Option<u8>,
    #[wire(when = more & 0x20)]
    effects: Option<u8>,
    #[wire(when = is_update && code & 0x02)]
    x: Option<Coordinate>,
    #[wire(when = more & 0x01)]
    pitch: Option<Degrees>,
    #[wire(when = is_update && code & 0x04)]
    y: Option<Coordinate>,
    #[wire(when = is_update && code & 0x10)]
    yaw: Option<Degrees>,
    #[wire(when = is_update && code & 0x08)]
    z: Option<Coordinate>,
    #[wire(when = more & 0x02)]
    roll: Option<Degrees>,
}

#[derive(Wire, Debug, PartialEq)]
struct Coordinate(#[wire(float = scaled(i16, 8))] f32);

#[derive(Wire, Debug, PartialEq)]
struct Degrees(#[wire(float = scaled(i8, 256.0 / 360.0))] f32);

#[track_caller]
fn check(sequence: u32, packet: Packet, digits: &str) {
    let head = Head { sequence, ..Head::default() };
    datagram::<BaseData, _>(WithHeader::new(head, packet), digits);
}

#[test]
fn sign_on() {
    check(300, Packet::Ack, "0002 0008 0000012C");
    let info = Command::ServerInfo {
        protocol: 15,
        seats: 8,
        is_deathmatch: true,
        level: "Start".into(),
        models: vec!["maps/e1m1.bsp".into(), "*1".into()],
        sounds: vec!["a.wav".into()],
    };
    let digits = "0009 0030 00000001 0B 0F000000 08 01 537461727400
        6D6170732F65316D312E62737000 2A3100 00 612E77617600 00 1901";
    check(1, Packet::Reliable(vec![info, Command::SignOn(1)]), digits);
}

/// The body is recorded from `SV_WriteEntitiesToClient` and `SV_StartParticle`.
#[test]
fn updates_between_commands() {
    let command = |code, command| Entry { code, command: Some(command), ..Entry::default() };
    let update = |code, more| Entry { code, is_update: true, more, ..Entry::default() };
    let (origin, direction) = (Vec3::new(1.0, -2.5, 0.125), Vec3::new(0.0, 0.5, -1.0));
    let entries = vec![
        command(7, Command::Time(1.5)),
        Entry {
            entity: Some(1),
            frame: Some(5),
            x: Some(Coordinate(8.125)),
            yaw: Some(Degrees(90.0)),
            ..update(0x52, None)
        },
        Entry {
            entity: Some(2),
            model: Some(9),
            pitch: Some(Degrees(-45.0)),
            y: Some(Coordinate(-1.0)),
            ..update(0x05, Some(0x05))
        },
        Entry {
            long_entity: Some(300),
            colours: Some(3),
            skin: Some(2),
            effects: Some(4),
            z: Some(Coordinate(24.5)),
            roll: Some(Degrees(135.0)),
            ..update(0x09, Some(0x7A))
        },
        command(18, Command::Particles { origin, direction, count: 20, colour: 73 }),
    ];
    let digits = "0010 0030 00000002 07 0000C03F D2 01 05 4100 40 8505 02 09 E0 F8FF
        897A 2C01 03 02 04 C400 60 12 0800ECFF0100 0008F0 14 49";
    check(2, Packet::Unreliable(entries), digits);
}

/// For these three values, the game writes `5000`, `00` and `C0`.
#[test]
fn wire_rounds_and_refuses_where_the_game_cuts_and_wraps() {
    check_write::<BaseData, _>(&Coordinate(10.1), "5100");
    check_write::<BaseData, _>(&Degrees(1.40625), "01");
    unwritable(&Degrees(270.0), ErrorKind::Invalid);
}
