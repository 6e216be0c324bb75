//! Header structs, frames with no length, and the library dialects.

use crate::common::conformance::{Verdict, check_as, inputs_of};
use crate::common::frame_kinds;
use crate::common::headers::{Carrier, carrier, streams};
use crate::conformance::verdict;
use crate::project::Project;
use fastrand::Rng;
use wire_core::Wire;
use wire_core::dialect::BaseData;
use wire_core::schema::Schema;

fn project<P: Wire>(folder: &str) -> Project {
    Project::new(folder, &[("protocol", &Schema::of::<P>().unwrap())])
}

fn check_verdicts<P: Wire>(folder: &str, make: fn(&mut Rng) -> P) {
    let inputs = inputs_of::<BaseData, _>(make, 2000);
    let lines = project::<P>(folder).build("echo.cpp").run(inputs.iter().map(hex::encode));
    let verdicts: Vec<Verdict> = lines.iter().map(|line| verdict(line)).collect();
    check_as::<BaseData, P>(&inputs, &verdicts);
    for (input, line) in inputs.iter().zip(&lines).take(2000) {
        assert_eq!(line, &hex::encode(input));
    }
}

fn check_streams<P: Wire>(folder: &str, program: &str, streams: &[(String, String)]) {
    let theirs =
        project::<P>(folder).build(program).run(streams.iter().map(|(line, _)| line.clone()));
    assert_eq!(theirs.len(), streams.len());
    for ((line, ours), theirs) in streams.iter().zip(&theirs) {
        assert_eq!(theirs, ours, "for {line}");
    }
}

#[test]
#[ignore = "needs g++"]
fn verdicts_are_those_of_rust() {
    check_verdicts("headers", carrier);
}

#[test]
#[ignore = "needs g++"]
fn streams_give_the_same_messages_and_errors_as_in_rust() {
    check_streams::<Carrier>("header_streams", "headers.cpp", &streams());
}

#[test]
#[ignore = "needs g++"]
fn every_kind_of_frame_is_as_in_rust() {
    check_verdicts("kinds", frame_kinds::kinds);
    check_streams::<frame_kinds::Kinds>("kind_streams", "frame_kinds.cpp", &frame_kinds::streams());
}
