//! Lossy text, terminators and scaled floats, where random values seldom go.

use super::common::conformance::check_as;
use super::common::values::{Edge, edge_inputs};
use super::conformance::verdicts;
use super::generator;
use super::toolchain::Project;
use wire_core::Wire;
use wire_core::dialect::BaseData;
use wire_core::schema::Schema;

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn the_edges_agree_with_rust() {
    let inputs = edge_inputs();
    for verdicts in verdicts(&Schema::of::<Edge>().unwrap(), &inputs) {
        check_as::<BaseData, Edge>(&inputs, &verdicts);
    }
}

#[derive(Wire)]
struct Body {
    #[wire(float = scaled(i16, 100))]
    place: glam::Vec3,
    plain: glam::Vec3,
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn floats_are_rounded_and_false_ends_are_refused() {
    let output = generator().unity(true).generate(&Schema::of::<(Edge, Body)>().unwrap()).unwrap();
    Project::new([&output]).with(&["ValueKeys", "UnityEngine"]).passes();
}

#[test]
fn a_scaled_float_cannot_be_a_key() {
    let json =
        Schema::of::<Edge>().unwrap().to_json().replace(r#""kind": "list""#, r#""kind": "set""#);
    let error = generator().generate(&Schema::from_json(&json).unwrap()).unwrap_err();
    assert!(error.to_string().contains("has keys that hold a scaled float"), "{error}");
}
