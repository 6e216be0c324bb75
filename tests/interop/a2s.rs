//! Valve's server queries over UDP: a header with no length, and fields that a mask selects.

use crate::peer::{Peer, wait_for};
use std::net::UdpSocket;
use wire_core::Wire;

const CHALLENGE: u32 = 0xC0FF_EE01;

#[derive(Wire, Default)]
#[wire(magic = b"\xFF\xFF\xFF\xFF")]
struct Head {
    #[wire(frame_id)]
    kind: u8,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = Head)]
enum Query {
    #[wire(id = b'T')]
    Info {
        #[wire(len = nul)]
        greeting: String,
        /// The first query ends before this field.
        #[wire(default)]
        challenge: u32,
    },
    #[wire(id = b'U')]
    Players { challenge: u32 },
}

#[derive(Wire)]
#[wire(framed, header = Head)]
enum Reply {
    #[wire(id = b'A')]
    Challenge(u32),
    #[wire(id = b'I')]
    Info(Box<Info>),
    #[wire(id = b'D')]
    Players(#[wire(count = u8)] Vec<Player>),
}

#[derive(Wire)]
#[wire(len = nul)]
struct Info {
    protocol: u8,
    name: String,
    map: String,
    folder: String,
    game: String,
    app_id: u16,
    players: u8,
    max_players: u8,
    bots: u8,
    server_type: u8,
    platform: u8,
    has_password: bool,
    has_anti_cheat: bool,
    version: String,
    extras: u8,
    #[wire(when = extras & 0x80)]
    port: Option<u16>,
    #[wire(when = extras & 0x10)]
    steam_id: Option<u64>,
    #[wire(when = extras & 0x40)]
    spectator_port_and_name: Option<(u16, String)>,
    #[wire(when = extras & 0x20)]
    keywords: Option<String>,
    #[wire(when = extras & 0x01)]
    game_id: Option<u64>,
}

#[derive(Wire)]
struct Player {
    index: u8,
    #[wire(len = nul)]
    name: String,
    score: i32,
    seconds: f32,
}

fn info(extras: u8) -> Reply {
    let has = |bit: u8| extras & bit != 0;
    Reply::Info(Box::new(Info {
        protocol: 17,
        name: "Wire 服务器".into(),
        map: "harbour".into(),
        folder: "wire".into(),
        game: "Wire Wars".into(),
        app_id: 40_000,
        players: 2,
        max_players: 200,
        bots: 1,
        server_type: b'd',
        platform: b'l',
        has_password: false,
        has_anti_cheat: true,
        version: "1.2.3".into(),
        extras,
        port: has(0x80).then_some(27015),
        steam_id: has(0x10).then_some(90_071_992_547_409_921),
        spectator_port_and_name: has(0x40).then(|| (27020, "관전".into())),
        keywords: has(0x20).then(|| "coop,hard".into()),
        game_id: has(0x01).then_some(5_000_000_000),
    }))
}

/// Gives `reply` to a client that has met the challenge. Returns its queries and what it printed.
fn serve(query_name: &str, reply: &Reply) -> (Vec<Query>, Vec<String>) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    let port = socket.local_addr().unwrap().port().to_string();
    let mut client = Peer::python("a2s_client.py", &[&port, query_name]);
    let (mut queries, mut buffer) = (Vec::new(), [0; 1400]);
    wait_for(|| {
        if let Ok((size, from)) = socket.recv_from(&mut buffer) {
            let query = wire_core::from_slice(&buffer[..size]).unwrap();
            let (Query::Info { challenge, .. } | Query::Players { challenge }) = query;
            let reply = if challenge == CHALLENGE { reply } else { &Reply::Challenge(CHALLENGE) };
            socket.send_to(&wire_core::to_vec(reply).unwrap(), from).unwrap();
            queries.push(query);
        }
        client.has_passed().then_some(())
    });
    (queries, client.printed_lines())
}

#[test]
#[ignore = "needs python3 with python-a2s"]
fn python_a2s_gets_the_info_that_the_mask_selects() {
    let query = |challenge| Query::Info { greeting: "Source Engine Query".into(), challenge };
    // Any two bits differ in one of these masks, so two conditions cannot be swapped unnoticed.
    for (mask, extras) in [
        (0xF1, "27015|90071992547409921|27020|관전|coop,hard|5000000000"),
        (0xC1, "27015|None|27020|관전|None|5000000000"),
        (0x90, "27015|90071992547409921|None|None|None|None"),
        (0x01, "None|None|None|None|None|5000000000"),
        (0x00, "None|None|None|None|None|None"),
    ] {
        let (queries, printed) = serve("info", &info(mask));
        assert_eq!(queries, [query(0), query(CHALLENGE)]);
        let names = "17|Wire 服务器|harbour|wire|Wire Wars|40000|1.2.3";
        assert_eq!(printed, [names, "2|200|1|d|l", "False|True", extras]);
    }
}

#[test]
#[ignore = "needs python3 with python-a2s"]
fn python_a2s_gets_the_players() {
    let players = vec![
        Player { index: 0, name: "小明".into(), score: 70_000, seconds: 12.5 },
        Player { index: 1, name: "Zoë 🎮".into(), score: -3, seconds: 3600.25 },
    ];
    let (queries, printed) = serve("players", &Reply::Players(players));
    assert_eq!(queries, [0, CHALLENGE].map(|challenge| Query::Players { challenge }));
    assert_eq!(printed, ["0|小明|70000|12.5", "1|Zoë 🎮|-3|3600.25"]);
}
