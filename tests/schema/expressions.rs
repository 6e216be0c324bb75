//! Expressions, choices of bits and `tag = from`, in a schema's JSON, in `diff` and in `encode`.

use crate::common::expressions::{Choices, Grid, Item, Sums};
use wire_core::__tools::Target;
use wire_core::Wire;
use wire_core::schema::Schema;

const OPTION: &str = r#"{"option":{"flag":"when","item":{"number":"u16le"}}}"#;
const LIST: &str = r#"{"list":{"kind":"list","count":"from","item":{"number":"u8"}}}"#;
const UNTAGGED: &str = r#"{"untagged":{"named":"E"}}"#;
const KEYS: [(&str, &str); 3] = [(OPTION, "when"), (LIST, "from"), (UNTAGGED, "tag_from")];

fn with_fields(fields: &[String]) -> Result<Schema, String> {
    let a = format!(r#"{{"struct":{{"fields":[{}]}}}}"#, fields.join(","));
    let e = r#"{"enum":{"envelope":{"tag":"u8"},"variants":[{"name":"V","id":0}]}}"#;
    let json = format!(r#"{{"wire_schema":3,"types":{{"A":{a},"E":{e}}}}}"#);
    Schema::from_json(&json).map_err(|error| error.to_string())
}

/// The bytes `w` and `h`, and then `a`, which has the `key`.
fn with_key(ty: &str, key: &str, expression: &str) -> Result<Schema, String> {
    let byte = |name: &str| format!(r#"{{"name":"{name}","type":{{"number":"u8"}}}}"#);
    let a = format!(r#"{{"name":"a","type":{ty},"{key}":{expression}}}"#);
    with_fields(&[byte("w"), byte("h"), a])
}

#[test]
fn a_file_with_a_bad_expression_is_refused() {
    let nested = |depth| format!(r#"{}"w"{}"#, r#"["+","#.repeat(depth), ",1]".repeat(depth));
    let cases: [(&str, &str); 8] = [
        (r#"["+","w","unknown"]"#, "needs an earlier"),
        (r#"["+","w","a"]"#, "needs an earlier"),
        (r#"["+","w",[".","h","x"]]"#, "needs an earlier"),
        (r#"["+",1,2]"#, "names no field"),
        (r#"["%","w",2]"#, "expected an operator"),
        (r#"["+","w"]"#, "lacks an operator or an operand"),
        (&nested(60), "too long"),
        (&nested(100_000), "recursion limit"),
    ];
    for (ty, key) in KEYS {
        with_key(ty, key, &nested(10)).unwrap();
        for (expression, expected) in cases {
            let error = with_key(ty, key, expression).unwrap_err();
            assert!(error.contains(expected), "{key}, {expected}: {error}");
        }
    }
}

#[test]
fn each_side_of_a_choice_must_fill_whole_bytes() {
    let bits = |width: u8| format!(r#""bits":{{"width":{width},"big_endian":false}}"#);
    let choice = |widths: &[u8]| {
        let mut fields = vec![format!(r#"{{"name":"f","type":{{"bool":"u8"}},{}}}"#, bits(1))];
        for (value, &width) in widths.iter().enumerate() {
            let test = ["==", "!="][value];
            let when = format!(r#""when":{{"field":"f","test":"{test}","value":0}}"#);
            fields.push(format!(r#"{{"name":"a{value}","type":{OPTION},{when},{}}}"#, bits(width)));
        }
        with_fields(&fields)
    };
    choice(&[7, 15]).unwrap();
    for widths in [&[7][..], &[7, 14], &[6, 14]] {
        let error = choice(widths).unwrap_err();
        assert!(error.contains("may not fill whole bytes"), "{widths:?}: {error}");
    }
}

#[test]
fn diff_sees_a_changed_expression() {
    for (ty, key) in KEYS {
        let [old, new] = [r#"["*",["+","w",1],"h"]"#, r#"["+","w",["*",1,"h"]]"#]
            .map(|expression| with_key(ty, key, expression).unwrap());
        let diff = old.diff(&new).unwrap();
        assert_eq!((diff.changes().count(), diff.is_compatible()), (1, false), "{diff}");
        for spelled in ["(field 1 + 1) * field 2", "field 1 + 1 * field 2"] {
            assert!(diff.to_string().contains(spelled), "{diff}");
        }
    }
}

#[test]
fn encode_refuses_json_that_contradicts_an_expression() {
    #[track_caller]
    fn refused<T: Wire>(name: &str, json: &str, expected: &str) {
        let schema = Schema::of::<T>().unwrap();
        let error = Target::new(&schema, Some(name)).unwrap().encode(json, 99).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
    let json = r#"{"area":{"width":2,"h":2},"mask":0,"cells":[1]}"#;
    refused::<Grid>("Grid", json, "`area.width * area.h` is 4");
    refused::<Sums>("Sums", r#"{"0":1,"1":0,"2":0,"4":[0,0]}"#, "divides by zero");
    let json = r#"{"is_long":true,"short":1,"rest":0,"low":0,"seven":0}"#;
    refused::<Choices>("Choices", json, "`long` has no value");
    let json = r#"{"Array":{"count":2,"kind":1,"items":[{"Short":{"0":7}},"Null"]}}"#;
    refused::<Item>("Item", json, "`kind` is 1, but `items` has a variant with the tag 0");
}
