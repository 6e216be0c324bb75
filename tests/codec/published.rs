//! Single values that other projects have published. Each test names its source. Whole protocols are
//! in `protocols`.

use crate::common::check;
use wire_core::Wire;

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
    check(World(FromServer::Pong(0xDEAD_BEEF)), "0006 DD01 EFBEADDE");
    let chat = FromClient::Chat { kind: 0, language: 7, text: "This is a say message.".into() };
    check(
        World(chat),
        "0023 95000000 00000000 07000000 54686973206973206120736179206D6573736167652E00",
    );
}

/// anders/jutf, `jutf_test.go`.
#[test]
fn java() {
    #[derive(Wire, Debug, PartialEq)]
    struct Bare(#[wire(text = java, len = 2)] String);
    check(Bare("\0".into()), "C080");
}
