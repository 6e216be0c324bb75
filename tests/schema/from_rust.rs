//! Schemas from Rust types, and their JSON.

use crate::common;
use crate::common::conformance::in_every_dialect;
use crate::common::protocol::Packet;
use serde_json::{Value, json};
use wire_core::dialect::{Context, Dialect, Pdl, UnrealArchive};
use wire_core::schema::Schema;
use wire_core::{Codec, Depth, Encode, Failed, Wire, Writer};
use wire_core::{Describer, Description};

fn types(schema: Result<Schema, wire_core::schema::Error>) -> Value {
    serde_json::from_str::<Value>(&schema.unwrap().to_json()).unwrap()["types"].take()
}

fn names(types: &Value) -> Vec<&str> {
    types.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn every_prefix_tag_and_header_is_explicit() {
    /// What a client sends.
    ///
    ///   Indented.
    #[derive(Wire)]
    #[wire(framed)]
    enum Request {
        /// Buys things.
        #[wire(id = 7)]
        Buy {
            /// At most three.
            #[wire(max = 3)]
            r#items: Vec<Option<String>>,
            #[wire(skip)]
            _cache: u8,
            #[wire(default, endian = big, name = "payWith")]
            pay_with: Option<Currency>,
        },
    }
    #[derive(Wire)]
    #[wire(name = "Shop.Currency")]
    enum Currency {
        #[wire(id = 1)]
        Gold,
        #[wire(other)]
        Unknown(u16),
    }

    let text = json!({ "text": { "encoding": "utf16le", "length": { "prefix": "u16le" } } });
    let item = json!({ "option": { "flag": "u8", "item": text } });
    let expected = json!({
        "Request": { "enum": {
            "doc": "What a client sends.\n\n  Indented.",
            "envelope": { "frame": { "id": "u16le", "length": "u16le", "id_first": false, "length_includes_header": true } },
            "variants": [{ "name": "Buy", "id": 7, "doc": "Buys things.", "fields": [
                { "name": "items", "doc": "At most three.", "type": { "list": { "kind": "list", "count": "u16le", "max": 3, "item": item } } },
                { "name": "payWith", "default": true, "default_bytes": "00", "type": { "option": { "flag": "u8", "item": { "named": "Shop.Currency" } } } },
            ] }],
        } },
        "Shop.Currency": { "enum": {
            "envelope": { "tag": "u16le" },
            "variants": [{ "name": "Gold", "id": 1 }],
            "other": { "name": "Unknown", "holds": "u16" },
        } },
    });
    assert_eq!(types(Codec::<Pdl>::new().schema::<Request>()), expected);
}

fn json_round_trips<D: Dialect>() {
    let schema = Codec::<D>::new().schema::<Packet>().unwrap();
    assert_eq!(Schema::from_json(&schema.to_json()).unwrap(), schema);
}

in_every_dialect!(json_round_trips);

#[test]
fn generic_recursive_and_twice_laid_out_types_get_names() {
    // `Point` has the same bytes in both dialects, and the structs that messages wrap are merged.
    assert_eq!(
        names(&types(Schema::of::<Packet>())),
        [
            "Action",
            "ActionPdl",
            "Badge",
            "BadgeParts",
            "BitFields",
            "Extra",
            "IVec2",
            "Id",
            "Level",
            "Mark",
            "Mood",
            "Note",
            "Order",
            "Packet",
            "PageOfString",
            "PageOfU16",
            "Point",
            "Rank",
            "Signal",
            "Stamp",
            "Tail",
            "Team",
            "Tree",
            "Vec3",
            "Vec3ScaledI16leBy100",
            "Weather"
        ]
    );
    assert!(!names(&types(Codec::<Pdl>::new().schema::<Packet>())).contains(&"ActionPdl"));
}

#[test]
fn the_json_does_not_depend_on_the_order_of_the_roots() {
    use common::protocol::{Mood, Tree};
    assert_eq!(
        Schema::of::<(Tree, Mood)>().unwrap().to_json(),
        Schema::of::<(Mood, Tree)>().unwrap().to_json()
    );
}

#[test]
fn two_types_with_one_name_are_both_named() {
    mod shop {
        #[derive(wire_core::Wire)]
        pub struct Item(pub u8);
    }
    mod bag {
        #[derive(wire_core::Wire)]
        pub struct Item(pub u8);
    }

    let error = Schema::of::<(shop::Item, bag::Item)>().unwrap_err().to_string();
    assert!(error.contains("::shop::Item`") && error.contains("::bag::Item`"), "{error}");
}

#[test]
fn what_cannot_travel_in_the_dialect_is_refused_by_name() {
    #[derive(Wire)]
    enum Wide {
        Short {
            #[wire(len = u8)]
            text: String,
        },
        #[wire(id = 256)]
        Large,
    }

    assert_eq!(
        Codec::<UnrealArchive>::new().schema::<Wide>().unwrap_err().to_string(),
        "`Wide.Large` has the id 256, which does not fit u8\n`Wide.Short.text` cannot travel: an FString takes no `len`: add `text = utf8` or `text = utf16`"
    );
}

#[test]
fn a_hand_written_impl_is_opaque_unless_it_says_more() {
    macro_rules! by_hand {
        ($name:ident $($describe:tt)*) => {
            struct $name;
            impl Encode for $name {
                fn wire_size<C: Context>(&self, _: Depth) -> usize {
                    1
                }
                fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
                    writer.put(&[0])
                }
                $($describe)*
            }
        };
    }
    by_hand!(Silent);
    by_hand!(Open fn describe<C: Context>(describer: &mut Describer) -> Description {
        u8::describe::<C>(describer)
    });
    #[derive(Wire)]
    #[wire(write_only)]
    struct Both(Silent, Open);

    let fields = &types(Schema::of::<Both>())["Both"]["struct"]["fields"];
    assert!(fields[0]["type"]["opaque"].as_str().unwrap().ends_with("Silent"));
    assert_eq!(fields[1]["type"], json!({ "number": "u8" }));
    assert!(Schema::of::<Vec<Silent>>().unwrap_err().to_string().contains("Silent"));
}

#[track_caller]
fn refusal(types: Value) -> String {
    Schema::from_json(&json!({ "wire_schema": 1, "types": types }).to_string())
        .unwrap_err()
        .to_string()
}

fn holding(ty: Value) -> Value {
    json!({ "struct": { "fields": [{ "name": "a", "type": ty }] } })
}

#[test]
fn bad_json_is_refused_with_its_cause() {
    let rest = json!({ "list": { "kind": "list", "count": "rest", "item": { "number": "u8" } } });
    for (ty, cause) in [
        (json!({ "named": "Ghost" }), "`A.a` has the unknown type `Ghost`"),
        (
            json!({ "option": { "flag": "u8", "item": { "named": "A" } } }),
            "`A` contains itself (A > A)",
        ),
        (json!({ "number": "u24le" }), "line 1: invalid value: string \"u24le\""),
        (json!({ "bool": "i32le" }), "`A.a` needs a u8 or u32"),
        (json!({ "tuple": [rest] }), "`A.a` has a `rest` count"),
        (
            json!({ "array": { "len": 1u64 << 40, "count": null, "item": { "tuple": [] } } }),
            "`A.a` is an array of more",
        ),
        (
            json!({ "text": { "encoding": "utf8", "length": "nul", "limit": 1 } }),
            "unknown field `limit`",
        ),
    ] {
        let error = refusal(json!({ "A": holding(ty) }));
        assert!(error.contains(cause), "{error}");
    }
    let error = |json: &str| Schema::from_json(json).unwrap_err().to_string();
    assert!(error(r#"{ "wire_schema": 4, "kinds": [] }"#).contains("has version 4"));
    assert!(error("{}").contains("missing field `wire_schema`"));
    let twice = r#"{ "wire_schema": 1, "types": { "A": { "struct": { "fields": [] } },
                                                  "A": { "struct": { "fields": [] } } } }"#;
    assert_eq!(error(twice), "line 2: `A` is defined twice");
}

#[test]
fn a_long_chain_of_types_is_refused_without_overflowing_the_stack() {
    let link = |index: usize| match index {
        0 => ("T0".to_owned(), holding(json!("guid"))),
        _ => (format!("T{index}"), holding(json!({ "named": format!("T{}", index - 1) }))),
    };
    assert!(refusal((0..10_000).map(link).collect()).contains("nested more than 64 deep"));
}

#[test]
fn a_root_with_no_name_is_refused() {
    #[derive(Wire, Clone)]
    struct Item(u8);

    let error = Schema::of::<Vec<Item>>().unwrap_err().to_string();
    assert!(error.contains("Item>` would leave out the part that has no name"), "{error}");
    assert!(Schema::of::<(Item, u8)>().is_err());
    assert!(Schema::of::<Option<Item>>().is_err());
    assert_eq!(Schema::of::<(Box<Item>,)>().unwrap(), Schema::of::<Item>().unwrap());
}

#[test]
fn a_byte_order_mark_before_json_is_ignored() {
    #[derive(Wire)]
    struct Item(u8);

    let schema = Schema::of::<Item>().unwrap();
    assert_eq!(Schema::from_json(&format!("\u{FEFF}{}", schema.to_json())).unwrap(), schema);
}

#[test]
fn what_a_dialect_refuses_has_no_schema() {
    #[derive(Wire)]
    struct Letters(Vec<char>);
    let error =
        wire_core::Codec::<wire_core::dialect::DarkRift>::new().schema::<Letters>().unwrap_err();
    assert!(error.to_string().contains("use a string"), "{error}");
}
