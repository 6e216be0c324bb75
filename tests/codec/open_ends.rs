//! Nothing may be written after a value that takes the rest of the input.

use crate::common::protocol::Tail;
use crate::common::{check, check_open_ended, unwritable};
use std::collections::BTreeMap;
use wire_core::__tools::Target;
use wire_core::ErrorKind::Invalid;
use wire_core::dialect::{BaseData, Context};
use wire_core::schema::Schema;
use wire_core::{Codec, Depth, Encode, Failed, Wire, Writer};

fn tail(bytes: &[u8]) -> Tail {
    Tail { bytes: bytes.into() }
}

#[derive(Wire, Debug, PartialEq)]
struct Pair<A, B> {
    first: A,
    second: B,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Frame<T> {
    Body(Box<T>),
}

#[track_caller]
fn refused_at<T: Encode>(value: T, path: &str, offset: usize) {
    let error = unwritable(&value, Invalid);
    assert_eq!((error.path(), error.offset()), (path, offset), "{error}");
}

#[test]
fn bytes_after_it_are_an_error_that_names_the_field() {
    let error = unwritable(&Pair { first: tail(&[1]), second: tail(&[2]) }, Invalid);
    assert_eq!(
        error.to_string(),
        "Pair<Tail, Tail>.first.bytes at byte 0: bytes follow this `rest` field or missing `default` field, and would be read back as part of it"
    );
    refused_at(vec![tail(&[1]), tail(&[2])], "[0].bytes", 2);
    refused_at([tail(&[]), tail(&[2])], "[0].bytes", 2);
    refused_at((7u8, Some(Box::new(tail(&[]))), 0u8), "1.bytes", 2);
    refused_at(BTreeMap::from([(1u8, tail(&[1])), (2, tail(&[]))]), "[0].value.bytes", 3);
    refused_at((vec![vec![tail(&[1])]], false), "0[0][0].bytes", 4);
    refused_at((tail(&[1]), Frame::Body(Box::new(()))), "0.bytes", 0);
}

#[test]
fn it_may_come_last_or_before_values_of_no_bytes() {
    check_open_ended::<BaseData, _>(&(7u8, tail(&[1, 2])), "07 0102");
    check_open_ended::<BaseData, _>(&vec![tail(&[1])], "0100 01");
    check_open_ended::<BaseData, _>(&(tail(&[1]), tail(&[]), ()), "01");
    check((None::<Tail>, Vec::<Tail>::new(), 7u8), "00 0000 07");
}

#[test]
fn a_frame_ends_it() {
    let frame = |bytes| Frame::Body(Box::new(tail(bytes)));
    check((frame(&[1]), frame(&[2]), 7u8), "00000000 01000000 01  00000000 01000000 02  07");
    // The first one ends at the same byte, and is not at fault.
    refused_at((frame(&[1]), tail(&[]), 7u8), "1.bytes", 9);

    let message = Frame::Body(Box::new((tail(&[1]), 7u8)));
    let error = Codec::<BaseData>::new().append_body(&message, &mut Vec::new()).unwrap_err();
    assert_eq!((error.kind(), error.path()), (Invalid, "Body.0.bytes"));
    refused_at((frame(&[1]), message), "1.Body.0.bytes", 17);
}

#[test]
fn a_hand_written_impl_is_held_to_it_too() {
    struct Checksummed(Tail);
    impl Encode for Checksummed {
        fn wire_size<C: Context>(&self, depth: Depth) -> usize {
            self.0.wire_size::<C>(depth) + 1
        }
        fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
            self.0.encode::<C>(writer)?;
            writer.put(&[0xCC])
        }
    }
    refused_at(Checksummed(tail(&[1])), "bytes", 0);
}

#[test]
fn the_writer_that_works_from_a_schema_agrees() {
    let schema = Schema::of::<Frame<Pair<Vec<Tail>, Tail>>>().unwrap();
    let encode = |first: &str, second: &str| {
        let json =
            format!(r#"{{"Body":{{"0":{{"first":{first},"second":{{"bytes":{second}}}}}}}}}"#);
        Target::new(&schema, None)
            .unwrap()
            .encode(&json, usize::MAX)
            .map(|frame| frame[8..].to_vec())
    };
    assert_eq!(encode("[]", "[2]"), Ok(vec![0, 0, 2]));
    assert_eq!(encode(r#"[{"bytes":[1]}]"#, "[]"), Ok(vec![1, 0, 1]));
    for (first, second) in
        [(r#"[{"bytes":[1]}]"#, "[2]"), (r#"[{"bytes":[]},{"bytes":[2]}]"#, "[]")]
    {
        let mistake = encode(first, second).unwrap_err();
        assert!(mistake.starts_with("Body.0.first[0].bytes: bytes follow this"), "{mistake}");
    }
}

#[test]
fn wire_encode_puts_no_value_after_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tail.json"), Schema::of::<Tail>().unwrap().to_json())
        .unwrap();
    std::fs::write(folder.path().join("in.jsonl"), "{\"bytes\":[1]}\n{\"bytes\":[2]}").unwrap();
    let run = |flags: &[&str]| {
        let mut wire = std::process::Command::new(env!("CARGO_BIN_EXE_wire-under-test"));
        wire.args(["encode", "tail.json", "in.jsonl", "--type", "Tail"]).args(flags);
        wire.current_dir(&folder).output().unwrap()
    };
    let bytes = run(&[]);
    assert_eq!((bytes.status.code(), &bytes.stdout[..]), (Some(1), &[1][..]));
    let message = String::from_utf8(bytes.stderr).unwrap();
    assert!(message.contains("in.jsonl:2: cannot follow the value before it (bytes:"), "{message}");
    assert_eq!(run(&["--hex"]).stdout, b"01\n02\n");
}
