//! The files `v3/frames.*`. The types here stand for users' programs: never change them.

use super::{common, decode, load, paragraphs, text};
use wire_core::Wire;
use wire_core::schema::Schema;

#[derive(Wire, Default)]
struct LengthHead(#[wire(frame_length = body, endian = big)] u32);

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = LengthHead)]
struct Batch {
    time: u16,
    is_last: bool,
}

#[derive(Wire, Default)]
struct PeerHead(#[wire(frame_length = rest - 2, keep_alive)] u8, #[wire(frame_id)] u8);

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = PeerHead)]
enum Peer {
    #[wire(id = 5)]
    Move { x: u8, sum: u32 },
    #[wire(keep_alive)]
    KeepAlive,
}

#[derive(Wire, Default)]
struct IdHead(#[wire(frame_id)] u64);

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = IdHead)]
enum Hashed {
    #[wire(id = 0xFEDC_BA98_7654_3210)]
    Paint { color: Color },
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = i64)]
enum Color {
    #[wire(id = i64::MIN)]
    Least,
}

#[test]
fn frames() {
    let [batch, peer, hashed] = &paragraphs("v3/frames.txt")[..] else { panic!() };
    common::check(Batch { time: 7, is_last: true }, batch);
    common::check((Peer::KeepAlive, Peer::Move { x: 9, sum: 0x0403_0201 }), peer);
    common::check(Hashed::Paint { color: Color::Least }, hashed);

    assert_eq!(load("v3/frames.json"), Schema::of::<(Batch, Hashed, Peer)>().unwrap());
    let decoded = [("Batch", batch), ("Peer", peer), ("Hashed", hashed)]
        .map(|(name, digits)| decode("v3/frames.json", &common::bytes(digits), &["--type", name]));
    assert_eq!(decoded.concat(), text("v3/frames.jsonl"));
}
