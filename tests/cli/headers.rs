//! The options that give an XML file its header and dialect, and headers with more fields.

use super::common::headers::{Login, Packed, Quirks};
use super::{Folder, Run, as_saved};
use wire_core::Codec;
use wire_core::dialect::DarkRift;
use wire_core::schema::Schema;

const PING: &str = r#"<PDL><packet name="Ping"></packet></PDL>"#;
const CHAT: &str = r#"<PDL><packet name="Chat"><int name="from"/><string name="text"/><bytes name="data"/></packet></PDL>"#;
const CHAT_JSON: &str = r#"{"Chat":{"from":300,"text":"hi","data":[7]}}"#;

fn run(xml: &str, arguments: &str, input: &str) -> Run {
    Folder::new().with("p.xml", xml).run(arguments, input)
}

/// Checks both directions with the options, and then with the JSON that `wire schema` prints for them.
#[track_caller]
fn check(xml: &str, options: &str, json: &str, digits: &str) {
    let saved = run(xml, &format!("schema p.xml {options}"), "");
    let folder = Folder::new().with("p.xml", xml).with("p.json", &saved.stdout);
    for schema in [format!("p.xml {options}"), "p.json".into()] {
        assert_eq!(
            folder.run(&format!("encode {schema} --hex"), json).lines(),
            [digits.replace(' ', "")]
        );
        assert_eq!(folder.run(&format!("decode {schema} --hex --json"), digits).lines(), [json]);
    }
}

#[test]
fn the_header_is_as_the_options_say() {
    let cases = [
        ("--header length=i32,id=u16", "06000000 0100"),
        ("--length-covers rest", "0200 0100"),
        ("--length-covers BODY", "0000 0100"),
        ("--header ID=U8,Length=u24, --endian big", "01 000004"),
        ("--header length=var,id=var --length-covers rest", "01 01"),
        ("--header id=u16", "0100"),
        ("--dialect hazel", "0000 01"),
        ("--header id=u8,length=u8 --dialect Godot", "01 00"),
    ];
    cases.into_iter().for_each(|(options, digits)| check(PING, options, r#"{"Ping":{}}"#, digits));
    check(
        PING,
        "--header length=u24,tick=u16,id=u8",
        r#"{"header":{"tick":2},"Ping":{}}"#,
        "060000 0200 01",
    );
}

#[test]
fn a_dialect_reaches_every_field_and_other_options_change_it() {
    check(CHAT, "--dialect Mirror", CHAT_JSON, "0a 0100 f268 03006869 0207");
    check(
        CHAT,
        "--len u8+nul --dialect Java --count u8",
        CHAT_JSON,
        "0000000e 00000001 0000012c 03686900 0107",
    );
    check(
        CHAT,
        "--endian big --len nul --text latin1",
        CHAT_JSON,
        "0010 0001 0000012c 686900 0000000107",
    );

    let xml = r#"<messages><message id="2" name="Lamps"><field name="on" type="list" T="bool"/>
        <field name="glow" type="float"/></message></messages>"#;
    let json = r#""Lamps":{"on":[true,false,true],"glow":1.5}"#;
    check(
        xml,
        "--dialect DarkRift",
        &format!("{{{json}}}"),
        "0000000c 00 0002 00000003a0 3fc00000",
    );
    check(
        xml,
        "--dialect Sfml",
        &format!("{{{json}}}"),
        "0000000f 00000002 00000003010001 0000c03f",
    );
}

#[test]
fn the_printed_schema_is_read_however_it_is_saved() {
    let saved = run(PING, "schema p.xml --header length=u8,tick=u8,id=u8", "");
    for contents in as_saved(saved.text()) {
        assert_eq!(
            Folder::new().with("p.json", contents).run("schema p.json", "").stdout,
            saved.stdout
        );
    }
}

#[test]
fn a_mistake_in_an_option_says_what_to_write() {
    let options = [
        "--header length=u16",
        "--header id=u16,ID=u8",
        "--header u16,u16",
        "--header id=short",
        "--header id=u8 --length-covers rest",
        "--header id=i8 --first-id 200",
        "--len short",
        "--len 3",
        "--dialect Photon",
    ];
    let runs = options
        .map(|options| format!("{options}\n{}", run(CHAT, &format!("schema p.xml {options}"), "")));
    insta::assert_snapshot!(runs.join("\n\n"));

    let doubtful = run(PING, "encode p.xml --hex --header size=u16,id=u16", r#""Ping""#);
    assert!(doubtful.stderr.contains("if `size` is the length, rename it"), "{doubtful}");
    let json = Folder::new().with("p.json", Schema::of::<Login>().unwrap().to_json());
    assert!(
        json.run("schema p.json --dialect Mirror", "").stderr.contains("`dialect` does not apply")
    );
}

#[test]
fn header_fields_are_shown_and_set() {
    let folder = Folder::new().with("p.json", Schema::of::<Packed>().unwrap().to_json());
    let rest = "002f00020000000009 01fe0004 3fc00000 ffffffffffffffff".replace(' ', "");
    let lines = "\"Ping\"\n{\"Ping\":{},\"header\":{\"version\":1}}";
    assert_eq!(
        folder.run("encode p.json --hex", lines).lines(),
        [format!("57a1{rest}"), format!("5721{rest}")]
    );

    let mistakes = "{\"header\":{\"id\":1},\"Ping\":{}}\n{\"header\":{\"version\":8},\"Ping\":{}}";
    let runs = [
        folder.run("decode p.json --hex", format!("57a1{rest}")),
        folder.run("decode p.json --hex --json", format!("57a1{rest} 58a1{rest}")),
        folder.run("encode p.json --hex", mistakes),
    ];
    insta::assert_snapshot!(runs.map(|run| run.to_string()).join("\n\n"));
}

#[test]
fn frames_with_no_length_are_read_until_one_is_bad() {
    let folder = Folder::new().with("p.json", Schema::of::<Login>().unwrap().to_json());
    insta::assert_snapshot!(folder.run("decode p.json --hex", "00 03 6100 09 00"));
}

#[test]
fn the_bits_of_a_list_are_shown() {
    let folder = Folder::new()
        .with("p.json", Codec::<DarkRift>::new().schema::<Quirks>().unwrap().to_json());
    let run = folder.run(
        "decode p.json --hex --type Quirks",
        format!("00000000 00000000 00000002 80 {}", "00".repeat(60)),
    );
    let rows: Vec<String> = run
        .text()
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert!(
        rows.windows(3).any(|rows| rows
            == ["12 80 flags (bits) 10000000", "13 [0] (bit 7) true", "13 [1] (bit 6) false"]),
        "{run}"
    );
}

#[test]
fn a_frame_with_no_id_is_named_and_a_u64_has_no_sign() {
    use super::common::frame_kinds::Kinds;
    let folder = Folder::new().with("s.json", Schema::of::<Kinds>().unwrap().to_json());
    let cases = [
        ("Batch", "00000002 0700", ": Batch, 6 bytes"),
        ("Peer", "00000000", ": KeepAlive, 4 bytes"),
        ("Hashed", "00 FEFFFFFFFFFFFFFF", "18446744073709551614 Unhashed"),
    ];
    for (name, digits, expected) in cases {
        let text =
            folder.run(&format!("decode s.json --hex --type {name}"), digits).lines().join("\n");
        assert!(text.contains(expected), "{text}");
    }
}
