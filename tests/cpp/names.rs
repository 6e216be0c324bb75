//! Names that C++ cannot take as they are.

use crate::common::bytes;
use crate::project::{Project, macros_after};
use serde_json::{Value, json};
use wire_core::Wire;
use wire_core::codegen::{Generator, Language};
use wire_core::schema::{Loader, Schema};

fn xml(text: &str) -> Schema {
    Loader::new().parse(text.as_bytes()).unwrap().into_schema()
}

fn of_types(types: Value) -> Schema {
    Schema::from_json(&json!({ "wire_schema": 1, "types": types }).to_string()).unwrap()
}

fn refusal(name: &str, schema: &Schema) -> String {
    Generator::new(Language::Cpp).name(name).generate(schema).unwrap_err().to_string()
}

#[test]
#[ignore = "needs g++"]
fn awkward_names_compile_beside_the_macros_of_windows_and_unreal() {
    let names = xml(include_str!("fixtures/names.xml"));
    let nested = xml(r#"<PDL><packet name="Cast">
        <list name="skill"><list name="rune"><byte name="id"/></list></list>
    </packet></PDL>"#);
    let project = Project::new("names", &[("names", &names), ("nested", &nested)]);
    let frames = [
        "02000000 1E000000 01000000 0100000061 0000 0200 06000000 03 01 0100 0000C03F 05000000 04",
        "01000000 04000000 05000000",
        "04000000 00000000",
        "0900 0100 0100 0100 07",
    ];
    assert_eq!(project.build("names.cpp").run([]), frames.map(|frame| hex::encode(bytes(frame))));
}

#[test]
#[ignore = "needs g++"]
fn names_that_are_macros_on_some_platforms_work_on_all() {
    let schema = xml(include_str!("fixtures/macros.xml"));
    let project = || Project::new("macros", &[("TARGET_OS_IOS", &schema)]);
    let frames = [
        "01000000 0C000000 01000000 02000000 01000000",
        "02000000 01000000 07",
        "03000000 06000000 01 02 01000000",
    ];
    for flags in ["", "-DHAS_MACROS"] {
        let printed = project().build_with("macros.cpp", flags).run([]);
        assert_eq!(printed, frames.map(|frame| hex::encode(bytes(frame))));
    }
}

/// The compiler lists its own macros and those of the standard headers, and each becomes a name.
#[test]
#[ignore = "needs g++"]
fn every_macro_of_the_standard_headers_can_be_a_name() {
    let includes = "#include <cerrno>\n#include <climits>\n#include <cmath>\n#include <csignal>\n\
        #include <cstdint>\n#include <cstdio>\n#include <netinet/in.h>\n";
    let macros = macros_after(includes);
    assert!(macros.len() > 1000 && macros.contains(&"INT32_MIN".into()));
    let names = macros.iter().map(String::as_str).chain(["defined"]);
    let values: String = names.map(|name| format!(r#"<field name="{name}"/>"#)).collect();
    let schema = xml(&format!(
        r#"<messages><enum name="All"><field name="Lowest">-2147483648</field>{values}</enum></messages>"#
    ));
    let main = "#include \"all.hpp\"\nint main() { return all::All::EOF_ == all::All::INT32_MIN_ ? EOF : 0; }";
    let project = Project::new("all_macros", &[("all", &schema)]);
    assert_eq!(project.build_text(&format!("{includes}{main}")).run([]), [""; 0]);
}

#[test]
fn names_that_collide_or_belong_to_compilers_are_refused() {
    let schema = xml(r#"<messages>
        <data name="Bag"><field name="new" type="int"/><field name="new_" type="int"/></data>
        <data name="Lid" namespace="Bag"/>
        <data name="Bag_Lid"/>
        <enum name="Mode"><field name="_Fast"/><field name="__slow"/></enum>
        <data name="A" namespace="int"/>
        <data name="int_"/>
    </messages>"#);
    insta::assert_snapshot!(refusal("protocol", &schema), @r"
    `Bag.new` and `Bag.new_` would both be `new_`: rename one
    `Bag.Lid` and `Bag_Lid` would both be `Bag_Lid`: rename one
    `Mode._Fast` starts with `__`, or `_` and a capital, which C++ reserves: rename it
    `Mode.__slow` starts with `__`, or `_` and a capital, which C++ reserves: rename it
    `int` and `int_` would both be `int_`: rename one
    ");
}

#[test]
fn names_that_are_no_identifiers_are_refused() {
    let field = json!({ "name": "a;\nint b", "type": { "number": "u8" } });
    let schema = of_types(json!({ "../A": { "struct": { "fields": [field] } } }));
    insta::assert_snapshot!(refusal("protocol", &schema), @r"
    `../A.a;\nint b` cannot be named `a;\nint b` in code: rename it
    `../A` cannot have `` as a namespace in code: rename it
    ");
}

#[test]
fn a_protocol_cannot_take_a_global_name() {
    for name in ["std", "wire", "class", "main", "time", "_game"] {
        assert_eq!(
            refusal(name, &Schema::of::<()>().unwrap()),
            format!(
                "the name `{name}` is taken in C++, so it cannot be the namespace: choose another"
            )
        );
    }
}

#[test]
fn docs_stay_comments() {
    let doc = "one\rstruct B;\ntwo \\\n*/";
    let schema = of_types(json!({ "A": { "struct": { "doc": doc, "fields": [] } } }));
    let output = Generator::new(Language::Cpp).generate(&schema).unwrap();
    let expected = "\n/// one\n/// struct B;\n/// two \\ .\n/// */\nstruct A {\n";
    assert!(output.files().any(|(_, text)| text.contains(expected)));
}

#[test]
fn a_field_that_can_have_no_value_is_refused() {
    #[derive(Wire)]
    #[wire(framed)]
    enum Silence {}
    #[derive(Wire)]
    struct Room(Option<Silence>);
    assert_eq!(
        refusal("protocol", &Schema::of::<Room>().unwrap()),
        "`Silence` has no messages, so C++ cannot have a field of it: add one"
    );
}
