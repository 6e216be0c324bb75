//! Seeded values and damaged frames, through C# and back.

use super::common::conformance::{Verdict, check, in_every_dialect, inputs};
use super::common::protocol::Packet;
use super::generate;
use super::toolchain::Project;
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
    let inputs = inputs::<D>(1500);
    for verdicts in verdicts(&Codec::<D>::new().schema::<Packet>().unwrap(), &inputs) {
        check::<D>(&inputs, &verdicts);
    }
}

in_every_dialect!(agrees_with_rust, #[ignore = "needs mcs and the .NET SDK"]);
