//! What an echo cannot show: values that a writer must refuse, and the code pages.

use super::common::protocol::Packet;
use super::generate;
use super::toolchain::Project;
use wire_core::Wire;
use wire_core::schema::Schema;

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn what_contradicts_a_key_is_refused() {
    Project::new([&generate(&Schema::of::<Packet>().unwrap())]).with(&["Contradictions"]).passes();
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn code_pages_have_the_bytes_that_rust_gives_them() {
    #[derive(Wire)]
    #[wire(len = u8)]
    struct Pages {
        #[wire(text = gbk)]
        gbk: String,
        #[wire(text = euc_kr)]
        korean: String,
        #[wire(text = shift_jis)]
        japanese: String,
        #[wire(text = big5)]
        big5: String,
    }
    Project::new([&generate(&Schema::of::<Pages>().unwrap())]).with(&["CodePages"]).passes();
}
