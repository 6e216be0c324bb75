//! Games that send datagrams.

use super::checks::datagram;
use wire_core::Wire;
use wire_core::dialect::BaseData;
use wire_core::frame::WithHeader;

/// Assetto Corsa Competizione. Worked out from public clients of its broadcasting protocol.
#[test]
fn acc_broadcasting() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u8, len = u16)]
    enum ToGame {
        #[wire(id = 1)]
        Register { version: u8, name: String, password: String, interval: i32, commands: String },
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u8, count = u16)]
    enum FromGame {
        #[wire(id = 4)]
        EntryList { connection: i32, cars: Vec<u16> },
    }
    let [name, password, commands] = ["hi", "asd", ""].map(String::from);
    let register = ToGame::Register { version: 4, name, password, interval: 250, commands };
    datagram::<BaseData, _>(register, "01 04 02006869 0300617364 FA000000 0000");
    let list = FromGame::EntryList { connection: 7, cars: vec![1, 300] };
    datagram::<BaseData, _>(list, "04 07000000 0200 0100 2C01");
}

/// Worked out from the C structs of the game's UDP specification.
#[test]
fn f1_23_telemetry() {
    #[derive(Wire, Default, Debug)]
    struct Head {
        format: u16,
        year: u8,
        #[wire(count = none)]
        game_version: [u8; 2],
        packet_version: u8,
        #[wire(frame_id)]
        id: u8,
        session: u64,
        time: f32,
        #[wire(count = none)]
        frames: [u32; 2],
        #[wire(count = none)]
        player_cars: [u8; 2],
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head)]
    enum Packet {
        #[wire(id = 9)]
        Lobby(u8, #[wire(count = none)] [Player; 22]),
    }
    #[derive(Wire, Default, Debug, PartialEq)]
    struct Player {
        is_ai: bool,
        team: u8,
        nationality: u8,
        platform: u8,
        #[wire(len = 48)]
        name: String,
        car: u8,
        status: u8,
    }

    let head = Head {
        format: 2023,
        year: 23,
        game_version: [1, 18],
        packet_version: 1,
        session: 0x0102_0304_0506_0708,
        time: 1.5,
        frames: [300, 301],
        player_cars: [0, 255],
        ..Head::default()
    };
    let mut players: [Player; 22] = Default::default();
    let name = "René".into();
    players[0] =
        Player { is_ai: false, team: 2, nationality: 28, platform: 1, name, car: 11, status: 1 };
    let digits = format!(
        "E707 17 0112 01 09 0807060504030201 0000C03F 2C010000 2D010000 00FF
        01 00021C01 52656EC3A9{} 0B01 {}",
        "00".repeat(48 - 5),
        "00".repeat(21 * 54),
    );
    datagram::<BaseData, _>(WithHeader::new(head, Packet::Lobby(1, players)), &digits);
}

/// Worked out from `net_dgrm.c`, `sv_main.c` and `protocol.h`.
///
/// Two things are missing, as a condition names only one field: an update with a second mask byte,
/// and a list that mixes updates with other commands. So the last datagram here is simpler than one
/// from a real server.
#[test]
fn quake() {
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
        Unreliable(Command, #[wire(count = rest)] Vec<Update>),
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
        #[wire(id = 25)]
        SignOn(u8),
    }
    #[derive(Wire, Default, Debug, PartialEq)]
    struct Update {
        mask: u8,
        entity: u8,
        #[wire(when = mask & 0x40)]
        frame: Option<u8>,
        #[wire(when = mask & 0x02)]
        x: Option<i16>,
        #[wire(when = mask & 0x04)]
        y: Option<i16>,
        #[wire(when = mask & 0x10)]
        yaw: Option<u8>,
        #[wire(when = mask & 0x08)]
        z: Option<i16>,
    }
    let check = |sequence, packet: Packet, digits| {
        let head = Head { sequence, ..Head::default() };
        datagram::<BaseData, _>(WithHeader::new(head, packet), digits);
    };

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
    let updates = vec![
        Update { mask: 0xC2, entity: 1, frame: Some(5), x: Some(64), ..Update::default() },
        Update { mask: 0x94, entity: 2, y: Some(-8), yaw: Some(64), ..Update::default() },
    ];
    let digits = "0010 0017 00000002 07 0000C03F C2 01 05 4000 94 02 F8FF 40";
    check(2, Packet::Unreliable(Command::Time(1.5), updates), digits);
}
