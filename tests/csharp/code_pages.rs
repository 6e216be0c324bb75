//! The code pages, in Rust, under Mono and under .NET, which has the tables of Windows.

use super::generate;
use super::toolchain::Project;
use std::collections::BTreeMap;
use wire_core::schema::Schema;
use wire_core::{Wire, to_vec};

#[derive(Wire, Default)]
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

/// The bytes of `Pages` for each field and character that can be written.
type Written = BTreeMap<(usize, char), String>;

fn project() -> Project {
    Project::new([&generate(&Schema::of::<Pages>().unwrap())]).with(&["PageProvider"])
}

fn written_by_rust() -> Written {
    let all = (0..4).flat_map(|field| ('\0'..'\u{30000}').map(move |each| (field, each)));
    let write = |(field, character): (usize, char)| {
        let mut pages = Pages::default();
        [&mut pages.gbk, &mut pages.korean, &mut pages.japanese, &mut pages.big5][field]
            .push(character);
        Some(((field, character), hex::encode_upper(to_vec(&pages).ok()?)))
    };
    all.filter_map(write).collect()
}

fn parse(printed: String) -> Written {
    let entry = |line: &str| {
        let words: Vec<&str> = line.split(' ').collect();
        let character = char::from_u32(words[1].parse().unwrap()).unwrap();
        ((words[0].parse().unwrap(), character), words[2].into())
    };
    printed.lines().map(entry).collect()
}

fn not_in(other: &Written, written: &Written) -> Vec<(usize, char)> {
    written
        .iter()
        .filter(|(key, bytes)| other.get(key) != Some(bytes))
        .map(|(key, _)| *key)
        .collect()
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn known_text_has_its_bytes_and_bad_text_is_refused() {
    project().with(&["CodePages"]).passes();
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn all_writers_agree_on_every_character() {
    let rust = written_by_rust();
    let [mono, dotnet] = project().with(&["EveryCharacter"]).run("").map(parse);
    assert_eq!(not_in(&dotnet, &rust), []);
    assert_eq!(not_in(&rust, &dotnet), []);
    assert_eq!(not_in(&rust, &mono), []);
    // Mono lacks GBK's private use, and IBM's additions to Shift JIS.
    for key @ (field, character) in not_in(&mono, &rust) {
        let is_private = field == 0 && ('\u{E000}'..='\u{F8FF}').contains(&character);
        assert!(is_private || field == 2 && rust[&key][6..8] >= *"FA", "{key:?}");
    }
}
