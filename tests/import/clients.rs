//! A client in each style. Its `frames.tsv` is what its own code writes and reads, which Mono confirms.

use crate::*;
use serde_json::Value;
use wire_core::codegen::{Generator, Language};

const CLIENTS: [&str; 10] = [
    "sized",
    "patched",
    "handlers",
    "writer",
    "own_buffer",
    "direct",
    "litenetlib",
    "mirror",
    "darkrift",
    "riptide",
];

fn folder(client: &str) -> String {
    format!("{ROOT}/tests/import/clients/{client}")
}

fn frames(client: &str) -> String {
    std::fs::read_to_string(format!("{}/frames.tsv", folder(client))).unwrap().replace("\r\n", "\n")
}

fn schema(client: &str) -> Schema {
    Importer::new()
        .import([format!("{}/Game", folder(client))])
        .unwrap()
        .into_complete_schema()
        .unwrap()
}

/// The numbers, bools and strings in a message's JSON, in their order.
fn leaves(json: &str) -> Vec<Value> {
    let mut rest =
        json.strip_prefix(r#"{"header":"#).map_or(json, |rest| rest.split_once('}').unwrap().1);
    let mut leaves = Vec::new();
    while let Some(start) = rest.find(|c| !"{}[],:".contains(c)) {
        let mut values = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<Value>();
        let value = values.next().unwrap().unwrap();
        rest = &rest[start + values.byte_offset()..];
        leaves.extend(Some(value).filter(|value| !value.is_null() && !rest.starts_with(':')));
    }
    leaves
}

/// Whether `name` is a member of an enum, with the value `id`.
fn is_member(schema: &Value, name: &Value, id: &Value) -> bool {
    let enums = schema["types"]
        .as_object()
        .unwrap()
        .values()
        .filter_map(|each| each["enum"]["variants"].as_array());
    enums.flatten().any(|variant| variant["name"] == *name && variant["id"] == *id)
}

#[test]
fn every_frame_has_the_values_that_the_client_gave_it() {
    for client in CLIENTS {
        let (schema, frames) = (schema(client), frames(client));
        let saved: Value = schema.to_json().parse().unwrap();
        assert!(frames.lines().count() > 5, "{client}");
        for line in frames.lines() {
            let [name, digits, values] = line.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            // Riptide's six bools are imported as their count and their byte, 0b1011.
            let values = values.replace("0,true,true,false,true,false,false,", "0,6,11,");
            let expected: Vec<Value> = serde_json::from_str(&values).unwrap();
            let found = leaves(&round_trip(&schema, name, &bytes(digits)));
            let is_same = |(found, expected): (&Value, &Value)| {
                found == expected || is_member(&saved, found, expected)
            };
            assert!(
                found.len() == expected.len() && found.iter().zip(&expected).all(is_same),
                "{client}: {line}\n{found:?}"
            );
        }
    }
}

#[test]
fn code_is_generated_for_each_client() {
    for client in CLIENTS {
        let schema = schema(client);
        assert_eq!(Schema::from_json(&schema.to_json()).unwrap(), schema);
        for language in [Language::Rust, Language::CSharp, Language::Cpp] {
            let output = Generator::new(language).generate(&schema).unwrap();
            assert!(output.files().any(|(_, text)| text.contains("ToServer")), "{client}");
        }
    }
}

#[test]
#[ignore = "needs mcs and mono"]
fn the_frames_are_those_of_the_clients() {
    for client in CLIENTS {
        let (output, own) = (tempfile::tempdir().unwrap(), folder(client));
        let sources = [folder(""), format!("{own}/Game"), format!("{own}/Run")];
        assert_eq!(output_of(&mut mono(&sources, output.path())), frames(client), "{client}");
    }
}
