//! Bytes that other projects have published, with attributes alone. Each test names its source.

use crate::common::{check, check_in};
use wire_core::Wire;
use wire_core::dialect::{BaseData, Dialect, Format, Width};

/// Tnze/go-mc, `net/packet/types_test.go` and `packet_test.go`.
#[test]
fn minecraft_java() {
    #[derive(Wire, Debug, PartialEq)]
    struct Var<T>(#[wire(int = var)] T);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(endian = big)]
    struct SetSlot {
        window: i8,
        slot: i16,
        item: Option<Var<i32>>,
    }
    check([0, 128, 25565, -1].map(Var), "0400 00 8001 DDC701 FFFFFFFF0F");
    check(Var(-1i64), "FFFFFFFFFFFFFFFFFF01");
    check(SetSlot { window: 0, slot: 5, item: None }, "00 0005 00");
}

/// Worked out from Sandertv/gophertunnel, `minecraft/protocol/writer.go`.
#[test]
fn minecraft_bedrock() {
    #[derive(Wire, Debug, PartialEq)]
    struct Varint32(#[wire(int = zigzag)] i32);
    check((Varint32(-1), Varint32(-65)), "01 8101");
}

/// codyphobe/among-us-protocol.
#[test]
fn hazel() {
    struct Hazel;
    impl Dialect for Hazel {
        const FORMAT: Format = BaseData::FORMAT.length_then_id(Width::U16, Width::U8);
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, len = var)]
    enum Data {
        #[wire(id = 1)]
        Text(String),
        #[wire(id = 6)]
        SceneChange(#[wire(int = var)] u32, String),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed)]
    enum Root {
        #[wire(id = 1)]
        JoinGame { game: i32, client: u32, host: u32 },
        #[wire(id = 5)]
        GameData(i32, #[wire(count = rest)] Vec<Data>),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(magic = b"\x01")]
    struct Reliable(#[wire(endian = big)] u16, Root);

    let (game, change) = (-1975562029, Data::SceneChange(267389, "OnlineGame".into()));
    check_in::<Hazel, _>(Data::Text("Hello".into()), "0600 01 0548656C6C6F");
    let join = Reliable(27, Root::JoinGame { game, client: 313688, host: 311886 });
    check_in::<Hazel, _>(join, "01 001B 0C00 01 D3503F8A 58C90400 4EC20400");
    let digits = "01 0003 1500 05 D3503F8A 0E00 06 FDA810 0A4F6E6C696E6547616D65";
    check_in::<Hazel, _>(Reliable(3, Root::GameData(game, vec![change])), digits);
}

/// The packet tests of osuAkatsuki/bancho.py.
#[test]
fn osu_bancho() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u8)]
    enum Text {
        Empty,
        #[wire(id = 0x0B)]
        Some(#[wire(len = var)] String),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u16)]
    enum Packet {
        #[wire(id = 8)]
        Pong(#[wire(magic = b"\0", size = u32)] ()),
        #[wire(id = 24)]
        Notification(#[wire(magic = b"\0", size = u32)] Text),
    }
    check(Packet::Pong(()), "0800 00 00000000");
    check(Packet::Notification(Text::Some("waowww".into())), "1800 00 08000000 0B0677616F777777");
    check(Packet::Notification(Text::Empty), "1800 00 01000000 00");
}

/// The tests in gtker/wow_messages.
#[test]
fn world_of_warcraft() {
    #[derive(Wire, Debug, PartialEq)]
    struct World<T>(#[wire(size = u16, endian = big)] T);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u16)]
    enum FromServer {
        #[wire(id = 477)]
        Pong(u32),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u32, len = nul)]
    enum FromClient {
        #[wire(id = 149)]
        Chat { kind: u32, language: u32, text: String },
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u8)]
    enum Auth {
        #[wire(id = 16)]
        RealmList(#[wire(pad = 4)] ()),
    }
    check(World(FromServer::Pong(0xDEAD_BEEF)), "0006 DD01 EFBEADDE");
    let chat = FromClient::Chat { kind: 0, language: 7, text: "This is a say message.".into() };
    check(
        World(chat),
        "0023 95000000 00000000 07000000 54686973206973206120736179206D6573736167652E00",
    );
    check(Auth::RealmList(()), "10 00000000");
}

/// Valve's developer wiki, "Server queries".
#[test]
fn a2s() {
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
        },
    }
    let request = Query::InfoRequest("Source Engine Query".into());
    check(request, "FFFFFFFF 54 536F7572636520456E67696E6520517565727900");
    check(Query::Challenge(584425803), "FFFFFFFF 41 4BA1D522");
    let names =
        ["example.com Counter-Strike Source #1", "de_dust", "cstrike", "Counter-Strike: Source"];
    let info = Query::Info {
        protocol: 2,
        names: names.map(String::from),
        app: 240,
        players: (5, 16, 4),
        kind: ('d', 'l'),
        guards: (false, false),
        version: "1.0.0.22".into(),
    };
    let digits =
        "FFFFFFFF 49 02 6578616D706C652E636F6D20436F756E7465722D537472696B6520536F7572636520233100
        64655F6475737400 63737472696B6500 436F756E7465722D537472696B653A20536F7572636500
        F000 051004 646C 0000 312E302E302E323200";
    check(info, digits);
}

/// Valve's developer wiki, "Source RCON Protocol".
#[test]
fn source_rcon() {
    #[derive(Wire, Debug, PartialEq)]
    struct Body(i32, i32, #[wire(len = nul, pad = 1)] String);
    #[derive(Wire, Debug, PartialEq)]
    struct Packet(#[wire(size = i32)] Body);
    check(Packet(Body(0, 3, "passwrd".into())), "11000000 00000000 03000000 7061737377726400 00");
    let digits = "19000000 00000000 02000000 6563686F20484C53573A205465737400 00";
    check(Packet(Body(0, 2, "echo HLSW: Test".into())), digits);
}

/// DarkRiftNetworking/DarkRift, `DarkRiftWriterTests.cs`: a `bool[]` of nine. No key packs a list of
/// any length, so each bool is a field.
#[test]
fn dark_rift() {
    macro_rules! bools {
        ($($name:ident)*) => {
            #[derive(Wire, Debug, PartialEq)]
            #[wire(endian = big)]
            struct Bools { count: i32, $(#[wire(bits = 1)] $name: bool,)* #[wire(bits = 7)] unused: u8 }
            let [$($name),*] = [true, true, false, false, true, false, true, false, true];
            check(Bools { count: 9, $($name,)* unused: 0 }, "00000009 CA80");
        };
    }
    bools!(a b c d e f g h i);
}

/// anders/jutf, `jutf_test.go`.
#[test]
fn java() {
    #[derive(Wire, Debug, PartialEq)]
    struct Bare(#[wire(text = java, len = 2)] String);
    check(Bare("\0".into()), "C080");
}

/// The documentation of Netty's `LengthFieldBasedFrameDecoder`.
#[test]
fn netty() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(endian = big, magic = b"\xCA\xFE", len = u24)]
    struct Wide(String);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(endian = big, magic = b"\xCA")]
    struct Split(u16, #[wire(magic = b"\xFE", len = from(0))] String);
    check(Wide("HELLO, WORLD".into()), "CAFE 00000C 48454C4C4F2C20574F524C44");
    check(Split(12, "HELLO, WORLD".into()), "CA 000C FE 48454C4C4F2C20574F524C44");
}
