//! Verdicts on changes to a schema.

use std::collections::BTreeSet;
use wire_core::schema::{Diff, Schema};
use wire_core::{Codec, Wire, dialect, from_slice, to_vec};

/// A protocol of one message.
#[derive(Wire)]
#[wire(framed, extensible, name = "Frame")]
enum Frame<T> {
    Only { body: T },
}

fn diff<Old: Wire, New: Wire>() -> Diff {
    Schema::of::<Old>().unwrap().diff(&Schema::of::<New>().unwrap()).unwrap()
}

/// Whether old reads new, and new reads old.
fn verdicts(diff: &Diff) -> [bool; 2] {
    [
        diff.changes().all(|change| change.old_reads_new()),
        diff.changes().all(|change| change.new_reads_old()),
    ]
}

/// Holds the verdicts to `expected`, and to what the derived readers make of each other's value.
#[track_caller]
fn check_bare<Old: Wire, New: Wire>(old: Old, new: New, expected: [bool; 2]) {
    let diff = diff::<Old, New>();
    assert_eq!(verdicts(&diff), expected, "{diff}");
    assert_eq!(diff.is_compatible(), expected == [true; 2], "{diff}");
    let (old, new) = (to_vec(&old).unwrap(), to_vec(&new).unwrap());
    assert_eq!([from_slice::<Old>(&new).is_ok(), from_slice::<New>(&old).is_ok()], expected);
}

#[track_caller]
fn check<Old: Wire, New: Wire>(old: Old, new: New, expected: [bool; 2]) {
    check_bare(Frame::Only { body: old }, Frame::Only { body: new }, expected);
}

fn lines(diff: &Diff) -> Vec<String> {
    diff.changes().map(|change| change.to_string().lines().next().unwrap().into()).collect()
}

#[derive(Wire)]
struct Short(u8);

#[derive(Wire)]
struct Long(u8, u8);

#[derive(Wire)]
struct Lenient(u8, #[wire(default)] u8);

#[test]
fn a_field_at_the_end_is_judged_by_the_frame_rules() {
    #[derive(Wire)]
    struct Rest(u8, #[wire(count = rest)] Vec<u8>);
    #[derive(Wire)]
    struct Empty(u8, ());
    check(Short(1), Long(1, 2), [true, false]);
    check(Long(1, 2), Short(1), [false, true]);
    check(Short(1), Lenient(1, 2), [true, true]);
    check(Lenient(1, 2), Short(1), [true, true]);
    check(Long(1, 2), Lenient(1, 2), [true, true]);
    check(Some(Short(1)), Some(Box::new(Lenient(1, 2))), [true, true]);
    check(Short(1), Rest(1, vec![2]), [true, true]);
    check((Short(1), true), (Empty(1, ()), true), [true, true]);
    check_bare(Short(1), Lenient(1, 2), [false, true]);
}

#[test]
fn a_type_that_something_follows_cannot_grow() {
    check((Short(1), true), (Lenient(1, 2), true), [false, false]);
    check(
        vec![(true, Short(1)), (true, Short(1))],
        vec![(true, Lenient(1, 2)), (true, Lenient(1, 2))],
        [false, false],
    );
    let in_both_places = diff::<Frame<(Vec<Short>, Short)>, Frame<(Vec<Lenient>, Lenient)>>();
    assert_eq!(
        lines(&in_both_places),
        [
            "harmless: FrameOfVecLenientLenient: renamed from `FrameOfVecShortShort`",
            "harmless: Lenient: renamed from `Short`",
            "breaking: Lenient.1: appended"
        ]
    );
}

#[test]
fn nothing_can_follow_a_field_that_takes_the_rest() {
    #[derive(Wire)]
    struct Rest(#[wire(count = rest)] Vec<u16>);
    #[derive(Wire)]
    struct Old(Rest);
    #[derive(Wire)]
    struct New(Rest, #[wire(default)] u8);
    assert!(!diff::<Frame<Old>, Frame<New>>().is_compatible());
}

#[test]
fn limits_break_one_way() {
    #[derive(Wire)]
    struct Few(#[wire(max = 1)] Vec<u8>);
    #[derive(Wire)]
    struct Any(Vec<u8>);
    #[derive(Wire)]
    struct Idle(#[wire(max = 32767)] Vec<u8>);
    check(Few(vec![1]), Any(vec![1, 2]), [false, true]);
    check(Any(vec![1, 2]), Few(vec![1]), [true, false]);
    check(Any(vec![1, 2]), Idle(vec![1, 2]), [true, true]);
    check(vec![1u8, 1], BTreeSet::from([1u8]), [true, false]);
}

#[test]
fn a_new_variant_needs_an_other_variant_in_the_old_reader() {
    #[derive(Wire)]
    enum Closed {
        A,
    }
    #[derive(Wire)]
    enum Open {
        A,
        #[wire(other)]
        Unknown(i32),
    }
    #[derive(Wire)]
    enum Plain {
        A,
        B,
    }
    #[derive(Wire)]
    enum Data {
        A,
        B(u8),
    }
    check(Closed::A, Plain::B, [false, true]);
    check(Plain::B, Closed::A, [true, false]);
    check((Open::A, true), (Plain::B, true), [true, true]);
    check((Open::A, true), (Data::B(2), true), [false, true]);
    check(Open::A, Data::B(2), [true, true]);
}

#[test]
fn a_new_message_is_harmless_only_where_frames_are_skipped() {
    #[derive(Wire)]
    #[wire(framed)]
    enum Old {
        A,
    }
    #[derive(Wire)]
    #[wire(framed)]
    enum New {
        A,
        B,
    }
    let added = diff::<Old, New>();
    assert!(added.is_compatible() && verdicts(&added) == [false, true], "{added}");
    check_bare(New::B, Old::A, [true, false]);
    check(vec![Old::A], vec![New::B], [false, true]);
}

#[test]
fn swapped_names_break_though_the_bytes_fit() {
    mod old {
        #[derive(wire_core::Wire)]
        pub struct Point {
            pub x: u8,
            pub y: u8,
        }
    }
    #[derive(Wire)]
    struct Point {
        y: u8,
        x: u8,
    }
    let diff = diff::<Frame<old::Point>, Frame<Point>>();
    assert_eq!(
        lines(&diff),
        [
            "breaking: Point.x: moved from position 1 to 2",
            "breaking: Point.y: moved from position 2 to 1"
        ]
    );
    assert_eq!(diff.changes().next().unwrap().place(), "Point.x");
}

#[test]
fn types_prefixes_and_headers_must_stay() {
    type Packet = Frame<(u8, Vec<String>)>;
    let pdl = Codec::<dialect::Pdl>::new().schema::<Frame<(i8, Vec<String>)>>().unwrap();
    insta::assert_snapshot!(Schema::of::<Packet>().unwrap().diff(&pdl).unwrap());
}

#[test]
fn recursive_types_are_compared_once() {
    #[derive(Wire)]
    struct Old(Vec<Old>, u8);
    #[derive(Wire)]
    struct New(Vec<New>, i8);
    assert_eq!(
        lines(&diff::<Old, New>()),
        ["harmless: New: renamed from `Old`", "breaking: New.1: changed from u8 to i8"]
    );
}

#[test]
fn only_an_extensible_reader_takes_a_longer_frame() {
    #[derive(Wire)]
    #[wire(framed, name = "Frame")]
    enum Strict<T> {
        Only { body: T },
    }
    let (strict, open) = (Strict::Only { body: Short(1) }, Frame::Only { body: Lenient(1, 2) });
    check_bare(strict, open, [false, true]);
    check_bare(Frame::Only { body: Short(1) }, Strict::Only { body: Lenient(1, 2) }, [true; 2]);
    check_bare(Frame::Only { body: Long(1, 2) }, Strict::Only { body: Short(1) }, [false; 2]);
    let report = diff::<Strict<Short>, Strict<Lenient>>().to_string();
    assert!(report.contains("give that reader `extensible` in an earlier release"), "{report}");
    assert_eq!(
        lines(&diff::<Strict<u8>, Frame<u8>>()),
        ["harmless: FrameOfU8: is now `extensible`"]
    );
}

#[test]
fn another_default_is_listed() {
    #[derive(Wire)]
    #[wire(name = "Lenient")]
    struct Five(u8, #[wire(default = 5)] u8);
    assert_eq!(
        lines(&diff::<Lenient, Five>()),
        ["harmless: Lenient.1: `default` changed from 0 to 5"]
    );
}

/// As a release before version 3 saved it.
fn without_roots(schema: &Schema) -> Schema {
    let mut json: serde_json::Value = schema.to_json().parse().unwrap();
    json.as_object_mut().unwrap().remove("roots").unwrap();
    Schema::from_json(&json.to_string()).unwrap()
}

#[test]
fn every_type_that_the_user_named_is_compared() {
    macro_rules! protocol {
        ($x:ty) => {{
            #[derive(Wire)]
            #[wire(framed)]
            enum ToServer {
                Move { x: $x },
            }
            #[derive(Wire)]
            struct Datagram {
                client: i32,
                frame: ToServer,
            }
            Schema::of::<(ToServer, Frame<u8>, Datagram)>().unwrap()
        }};
    }
    let (old, new) = (protocol!(f32), protocol!(f64));
    assert_eq!(lines(&old.diff(&new).unwrap()), ["breaking: Move.x: changed from f32le to f64le"]);
    assert!(!without_roots(&old).diff(&new).unwrap().is_compatible());
    assert!(!without_roots(&old).diff(&without_roots(&new)).unwrap().is_compatible());
    assert!(!diff::<(Frame<u8>, Short), (Frame<u8>, Long)>().is_compatible());
}

#[test]
fn a_named_type_is_also_compared_alone_if_a_message_holds_it() {
    #[derive(Wire)]
    #[wire(name = "Short")]
    struct Grown(u8, #[wire(default)] u8);
    assert!(diff::<Frame<Short>, Frame<Grown>>().is_compatible());
    let old = Schema::of::<(Frame<Short>, Short)>().unwrap();
    let new = Schema::of::<(Frame<Grown>, Grown)>().unwrap();
    assert!(!old.diff(&new).unwrap().is_compatible());
    assert!(!without_roots(&old).diff(&new).unwrap().is_compatible());
}

fn diff_of_xml(old: &str, new: &str) -> Diff {
    let [old, new] = [old, new].map(|definitions| {
        let xml = format!("<messages>{definitions}</messages>");
        wire_core::schema::Loader::new().parse(xml.as_bytes()).unwrap().into_schema()
    });
    old.diff(&new).unwrap()
}

#[test]
fn a_name_in_another_style_is_the_same_name() {
    let diff = |old: [&str; 2], new: [&str; 2]| {
        let [old, new] = [old, new].map(|names| {
            let fields = names.map(|name| format!(r#"<field name="{name}" type="int"/>"#)).concat();
            format!(r#"<message id="1" name="M">{fields}</message>"#)
        });
        diff_of_xml(&old, &new)
    };
    assert_eq!(
        lines(&diff(["hp", "mp"], ["Mp", "Hp"])),
        [
            "breaking: M.Hp: moved from position 1 to 2",
            "breaking: M.Mp: moved from position 2 to 1"
        ]
    );
    assert!(!diff(["max_hp", "max_mp"], ["maxMp", "MAX_HP"]).is_compatible());
    assert!(!diff(["hp", "mp"], ["energy", "Hp"]).is_compatible());
    assert!(diff(["hp", "mp"], ["Hp", "Mp"]).is_compatible());
    assert!(diff(["a_b", "ab"], ["A_B", "Ab"]).is_compatible());

    let variants = |first, second| {
        format!(r#"<enum name="E"><field name="{first}"/><field name="{second}"/></enum>"#)
    };
    assert!(!diff_of_xml(&variants("On", "Off"), &variants("OFF", "ON")).is_compatible());
}

#[test]
fn an_alias_must_keep_its_value() {
    let with =
        |alias| format!(r#"<enum name="E"><field name="A"/><field name="B"/>{alias}</enum>"#);
    let old = with(r#"<field name="Usual">A</field>"#);
    let moved = diff_of_xml(&old, &with(r#"<field name="Usual">B</field>"#));
    assert_eq!(lines(&moved), ["breaking: E.Usual: moved from tag 0 to 1"]);
    assert!(diff_of_xml(&old, &with("")).is_compatible());
}

#[test]
fn dialects_differ_in_chars_guids_and_bool_lists() {
    #[derive(Wire)]
    struct Saved(char, uuid::Uuid, Vec<bool>, String);
    fn places<Old: dialect::Dialect, New: dialect::Dialect>() -> Vec<String> {
        let (old, new) =
            (Codec::<Old>::new().schema::<Saved>(), Codec::<New>::new().schema::<Saved>());
        old.unwrap()
            .diff(&new.unwrap())
            .unwrap()
            .changes()
            .map(|each| each.place().into())
            .collect()
    }
    struct WideChars;
    impl dialect::Dialect for WideChars {
        const FORMAT: dialect::Format = dialect::DotNet::FORMAT.char(dialect::CharEncoding::Utf16);
    }
    struct WideBools;
    impl dialect::Dialect for WideBools {
        const FORMAT: dialect::Format = dialect::UnrealArchive::FORMAT
            .bool(dialect::BoolWidth::U32)
            .guid(dialect::GuidOrder::Rfc);
    }
    assert_eq!(places::<WideChars, dialect::DotNet>(), ["Saved.0"]);
    assert_eq!(places::<WideBools, dialect::UnrealArchive>(), ["Saved.1", "Saved.2[]"]);
}

#[test]
fn an_extensible_value_with_a_size_can_grow_anywhere() {
    #[derive(Wire)]
    struct Sized<T>(#[wire(size = u8, extensible)] T, u8);
    #[derive(Wire)]
    struct Strict<T>(#[wire(size = u8)] T, u8);
    #[derive(Wire)]
    struct Grown(u8, #[wire(default)] u8);
    check_bare(Sized(Short(1), 2), Sized(Grown(1, 3), 2), [true; 2]);
    check_bare(Strict(Short(1), 2), Sized(Grown(1, 3), 2), [false, true]);
}

#[test]
fn a_condition_is_compared_by_its_place_and_its_test() {
    #[derive(Wire)]
    #[wire(name = "A")]
    struct Old {
        flags: u8,
        #[wire(when = flags & 1)]
        extra: Option<u8>,
    }
    #[derive(Wire)]
    #[wire(name = "A")]
    struct Renamed {
        parts: u8,
        #[wire(when = parts & 1)]
        extra: Option<u8>,
    }
    #[derive(Wire)]
    #[wire(name = "A")]
    struct Changed {
        flags: u8,
        #[wire(when = flags & 2, pad = 1)]
        extra: Option<u8>,
    }
    assert!(diff::<Old, Renamed>().is_compatible());
    let expected =
        "breaking: A.extra: changed from (when field 1 & 1) to (when field 1 & 2; pad 1)";
    assert_eq!(lines(&diff::<Old, Changed>()), [expected]);
}

mod headers {
    use super::*;
    use crate::common::headers::{ConsoleHead, LoginHead};

    #[derive(Wire, Default)]
    struct Pair(#[wire(frame_length = rest)] u32, #[wire(frame_id)] i32);

    #[derive(Wire, Default)]
    struct Renamed(#[wire(frame_length = rest)] i32, i32, #[wire(frame_id)] i32);

    #[derive(Wire, Default)]
    struct Swapped(#[wire(frame_length = rest)] i32, #[wire(frame_id)] i32, i32);

    #[derive(Wire, Default)]
    struct CountsBody(#[wire(frame_length = body)] i32, i32, #[wire(frame_id)] i32);

    macro_rules! schema {
        ($header:ident $(, $($field:tt)*)?) => {{
            #[derive(Wire)]
            #[wire(framed, extensible, header = $header, name = "Frame")]
            enum Frames {
                Only { body: u8, $($($field)*)? },
            }
            Schema::of::<Frames>().unwrap()
        }};
    }

    #[test]
    fn a_struct_that_a_dialect_can_state_is_the_same_schema() {
        #[derive(Wire)]
        #[wire(framed, extensible, dialect = dialect::Godot)]
        enum Frame {
            Only { body: u8 },
        }
        assert_eq!(schema!(Pair), Schema::of::<Frame>().unwrap());
    }

    #[test]
    fn headers_are_compared_by_their_bytes() {
        let is_compatible = |new: Schema| schema!(ConsoleHead).diff(&new).unwrap().is_compatible();
        assert!(is_compatible(schema!(Renamed)));
        for new in [schema!(Swapped), schema!(CountsBody), schema!(Pair), schema!(LoginHead)] {
            assert!(!is_compatible(new));
        }
    }

    #[test]
    fn only_a_frame_with_a_length_can_grow() {
        let with_length =
            schema!(ConsoleHead).diff(&schema!(ConsoleHead, #[wire(default)] more: u8));
        assert_eq!(verdicts(&with_length.unwrap()), [true; 2]);
        let without = schema!(LoginHead).diff(&schema!(LoginHead, #[wire(default)] more: u8));
        assert_eq!(verdicts(&without.unwrap()), [false; 2]);
    }
}
