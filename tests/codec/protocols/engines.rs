//! Engines and server frameworks. They write a length, and the game puts its own id after it.

use super::checks::stream;
use glam::Vec2;
use wire_core::Wire;
use wire_core::dialect::{BaseData, Godot, Java, Sfml};

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Message {
    #[wire(id = 1)]
    Chat(String, i32),
    Move(u16, Vec2),
    #[wire(id = 200)]
    Score(String, i32),
}

const MOVE: Message = Message::Move(7, Vec2::new(1.0, -2.25));

/// The first frame is recorded. The second is worked out from recorded values.
#[test]
fn sfml() {
    stream::<Sfml, _>(vec![
        (Message::Chat("hi".into(), 7), "0000000E 00000001 000000026869 00000007"),
        (MOVE, "0000000E 00000002 0007 0000803F 000010C0"),
    ]);
}

/// The first frame is recorded. The second is worked out from recorded values.
#[test]
fn godot() {
    stream::<Godot, _>(vec![
        (Message::Score(String::new(), -1), "0C000000 C8000000 00000000 FFFFFFFF"),
        (MOVE, "0E000000 02000000 0700 0000803F 000010C0"),
    ]);
}

/// Published in the documentation of `LengthFieldBasedFrameDecoder`. It gives the other bytes of
/// each header no meaning, so here they are the id.
#[test]
fn netty() {
    #[derive(Wire, Default, Debug)]
    struct WideHead(#[wire(frame_id)] u16, #[wire(frame_length = body, bits = 24)] u32);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = WideHead)]
    enum Wide {
        #[wire(id = 0xCAFE)]
        Text(#[wire(count = rest)] Vec<u8>),
    }
    #[derive(Wire, Default, Debug)]
    #[wire(magic = b"\xCA")]
    struct SplitHead(#[wire(frame_length = body)] u16, #[wire(frame_id)] u8);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = SplitHead)]
    enum Split {
        #[wire(id = 0xFE)]
        Text(#[wire(count = rest)] Vec<u8>),
    }
    let text = || b"HELLO, WORLD".to_vec();
    stream::<Java, _>(vec![(Wide::Text(text()), "CAFE 00000C 48454C4C4F2C20574F524C44")]);
    stream::<Java, _>(vec![(Split::Text(text()), "CA 000C FE 48454C4C4F2C20574F524C44")]);
}

/// Worked out from `examples/client.lua` in cloudwu/skynet. The id and the body are the game's own:
/// here, Lua's `string.pack(">I2s2i4", ...)`.
#[test]
fn skynet() {
    #[derive(Wire, Default, Debug)]
    #[wire(endian = big)]
    struct Head(#[wire(frame_length = rest)] u16, #[wire(frame_id)] u16);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = Head, endian = big, len = u16)]
    enum Request {
        #[wire(id = 1)]
        Login(String, i32),
        Heartbeat,
    }
    stream::<BaseData, _>(vec![
        (Request::Login("hi".into(), 7), "000A 0001 00026869 00000007"),
        (Request::Heartbeat, "0002 0002"),
    ]);
}
