//! Writes the types of the traffic workload.

use wire_build_benches::{MESSAGES, Protocol, SEED};

const DERIVES: &str = "Debug, PartialEq, wire_core::Wire, wincode::SchemaWrite, wincode::SchemaRead, \
    speedy::Writable, speedy::Readable, bitcode::Encode, bitcode::Decode, bincode::Encode, \
    bincode::Decode, borsh::BorshSerialize, borsh::BorshDeserialize, serde::Serialize, serde::Deserialize";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let protocol = Protocol::new(MESSAGES, SEED);
    let code = protocol.types(DERIVES, "#[wire(framed)]") + &protocol.samples();
    let code = format!("const MESSAGES: usize = {MESSAGES};\n{code}");
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/protocol.rs", code).unwrap();
}
