//! The reader and writer that work from a schema, held to the derived ones.

use crate::common;
use crate::common::conformance::{self, in_every_dialect};
use crate::common::protocol::{Action, Mark, Mood, Packet, Point, Tree, Weather, packet};
use std::collections::{BTreeMap, BTreeSet};
use wire_core::__tools::Target;
use wire_core::dialect::{BaseData, Dialect};
use wire_core::schema::Schema;
use wire_core::{Codec, ErrorKind, Wire};

const NO_LIMIT: usize = usize::MAX;

fn agrees_with_the_derived_reader<D: Dialect>() {
    agrees_on::<D, Packet>(packet);
}

#[test]
fn agrees_on_every_header() {
    agrees_on::<BaseData, _>(common::headers::carrier);
    agrees_on::<BaseData, _>(common::frame_kinds::kinds);
}

#[test]
fn agrees_on_expressions() {
    agrees_on::<BaseData, _>(common::expressions::packet);
}

fn agrees_on<D: Dialect, P: Wire>(make: fn(&mut fastrand::Rng) -> P) {
    let codec = Codec::<D>::new();
    let schema = codec.schema::<P>().unwrap();
    assert_eq!(Schema::from_json(&schema.to_json()).unwrap(), schema);
    let target = Target::new(&schema, None).unwrap();
    let inputs = conformance::inputs_of::<D, P>(make, 1000);
    let verdict = |input: &Vec<u8>| match target.decode(input) {
        Ok(json) => Ok(target.encode(&json, NO_LIMIT).unwrap()),
        Err((kind, offset)) => {
            let has_own_offset =
                |kind| matches!(kind, ErrorKind::UnexpectedEnd | ErrorKind::MemoryLimit);
            if let Err(derived) = codec.from_slice::<P>(input)
                && ![kind, derived.kind()].into_iter().any(has_own_offset)
            {
                assert_eq!(offset, derived.offset(), "{derived}, for {}", hex::encode(input));
            }
            Err(format!("{kind:?}"))
        }
    };
    let verdicts: Vec<_> = inputs.iter().map(verdict).collect();
    conformance::check_as::<D, P>(&inputs, &verdicts);
    for (input, verdict) in inputs.iter().zip(&verdicts).take(1000) {
        assert_eq!(verdict.as_ref(), Ok(input));
    }
}

in_every_dialect!(agrees_with_the_derived_reader);

#[test]
fn a_peers_bytes_may_differ_only_in_the_order_of_entries() {
    #[derive(Wire)]
    struct Table {
        #[wire(count = u8)]
        map: BTreeMap<u8, BTreeSet<u8>>,
        #[wire(count = u8)]
        list: Vec<u8>,
        #[wire(len = 3)]
        name: String,
    }
    let schema = Schema::of::<Holder<Table>>().unwrap();
    let target = Target::new(&schema, Some("Body")).unwrap();
    let passes = |theirs: &str| {
        let [ours, theirs] = ["02 01 020506 02 0107  020809 410000", theirs].map(common::bytes);
        let check = || conformance::assert_same_bytes(&target, &ours, &theirs, "a table");
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(check)).is_ok()
    };
    assert!(passes("02 02 0107 01 020605  020809 410000"));
    assert!(!passes("02 01 0107 02 020506  020809 410000"), "the values have changed keys");
    assert!(!passes("02 01 020506 02 0107  020908 410000"), "a list keeps its order");
    assert!(!passes("02 02 0107 01 020506  020809 4100EE"), "a reader skips this padding");
}

#[derive(Wire)]
#[wire(framed)]
enum Holder<T> {
    Body { it: T },
}

fn with_target<T: Wire, R>(run: impl FnOnce(&Target<'_>) -> R) -> R {
    run(&Target::new(&Schema::of::<Holder<T>>().unwrap(), Some("Body")).unwrap())
}

#[track_caller]
fn check<T: Wire>(value: T, json: &str) {
    let (bytes, json) = (wire_core::to_vec(&value).unwrap(), format!(r#"{{"it":{json}}}"#));
    let results =
        with_target::<T, _>(|target| (target.decode(&bytes), target.encode(&json, NO_LIMIT)));
    assert_eq!(results, (Ok(json), Ok(bytes)));
}

fn mistake<T: Wire>(json: &str) -> String {
    with_target::<T, _>(|target| {
        target.encode(&format!(r#"{{"it":{json}}}"#), NO_LIMIT).unwrap_err()
    })
}

#[test]
fn input_that_is_also_too_short_gets_its_first_fault() {
    let error =
        |bytes: &[u8]| with_target::<(bool, u32), _>(|target| target.decode(bytes).unwrap_err());
    assert_eq!(error(&[2, 0]), (ErrorKind::InvalidBool, 0));
    assert_eq!(error(&[1, 0]), (ErrorKind::UnexpectedEnd, 1));
}

#[test]
fn numbers_are_exact() {
    check((i64::MIN, u64::MAX, -1i8), "[-9223372036854775808,18446744073709551615,-1]");
    check((i128::MIN, u128::MAX), &format!("[{},{}]", i128::MIN, u128::MAX));
    check((0.1f32, 0.1f64, -0.0f32, 1e300, f32::from_bits(1)), "[0.1,0.1,-0.0,1e300,1e-45]");
    check((f32::INFINITY, f64::NEG_INFINITY), r#"["Infinity","-Infinity"]"#);
    let nans = (f32::from_bits(0x7FC0_0000), f32::from_bits(0xFFC0_0000), f64::from_bits(u64::MAX));
    check(nans, r#"["NaN","NaN(0xffc00000)","NaN(0xffffffffffffffff)"]"#);
}

#[test]
fn each_type_has_its_form() {
    #[derive(Wire)]
    #[wire(endian = big, text = utf16)]
    struct Big(u16, String, char);
    check(Big(1, "😀\"".into(), '한'), r#"{"0":1,"1":"😀\"","2":"한"}"#);
    check((vec![1u8, 2], [true], (), Box::new(Mark)), "[[1,2],[true],[],{}]");
    check((None::<u8>, Some(1u8), Some(None::<u8>), Some(Some(1u8))), "[null,1,[null],[1]]");
    check(BTreeMap::from([(Point { x: 1, y: 2 }, Mood::Calm)]), r#"[[{"x":1,"y":2},"Calm"]]"#);
    check(uuid::Uuid::from_u128(0x1122 << 112), r#""11220000-0000-0000-0000-000000000000""#);
    check(Action::Repeat(2, Box::new(Action::Wait)), r#"{"Repeat":{"0":2,"1":"Wait"}}"#);
    check(Weather::Unknown(-7), r#"{"Unknown":{"tag":-7}}"#);
    check(Packet::Unknown(500, vec![1]), r#"{"Unknown":{"id":500,"body":[1]}}"#);
}

#[test]
fn what_the_derived_writer_refuses_is_refused() {
    #[derive(Wire)]
    struct Short(#[wire(len = 2)] String, #[wire(max = 1)] Vec<u8>);
    let mistakes = [
        mistake::<Short>(r#"{"0":"abc","1":[]}"#),
        mistake::<Short>(r#"{"0":"\u0000","1":[]}"#),
        mistake::<Short>(r#"{"0":"","1":[1,2]}"#),
        mistake::<Vec<u8>>(&format!("{:?}", [0; 32768])),
        mistake::<[u8; 2]>("[1]"),
        mistake::<char>(r#""😀""#),
        mistake::<BTreeSet<u8>>("[1,1]"),
        mistake::<Weather>(r#"{"Unknown":{"tag":0}}"#),
        mistake::<Packet>(r#"{"Hello":{"version":1,"point":{"x":0,"y":0}}}"#),
    ];
    insta::assert_snapshot!(mistakes.join("\n"));
}

#[test]
fn nesting_is_limited() {
    let deep = common::bytes("0000 0100").repeat(100_000);
    assert_eq!(
        with_target::<Tree, _>(|target| target.decode(&deep)).unwrap_err().0,
        ErrorKind::DepthLimit
    );
    let json =
        [r#"{"Repeat":{"0":1,"1":"#.repeat(1000), r#""Wait""#.into(), "}}".repeat(1000)].concat();
    assert!(mistake::<Action>(&json).contains("nested deeper"));
}

#[test]
fn values_of_no_bytes_are_limited() {
    let many = common::bytes("FF7F").repeat(32768);
    let verdict = with_target::<Vec<Vec<Mark>>, _>(|target| target.decode(&many));
    assert_eq!(verdict.unwrap_err().0, ErrorKind::MemoryLimit);
}

#[test]
fn a_key_with_a_missing_field_equals_one_with_its_default() {
    #[derive(Wire, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    #[wire(tag = u8)]
    enum Side {
        #[default]
        Left = 1,
        Right,
    }
    #[derive(Wire, Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Key<T: Default> {
        a: u8,
        #[wire(default)]
        b: T,
    }

    #[track_caller]
    fn check<T: Wire + Default + Ord>(other: T) {
        for (b, expected) in [(T::default(), Err(ErrorKind::DuplicateKey)), (other, Ok(()))] {
            let set = [&[2, 0, 1], &wire_core::to_vec(&b).unwrap()[..], &[1]].concat();
            let derived = wire_core::from_slice::<BTreeSet<Key<T>>>(&set);
            assert_eq!(derived.map(drop).map_err(|error| error.kind()), expected);
            let verdict = with_target::<BTreeSet<Key<T>>, _>(|target| target.decode(&set));
            assert_eq!(verdict.map(drop).map_err(|(kind, _)| kind), expected);
        }
    }
    check(1u8);
    check(-1i32);
    check((true, 'a', String::from("a"), uuid::Uuid::max()));
    check(vec![0u8]);
    check(BTreeMap::from([(0u8, 0u8)]));
    check(([0u8, 1], [Point::default()]));
    check(Some(0u8));
    check(Box::new(Side::Right));
}

#[test]
fn what_contradicts_a_key_is_refused() {
    #[derive(Wire)]
    struct Keys(
        #[wire(bits = 4)] u8,
        #[wire(bits = 4)] u8,
        #[wire(count = from(0))] Vec<u8>,
        #[wire(when = 1, count = until(0))] Option<Vec<u8>>,
    );
    let mistakes = [
        (r#"{"0":16,"1":0,"2":[]}"#, "it.0: 16 does not fit `bits = 4`"),
        (r#"{"0":1,"1":0,"2":[]}"#, "it.2: `0` is 1, but the count of `2` is 0"),
        (r#"{"0":0,"1":1,"2":[]}"#, "it.3: `3` has no value, but `1` says that it has one"),
        (
            r#"{"0":0,"1":1,"2":[],"3":[0]}"#,
            "it.3[0]: the item starts with the byte 0x00, which would end the list",
        ),
    ];
    for (json, expected) in mistakes {
        assert_eq!(mistake::<Keys>(json), expected);
    }
}

#[test]
fn a_schema_file_with_impossible_keys_is_refused() {
    let json = include_str!("../compatibility/v2/layouts.json");
    let edits = [
        (r#""width": 5"#, r#""width": 4"#, "do not fill whole bytes"),
        (r#""from": "count""#, r#""from": "sized""#, "needs an earlier integer"),
        (r#""field": "turn""#, r#""field": "names""#, "needs an earlier bool"),
        (r#""value": 0"#, r#""value": 128"#, "cannot have"),
        (r#""plus": 2"#, r#""plus": 65536"#, "adds more"),
        ("u8+1", "u8", "needs a prefix with `+1`"),
    ];
    for (old, new, expected) in edits {
        let error = Schema::from_json(&json.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_key_in_a_schema_file_is_refused_or_dropped_if_it_cannot_act() {
    let load = |keys: &str| {
        let fields = format!(
            r#"{{"name":"a","type":{{"number":"u8"}}{keys}}},{{"name":"b","type":"guid"}}"#
        );
        Schema::from_json(&format!(
            r#"{{"wire_schema":3,"types":{{"S":{{"struct":{{"fields":[{fields}]}}}}}}}}"#
        ))
    };
    let idle = r#","default":false,"magic":"","extensible":false,"pad":0,"initial":[]"#;
    assert_eq!(load(idle).unwrap(), load("").unwrap());
    let mistakes = [
        (r#""default":true"#, "all fields after it must be too"),
        (r#""default_bytes":"01""#, "must be `default`"),
        (r#""extensible":true"#, "needs a `size`"),
        (r#""from":"b""#, "needs both a `from`"),
        (r#""when":{"field":"b","test":"==","value":0}"#, "needs both a `when`"),
        (r#""pad":2147483648"#, "more than 2 GiB"),
        (r#""initial":[1]"#, "not in a header"),
        (r#""padding":1"#, "unknown field `padding`"),
    ];
    for (key, expected) in mistakes {
        let error = load(&format!(",{key}")).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_schema_file_with_an_impossible_header_is_refused() {
    let json = Schema::of::<common::headers::Carrier>().unwrap().to_json();
    let json: String = json.split_whitespace().collect();
    let cases = [
        (r#""frame":"ConsoleHead""#, r#""frame":"Nothing""#, "not a struct with a frame id"),
        (r#""frame":"ConsoleHead""#, r#""frame":"Account""#, "not a struct with a frame id"),
        (r#"{"length":"body"}"#, r#""id""#, "one frame id"),
        (r#""initial":[5]"#, r#""initial":[5,5]"#, "wrong count"),
        (r#""initial":[5]"#, r#""initial":[256]"#, "needs an `initial` value"),
        (r#""initial":[18446744073709551615]"#, r#""default":true"#, "in a header"),
        (r#""pad":1"#, r#""pad":5000"#, "more than 4096 bytes"),
        (r#"{"char":"darkrift"}"#, r#""bit""#, "has a `bit`"),
        (r#""item":"bit""#, r#""item":{"char":"darkrift"}"#, "as one string"),
        (r#""count":"u16le""#, r#""count":"u16le+1_or_0""#, "only for a string"),
    ];
    for (old, new, expected) in cases {
        assert!(json.contains(old), "{old}");
        let error = Schema::from_json(&json.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(expected), "{new}: {error}");
    }
}

#[test]
fn a_length_can_have_fewer_bytes_than_its_type() {
    #[derive(Wire, Default)]
    struct Head(#[wire(frame_id, bits = 4)] u8, #[wire(frame_length = frame, bits = 12)] u64);
    #[derive(Wire)]
    #[wire(framed, header = Head)]
    enum Short {
        #[wire(id = 1)]
        Ping,
    }
    let schema = Schema::of::<Short>().unwrap();
    assert_eq!(
        Target::new(&schema, None).unwrap().encode(r#""Ping""#, NO_LIMIT),
        Ok(vec![0x21, 0])
    );
}
