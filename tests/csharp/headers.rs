//! Header structs, frames with no length, and the library dialects.

use super::common::conformance::{check_as, inputs_of};
use super::common::frame_kinds;
use super::common::headers::{Carrier, carrier, streams};
use super::conformance::verdicts;
use super::generate;
use super::toolchain::Project;
use fastrand::Rng;
use wire_core::Wire;
use wire_core::dialect::BaseData;
use wire_core::schema::Schema;

fn check_verdicts<P: Wire>(make: fn(&mut Rng) -> P) {
    let inputs = inputs_of::<BaseData, _>(make, 1500);
    for verdicts in verdicts(&Schema::of::<P>().unwrap(), &inputs) {
        check_as::<BaseData, P>(&inputs, &verdicts);
        for (input, verdict) in inputs.iter().zip(&verdicts).take(1500) {
            assert_eq!(verdict.as_ref(), Ok(input));
        }
    }
}

fn check_streams<P: Wire>(program: &'static str, streams: &[(String, String)]) {
    let project = Project::new([&generate(&Schema::of::<P>().unwrap())]);
    let input: String = streams.iter().map(|(line, _)| format!("{line}\n")).collect();
    for printed in project.with(&[program, "StreamEvents", "Hex"]).run(&input) {
        assert_eq!(printed.lines().count(), streams.len());
        for ((line, ours), theirs) in streams.iter().zip(printed.lines()) {
            assert_eq!(theirs, ours, "for {line}");
        }
    }
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn verdicts_are_those_of_rust() {
    check_verdicts(carrier);
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn streams_give_the_same_messages_and_errors_as_in_rust() {
    check_streams::<Carrier>("HeaderStreams", &streams());
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn every_kind_of_frame_is_as_in_rust() {
    check_verdicts(frame_kinds::kinds);
    check_streams::<frame_kinds::Kinds>("FrameKinds", &frame_kinds::streams());
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn a_program_sees_and_sets_header_fields() {
    Project::new([&generate(&Schema::of::<Carrier>().unwrap())]).with(&["Headers"]).passes();
}
