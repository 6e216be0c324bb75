//! Shapes and inputs that seeded frames of the common protocol do not reach.

use crate::common::bytes;
use crate::common::conformance::is_earlier_fault;
use crate::common::random::damage;
use crate::project::{Project, outcome};
use fastrand::Rng;
use indexmap::{IndexMap, IndexSet};
use std::collections::BTreeSet;
use std::sync::LazyLock;
use wire_core::__tools::Target;
use wire_core::schema::Schema;
use wire_core::{Codec, Wire, dialect::BaseData};

/// Its maps and sets keep their order where they can, so that the bytes compare as they are.
#[derive(Wire)]
#[wire(framed)]
#[allow(clippy::vec_box, reason = "a box has no least size")]
enum Packet {
    Utf8(#[wire(len = var)] String),
    Utf16(#[wire(text = utf16, len = u8)] String),
    Unreal(#[wire(text = fstring, endian = big)] String),
    Numbers(IndexSet<u8>),
    Words(#[wire(len = var)] IndexSet<String>),
    Sets(#[wire(count = u8)] IndexSet<BTreeSet<u8>>),
    Labels(IndexSet<Label>),
    Switches(IndexSet<bool>, #[wire(count = rest)] IndexMap<u8, bool>),
    Chain(Chain),
    Forest(Forest),
    Nothings(#[wire(count = i32)] Vec<Vec<Nothing>>),
    Sparse(#[wire(count = i32)] Vec<Option<Large>>),
    Boxes(#[wire(count = i32)] Vec<Box<u8>>),
    Endless(#[wire(count = rest)] Vec<Box<Nothing>>),
    Shapes(Shapes),
}

#[derive(Wire, PartialEq, Eq, Hash)]
struct Label(#[wire(text = fstring, max = 1)] String);

/// Its first variant never ends.
#[derive(Wire)]
#[wire(tag = u8)]
enum Chain {
    Link(Box<Chain>),
    End,
    #[wire(other)]
    Unknown(i8),
}

#[derive(Wire)]
#[wire(count = u8)]
struct Forest {
    trees: Vec<Tree>,
    by_name: IndexMap<u8, Forest>,
}

#[derive(Wire)]
enum Tree {
    Leaf,
    Grove(Forest),
    Pair(Option<Box<(Tree, Tree)>>),
}

#[derive(Wire)]
struct Nothing;

#[derive(Wire)]
struct Large([u64; 512]);

#[derive(Wire, Default)]
#[wire(tag = i32)]
enum Far {
    #[default]
    #[wire(id = i32::MIN)]
    Low,
    #[wire(id = i32::MAX)]
    High,
}

#[derive(Wire)]
#[wire(tag = u32)]
enum Wide {
    #[wire(id = u32::MAX)]
    Top,
}

#[derive(Wire)]
struct Shapes {
    wide: Wide,
    none: [u8; 0],
    #[wire(default)]
    pair: ([Far; 2], u8, String),
    #[wire(default)]
    boxed: Box<Far>,
}

static ECHO: LazyLock<Project> = LazyLock::new(|| {
    Project::new("edges", &[("protocol", &Schema::of::<Packet>().unwrap())]).build("echo.cpp")
});

/// A frame under the id of the variant at `place`.
fn frame(place: i32, body: &[u8]) -> Vec<u8> {
    [&place.to_le_bytes()[..], &(body.len() as i32).to_le_bytes(), body].concat()
}

fn ours(codec: Codec<BaseData>, frame: &[u8]) -> String {
    match codec.from_slice::<Packet>(frame) {
        Ok(packet) => hex::encode(codec.to_vec(&packet).unwrap()),
        Err(error) => outcome(Err(error)),
    }
}

/// Returns the verdicts, once they are known to be those of Rust.
#[track_caller]
fn agreed(frames: &[Vec<u8>]) -> Vec<String> {
    let theirs = ECHO.run(frames.iter().map(hex::encode));
    assert_eq!(theirs.len(), frames.len());
    let schema = Schema::of::<Packet>().unwrap();
    let target = Target::new(&schema, None).unwrap();
    for (frame, theirs) in frames.iter().zip(&theirs) {
        let errors = wire_core::from_slice::<Packet>(frame).err().zip(theirs.strip_prefix('!'));
        if !errors.is_some_and(|(ours, theirs)| is_earlier_fault(&target, frame, &ours, theirs)) {
            assert_eq!(theirs, &ours(Codec::new(), frame), "for {}", hex::encode(frame));
        }
    }
    theirs
}

/// Each row has a variant's place, a body, and the error's kind if there is one.
#[track_caller]
fn check(rows: &[(i32, &str, &str)]) {
    let frames: Vec<_> = rows.iter().map(|(place, body, _)| frame(*place, &bytes(body))).collect();
    for (row, verdict) in rows.iter().zip(agreed(&frames)) {
        assert_eq!(verdict.strip_prefix('!').unwrap_or(""), row.2, "for {row:?}");
    }
}

/// Every sequence of `length` of the `parts`.
fn sequences(parts: &[&[u8]], length: usize) -> Vec<Vec<u8>> {
    (0..length).fold(vec![vec![]], |starts, _| {
        starts.iter().flat_map(|start| parts.iter().map(|part| [start, *part].concat())).collect()
    })
}

#[test]
#[ignore = "needs g++"]
fn text_at_the_bounds_of_its_encoding() {
    let prefixed = |place, text: Vec<u8>| frame(place, &[&[text.len() as u8], &text[..]].concat());
    let utf8 = bytes("7F 80 8F 90 9F A0 BF C1 C2 E0 ED F0 F4 F5");
    let utf16 = bytes("7F00 8000 FF07 0008 FFD7 00D8 FFDB 00DC FFDF 00E0 FFFF 41");
    let mut frames = Vec::new();
    for (place, parts, longest) in [(0, utf8.chunks(1), 4), (1, utf16.chunks(2), 3)] {
        let parts: Vec<&[u8]> = parts.collect();
        let texts = (0..=longest).flat_map(|length| sequences(&parts, length));
        frames.extend(texts.map(|text| prefixed(place, text)));
    }
    agreed(&frames);
    check(&[
        (0, "81 80 80 80 00 41", ""),
        (0, "FF FF FF FF 07", "UnexpectedEnd"),
        (0, "FF FF FF FF 08", "InvalidLength"),
        (2, "00000003 E9FF00", ""),
        (2, "00000001 00", ""),
        (2, "FFFFFFFE 0041 0000", ""),
        (2, "00000002 4142", "InvalidText"),
        (2, "80000000", "InvalidLength"),
        (2, "80000001", "UnexpectedEnd"),
    ]);
}

#[test]
#[ignore = "needs g++"]
fn keys_are_compared_by_value() {
    let many = hex::encode((0..100).rev().collect::<Vec<u8>>());
    check(&[
        (3, &format!("6400 {many}"), ""),
        (3, &format!("6500 {many} 63"), "DuplicateKey"),
        (3, &format!("6500 {many} 00"), "DuplicateKey"),
        (4, "0200 0141 810041", "DuplicateKey"),
        (5, "02 020102 020103", ""),
        (5, "02 020102 020201", "DuplicateKey"),
        (6, "0100 02000000 4100", ""),
        (6, "0100 02000000 E900", "TooLong"),
        (6, "0200 00000000 01000000 00", "DuplicateKey"),
        (7, "0200 0100 0501 0400", ""),
        (7, "0200 0101", "DuplicateKey"),
        (7, "0000 0501 0500", "DuplicateKey"),
    ]);
}

#[test]
#[ignore = "needs g++"]
fn rare_shapes_whole_and_damaged() {
    let rows = [
        (8, "00 00 01", ""),
        (8, "00 7F", ""),
        (8, "80", "UnknownTag"),
        (9, "02 01000000 0000 02000000 01 00000000 0200000000 01 07 0000", ""),
        (13, "", ""),
        (13, "00", "Unsupported"),
        (14, "FFFFFFFF 0000 0200 FFFFFF7F 00000080 09 01000000 41 FFFFFF7F", ""),
        (14, "FFFFFFFF 0000", ""),
    ];
    check(&rows);
    let damaged = (0..4000).map(|seed| {
        let (place, body, _) = rows[seed % rows.len()];
        let mut body = bytes(body);
        damage(&mut Rng::with_seed(seed as u64), &mut body);
        frame(place, &body)
    });
    agreed(&damaged.collect::<Vec<_>>());
}

#[test]
#[ignore = "needs g++"]
fn the_default_limits_hold() {
    let links = |count| "00".repeat(count) + "01";
    check(&[
        (8, &links(128), ""),
        (8, &links(129), "DepthLimit"),
        (8, &links(100_000), "DepthLimit"),
        (9, &"01 01000000".repeat(10_000), "DepthLimit"),
        (10, "FFFFFF7F", "UnexpectedEnd"),
        (10, "FFFFFFFF", "InvalidLength"),
        (10, "01000000 FFFFFF7F", "MemoryLimit"),
        (10, &format!("64000000 {}", "00001000".repeat(100)), "MemoryLimit"),
        (11, &format!("00800000 {}", "00".repeat(0x8000)), "MemoryLimit"),
        (12, "00001000", "UnexpectedEnd"),
    ]);
}

#[test]
#[ignore = "needs g++"]
fn the_limits_can_be_set() {
    let chain = hex::encode(frame(8, &bytes(&("00".repeat(200) + "01"))));
    let text = hex::encode(frame(0, &bytes(&("64".to_owned() + &"41".repeat(100)))));
    let lines = [(&chain, "200"), (&chain, "199"), (&text, "0 100"), (&text, "0 99")];
    assert_eq!(
        ECHO.run(lines.map(|(frame, limits)| format!("{frame} {limits}"))),
        [&chain, "!DepthLimit", &text, "!MemoryLimit"]
    );
}
