//! An admin client for a real OpenTTD server, whose protocol needs a dialect of its own.

use crate::peer::{Peer, command_with_home, listen, wait_for, with_timeouts};
use std::fs::{self, File};
use std::net::TcpStream;
use std::path::Path;
use wire_core::dialect::{BaseData, Covers, Dialect, Format, Len, Width};
use wire_core::frame::{FrameReader, FrameWriter};
use wire_core::{Codec, Wire};

const SERVER_NAME: &str = "Wire 铁路";
const PASSWORD: &str = "비밀";
const SEED: u32 = 3_000_000_001;

struct OpenTtd;

impl Dialect for OpenTtd {
    const FORMAT: Format = BaseData::FORMAT
        .len(Len::Nul)
        .tag(Width::U8)
        .length_then_id(Width::U16, Width::U8)
        .length_covers(Covers::Frame);
}

#[derive(Wire)]
#[wire(framed)]
enum Request<'a> {
    #[wire(id = 0)]
    Join { password: &'a str, name: &'a str, version: &'a str },
    #[wire(id = 7)]
    Ping(u32),
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Reply {
    #[wire(id = 103)]
    Protocol {
        version: u8,
        #[wire(count = flagged)]
        updates: Vec<Update>,
    },
    #[wire(id = 104)]
    Welcome(Welcome),
    #[wire(id = 126)]
    Pong(u32),
}

/// A kind of news, and a mask of how often an admin may ask for it.
#[derive(Wire, Debug, PartialEq)]
struct Update {
    kind: u16,
    frequencies: u16,
}

#[derive(Wire, Debug, PartialEq)]
struct Welcome {
    server_name: String,
    release: String,
    is_dedicated: bool,
    map_name: String,
    seed: u32,
    landscape: Landscape,
    start_day: u32,
    map_size: (u16, u16),
}

#[derive(Wire, Debug, PartialEq)]
enum Landscape {
    Temperate,
    Arctic,
}

/// A local game is not announced to OpenTTD's own services. Port 0 is any free one.
fn config(admin_port: &str) -> String {
    format!(
        "[network]
server_game_type = local
use_relay_service = never
server_port = 0
server_admin_port = {admin_port}
server_name = {SERVER_NAME}
admin_password = {PASSWORD}
[server_bind_addresses]
127.0.0.1
[game_creation]
landscape = arctic
starting_year = 2000
map_x = 6
map_y = 7
"
    )
}

/// Starts a server that keeps its files in `home`, and connects to its admin port.
fn start(home: &Path) -> (Peer, TcpStream) {
    // OpenTTD cannot tell which port it was given, so find a free one and release it.
    let (_, port) = listen();
    let (config_file, log_file) = (home.join("openttd.cfg"), home.join("log"));
    fs::write(&config_file, config(&port)).unwrap();

    // Debian's folder for games is not on root's PATH.
    let program = Some("/usr/games/openttd").filter(|path| Path::new(path).exists());
    let mut command = command_with_home(program.unwrap_or("openttd"), home);
    command.args(["-D", "127.0.0.1", "-x", "-G", &SEED.to_string(), "-c"]).arg(config_file);
    let mut server = Peer::start(command.stderr(File::create(&log_file).unwrap()));
    let log = wait_for(|| {
        let log = String::from_utf8_lossy(&fs::read(&log_file).unwrap()).into_owned();
        assert!(!server.has_passed(), "{log}");
        log.contains("starting game").then_some(log)
    });

    let address = format!("127.0.0.1:{port}");
    assert!(log.contains(&format!("Listening on {address} ")), "the port was taken: {log}");
    let mut sockets = log.lines().filter(|line| line.contains("Listening on"));
    assert!(sockets.all(|line| line.contains("on 127.0.0.1:")), "not only on loopback: {log}");
    (server, with_timeouts(TcpStream::connect(address).unwrap()))
}

#[test]
#[ignore = "needs openttd and openttd-opengfx"]
fn the_server_welcomes_an_admin_and_answers_a_ping() {
    let home = tempfile::tempdir().unwrap();
    let (_server, stream) = start(home.path());
    let mut writer = FrameWriter::with_codec(&stream, Codec::<OpenTtd>::new());
    let mut reader = FrameReader::<_, Reply, OpenTtd>::new(&stream);
    let mut next_reply = || reader.next_frame().unwrap().expect("the server hung up");

    writer.send(&Request::Join { password: PASSWORD, name: "Wire", version: "1" }).unwrap();
    let Reply::Protocol { updates, .. } = next_reply() else { panic!("expected the protocol") };
    assert!(updates.iter().map(|update| update.kind).eq(0..10), "{updates:?}");
    // The date comes on request or at five intervals, and chat only when it happens.
    assert_eq!((updates[0].frequencies, updates[5].frequencies), (0x3F, 0x40));

    let Reply::Welcome(welcome) = next_reply() else { panic!("expected the welcome") };
    assert!(welcome.release.starts_with(char::is_numeric), "{welcome:?}");
    let expected = Welcome {
        server_name: SERVER_NAME.into(),
        release: welcome.release.clone(),
        is_dedicated: true,
        map_name: String::new(),
        seed: SEED,
        landscape: Landscape::Arctic,
        // The years before 2000 have 485 leap days.
        start_day: 2000 * 365 + 485,
        map_size: (1 << 6, 1 << 7),
    };
    assert_eq!(welcome, expected);

    writer.send(&Request::Ping(0xFEED_0042)).unwrap();
    assert_eq!(next_reply(), Reply::Pong(0xFEED_0042));
}
