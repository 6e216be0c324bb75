//! Fills `corpus/` with valid inputs, from which the targets reach the deep paths quickly.

use std::path::Path;
use wire_core::dialect::Dialect;
use wire_core::frame::Message;
use wire_core::schema::{Loader, Schema};
use wire_core::{Codec, to_vec};
use wire_fuzz::common::headers;
use wire_fuzz::common::protocol::{Packet, packet};
use wire_fuzz::in_a_dialect;

const XML: [&str; 4] = [
    include_str!("../../examples/game.xml"),
    include_str!("../../tests/rust_generation/fixtures/arena.xml"),
    include_str!("../../tests/rust_generation/fixtures/awkward.xml"),
    include_str!("../../tests/rust_generation/fixtures/shop.xml"),
];

fn main() {
    for (index, xml) in XML.iter().enumerate() {
        let json: String = Loader::new().parse(xml.as_bytes()).unwrap().schema().to_json();
        save("xml", index, &[xml.as_bytes()]);
        save("json", index, &[without_spaces(&json).as_bytes()]);
    }
    let everything: String =
        Codec::<wire_core::dialect::BaseData>::new().schema::<Packet>().unwrap().to_json();
    save("json", XML.len(), &[without_spaces(&everything).as_bytes()]);
    save(
        "json",
        XML.len() + 1,
        &[without_spaces(&Schema::of::<headers::Carrier>().unwrap().to_json()).as_bytes()],
    );
    csharp();
    for seed in 0..=u8::MAX {
        with_headers(seed);
        in_a_dialect!(frames, &[seed, seed][..]);
    }
}

/// Each client of the tests as one file.
fn csharp() {
    let clients = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/import/clients");
    let folders = clients
        .read_dir()
        .unwrap()
        .filter_map(|client| client.unwrap().path().join("Game").read_dir().ok());
    for (index, files) in folders.enumerate() {
        let source: String =
            files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        let (usings, rest): (Vec<&str>, Vec<&str>) =
            source.split_inclusive('\n').partition(|line| line.starts_with("using "));
        save("csharp", index, &[usings.concat().as_bytes(), rest.concat().as_bytes()]);
    }
}

fn without_spaces(json: &str) -> String {
    json.split_whitespace().collect()
}

fn frames<D: Dialect>(seed: &[u8]) {
    let (codec, index, rng) =
        (Codec::<D>::new(), seed[0].into(), &mut fastrand::Rng::with_seed(seed[0].into()));
    let (mut stream, mut inputs) = (Vec::new(), Vec::new());
    for _ in 0..4 {
        let packet: Packet = packet(rng);
        let (frame, mut input) = (codec.to_vec(&packet).unwrap(), vec![packet.id() as u8]);
        codec.append_body(&packet, &mut input).unwrap();
        save("derived", index, &[seed, &input]);
        save("inspector", index, &[seed, &input]);
        save(
            "json_lines",
            index,
            &[seed, wire_fuzz::target::<D>().decode(&frame).unwrap().as_bytes()],
        );
        inputs.extend([&(input.len() as u16).to_le_bytes()[..], &input].concat());
        stream.extend(frame);
    }
    save("read_into", index, &[seed, &inputs]);
    save("deframer", index, &[seed, seed, &stream]);
}

fn with_headers(seed: u8) {
    use wire_fuzz::common::frame_kinds;
    let rng = &mut fastrand::Rng::with_seed(seed.into());
    let input = match seed % 16 {
        0 => to_vec(&(headers::console(rng), headers::console(rng))),
        1 => to_vec(&(headers::packed(rng), headers::packed(rng))),
        2 => to_vec(&(headers::varied(rng), headers::varied(rng))),
        3 => to_vec(&(headers::login(rng), headers::login(rng))),
        4 => to_vec(&headers::datagram(rng)),
        5 => to_vec(&(frame_kinds::batch(rng), frame_kinds::batch(rng))),
        6 => to_vec(&(frame_kinds::checked(rng), frame_kinds::checked(rng))),
        7 => to_vec(&(frame_kinds::peer(rng), frame_kinds::peer(rng))),
        8 => to_vec(&(frame_kinds::pulse(rng), frame_kinds::pulse(rng))),
        9 => to_vec(&(frame_kinds::hashed(rng), frame_kinds::hashed(rng))),
        10..13 => to_vec(&(u8::MAX, frame_kinds::kinds(rng))),
        _ => to_vec(&(u8::MAX, headers::carrier(rng))),
    };
    save("headers", seed.into(), &[&[seed, seed], &input.unwrap()]);
}

fn save(target: &str, index: usize, parts: &[&[u8]]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(format!("seed-{index}")), parts.concat()).unwrap();
}
