//! The protocol that uses every feature, from Rust to C++ and back.

use crate::common::conformance::{self, Verdict, in_every_dialect};
use crate::common::protocol::Packet;
use crate::frame_ends;
use crate::project::{Project, SANITIZERS};
use wire_core::Codec;
use wire_core::dialect::{Dialect, UnrealArchive};
use wire_core::schema::Schema;

const VALID_FRAMES: usize = 2000;

pub fn verdict(line: &str) -> Verdict {
    line.strip_prefix('!').map_or_else(|| Ok(hex::decode(line).unwrap()), |kind| Err(kind.into()))
}

fn check<D: Dialect>(folder: &str, flags: &str) {
    let schema = Codec::<D>::new().schema::<Packet>().unwrap();
    let project = Project::new(folder, &[("protocol", &schema)]).build_with("echo.cpp", flags);
    let inputs =
        [conformance::inputs::<D>(VALID_FRAMES as u64), frame_ends::cut_defaults::<D>()].concat();
    let lines = project.run(inputs.iter().map(hex::encode));
    let verdicts: Vec<Verdict> = lines.iter().map(|line| verdict(line)).collect();
    conformance::check::<D>(&inputs, &verdicts);
    // Maps keep their order, so valid frames come back byte for byte.
    for (input, line) in inputs.iter().zip(&lines).take(VALID_FRAMES) {
        assert_eq!(line, &hex::encode(input));
    }
}

fn verdicts_are_those_of_rust<D: Dialect>() {
    check::<D>(std::any::type_name::<D>().rsplit(':').next().unwrap(), SANITIZERS);
}

in_every_dialect!(verdicts_are_those_of_rust, #[ignore = "needs g++"]);

/// Some warnings come only from the optimizer.
#[test]
#[ignore = "needs g++"]
fn optimized_cpp_20_agrees_too() {
    check::<UnrealArchive>("optimized", "-O2 -std=c++20");
}

#[test]
#[ignore = "needs g++"]
fn bytes_left_over_are_named_and_missing_fields_get_their_values() {
    let schema = Schema::of::<frame_ends::Packet>().unwrap();
    let (stream, lines) = frame_ends::stream("Sized.strict", "Level");
    let project = Project::new("frame_ends", &[("protocol", &schema)]).build("frame_ends.cpp");
    assert_eq!(project.run([stream]), lines);
}

#[test]
#[ignore = "needs g++"]
fn agrees_on_expressions() {
    use crate::common::expressions::{Packet, packet};
    use wire_core::dialect::BaseData;
    let schema = Schema::of::<Packet>().unwrap();
    let project =
        Project::new("expressions", &[("protocol", &schema)]).build_with("echo.cpp", SANITIZERS);
    let inputs = conformance::inputs_of::<BaseData, _>(packet, 1500);
    let verdicts: Vec<Verdict> =
        project.run(inputs.iter().map(hex::encode)).iter().map(|line| verdict(line)).collect();
    conformance::check_as::<BaseData, Packet>(&inputs, &verdicts);
}
