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
