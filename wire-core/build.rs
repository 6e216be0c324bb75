//! Asks the compiler whether it takes `T: Wire` and `T: Decode<'de>` together.
//! `src/derive_support/bounds.rs` says why that matters. Also looks for the manual.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, io};

const PROBE: &str = "pub trait Read<'a> {} pub fn both<'a, T: for<'b> Read<'b> + Read<'a>>() {}";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(overlapping_bounds, has_manual)");
    if fs::exists("../docs/format.md").unwrap_or(false) {
        println!("cargo::rustc-cfg=has_manual");
    }

    let from_cargo = |name: &str| -> OsString { env::var_os(name).expect("cargo sets it") };
    let folder: PathBuf = from_cargo("OUT_DIR").into();
    fs::write(folder.join("probe.rs"), PROBE)?;
    // The other flags are meant for the target, and could fail the probe for another reason.
    let flags: String = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let solver =
        flags.split('\x1F').filter_map(|flag: &str| flag.find("next-solver").map(|at| &flag[at..]));

    let mut compiler: Command = Command::new(from_cargo("RUSTC"));
    compiler.args(["--crate-type=lib", "--emit=metadata", "--out-dir"]).arg(&folder);
    compiler.args(solver.flat_map(|flag: &str| ["-Z", flag])).arg(folder.join("probe.rs"));
    if compiler.output()?.status.success() {
        println!("cargo::rustc-cfg=overlapping_bounds");
    }
    Ok(())
}
