//! The files in `v2/` for headers and library dialects. The types here stand for users' programs:
//! never change them.

use super::{assert_states, before_version_3, common, decode, encode, load, paragraphs, text};
use wire_core::Wire;
use wire_core::dialect::{DarkRift, Godot, Hazel, Java, LiteNetLib, Minecraft, Mirror, Sfml};
use wire_core::frame::WithHeader;
use wire_core::schema::Schema;

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Sample {
    #[wire(id = 7)]
    All {
        texts: (String, String),
        numbers: (i32, f32),
        flags: Vec<bool>,
        others: (char, Option<i32>, Kind),
    },
}

#[derive(Wire, Debug, PartialEq)]
enum Kind {
    Second = 2,
}

#[derive(Wire)]
struct Libraries(
    #[wire(dialect = LiteNetLib)] Sample,
    #[wire(dialect = Mirror)] Sample,
    #[wire(dialect = Hazel)] Sample,
    #[wire(dialect = DarkRift)] Sample,
    #[wire(dialect = Sfml)] Sample,
    #[wire(dialect = Godot)] Sample,
    #[wire(dialect = Java)] Sample,
    #[wire(dialect = Minecraft)] Sample,
);

#[test]
fn frames_of_every_library() {
    let checks = [
        common::check_in::<LiteNetLib, Sample>,
        common::check_in::<Mirror, Sample>,
        common::check_in::<Hazel, Sample>,
        common::check_in::<DarkRift, Sample>,
        common::check_in::<Sfml, Sample>,
        common::check_in::<Godot, Sample>,
        common::check_in::<Java, Sample>,
        common::check_in::<Minecraft, Sample>,
    ];
    let frames = paragraphs("v2/libraries.txt");
    assert_eq!(frames.len(), checks.len());
    for (check, frame) in checks.into_iter().zip(&frames) {
        let (texts, flags) = (("hé".into(), String::new()), vec![true, false, true]);
        check(
            Sample::All { texts, numbers: (300, 1.5), flags, others: ('A', Some(1), Kind::Second) },
            frame,
        );
    }
    // The file has DarkRift's flags as a field of a header struct. The dialect has them in its id.
    let [mut stored, mut derived] = [load("v2/libraries.json"), Schema::of::<Libraries>().unwrap()]
        .map(|schema| before_version_3(&schema.to_json()));
    assert!(stored.as_object_mut().unwrap().remove("DarkRiftHeader").is_some());
    for types in [&mut stored, &mut derived] {
        assert!(types["SampleDarkRift"]["enum"]["envelope"].take().is_object());
    }
    assert_eq!(stored, derived);
    let all = common::bytes(&frames.concat());
    assert!(decode("v2/libraries.json", &all, &["--type", "Libraries"]).contains(r#""flags":0"#));
}

#[derive(Wire, Debug)]
#[wire(magic = b"\xCA\xFE")]
struct Head {
    #[wire(frame_length = rest, int = var)]
    length: u32,
    #[wire(bits = 4)]
    version: u8,
    #[wire(bits = 4, frame_id)]
    id: u8,
    sequence: u16,
    is_urgent: bool,
}

impl Default for Head {
    fn default() -> Self {
        Self { length: 0, version: 1, id: 0, sequence: 0, is_urgent: true }
    }
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = Head)]
enum Request {
    #[wire(id = 2)]
    Wrap { reply: Reply },
}

#[derive(Wire, Default)]
struct IdAlone(#[wire(frame_id)] u8);

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = IdAlone)]
enum Reply {
    #[wire(id = 9)]
    Done { code: u8 },
}

#[test]
fn headers() {
    let (head, reply) = (Head { sequence: 3, ..Head::default() }, Reply::Done { code: 5 });
    let digits = paragraphs("v2/headers.txt").concat();
    common::check(WithHeader::new(head, Request::Wrap { reply }), &digits);

    assert_states("v2/headers.json", &Schema::of::<Request>().unwrap());
    assert_eq!(encode("v2/headers.json", "v2/headers.jsonl", &[]), common::bytes(&digits));
    assert_eq!(decode("v2/headers.json", &common::bytes(&digits), &[]), text("v2/headers.jsonl"));
}
