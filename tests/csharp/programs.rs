//! Programs that call generated code as users do, and check it themselves.

use super::common::protocol::*;
use super::toolchain::Project;
use super::{fixture, generate, generator};
use std::collections::{BTreeMap, BTreeSet};
use wire_core::codegen::{Generator, MemberCase};
use wire_core::schema::{Loader, Schema};

fn with_every_feature() -> Project {
    Project::new([&generate(&Schema::of::<Packet>().unwrap())])
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn existing_calling_code_works_with_either_base_classes() {
    for (schema, program) in [("shop", "LegacyMessages"), ("arena", "LegacyPackets")] {
        Project::new([&generate(&fixture(schema))]).with(&[program]).passes();
        let output = generator().base_classes(false).generate(&fixture(schema)).unwrap();
        Project::new([&output]).with(&[program, "OwnBases"]).passes();
    }
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn awkward_names_compile() {
    let second = generator().name("second").generate(&fixture("packet_names")).unwrap();
    Project::new([&generate(&fixture("names")), &second]).with(&["Names"]).passes();
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn streams_are_split_and_dispatched() {
    let shop = generator().name("shop").generate(&fixture("shop")).unwrap();
    Project::new([&generate(&fixture("arena")), &shop]).with(&["Streams", "Hex"]).passes();
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn writers_refuse_and_readers_keep_limits() {
    with_every_feature().with(&["Refusals"]).passes();
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn errors_name_the_field_and_objects_print_their_fields() {
    with_every_feature().with(&["Diagnostics"]).passes();
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn only_strings_are_allocated() {
    with_every_feature().with(&["Garbage"]).passes();
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn values_have_the_bytes_that_rust_gives_them() {
    let say = Action::Say { text: "é😀".into(), loud: true };
    let act = |actor, action, mood, weather| Packet::Act { actor, action, mood, weather };
    let packets = [
        ("Scalars", Packet::Scalars(scalars())),
        ("Act", act(1, Action::Repeat(2, say.into()), Mood::Asleep, Weather::Unknown(-7))),
        ("Batch", Packet::Batch(vec![Signal::Heartbeat, Signal::Level(3)])),
        ("Encodings", Packet::Encodings(sample_encodings())),
        ("EmptyCollections", Packet::Collections(empty_collections())),
        ("EmptyHello", Packet::Hello { version: 0, region: "".into(), point: Point::default() }),
        ("EmptyAct", act(0, Action::Wait, Mood::Calm, Weather::Sun)),
    ];
    let constants = packets.map(|(name, packet)| {
        let digits = hex::encode_upper(wire_core::to_vec(&packet).unwrap());
        format!("public const string {name} = \"{digits}\";\n")
    });
    let expected = format!("static class Expected {{\n{}}}", constants.concat());
    with_every_feature().with_source("Expected", &expected).with(&["Values"]).passes();
}

fn scalars() -> Scalars {
    Scalars {
        small: (1, -2, 3, -4),
        int: -5,
        uint: 6,
        long: -7,
        ulong: 8,
        huge: (9 << 64 | 10, -1 << 64 | 11),
        float: 1.5,
        double: -2.5,
        flag: true,
        wide_flag: Some(false),
        letter: '中',
        big: (12, -13, 14, 0.5, '한', 15 << 64 | 16),
        id: uuid::uuid!("00112233-4455-6677-8899-aabbccddeeff"),
        position: glam::vec3(1.0, 2.0, 3.0),
        nothing: (),
        skipped: 0,
        wrapped: Wrapped(17),
    }
}

fn empty_collections() -> Collections {
    Collections {
        bytes: vec![],
        flags: vec![],
        points: vec![],
        grid: vec![],
        counted: Default::default(),
        bare: Default::default(),
        big: vec![],
        tags: BTreeSet::new(),
        titles: BTreeMap::new(),
        by_mood: BTreeMap::new(),
        by_point: BTreeMap::new(),
        maybe: None,
        boxes: vec![],
        marks: vec![],
    }
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn the_manual_is_true() {
    page_is_true(include_str!("../../docs/csharp.md"), generator(), &[]);
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn the_page_on_unity_is_true() {
    let generator = generator().unity(true).member_case(MemberCase::Pascal).name("game");
    // The example may connect only to a port of this test.
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port().to_string();
    page_is_true(
        &include_str!("../../docs/unity.md").replace("7777", &port),
        generator,
        &["UnityEngine"],
    );
}

/// The page's C# blocks run in order as one method, and each `WriteLine` prints its comment.
fn page_is_true(page: &str, generator: Generator, programs: &[&str]) {
    let blocks = |language| page.split("```").filter_map(move |block| block.strip_prefix(language));
    let xml = blocks("xml").next().unwrap();
    let output = generator.generate(Loader::new().parse(xml.as_bytes()).unwrap().schema()).unwrap();
    let (imports, statements): (Vec<&str>, Vec<&str>) =
        blocks("csharp").flat_map(str::lines).partition(|line| line.starts_with("using "));
    let program = format!(
        "{}\nstatic class Manual {{ static void Main() {{\n{}\n}} }}",
        imports.join("\n"),
        statements.join("\n")
    );
    let prints = statements.iter().filter(|line| line.contains("Console.WriteLine"));
    let expected: Vec<&str> = prints.map(|line| line.split_once("// ").unwrap().1).collect();
    assert!(!expected.is_empty());
    for printed in Project::new([&output]).with(programs).with_source("Manual", &program).run("") {
        assert_eq!(printed.lines().collect::<Vec<_>>(), expected);
    }
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn short_text_is_decoded_as_by_the_runtime() {
    Project::new([&generate(&fixture("shop"))]).with(&["ShortText"]).passes();
}
