//! Header structs, frames with no length, and the library dialects.

use super::common::conformance::{check_as, inputs_of};
use super::common::headers::{Carrier, carrier, streams};
use super::conformance::verdicts;
use super::generate;
use super::toolchain::Project;
use wire_core::dialect::BaseData;
use wire_core::schema::Schema;

fn project() -> Project {
    Project::new([&generate(&Schema::of::<Carrier>().unwrap())])
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn verdicts_are_those_of_rust() {
    let inputs = inputs_of::<BaseData, _>(carrier, 1500);
    for verdicts in verdicts(&Schema::of::<Carrier>().unwrap(), &inputs) {
        check_as::<BaseData, Carrier>(&inputs, &verdicts);
        assert!(
            inputs
                .iter()
                .zip(&verdicts)
                .take(1500)
                .all(|(input, verdict)| verdict.as_ref() == Ok(input))
        );
    }
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn streams_give_the_same_messages_and_errors_as_in_rust() {
    let streams = streams();
    let input: String = streams.iter().map(|(line, _)| format!("{line}\n")).collect();
    for printed in project().with(&["HeaderStreams", "Hex"]).run(&input) {
        assert_eq!(printed.lines().count(), streams.len());
        for ((line, ours), theirs) in streams.iter().zip(printed.lines()) {
            assert_eq!(theirs, ours, "for {line}");
        }
    }
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn a_program_sees_and_sets_header_fields() {
    project().with(&["Headers"]).passes();
}
