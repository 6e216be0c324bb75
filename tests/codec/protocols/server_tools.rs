//! Protocols that query or control a game server.

use super::checks::{datagram, stream};
use wire_core::Wire;
use wire_core::dialect::BaseData;
use wire_core::frame::WithHeader;

/// Worked out from OpenTTD's `network_admin.cpp`.
#[test]
fn openttd_admin() {
    #[derive(Wire, Default, Debug)]
    struct Head(#[wire(frame_length = frame)] u16, #[wire(frame_id)] u8);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head, len = nul)]
    enum Packet {
        Join {
            password: String,
            name: String,
            version: String,
        },
        #[wire(id = 7)]
        Ping(u32),
        #[wire(id = 103)]
        Protocol {
            version: u8,
            #[wire(count = flagged)]
            update_frequencies: Vec<(u16, u16)>,
        },
    }
    let join = Packet::Join { password: "pw".into(), name: "bot".into(), version: "1".into() };
    let protocol = Packet::Protocol { version: 3, update_frequencies: vec![(0, 0x3F), (1, 0x41)] };
    stream::<BaseData, _>(vec![
        (join, "0C00 00 707700 626F7400 3100"),
        (protocol, "0F00 67 03 01 0000 3F00 01 0100 4100 00"),
        (Packet::Ping(300), "0700 07 2C010000"),
    ]);
}

/// The first two frames are published in Valve's developer wiki, "Source RCON Protocol". The last
/// is worked out: it is the answer to a wrong password.
#[test]
fn source_rcon() {
    #[derive(Wire, Default, Debug)]
    struct Head {
        #[wire(frame_length = rest)]
        size: i32,
        request: i32,
        #[wire(frame_id)]
        kind: i32,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head, len = nul)]
    enum Request {
        #[wire(id = 2)]
        Run(#[wire(pad = 1)] String),
        LogIn(#[wire(pad = 1)] String),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head, len = nul)]
    enum Response {
        #[wire(id = 2)]
        LogIn(#[wire(pad = 1)] String),
    }
    let run = "19000000 00000000 02000000 6563686F20484C53573A205465737400 00";
    stream::<BaseData, _>(vec![
        (Request::LogIn("passwrd".into()), "11000000 00000000 03000000 7061737377726400 00"),
        (Request::Run("echo HLSW: Test".into()), run),
    ]);
    let head = Head { request: -1, ..Head::default() };
    let refusal = WithHeader::new(head, Response::LogIn(String::new()));
    stream::<BaseData, _>(vec![(refusal, "0A000000 FFFFFFFF 02000000 00 00")]);
}

/// Published in Valve's developer wiki, "Server queries". The extra data is worked out from
/// Yepoleb/python-a2s.
#[test]
fn valve_a2s() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(magic = b"\xFF\xFF\xFF\xFF", tag = u8, len = nul, char = utf8)]
    enum Query {
        #[wire(id = b'T')]
        InfoRequest(String),
        #[wire(id = b'A')]
        Challenge(u32),
        #[wire(id = b'I')]
        Info {
            protocol: u8,
            #[wire(count = none)]
            names: [String; 4],
            app: u16,
            players: (u8, u8, u8),
            kind: (char, char),
            guards: (bool, bool),
            version: String,
            // `default` would read a reply without it too, but would write a mask back.
            #[wire(count = rest, max = 1)]
            extra: Vec<Extra>,
        },
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(len = nul)]
    struct Extra {
        mask: u8,
        #[wire(when = mask & 0x80)]
        port: Option<u16>,
        #[wire(when = mask & 0x10)]
        steam_id: Option<u64>,
        #[wire(when = mask & 0x40)]
        spectators: Option<(u16, String)>,
        #[wire(when = mask & 0x20)]
        keywords: Option<String>,
        #[wire(when = mask & 0x01)]
        game_id: Option<u64>,
    }

    let request = Query::InfoRequest("Source Engine Query".into());
    datagram::<BaseData, _>(request, "FFFFFFFF 54 536F7572636520456E67696E6520517565727900");
    datagram::<BaseData, _>(Query::Challenge(584425803), "FFFFFFFF 41 4BA1D522");

    let names =
        ["example.com Counter-Strike Source #1", "de_dust", "cstrike", "Counter-Strike: Source"];
    let info = |extra| Query::Info {
        protocol: 2,
        names: names.map(String::from),
        app: 240,
        players: (5, 16, 4),
        kind: ('d', 'l'),
        guards: (false, false),
        version: "1.0.0.22".into(),
        extra,
    };
    let digits =
        "FFFFFFFF 49 02 6578616D706C652E636F6D20436F756E7465722D537472696B6520536F7572636520233100
        64655F6475737400 63737472696B6500 436F756E7465722D537472696B653A20536F7572636500
        F000 051004 646C 0000 312E302E302E323200";
    datagram::<BaseData, _>(info(vec![]), digits);
    let extra = Extra {
        mask: 0xA1,
        port: Some(27015),
        steam_id: None,
        spectators: None,
        keywords: Some("hi".into()),
        game_id: Some(240),
    };
    datagram::<BaseData, _>(
        info(vec![extra]),
        &format!("{digits} A1 8769 686900 F000000000000000"),
    );
}
