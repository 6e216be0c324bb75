//! Under every dialect, the code generated for a protocol reads and writes as its source does.

use crate::common::conformance::Custom;
use crate::common::headers::Carrier;
use crate::common::protocol::Packet;
use std::path::Path;
use wire_core::Codec;
use wire_core::codegen::{Generator, Language};
use wire_core::dialect::{
    BaseData, ByteArray, DarkRift, Dialect, DotNet, Mirror, Pdl, Sfml, UnrealArchive,
};
use wire_core::schema::{Loader, Schema};

/// Writes the module `name`, and returns its declaration and the call that checks it.
fn module<D: Dialect>(name: &str, dialect: &str, folder: &Path) -> (String, String) {
    generate(name, &Codec::<D>::new().schema::<Packet>().unwrap(), folder);
    (
        format!("mod {name};"),
        format!("agree::<{dialect}, _, {name}::Packet>(common::protocol::packet);"),
    )
}

fn headers(folder: &Path) -> (String, String) {
    generate("headers", &Schema::of::<Carrier>().unwrap(), folder);
    (
        "mod headers;".into(),
        "agree::<BaseData, _, headers::Packet>(common::headers::carrier);".into(),
    )
}

fn frame_kinds(folder: &Path) -> (String, String) {
    generate("kinds", &Schema::of::<crate::common::frame_kinds::Kinds>().unwrap(), folder);
    ("mod kinds;".into(), "agree::<BaseData, _, kinds::Packet>(common::frame_kinds::kinds);".into())
}

fn expressions(folder: &Path) -> (String, String) {
    generate("expressions", &Schema::of::<crate::common::expressions::Packet>().unwrap(), folder);
    (
        "mod expressions;".into(),
        "agree::<BaseData, _, expressions::Packet>(common::expressions::packet);".into(),
    )
}

/// These dialects have rules that no key can state.
fn imported<D: Dialect>(name: &str, folder: &Path) -> (String, String) {
    let xml = br#"<messages>
        <enum name="Coin"><field name="Gold"/></enum>
        <message id="1" name="Buy">
            <field name="item" type="int"/><field name="price" type="float"/><field name="note" type="string"/>
            <field name="coin" type="Coin"/><field name="flags" type="list" T="bool"/>
        </message>
    </messages>"#;
    let schema = Loader::new().dialect(D::FORMAT).parse(xml).unwrap().into_schema();
    generate(name, &schema, folder);
    let json = schema.to_json();
    (
        format!("mod {name};"),
        format!("assert_eq!(Schema::of::<{name}::Message>().unwrap().to_json(), {json:?});"),
    )
}

fn generate(name: &str, schema: &Schema, folder: &Path) {
    Generator::new(Language::Rust).name(name).generate(schema).unwrap().write(folder).unwrap();
}

#[test]
fn generated_types_give_the_verdicts_of_their_source() {
    let folder = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("rust_generation");
    let (modules, calls): (String, String) = [
        module::<BaseData>("base_data", "BaseData", folder),
        module::<Pdl>("pdl", "Pdl", folder),
        module::<ByteArray>("byte_array", "ByteArray", folder),
        module::<UnrealArchive>("unreal_archive", "UnrealArchive", folder),
        module::<DotNet>("dot_net", "DotNet", folder),
        module::<Mirror>("mirror", "Mirror", folder),
        module::<Custom>("custom", "Custom", folder),
        headers(folder),
        frame_kinds(folder),
        expressions(folder),
        imported::<Mirror>("mirror_xml", folder),
        imported::<DarkRift>("dark_rift_xml", folder),
        imported::<Sfml>("sfml_xml", folder),
    ]
    .into_iter()
    .unzip();
    let common = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/common/mod.rs");
    let check = include_str!("fixtures/agree.rs");
    let program =
        format!("#[path = {common:?}] mod common; {modules}\n{check}\nfn main() {{ {calls} }}");
    std::fs::write(folder.join("main.rs"), program).unwrap();
    trybuild::TestCases::new().pass(folder.join("main.rs"));
}
