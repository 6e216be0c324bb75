//! The value of a missing `default` field, as a schema records it.

use serde_json::{Value, json};
use std::collections::{BTreeSet, HashSet};
use wire_core::__tools::Target;
use wire_core::schema::Schema;
use wire_core::{ErrorKind, Wire};

#[test]
fn a_default_that_no_schema_can_record_is_refused_by_name() {
    #[derive(Wire)]
    struct Hello {
        #[wire(default = "far too long", max = 4)]
        name: String,
        #[wire(default = (0..50).collect())]
        ids: HashSet<u8>,
    }
    let error = Schema::of::<Hello>().unwrap_err().to_string();
    assert!(error.contains("Hello`: the default of its field `name` cannot be written"), "{error}");
    assert!(error.contains("field `ids` has other bytes each time"), "{error}");
}

fn with_default(version: u8, ty: Value, bytes: Option<&str>) -> Result<Schema, String> {
    let field = json!({ "name": "a", "type": ty, "default": true, "default_bytes": bytes });
    let file =
        json!({ "wire_schema": version, "types": { "A": { "struct": { "fields": [field] } } } });
    Schema::from_json(&file.to_string()).map_err(|error| error.to_string())
}

#[test]
fn bytes_that_are_no_value_of_the_type_are_refused() {
    for bytes in ["", "02", "0101"] {
        let error = with_default(3, json!({ "bool": "u8" }), Some(bytes)).unwrap_err();
        assert!(error.starts_with("`A.a` has a default that is no value of its type"), "{error}");
    }
}

#[test]
fn an_empty_value_that_has_no_end_or_is_huge_is_refused() {
    let huge = json!({ "array": { "len": 1 << 30, "count": null, "item": { "tuple": [] } } });
    for ty in [json!({ "boxed": { "named": "A" } }), huge] {
        let error = with_default(2, ty, None).unwrap_err();
        assert!(error.contains("has no empty value, or one that is too large"), "{error}");
    }
}

#[test]
fn the_inspector_uses_it_for_conditions_and_keys() {
    #[derive(Wire, PartialEq, Eq, PartialOrd, Ord)]
    struct Key(#[wire(size = u8)] Parts);
    #[derive(Wire, PartialEq, Eq, PartialOrd, Ord)]
    struct Parts(#[wire(default = 7)] u8);
    #[derive(Wire)]
    struct Keys(BTreeSet<Key>);
    #[derive(Wire)]
    struct Counted(#[wire(default = 1)] u8, #[wire(count = from(0))] Vec<u8>);

    let schema = Schema::of::<(Keys, Counted)>().unwrap();
    let decode = |name, bytes| Target::new(&schema, Some(name)).unwrap().decode(bytes);
    assert_eq!(decode("Keys", &[2, 0, 0, 1, 7]), Err((ErrorKind::DuplicateKey, 3)));
    assert!(decode("Keys", &[2, 0, 0, 1, 0]).is_ok());
    assert_eq!(decode("Counted", &[]), Err((ErrorKind::UnexpectedEnd, 0)));
}
