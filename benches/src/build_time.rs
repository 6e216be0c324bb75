//! The debug build of a crate with 200 derived structs, each of which is written and read.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use wire_benches::median;

const STRUCTS: usize = 200;
const RUNS: usize = 5;
const FIELD_TYPES: [&str; 8] =
    ["i32", "f32", "String", "bool", "Vec<u16>", "i64", "Option<u32>", "u8"];

struct Project {
    folder: PathBuf,
    source: String,
}

impl Project {
    fn new(name: &str, dependencies: &str, derive: &str, write: &str, read: &str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/build-time").join(name);
        fs::create_dir_all(folder.join("src")).unwrap();
        let package = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]\n");
        fs::write(folder.join("Cargo.toml"), format!("{package}[dependencies]\n{dependencies}"))
            .unwrap();
        let item = |index: usize| {
            let field = |at: usize| {
                format!("pub f{at}: {},", FIELD_TYPES[(index + at * 3) % FIELD_TYPES.len()])
            };
            let mut fields: String = (0..3 + index % 6).map(field).collect();
            match index % 4 {
                1 => fields += &format!("pub inner: S{}", index - 1),
                2 => fields += &format!("pub items: Vec<S{}>", index - 2),
                _ => {}
            }
            format!(
                "#[derive({derive})] pub struct S{index} {{ {fields} }}\n\
                 pub fn echo{index}(bytes: &[u8]) -> Vec<u8> {{ {write}(&{read}::<S{index}>(bytes).unwrap()).unwrap() }}\n"
            )
        };
        Self { folder, source: (0..STRUCTS).map(item).collect() }
    }

    /// Seconds to build the crate itself from nothing, once its dependencies are built.
    fn build(&self) -> f64 {
        fs::write(self.folder.join("src/lib.rs"), &self.source).unwrap();
        let start = Instant::now();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet"]).env("CARGO_INCREMENTAL", "0").current_dir(&self.folder);
        assert!(cargo.status().unwrap().success());
        start.elapsed().as_secs_f64()
    }
}

pub fn print() {
    let wire_core = format!("wire-core.path = '{}/../wire-core'", env!("CARGO_MANIFEST_DIR"));
    let serde = "serde = { version = '1', features = ['derive'] }\npostcard = { version = '1', features = ['use-std'] }";
    let ours = Project::new(
        "with-wire",
        &wire_core,
        "wire_core::Wire",
        "wire_core::to_vec",
        "wire_core::from_slice",
    );
    let derive = "serde::Serialize, serde::Deserialize";
    let theirs =
        Project::new("with-serde", serde, derive, "postcard::to_stdvec", "postcard::from_bytes");
    // The first run also builds the dependencies.
    let (ours, theirs): (Vec<f64>, Vec<f64>) =
        (0..=RUNS).map(|_| (ours.build(), theirs.build())).unzip();
    let (ours, theirs) = (median(ours[1..].to_vec()), median(theirs[1..].to_vec()));
    println!(
        "| debug build of {STRUCTS} structs | **{:.2}** | {ours:.2} s | {theirs:.2} s (serde and postcard) |",
        ours / theirs
    );
}
