//! Values that each side makes itself. An echo hides a mistake that reader and writer share.

use crate::common::protocol::*;
use crate::project::{Project, outcome};
use wire_core::Codec;
use wire_core::dialect::Pdl;

const CODEC: Codec<Pdl> = Codec::new();

fn scalars() -> Scalars {
    Scalars {
        small: (1, -2, 0x0304, -5),
        int: -6,
        uint: 0x0708_090A,
        long: i64::MIN + 11,
        ulong: u64::MAX - 12,
        huge: ((13 << 64) + 14, -15),
        float: 1.5,
        double: -0.1,
        flag: true,
        wide_flag: Some(false),
        letter: '中',
        big: (0x0102, -3, 4, 2.5, '한', (5 << 64) + 6),
        id: "00010203-0405-0607-0809-0a0b0c0d0e0f".parse().unwrap(),
        position: glam::vec3(1.0, 2.0, 3.0),
        nothing: (),
        skipped: 0,
        wrapped: Wrapped(16),
    }
}

fn texts(text: &str) -> Texts {
    Texts {
        plain: text.into(),
        var: text.into(),
        big: text.into(),
        nul: text.into(),
        wide_nul: text.into(),
        nul32: text.into(),
        fixed: text.into(),
        wide_fixed: text.into(),
        unreal: vec!["".into(), "Hi".into(), text.into()],
        short: Some(text.into()),
    }
}

fn only_bytes(count: usize) -> Collections {
    Collections { bytes: vec![0; count], ..Collections::default() }
}

fn collections() -> Collections {
    let actions = vec![Action::Wait, Action::Say { text: "hi".into(), loud: true }];
    Collections {
        bytes: vec![1, 2],
        flags: vec![true, false],
        grid: vec![vec![None, Some(3)], vec![]],
        counted: [Point::default(), Point { x: 4, y: 5 }],
        bare: [[0, 0], [0, 0], [6, 0]],
        big: vec![7],
        tags: ["a".into(), "b".into()].into(),
        titles: [(-1, "low".into()), (8, "high".into())].into(),
        by_mood: [(Mood::Asleep, actions)].into(),
        maybe: Some(None),
        marks: vec![Mark, Mark, Mark],
        ..Collections::default()
    }
}

fn repeats(count: usize) -> Packet {
    let action = (0..count).fold(Action::Wait, |action, _| Action::Repeat(1, Box::new(action)));
    Packet::Act { actor: 0, action, mood: Mood::Calm, weather: Weather::Rain }
}

#[test]
#[ignore = "needs g++"]
fn values_are_written_or_refused_as_in_rust() {
    let room = 65535 - CODEC.wire_size(&Packet::Collections(only_bytes(0)));
    let action = Action::Move(Point { x: 1, y: -1 });
    let packets = [
        Packet::Scalars(scalars()),
        Packet::Texts(texts("aé中🎉")),
        Packet::Collections(collections()),
        Packet::Act { actor: 9, action, mood: Mood::Angry, weather: Weather::Unknown(-7) },
        Packet::Batch(vec![Signal::Level(3), Signal::Heartbeat]),
        Packet::Encodings(sample_encodings()),
        Packet::Attach { first: None, more: vec![Tail { bytes: vec![1] }] },
        Packet::Attach {
            first: None,
            more: vec![Tail { bytes: vec![1] }, Tail { bytes: vec![2] }],
        },
        Packet::Attach { first: Some(Tail { bytes: vec![] }), more: vec![] },
        Packet::Unknown(500, vec![0; 64]),
        Packet::Unknown(500, vec![0; 65]),
        Packet::Unknown(100, vec![]),
        Packet::Log(["a", "b", "c", "d"].map(String::from).into()),
        Packet::Upload { name: Some(vec![0; 41]), chunks: vec![] },
        Packet::Texts(Texts { var: "a".repeat(401), ..texts("") }),
        Packet::Texts(Texts { fixed: "a".repeat(13), ..texts("") }),
        Packet::Texts(Texts { wide_fixed: "a".repeat(7), ..texts("") }),
        Packet::Texts(Texts { nul: "\0".into(), ..texts("") }),
        Packet::Texts(Texts { fixed: "\0".into(), ..texts("") }),
        Packet::Collections(only_bytes(room)),
        Packet::Collections(only_bytes(room + 1)),
        Packet::Collections(only_bytes(65536)),
        repeats(128),
        repeats(129),
    ];
    let schema = CODEC.schema::<Packet>().unwrap();
    let theirs = Project::new("values", &[("protocol", &schema)]).build("values.cpp").run([]);
    assert_eq!(theirs.len(), packets.len());
    for (index, (packet, theirs)) in packets.iter().zip(theirs).enumerate() {
        assert_eq!(theirs, outcome(CODEC.to_vec(packet)), "value {index}");
    }
}

#[test]
#[ignore = "needs g++"]
fn what_contradicts_a_key_is_refused() {
    let schema = CODEC.schema::<Packet>().unwrap();
    let project = Project::new("contradictions", &[("protocol", &schema)]);
    assert_eq!(project.build("contradictions.cpp").run([]), ["passed"]);
}
