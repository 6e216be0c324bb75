//! What an echo cannot show: values that a writer must refuse.

use super::common::protocol::Packet;
use super::generate;
use super::toolchain::Project;
use wire_core::schema::Schema;

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn what_contradicts_a_key_is_refused() {
    Project::new([&generate(&Schema::of::<Packet>().unwrap())]).with(&["Contradictions"]).passes();
}
