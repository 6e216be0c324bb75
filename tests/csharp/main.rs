//! Generated C#. The ignored tests compile and run it, each under Mono and under .NET.

mod code_pages;
#[path = "../common/mod.rs"]
mod common;
mod conformance;
mod connection;
#[path = "../common/frame_ends.rs"]
mod frame_ends;
mod headers;
mod layouts;
mod programs;
mod shapes;
mod source;
mod toolchain;
mod tutorial;
mod unity;
mod value_keys;

use wire_core::codegen::{Generator, Language, Output};
use wire_core::schema::{Loader, Schema};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/csharp");

fn fixture(name: &str) -> Schema {
    Loader::new().load(format!("{HERE}/fixtures/{name}.xml")).unwrap().into_schema()
}

fn generator() -> Generator {
    Generator::new(Language::CSharp)
}

fn generate(schema: &Schema) -> Output {
    generator().generate(schema).unwrap()
}
