//! Lossy text, terminators and scaled floats, where random values seldom go.

use crate::common::conformance::{Verdict, check_as};
use crate::common::values::{Edge, edge_inputs};
use crate::conformance::verdict;
use crate::project::Project;
use std::collections::BTreeSet;
use wire_core::Wire;
use wire_core::dialect::BaseData;
use wire_core::schema::Schema;

#[test]
#[ignore = "needs g++"]
fn the_edges_agree_with_rust() {
    let (schema, inputs) = (Schema::of::<Edge>().unwrap(), edge_inputs());
    let project = Project::new("value_edges", &[("protocol", &schema)]).build("echo.cpp");
    let lines = project.run(inputs.iter().map(hex::encode));
    let verdicts: Vec<Verdict> = lines.iter().map(|line| verdict(line)).collect();
    check_as::<BaseData, Edge>(&inputs, &verdicts);
}

#[derive(Wire)]
struct Names(#[wire(count = u8)] BTreeSet<Name>);

/// With a replacement, it fits neither its `len` nor its `size`.
#[derive(Wire, PartialEq, Eq, PartialOrd, Ord)]
struct Name(#[wire(lossy, len = 1)] String, #[wire(lossy, len = rest, size = u8 + 254)] String);

#[test]
#[ignore = "needs g++"]
fn floats_are_rounded_and_false_ends_are_refused() {
    let schema = Schema::of::<(Edge, Names)>().unwrap();
    let project = Project::new("value_keys", &[("protocol", &schema)]);
    assert_eq!(project.build("value_keys.cpp").run([]), ["passed"]);
}
