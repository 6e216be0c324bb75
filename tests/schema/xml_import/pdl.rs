//! The `PDL` language.

use super::{assert_starts, each, errors_under, schema, types, warnings};
use serde_json::json;
use wire_core::dialect::{Covers, Dialect, Format, Pdl, Prefix, Text};
use wire_core::schema::Loader;
use wire_core::{Codec, Wire};

const RACE: &str = r#"<PDL>
  <packet name ="Enter"><string name="driver"/><spot name="start"/></packet >>
  <!-- <packet name="Retired"></packet> -->
  <DATAPACKET name="Spot"><Float name="x"/><bool name="isWet"/></DATAPACKET>
  stray text
  <Packet name="Laps">
    <List name="laps" type="Lap">
      <long name="time"/>
      <list name="turns" type="Turn"><Spot name="apex"/></list>
    </List>
  </Packet>
  <packet name="Quit"></packet>
</PDL>"#;

#[derive(Wire)]
#[wire(framed)]
enum Packet {
    #[wire(id = 1)]
    Enter {
        driver: String,
        start: Spot,
    },
    Laps {
        laps: Vec<Lap>,
    },
    Quit,
}

#[derive(Wire)]
struct Spot {
    x: f32,
    #[wire(name = "isWet")]
    is_wet: bool,
}

#[derive(Wire)]
#[wire(name = "Laps.Lap")]
struct Lap {
    time: i64,
    turns: Vec<Turn>,
}

#[derive(Wire)]
#[wire(name = "Laps.Lap.Turn")]
struct Turn {
    apex: Spot,
}

#[test]
fn a_file_equals_the_rust_types() {
    assert_eq!(schema(RACE), Codec::<Pdl>::new().schema::<Packet>().unwrap());
    assert_eq!(schema(RACE.replace("PDL", "Protocol")), schema(RACE));
    assert_starts(warnings(RACE), &[]);
}

#[test]
fn options_change_the_dialect() {
    struct Studio;
    impl Dialect for Studio {
        const FORMAT: Format =
            Pdl::FORMAT.text(Text::Utf8).count(Prefix::U8).length_covers(Covers::Body);
    }
    let loader = Loader::new().text(Text::Utf8).count(Prefix::U8).length_covers(Covers::Body);
    let loaded = loader.parse(RACE.as_bytes()).unwrap();
    assert_eq!(*loaded.schema(), Codec::<Studio>::new().schema::<Packet>().unwrap());
}

#[test]
fn ids_count_from_the_first_while_they_fit() {
    let loaded = Loader::new().first_id(65533).parse(RACE.as_bytes()).unwrap();
    let ids = each(&types(loaded.schema())["Packet"]["enum"]["variants"], "id");
    assert_eq!(ids, json!([65533, 65534, 65535]));

    for (first_id, error) in [
        (65535, "line 6: `Laps` has the id 65536, which does not fit u16 (0 to 65535)"),
        (-1, "line 2: `Enter` has the id -1, which"),
        (i64::MAX, "line 2: `Enter` has the id 9223372036854775807, which"),
    ] {
        assert_starts(errors_under(Loader::new().first_id(first_id), RACE), &[error]);
    }
}

#[test]
fn a_list_without_a_type_names_its_class_and_csharp_field() {
    let xml = r#"<PDL><packet name="Hero">
      <list name="skill"><list name="Bonus"><int name="size"/></list></list>
    </packet></PDL>"#;
    let list = |name, csharp_name, class| {
        let list = json!({ "kind": "list", "count": "u16le", "item": { "named": class } });
        json!([{ "name": name, "csharp_name": csharp_name, "type": { "list": list } }])
    };
    let types = types(&schema(xml));
    assert_eq!(
        types["Packet"]["enum"]["variants"][0]["fields"],
        list("skill", "skills", "Hero.Skill")
    );
    assert_eq!(
        types["Hero.Skill"]["struct"]["fields"],
        list("Bonus", "bonuss", "Hero.Skill.Bonus")
    );
}

#[test]
fn bytes_keep_their_count() {
    let xml = br#"<PDL><dataPacket name="Packet"><bytes name="data"/></dataPacket></PDL>"#;
    let loaded = Loader::new().count(Prefix::U8).parse(xml).unwrap();
    assert_eq!(
        types(loaded.schema())["Packet"]["struct"]["fields"][0]["type"],
        json!({ "list": { "kind": "array", "count": "i32le", "item": { "number": "u8" } } })
    );
}

#[test]
fn the_old_generators_faults_are_warned_of_but_not_repeated() {
    let xml = r#"<PDL>
      <packet name="Ping"/>
      <packet name="Score" id="2">
        <uint name="points"/>
        <list name="mark"/>
        <ULONG name="time"/>
      </packet>
      <packet name="Bye" id="9"></packet>
    </PDL>"#;
    assert_starts(
        warnings(xml),
        &[
            "line 2: `Ping` is self-closing, so the usual PDL generator swallows the element after",
            "line 4: `Score.points` is a <uint>, which the usual PDL generator drops",
            "line 5: `Score.Mark` is self-closing",
            "line 6: `Score.time` is a <ULONG>",
            r#"line 8: `Bye` has id="9", which is ignored: its place makes its id 3"#,
        ],
    );
    let packets = &types(&schema(xml))["Packet"]["enum"]["variants"];
    assert_eq!(each(packets, "id"), json!([1, 2, 3]));
    assert_eq!(each(&packets[1]["fields"], "name"), json!(["points", "mark", "time"]));
}

#[test]
fn byte_array_means_bytes_unless_the_file_defines_it() {
    let packet = |tag| format!(r#"<packet name="P"><{tag} name="data"/></packet>"#);
    let pdl = |definitions: String| schema(format!("<PDL>{definitions}</PDL>"));
    assert_eq!(pdl(packet("byteArray")), pdl(packet("bytes")));

    let own =
        pdl(packet("byteArray") + r#"<dataPacket name="ByteArray"><int name="n"/></dataPacket>"#);
    let field = &types(&own)["Packet"]["enum"]["variants"][0]["fields"][0];
    assert_eq!(field["type"]["named"], "ByteArray");
}
