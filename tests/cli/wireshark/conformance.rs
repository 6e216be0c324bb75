//! The dissector gives the inspector's values, and finds damage in the same frames.

use super::*;
use crate::common::captures::udp;
use crate::common::conformance::{in_every_dialect, inputs_of};
use crate::common::{defaults, headers, protocol, random, values};
use fastrand::Rng;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use wire_core::__tools::Target;
use wire_core::dialect::{BaseData, Dialect};
use wire_core::frame::RawFrame;
use wire_core::schema::Schema;
use wire_core::{Codec, ErrorKind, Wire};

fn with_datagrams(schema: &Schema, inputs: &[Vec<u8>]) -> Folder {
    let [client, server] = connection().ends;
    let packets: Vec<Ip> = inputs.iter().map(|input| udp(client, server, input)).collect();
    Folder::new().with("schema.json", schema.to_json()).with("in.pcap", PCAP.of(&packets))
}

/// The strings, numbers and bools of a JSON text, in order, each with whether it is a key.
fn tokens(mut json: &str) -> Vec<(bool, String)> {
    let mut tokens = Vec::new();
    while let Some(start) = json.find(|character| !"{}[],:".contains(character)) {
        json = &json[start..];
        let mut strings = serde_json::Deserializer::from_str(json).into_iter::<String>();
        let (token, size) = match json.starts_with('"') {
            true => (strings.next().unwrap().unwrap(), strings.byte_offset()),
            false => json.find([',', ']', '}']).map(|end| (json[..end].into(), end)).unwrap(),
        };
        if !json.starts_with("null") {
            tokens.push((json[size..].starts_with(':'), token));
        }
        json = &json[size..];
    }
    tokens
}

/// One field of a packet, as `tshark` describes it.
struct Shown {
    filter: String,
    /// Its line in the tree.
    line: String,
    value: String,
    bytes: Vec<u8>,
}

/// Joins the two forms of output: only JSON has exact text, and only PDML has the lines and bytes.
fn shown(folder: &Folder) -> Vec<Vec<Shown>> {
    let output = |form| {
        dissect(
            folder,
            "schema.json",
            &["-o", "game.port:7777", "-o", "game.udp:frames", "-J", "game", "-T", form],
        )
    };
    let (json, pdml) = (output("json"), output("pdml"));
    let mut values = json
        .lines()
        .filter_map(|line| line.trim().strip_prefix("\"game.")?.split_once("\": "))
        .peekable();
    let mut field = |line: &str| {
        let attribute =
            |name: &str| Some(line.split_once(&format!(" {name}=\""))?.1.split_once('"')?.0);
        let filter = attribute("name")?.strip_prefix("game.")?;
        let (_, value) = values.find(|(name, _)| *name == filter).unwrap();
        let value = serde_json::from_str(value.trim_end_matches(',')).unwrap_or_default();
        let bytes = hex::decode(attribute("value").unwrap_or("")).unwrap_or_default();
        Some(Shown { filter: filter.into(), line: attribute("showname")?.into(), value, bytes })
    };
    pdml.split("<packet>")
        .skip(1)
        .map(|packet| packet.lines().filter_map(&mut field).collect())
        .collect()
}

/// The constructor of each field, and whether it has names, from the dissector's own table.
fn kinds(folder: &Folder) -> BTreeMap<String, (String, bool)> {
    let source = std::fs::read_to_string(folder.0.path().join("game.lua")).unwrap();
    let table = &source[source.find("fields = {").unwrap()..source.find("code_pages = ").unwrap()];
    let first_text = |text: &str| text.split('"').next().unwrap().to_owned();
    let kind = |field: &str| {
        (first_text(field.split_once("kind = \"").unwrap().1), field.contains("names = "))
    };
    let fields = table.split("filter = \"").skip(1).map(|field| (first_text(field), kind(field)));
    fields.filter(|(_, (kind, _))| kind != "none").collect()
}

fn assert_same_values(json: &str, fields: &[Shown], kinds: &BTreeMap<String, (String, bool)>) {
    let mut tokens = tokens(json).into_iter();
    let mut last_id = "";
    for Shown { filter, line, value, bytes } in fields {
        last_id = if filter == "id" || filter == "id_u64" { value } else { last_id };
        // A count or length has the name of its value before its own.
        let is_prefix = ["count", "length", "size"].iter().any(|word| {
            line.contains(&format!(" {word}: "))
                && filter.matches('.').count() > 1
                && filter.ends_with(word)
        });
        let Some((kind, has_names)) = kinds.get(filter).filter(|_| !is_prefix) else { continue };
        // A tag of 64 bits has its name after its number. That of `other` is followed by the number.
        if let Some((_, name)) = line.split_once(" (").filter(|_| kind.ends_with("int64")) {
            let name = name.trim_end_matches(')');
            assert_eq!(tokens.find(|(is_key, token)| !is_key || token == name).unwrap().1, name);
            if !json.contains(&format!("\"{name}\":{{\"tag\"")) {
                continue;
            }
        }
        if *has_names && !line.contains(": Unknown (") {
            let name = line.split_once(": ").unwrap().1.split_once(" (").unwrap().0;
            let found = tokens.find(|(is_key, token)| !is_key || token == name);
            assert_eq!(found.unwrap().1, name, "in {json}");
            continue;
        }
        let mut expected = vec![value.clone()];
        if kind == "bytes" {
            let id = filter.ends_with(".body").then(|| last_id.into());
            expected = id.into_iter().chain(bytes.iter().map(u8::to_string)).collect();
        }
        for expected in expected {
            let (_, token) = tokens
                .find(|(is_key, _)| !is_key)
                .unwrap_or_else(|| panic!("no {filter} in {json}"));
            let is_same = match &kind[..] {
                "float" | "double" if token.starts_with("NaN") => expected.contains("nan"),
                "float" | "double" => {
                    let [ours, theirs] =
                        [&token, &expected].map(|number| number.parse::<f64>().unwrap());
                    ours == theirs || (ours - theirs).abs() <= ours.abs() * 1e-5 + 1e-44
                }
                "bool" => (token == "true") == (expected == "1"),
                _ => token.replace('\0', "␀") == expected,
            };
            assert!(is_same, "{filter}: {token:?} and {expected:?} in {json}");
        }
    }
    assert!(tokens.all(|(is_key, _)| is_key), "a value of {json} is not shown");
}

fn agrees_on<D: Dialect, P: Wire>(make: fn(&mut Rng) -> P) {
    agrees_on_inputs::<D, P>(inputs_of::<D, P>(make, 400));
}

/// For messages whose header is not that of the dialect.
fn agrees_on_own_header<P: Wire>(make: fn(&mut Rng) -> P) {
    let input = |seed: u64| {
        let rng = &mut Rng::with_seed(seed);
        let mut frame = wire_core::to_vec(&make(rng)).unwrap();
        (0..seed % 2).for_each(|_| random::damage(rng, &mut frame));
        frame
    };
    agrees_on_inputs::<BaseData, P>((0..800).map(input).collect());
}

fn agrees_on_inputs<D: Dialect, P: Wire>(mut inputs: Vec<Vec<u8>>) {
    let schema = Codec::<D>::new().schema::<P>().unwrap();
    let target = Target::new(&schema, None).unwrap();
    // A datagram can have more frames after its first, and an empty one is not dissected.
    let is_followed = |input: &[u8]| matches!(target.decode(input), Err((ErrorKind::TrailingBytes, end)) if target.decode(&input[..end]).is_ok());
    inputs.retain(|input| !input.is_empty() && !is_followed(input));
    let folder = with_datagrams(&schema, &inputs);
    let (packets, kinds) = (shown(&folder), kinds(&folder));
    assert_eq!(packets.len(), inputs.len());
    for (input, fields) in inputs.iter().zip(packets) {
        let (verdict, is_damaged) =
            (target.decode(input), fields.iter().any(|field| field.filter == "damaged"));
        assert_eq!(verdict.is_err(), is_damaged, "{verdict:?} for {}", hex::encode(input));
        verdict.iter().for_each(|json| assert_same_values(json, &fields, &kinds));
    }
}

fn agrees_with_the_inspector<D: Dialect>() {
    agrees_on::<D, _>(protocol::packet);
}

in_every_dialect!(agrees_with_the_inspector, #[ignore = "needs tshark"]);

#[test]
#[ignore = "needs tshark"]
fn agrees_on_every_header() {
    agrees_on::<BaseData, _>(headers::carrier);
    agrees_on_own_header(headers::packed);
    agrees_on_own_header(headers::varied);
    agrees_on_own_header(headers::login);
}

#[test]
#[ignore = "needs tshark"]
fn agrees_on_every_kind_of_frame() {
    use crate::common::frame_kinds;
    agrees_on::<BaseData, _>(frame_kinds::kinds);
    agrees_on_own_header(frame_kinds::batch);
    agrees_on_own_header(frame_kinds::peer);
    agrees_on_own_header(frame_kinds::hashed);
}

#[test]
#[ignore = "needs tshark"]
fn agrees_on_every_cut_of_a_frame_with_defaults() {
    let mut inputs = Vec::new();
    for seed in 0..3 {
        let value = protocol::Packet::Defaults(defaults::defaults(&mut Rng::with_seed(seed)));
        let mut raw: RawFrame = wire_core::from_slice(&wire_core::to_vec(&value).unwrap()).unwrap();
        while raw.body_mut().pop().is_some() {
            inputs.push(wire_core::to_vec(&raw).unwrap());
        }
    }
    agrees_on_inputs::<BaseData, protocol::Packet>(inputs);
}

/// Each field but the first has a value of its own when it is missing.
#[derive(Wire, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    kind: u8,
    #[wire(default = u64::MAX - 1)]
    wide: u64,
    #[wire(bits = 3, default = 2)]
    low: u8,
    #[wire(bits = 5, default = -3)]
    high: i8,
    #[wire(default = "中")]
    text: String,
    #[wire(default = [2, 1].into())]
    set: BTreeSet<u8>,
    #[wire(default = Some(0))]
    maybe: Option<u8>,
}

#[derive(Wire, PartialEq, Eq, PartialOrd, Ord)]
struct SizedKey(#[wire(size = u8)] Key);

#[derive(Wire)]
#[wire(framed)]
enum Keys {
    #[wire(id = 1)]
    Set(#[wire(count = u8)] BTreeSet<SizedKey>),
}

#[test]
#[ignore = "needs tshark"]
fn a_missing_field_of_a_key_has_its_default() {
    let key = |set: [u8; 2]| Key {
        kind: 7,
        wide: u64::MAX - 1,
        low: 2,
        high: -3,
        text: "中".into(),
        set: set.into(),
        maybe: Some(0),
    };
    let frame = |whole: &[u8]| {
        let body = [&[2, 1, 7, whole.len() as u8], whole].concat();
        [[1, body.len() as i32].map(i32::to_le_bytes).as_flattened(), &body].concat()
    };
    let [same, other] = [[1, 2], [1, 3]].map(|set| wire_core::to_vec(&key(set)).unwrap());
    let (schema, zeros) = (Schema::of::<Keys>().unwrap(), [&[7][..], &[0; 8]].concat());
    let folder = with_datagrams(&schema, &[frame(&same), frame(&other), frame(&zeros)]);
    assert_eq!(
        fields_in(&folder, "schema.json", &[], &["_ws.expert.message"]),
        ["Set.0[1] at byte 11: repeated key", "", ""]
    );
    let with_one_change = (0..same.len()).map(|at| {
        let mut changed = same.clone();
        changed[at] ^= 1;
        frame(&changed)
    });
    let cuts = (1..=same.len()).map(|size| frame(&same[..size]));
    agrees_on_inputs::<BaseData, Keys>(with_one_change.chain(cuts).collect());
}

#[derive(Wire)]
#[wire(framed)]
enum Pages {
    Gbk(#[wire(text = gbk)] String),
    Korean(#[wire(text = euc_kr)] String),
    Japanese(#[wire(text = shift_jis)] String),
    Big5(#[wire(text = big5)] String),
}

fn pages(rng: &mut Rng) -> Pages {
    match rng.u8(..4) {
        0 => Pages::Gbk("a€你好，世界".into()),
        1 => Pages::Korean("안녕 똠".into()),
        2 => Pages::Japanese("ｱ表こんにちは".into()),
        _ => Pages::Big5("許功蓋".into()),
    }
}

#[test]
#[ignore = "needs tshark"]
fn agrees_on_lossy_text_and_scaled_floats() {
    agrees_on_inputs::<BaseData, values::Edge>(values::edge_inputs());
}

#[test]
#[ignore = "needs tshark"]
fn agrees_on_code_pages() {
    agrees_on::<BaseData, _>(pages);
}

#[test]
#[ignore = "needs tshark"]
fn frames_with_no_length_are_put_together() {
    let rng = &mut Rng::with_seed(1);
    let all: Vec<u8> =
        (0..40).flat_map(|_| wire_core::to_vec(&headers::login(rng)).unwrap()).collect();
    let folder = with_datagrams(&Schema::of::<headers::Login>().unwrap(), &[]);
    let folder = folder.with("in.pcap", PCAP.of(&stream(&all.chunks(3).collect::<Vec<_>>())));
    let names = |passes: &[&str]| {
        let options = [passes, &["-Y", "game.message && !game.damaged"]].concat();
        fields_in(&folder, "schema.json", &options, &["game.message"]).join(",")
    };
    // The graphical program reads a file twice.
    let (names, on_second_pass) = (names(&[]), names(&["-2"]));
    assert_eq!(names, on_second_pass);
    let decoded = folder.run("decode schema.json --json", all);
    let name = |line: &str| {
        serde_json::from_str::<Value>(line)
            .unwrap()
            .as_object()
            .unwrap()
            .keys()
            .find(|key| *key != "header")
            .unwrap()
            .clone()
    };
    assert_eq!(names, decoded.lines().into_iter().map(name).collect::<Vec<_>>().join(","));
}

/// Debian has no Wireshark with Lua 5.4. So both versions run against a stand-in, and must make the same calls.
#[test]
#[ignore = "needs lua5.2 and lua5.4"]
fn lua_5_4_makes_the_same_calls_as_5_2() {
    fn check<P: Wire>(make: fn(&mut Rng) -> P) {
        let folder = with_datagrams(&Schema::of::<P>().unwrap(), &[])
            .with("stand_in.lua", include_str!("stand_in.lua"));
        folder.run("gen schema.json --lang wireshark --name game --out .", "").lines();
        let inputs: Vec<String> =
            inputs_of::<BaseData, P>(make, 300).iter().map(hex::encode).collect();
        let [old, new] = ["lua5.2", "lua5.4"].map(|lua| {
            Run::of(
                Command::new(lua).arg("stand_in.lua").current_dir(&folder.0),
                inputs.join("\n").as_bytes(),
            )
        });
        assert!(old.lines().len() > 3 * inputs.len() && old.lines().len() == new.lines().len());
        old.lines().into_iter().zip(new.lines()).for_each(|(old, new)| assert_eq!(old, new));
    }
    check(protocol::packet);
    check(headers::carrier);
    check(pages);
}

#[test]
#[ignore = "needs tshark"]
fn agrees_on_expressions() {
    agrees_on::<BaseData, _>(crate::common::expressions::packet);
}
