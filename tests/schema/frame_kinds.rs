//! Schemas with headers that have no id, an offset, a keep-alive, or ids of 64 bits.

use crate::common::frame_kinds::{HIGH, Kinds};
use wire_core::schema::Schema;

fn json() -> String {
    Schema::of::<Kinds>().unwrap().to_json().split_whitespace().collect()
}

fn changed(old: &str, new: &str) -> Result<Schema, String> {
    assert!(json().contains(old), "{old}");
    Schema::from_json(&json().replace(old, new)).map_err(|error| error.to_string())
}

#[test]
fn a_file_that_breaks_their_rules_is_refused() {
    let cases = [
        (r#""name":"Batch","id":0"#, r#""name":"Batch","id":1"#, "needs the id 0"),
        (r#""frame":"CheckedHead""#, r#""frame":"LengthHead""#, "can have no `other`"),
        (r#""frame":"CheckedHead""#, r#""frame":"PeerHead""#, "both in its header"),
        (r#","keep_alive":true"#, "", "both in its header"),
        (r#""name":"Have","id":4"#, r#""name":"Have","id":"keep_alive""#, "keep-alive with fields"),
        (
            r#""name":"Red","id":18364758544493064720"#,
            r#""name":"Red","id":"keep_alive""#,
            "does not fit",
        ),
        (r#""id":18446744073709551615"#, r#""id":-1"#, "does not fit u64"),
        (r#""id":18446744073709551615"#, r#""id":18446744073709551616"#, "up to 64 bits"),
        (r#""id":9223372036854775807"#, r#""id":9223372036854775808"#, "does not fit i64"),
        (r#""length_offset":-8"#, r#""keep_alive":true"#, "both in its header"),
        (r#""length_offset":-4"#, r#""keep_alive":true"#, "must come first"),
        (r#""keep_alive":true"#, r#""keep_alive":true,"pad":1"#, "must come first"),
        (r#""PeerHead":{"struct":{"#, r#""PeerHead":{"struct":{"magic":"ff","#, "no `magic`"),
        (
            r#"{"number":"u8"},"frame":"id""#,
            r#"{"number":"u64le"},"frame":"id""#,
            "at most 32 bits",
        ),
        (r#""frame":"id""#, r#""frame":"id","length_offset":1"#, "is no frame's length"),
        (r#""length_offset":-4"#, r#""length_offset":-2147483648"#, "too low"),
    ];
    for (old, new, expected) in cases {
        let error = changed(old, new).unwrap_err();
        assert!(error.contains(expected), "{new}: {error}");
    }
}

#[test]
fn diff_sees_an_offset_and_shows_exact_ids() {
    let old = Schema::from_json(&json()).unwrap();
    let breaks = |from: &str, to: &str| {
        let diff = old.diff(&changed(from, to).unwrap()).unwrap();
        assert!(diff.changes().any(|change| !change.old_reads_new()), "{diff}");
        diff.to_string()
    };
    let text = breaks(r#""length_offset":-4"#, r#""length_offset":-2"#);
    assert!(text.contains("- 4") && text.contains("- 2"), "{text}");
    let text = breaks(&format!(r#""High","id":{HIGH}"#), &format!(r#""High","id":{}"#, HIGH - 1));
    assert!(text.contains("moved from id 18364758544493064720 to 18364758544493064719"), "{text}");
}
