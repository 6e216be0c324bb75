//! Seeded values and damaged frames, through C# and back.

use super::common::conformance::{Verdict, check, in_every_dialect, inputs};
use super::common::protocol::Packet;
use super::toolchain::Project;
use super::{frame_ends, generate, generator};
use wire_core::Codec;
use wire_core::dialect::Dialect;
use wire_core::schema::Schema;

/// What each toolchain makes of `inputs`, for a schema whose framed enum is `Packet`.
pub fn verdicts(schema: &Schema, inputs: &[Vec<u8>]) -> [Vec<Verdict>; 2] {
    verdicts_of(Project::new([&generate(schema)]), inputs)
}

pub fn verdicts_of(project: Project, inputs: &[Vec<u8>]) -> [Vec<Verdict>; 2] {
    let lines: String = inputs.iter().map(|input| hex::encode(input) + "\n").collect();
    let verdict = |line: &str| match line.strip_prefix("ok ") {
        Some(digits) => Ok(hex::decode(digits).unwrap()),
        None => Err(line.to_owned()),
    };
    let project = project.with(&["Echo", "Hex"]);
    project.run(&lines).map(|printed| printed.lines().map(verdict).collect())
}

fn agrees_with_rust<D: Dialect>() {
    let inputs = [inputs::<D>(1500), frame_ends::cut_defaults::<D>()].concat();
    for verdicts in verdicts(&Codec::<D>::new().schema::<Packet>().unwrap(), &inputs) {
        check::<D>(&inputs, &verdicts);
    }
}

in_every_dialect!(agrees_with_rust, #[ignore = "needs mcs and the .NET SDK"]);

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn bytes_left_over_are_named_and_missing_fields_get_their_values() {
    let schema = Schema::of::<frame_ends::Packet>().unwrap();
    let (stream, lines) = frame_ends::stream("Sized.strict", "Nested.inner.Level");
    let project = Project::new([&generator().unity(true).generate(&schema).unwrap()]);
    let project = project.with(&["FrameEnds", "Check", "Hex", "PageProvider", "UnityEngine"]);
    for printed in project.run(&stream) {
        assert_eq!(printed.lines().collect::<Vec<_>>(), lines);
    }
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn agrees_on_expressions() {
    use super::common::conformance::{check_as, inputs_of};
    use super::common::expressions::{Packet, packet};
    use wire_core::dialect::BaseData;
    let inputs = inputs_of::<BaseData, _>(packet, 1500);
    for verdicts in verdicts(&Schema::of::<Packet>().unwrap(), &inputs) {
        check_as::<BaseData, Packet>(&inputs, &verdicts);
    }
}
