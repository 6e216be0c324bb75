//! The examples in docs/cpp.md, and a snapshot of the whole header that they use.

use crate::project::Project;
use wire_core::codegen::{Generator, Language, Output};
use wire_core::schema::{Loader, Schema};

/// The page's fenced blocks that have this `info` string.
fn blocks(info: &str) -> Vec<String> {
    let page = include_str!("../../docs/cpp.md").replace("\r\n", "\n");
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(&format!("{info}\n"))).map(String::from).collect()
}

fn schema() -> Schema {
    Loader::new().parse(blocks("xml")[0].as_bytes()).unwrap().into_schema()
}

fn output() -> Output {
    Generator::new(Language::Cpp).generate(&schema()).unwrap()
}

#[test]
fn the_header_is_as_recorded() {
    let output = output();
    let (_, header) = output.files().find(|(path, _)| path.ends_with("protocol.hpp")).unwrap();
    insta::assert_snapshot!(header);
    for part in blocks("hpp")[0].split("    // ...\n};\n").map(str::trim) {
        assert!(header.contains(part), "{part}");
    }
}

#[test]
#[ignore = "needs g++"]
fn the_examples_print_what_the_page_says() {
    let (programs, outputs) = (blocks("cpp"), blocks("text"));
    assert!(!programs.is_empty() && programs.len() == outputs.len());
    for (program, output) in programs.iter().zip(outputs) {
        let project = Project::new("manual", &[("protocol", &schema())]).build_text(program);
        assert_eq!(project.run([]), output.lines().collect::<Vec<_>>());
    }
}
