//! Network libraries that Unity games use.

use super::checks::{datagram, stream};
use glam::Vec2;
use wire_core::Wire;
use wire_core::dialect::{BaseData, DarkRift, Hazel, LiteNetLib, Mirror};
use wire_core::frame::WithHeader;

/// Worked out from Unity's `DataStreamWriter`. The id is the game's own choice.
#[test]
fn unity_transport() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u8, len = u16)]
    enum Payload {
        #[wire(id = 1)]
        Chat {
            player: u32,
            // A `FixedString32Bytes`.
            #[wire(max = 29)]
            text: String,
        },
        Move(Vec2),
    }
    datagram::<BaseData, _>(Payload::Chat { player: 7, text: "hi".into() }, "01 07000000 02006869");
    datagram::<BaseData, _>(Payload::Move(Vec2::new(1.0, -2.25)), "02 0000803F 000010C0");
}

/// Recorded from the `Packet` class of tom-weiland/tcp-udp-networking.
#[test]
fn tom_weiland_tutorial() {
    #[derive(Wire, Default, Debug)]
    struct Head(#[wire(frame_length = rest)] i32, #[wire(frame_id)] i32);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head)]
    enum Packet {
        #[wire(id = 1)]
        Welcome(String, i32),
        #[wire(id = 3)]
        Chat(String, i32),
    }
    let long = format!("38010000 03000000 2C010000 {} 78563412", "62".repeat(300));
    stream::<BaseData, _>(vec![
        (Packet::Welcome("hi".into(), 7), "0E000000 01000000 020000006869 07000000"),
        (Packet::Chat("b".repeat(300), 0x1234_5678), &long),
    ]);
}

/// Worked out from `NetPacketProcessor`, whose id is a 64-bit hash of the name of the class.
#[test]
fn lite_net_lib() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(tag = u64)]
    enum Packet {
        #[wire(id = LiteNetLib::id("Chat"))]
        Chat { channel: String, text: String, to: Vec<i32> },
    }
    let chat = Packet::Chat { channel: String::new(), text: "hi".into(), to: vec![7] };
    datagram::<LiteNetLib, _>(chat, "6BA8CB0C9D8E311D 0000 03006869 0100 07000000");
}

/// The first frame is recorded. The second, and the batch, are worked out from `Batcher.cs`.
#[test]
fn mirror() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed)]
    enum Message {
        #[wire(id = 30620)]
        Score { name: String, points: i32 },
        #[wire(id = 0x1234)]
        Bag { owner: u32, items: Option<Vec<i32>> },
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Batch {
        time: f64,
        #[wire(count = rest)]
        messages: Vec<Message>,
    }
    let score = || Message::Score { name: String::new(), points: -1 };
    let bag = || Message::Bag { owner: 300, items: None };
    stream::<Mirror, _>(vec![(score(), "05 9C77 0100 01"), (bag(), "05 3412 F13C 00")]);
    let batch = Batch { time: 1.0, messages: vec![score(), bag()] };
    datagram::<Mirror, _>(batch, "000000000000F03F 059C77010001 053412F13C00");
}

/// Published in codyphobe/among-us-protocol.
#[test]
fn hazel() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed)]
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
    struct Reliable(#[wire(endian = big)] u16, #[wire(count = rest)] Vec<Root>);

    let (game, change) = (-1975562029, Data::SceneChange(267389, "OnlineGame".into()));
    stream::<Hazel, _>(vec![(Data::Text("Hello".into()), "0600 01 0548656C6C6F")]);
    let join = Reliable(27, vec![Root::JoinGame { game, client: 313688, host: 311886 }]);
    datagram::<Hazel, _>(join, "01 001B 0C00 01 D3503F8A 58C90400 4EC20400");
    let digits = "01 0003 1500 05 D3503F8A 0E00 06 FDA810 0A4F6E6C696E6547616D65";
    datagram::<Hazel, _>(Reliable(3, vec![Root::GameData(game, vec![change])]), digits);
}

/// The first frame is recorded. The ping is worked out from `Message.cs`.
#[test]
fn dark_rift() {
    #[derive(Wire, Default, Debug)]
    struct Head {
        #[wire(frame_length = rest)]
        size: i32,
        flags: u8,
        #[wire(frame_id)]
        tag: u16,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head)]
    enum Message {
        #[wire(id = 200)]
        Score {
            name: String,
            points: i32,
        },
        // The flag 0x40 puts two more bytes before the body.
        Ping {
            code: u16,
            keys: Vec<bool>,
        },
    }
    let score = Message::Score { name: String::new(), points: -1 };
    let ping = Message::Ping { code: 0x1234, keys: vec![true, false, true] };
    let ping = WithHeader::new(Head { flags: 0x40, ..Head::default() }, ping);
    stream::<DarkRift, _>(vec![
        (score.into(), "0000000B 00 00C8 00000000 FFFFFFFF"),
        (ping, "0000000A 40 00C9 1234 00000003A0"),
    ]);
}
