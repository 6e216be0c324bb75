//! Header structs, frames with no length, and the library dialects.

use crate::common::conformance::{Verdict, check_as, inputs_of};
use crate::common::headers::{Carrier, carrier, streams};
use crate::conformance::verdict;
use crate::project::Project;
use wire_core::dialect::BaseData;
use wire_core::schema::Schema;

fn project(folder: &str) -> Project {
    Project::new(folder, &[("protocol", &Schema::of::<Carrier>().unwrap())])
}

#[test]
#[ignore = "needs g++"]
fn verdicts_are_those_of_rust() {
    let inputs = inputs_of::<BaseData, _>(carrier, 2000);
    let lines = project("headers").build("echo.cpp").run(inputs.iter().map(hex::encode));
    let verdicts: Vec<Verdict> = lines.iter().map(|line| verdict(line)).collect();
    check_as::<BaseData, Carrier>(&inputs, &verdicts);
    for (input, line) in inputs.iter().zip(&lines).take(2000) {
        assert_eq!(line, &hex::encode(input));
    }
}

#[test]
#[ignore = "needs g++"]
fn streams_give_the_same_messages_and_errors_as_in_rust() {
    let streams = streams();
    let theirs = project("header_streams")
        .build("headers.cpp")
        .run(streams.iter().map(|(line, _)| line.clone()));
    assert_eq!(theirs.len(), streams.len());
    for ((line, ours), theirs) in streams.iter().zip(&theirs) {
        assert_eq!(theirs, ours, "for {line}");
    }
}
