//! Games that send a stream of frames.

use super::checks::{datagram, stream};
use glam::Vec2;
use wire_core::Wire;
use wire_core::dialect::{BaseData, DotNet, Java, Minecraft};

/// Published in the packet tests of osuAkatsuki/bancho.py.
#[test]
fn osu_bancho() {
    #[derive(Wire, Default, Debug)]
    struct Head(#[wire(frame_id, pad = 1)] u16, #[wire(frame_length = body)] u32);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head)]
    enum Packet {
        #[wire(id = 8)]
        Pong,
        #[wire(id = 24)]
        Notification(Text),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u8)]
    enum Text {
        Empty,
        #[wire(id = 0x0B)]
        Some(String),
    }
    stream::<DotNet, _>(vec![
        (Packet::Pong, "0800 00 00000000"),
        (Packet::Notification(Text::Some("waowww".into())), "1800 00 08000000 0B0677616F777777"),
        (Packet::Notification(Text::Empty), "1800 00 01000000 00"),
    ]);
}

/// Worked out from public descriptions of version 1.4.4, such as the TrProtocol library.
#[test]
fn terraria() {
    #[derive(Wire, Default, Debug)]
    struct Head(#[wire(frame_length = frame)] i16, #[wire(frame_id)] u8);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head)]
    enum Packet {
        #[wire(id = 1)]
        Hello(String),
        #[wire(id = 13)]
        Controls(Controls),
    }
    #[derive(Wire, Default, Debug, PartialEq)]
    struct Controls {
        player: u8,
        keys: u8,
        #[wire(bits = 2)]
        pulley: u8,
        #[wire(bits = 1)]
        is_moving: bool,
        #[wire(bits = 5)]
        stance: u8,
        state: u8,
        more_state: u8,
        item: u8,
        position: Vec2,
        #[wire(when = is_moving)]
        velocity: Option<Vec2>,
        #[wire(when = state & 0x40)]
        return_potion: Option<(Vec2, Vec2)>,
    }
    let still = || Controls { player: 1, item: 3, position: Vec2::X, ..Controls::default() };
    let moving =
        Controls { keys: 8, is_moving: true, stance: 2, velocity: Some(Vec2::Y), ..still() };
    stream::<DotNet, _>(vec![
        (Packet::Hello("Terraria279".into()), "0F00 01 0B5465727261726961323739"),
        (Packet::Controls(still()), "1100 0D 01 00000000 03 0000803F00000000"),
        (Packet::Controls(moving), "1900 0D 01 08140000 03 0000803F00000000 000000000000803F"),
    ]);
}

/// The handshake is a published capture of the game's client. The position and the NBT are the
/// examples in the community's description of the protocol.
#[test]
fn minecraft_java() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed)]
    enum Handshake {
        Hello {
            #[wire(int = var)]
            protocol: i32,
            host: String,
            port: u16,
            next: State,
        },
    }
    #[derive(Wire, Debug, PartialEq)]
    enum State {
        Status = 1,
        Login,
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Position {
        #[wire(bits = 26)]
        x: i32,
        #[wire(bits = 26)]
        z: i32,
        #[wire(bits = 12)]
        y: i16,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(dialect = Java, tag = u8)]
    enum Nbt {
        #[wire(id = 8)]
        Text(String, String),
        #[wire(id = 10)]
        Compound(String, #[wire(count = until(0))] Vec<Nbt>),
    }

    let (host, next) = ("localhost".into(), State::Status);
    let hello = Handshake::Hello { protocol: 761, host, port: 25565, next };
    stream::<Minecraft, _>(vec![(hello, "10 00 F905 096C6F63616C686F7374 63DD 01")]);
    datagram::<Minecraft, _>(Position { x: 18357644, z: -20882616, y: 831 }, "4607632C15B4833F");
    let name = Nbt::Text("name".into(), "Bananrama".into());
    let digits = "0A 000B68656C6C6F20776F726C64 08 00046E616D65 000942616E616E72616D61 00";
    datagram::<Minecraft, _>(Nbt::Compound("hello world".into(), vec![name]), digits);
}

/// Published in the tests of gtker/wow_messages, for version 8 of the login protocol.
#[test]
fn wow_login() {
    #[derive(Wire, Default, Debug)]
    struct Head(#[wire(frame_id)] u8);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head)]
    enum FromClient {
        #[wire(id = 16)]
        RealmList(#[wire(pad = 4)] ()),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head)]
    enum FromServer {
        #[wire(id = 16)]
        RealmList(#[wire(size = u16)] Realms),
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Realms(#[wire(magic = b"\0\0\0\0", count = u16, pad = 2)] Vec<Realm>);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(len = nul)]
    struct Realm {
        kind: u8,
        is_locked: bool,
        flags: u8,
        name: String,
        address: String,
        population: f32,
        characters: u8,
        category: u8,
        id: u8,
        #[wire(when = flags & 4)]
        version: Option<(u8, u8, u8, u16)>,
    }
    let list = |flags, version| {
        FromServer::RealmList(Realms(vec![Realm {
            kind: 0,
            is_locked: false,
            flags,
            name: "A".into(),
            address: "A".into(),
            population: 400.0,
            characters: 1,
            category: 0,
            id: 2,
            version,
        }]))
    };

    stream::<BaseData, _>(vec![(FromClient::RealmList(()), "10 00000000")]);
    let with_version = "10 1B00 00000000 0100 000004 4100 4100 0000C843 010002 010C01F316 0000";
    stream::<BaseData, _>(vec![
        (list(3, None), "10 1600 00000000 0100 000003 4100 4100 0000C843 010002 0000"),
        (list(4, Some((1, 12, 1, 5875))), with_version),
    ]);
}

/// Worked out from rAthena's `clif.cpp`.
#[test]
fn ragnarok_online() {
    #[derive(Wire, Default, Debug)]
    struct Head(#[wire(frame_id)] u16);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head, text = euc_kr)]
    enum Packet {
        #[wire(id = 0x85)]
        Walk(Place),
        // The size also counts the id and itself.
        #[wire(id = 0x8E)]
        Chat(#[wire(size = u16 + 4, len = nul)] String),
        #[wire(id = 0x95)]
        Name(u32, #[wire(len = 24)] String),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(endian = big)]
    struct Place {
        #[wire(bits = 10)]
        x: u16,
        #[wire(bits = 10)]
        y: u16,
        #[wire(bits = 4)]
        direction: u8,
    }
    let name = format!("9500 07000000 B1E2BBE7{}", "00".repeat(20));
    stream::<BaseData, _>(vec![
        (Packet::Walk(Place { x: 156, y: 191, direction: 4 }), "8500 270BF4"),
        (Packet::Chat("안녕".into()), "8E00 0900 BEC8B3E700"),
        (Packet::Name(7, "기사".into()), &name),
    ]);
}
