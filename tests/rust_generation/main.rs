//! Generated Rust. The files in `generated/` are snapshots that are also compiled, run, and held
//! to rustfmt and clippy. Set `INSTA_UPDATE=always` to write them anew.

#[path = "../common/mod.rs"]
mod common;
mod dialects;

#[allow(dead_code)]
mod generated {
    pub mod arena;
    pub mod awkward;
    pub mod shop;
    // A real protocol is spelled out in a struct a message; this one is all exceptions.
    #[rustfmt::skip]
    pub mod everything;
}

use common::conformance::Custom;
use common::protocol::Packet;
use generated::{arena, awkward, everything, shop};
use serde_json::json;
use wire_core::codegen::{Generator, Language};
use wire_core::dialect::{Dialect, DotNet, Hazel, Mirror, Prefix, UnrealArchive};
use wire_core::frame::Deframer;
use wire_core::schema::{Loader, Schema};
use wire_core::{Codec, Wire};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rust_generation");

fn fixture(name: &str, loader: Loader) -> Schema {
    loader.load(format!("{HERE}/fixtures/{name}.xml")).unwrap().into_schema()
}

fn source(schema: &Schema) -> Result<String, String> {
    let output =
        Generator::new(Language::Rust).generate(schema).map_err(|error| error.to_string())?;
    Ok(output.files().map(|(_, text)| text).collect())
}

#[test]
fn the_compiled_files_are_what_is_generated() {
    let schemas = [
        ("shop", fixture("shop", Loader::new())),
        ("arena", fixture("arena", Loader::new().first_id(1001).count(Prefix::I32))),
        ("awkward", fixture("awkward", Loader::new())),
        ("everything", Codec::<Custom>::new().schema::<Packet>().unwrap()),
    ];
    for (name, schema) in schemas {
        let output = Generator::new(Language::Rust).name(name).generate(&schema).unwrap();
        let folder = format!("{HERE}/generated");
        if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
            output.write(&folder).unwrap();
        }
        assert_eq!(output.stale(&folder).unwrap(), [""; 0].map(std::path::PathBuf::from));
    }
}

#[test]
fn messages_have_the_bytes_of_their_file_under_any_dialect() {
    let offer =
        shop::Offer { item_id: 7, r#type: shop::ECoin::Gem, notes: [(4, "中".into())].into() };
    let message = shop::Message::OffersMsg(shop::OffersMsg { offers: vec![offer] });
    let digits = "E9030000 15000000 0100 07000000 02000000 0100 0400 03000000 E4B8AD";
    common::check(message.clone(), digits);
    common::check_in::<UnrealArchive, _>(message, digits);
}

#[test]
fn import_options_become_a_dialect() {
    let join =
        arena::CJoin { player_name: "한".into(), skill: vec![arena::CJoinSkill { level: 5 }] };
    let mut deframer = Deframer::<arena::Packet>::new();
    deframer.push(&common::bytes("0E00 E903 0200 5CD5 01000000 0500  0400 EA03"));
    assert_eq!(deframer.next_frame().unwrap(), Some(arena::Packet::CJoin(join)));
    assert_eq!(deframer.next_frame().unwrap(), Some(arena::Packet::SLeave));
}

#[test]
fn the_dialect_of_the_loader_is_that_of_the_types() {
    let dialects =
        [("Mirror", Mirror::FORMAT), ("Hazel", Hazel::FORMAT), ("DotNet", DotNet::FORMAT)];
    for (name, format) in dialects {
        let source = source(&fixture("arena", Loader::new().dialect(format))).unwrap();
        let keys = source.lines().filter(|line| line.contains("dialect = "));
        let ends: Vec<&str> = keys.filter_map(|line| line.rsplit("dialect = ").next()).collect();
        assert!(
            !ends.is_empty() && ends.iter().all(|end| end.starts_with(&format!("dialect::{name}"))),
            "{source}"
        );
    }
}

#[test]
fn the_types_describe_themselves_as_their_file_does() {
    assert_eq!(Schema::of::<shop::Message>().unwrap(), fixture("shop", Loader::new()));
    assert_eq!(
        Schema::of::<everything::Packet>().unwrap(),
        Codec::<Custom>::new().schema::<Packet>().unwrap()
    );
}

#[test]
fn missing_fields_get_the_values_of_their_source() {
    let body = [0];
    let source: Packet = Codec::<Custom>::new().from_body(114, &body).unwrap();
    let generated: everything::Packet = Codec::<Custom>::new().from_body(114, &body).unwrap();
    assert!(matches!(source, Packet::Defaults(_)));
    assert_eq!(
        wire_core::to_vec(&generated).unwrap(),
        Codec::<Custom>::new().to_vec(&source).unwrap()
    );
}

#[test]
fn types_keep_who_sends_them() {
    let source = source(&Schema::of::<common::routes::Protocol>().unwrap()).unwrap();
    for keys in
        ["sent_by = client)]", "sent_by = server)]", "sent_by = client, over = udp)]\npub struct"]
    {
        assert!(source.contains(keys), "{source}");
    }
}

#[test]
fn awkward_names_are_kept_in_the_schema() {
    let json = Schema::of::<(awkward::String_, awkward::Message)>().unwrap().to_json();
    for name in ["String", "self", "match", "_2nd", "等级", "byItem", "A.Item", "_3D", "B.Ping"] {
        assert!(json.contains(&format!("\"{name}\"")), "{name}");
    }
}

#[test]
fn an_alias_can_be_matched_on() {
    assert!(matches!(wire_core::from_slice(&[0; 4]), Ok(awkward::DotNet::Usual)));
}

#[test]
fn names_that_collide_are_refused() {
    let xml = br#"<messages>
        <data name="user_data"><field name="userId" type="int"/><field name="user_id" type="int"/></data>
        <enum name="UserData"><field name="ON"/><field name="On"/></enum>
    </messages>"#;
    insta::assert_snapshot!(source(Loader::new().parse(xml).unwrap().schema()).unwrap_err());
}

#[test]
fn names_and_docs_stay_text() {
    let field = json!({ "name": "a\")]\nb", "doc": "one\rstruct B;", "type": { "number": "u8" } });
    let types = json!({ "../../A": { "struct": { "fields": [field] } } });
    let schema = Schema::from_json(&json!({ "wire_schema": 1, "types": types }).to_string());
    insta::assert_snapshot!(source(&schema.unwrap()).unwrap());
}

#[test]
fn what_one_field_cannot_say_is_refused() {
    #[derive(Wire, Clone)]
    #[wire(via = u16, endian = big)]
    struct Port(u16);
    impl From<u16> for Port {
        fn from(port: u16) -> Self {
            Self(port)
        }
    }
    impl From<Port> for u16 {
        fn from(port: Port) -> Self {
            port.0
        }
    }
    #[derive(Wire)]
    struct Server {
        ports: Vec<Port>,
    }
    insta::assert_snapshot!(source(&Schema::of::<Server>().unwrap()).unwrap_err());
}

#[test]
fn a_field_gets_a_dialect_when_its_count_key_is_taken() {
    #[derive(Wire)]
    #[wire(count = u8)]
    struct Rows(#[wire(count = rest)] Vec<Vec<u8>>);
    #[derive(Wire)]
    struct Sheet(Vec<u8>, Vec<u8>, Rows);

    let source = source(&Schema::of::<Sheet>().unwrap()).unwrap();
    assert!(source.contains("#[wire(dialect = ProtocolDialect, count = rest)]"), "{source}");
    assert!(source.contains(".count(dialect::Prefix::U8);"), "{source}");
}
