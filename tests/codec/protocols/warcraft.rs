//! Warcraft III. The bytes are recorded from the `w3gs` package of nielsAD/gowarcraft3.

use super::checks::{datagram, rewritten, stream};
use wire_core::Wire;
use wire_core::dialect::BaseData;

#[derive(Wire, Default, Debug)]
#[wire(magic = b"\xF7")]
struct Head(#[wire(frame_id)] u8, #[wire(frame_length = frame)] u16);

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = Head, count = u8)]
enum Packet {
    #[wire(id = 0x09)]
    Slots(Slots),
    #[wire(id = 0x28)]
    Chat { to: Vec<u8>, from: u8, content: Content },
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u8, len = nul, text = utf8, lossy)]
enum Content {
    #[wire(id = 0x10)]
    InLobby(String),
    #[wire(id = 0x12)]
    Colour(u8),
    #[wire(id = 0x20)]
    InGame { scope: u32, text: String },
}

/// Later versions added an AI level and then a handicap to a slot. Only `size` tells them apart.
#[derive(Wire, Default, Debug, PartialEq)]
struct Slots {
    size: u16,
    count: u8,
    #[wire(when = size == 7 + count * 7, count = from(count))]
    plain: Option<Vec<Slot>>,
    #[wire(when = size == 7 + count * 8, count = from(count))]
    with_level: Option<Vec<(Slot, u8)>>,
    #[wire(when = size == 7 + count * 9, count = from(count))]
    with_handicap: Option<Vec<(Slot, u8, u8)>>,
    seed: u32,
    layout: u8,
    players: u8,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
struct Slot {
    player: u8,
    download: u8,
    status: u8,
    is_ai: bool,
    team: u8,
    colour: u8,
    race: u8,
}

#[test]
fn chat() {
    let chat = |to: &[u8], content| Packet::Chat { to: to.into(), from: 1, content };
    let in_game = Content::InGame { scope: 1, text: "gg".into() };
    stream::<BaseData, _>(vec![
        (chat(&[2, 3], Content::InLobby("gl hf".into())), "F728 0F00 020203 01 10 676C20686600"),
        (chat(&[2], in_game), "F728 0F00 0102 01 20 01000000 676700"),
        (chat(&[255], Content::Colour(5)), "F728 0900 01FF 01 12 05"),
    ]);

    // The library sends any bytes as text, such as "a中" without its last byte.
    let cut = chat(&[2], Content::InLobby("a\u{FFFD}".into()));
    rewritten::<BaseData, _>(
        cut,
        "F728 0C00 0102 01 10 61E4B800",
        "F728 0D00 0102 01 10 61EFBFBD00",
    );
}

/// The library only reads the two older tables. They are worked out, and it read these values.
#[test]
fn slots() {
    let human =
        Slot { player: 1, download: 100, status: 2, is_ai: false, team: 0, colour: 5, race: 8 };
    let ai = Slot { player: 2, is_ai: true, team: 1, colour: 6, race: 1, ..human };
    let table = |size| Slots { size, count: 2, seed: 7, layout: 1, players: 2, ..Slots::default() };

    let newest = Slots { with_handicap: Some(vec![(human, 1, 90), (ai, 2, 100)]), ..table(25) };
    let digits = "F709 1F00 1900 02 01640200000508015A 026402010106010264 07000000 01 02";
    stream::<BaseData, _>(vec![(Packet::Slots(newest), digits)]);
    let older = Slots { with_level: Some(vec![(human, 1), (ai, 2)]), ..table(23) };
    datagram::<BaseData, _>(older, "1700 02 0164020000050801 0264020101060102 07000000 01 02");
    let oldest = Slots { plain: Some(vec![human, ai]), ..table(21) };
    datagram::<BaseData, _>(oldest, "1500 02 01640200000508 02640201010601 07000000 01 02");
}
