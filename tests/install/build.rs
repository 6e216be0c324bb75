//! The build script of a user's project.

use wire_core::codegen::{Generator, Language};
use wire_core::schema::Loader;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=game.xml");
    let loaded = Loader::new().load("game.xml")?;
    Generator::new(Language::Rust).generate(loaded.schema())?.write(std::env::var("OUT_DIR")?)?;
    Ok(())
}
