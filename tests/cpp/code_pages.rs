//! Strings that hold the bytes of a code page.

use crate::project::{Project, outcome};
use std::collections::BTreeSet;
use wire_core::schema::Schema;
use wire_core::{Wire, to_vec};

#[derive(Wire)]
struct Pages {
    #[wire(text = gbk)]
    gbk: String,
    #[wire(text = euc_kr)]
    korean: Option<String>,
    #[wire(text = shift_jis, len = nul)]
    japanese: String,
    #[wire(text = big5)]
    big5: BTreeSet<String>,
}

#[test]
#[ignore = "needs g++"]
fn a_code_page_has_a_string_type_of_its_own() {
    let pages = Pages {
        gbk: "a中".into(),
        korean: Some("한".into()),
        japanese: "あｱ".into(),
        big5: ["中".into()].into(),
    };
    let project = Project::new("code_pages", &[("protocol", &Schema::of::<Pages>().unwrap())]);
    let printed = project.build("code_pages.cpp").run([]);
    assert_eq!(printed, [&outcome(to_vec(&pages)), "!DuplicateKey", "!InvalidText"]);
}
