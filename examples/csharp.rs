//! From Rust types to C# classes for Unity: `cargo run --example csharp [FOLDER]`.

use std::error::Error;
use std::path::PathBuf;
use wire_core::Wire;
use wire_core::codegen::{Generator, Language};
use wire_core::schema::Schema;

/// Something in a player's bag.
#[derive(Wire)]
#[wire(name = "Game.Item")]
struct Item {
    kind: i16,
    /// Whether it cannot be traded.
    bound: bool,
}

#[derive(Wire)]
#[wire(framed, name = "Game.Message")]
enum Message {
    /// The first message of a session.
    #[wire(id = 1001, name = "Game.Join")]
    Join { name: String, items: Vec<Item> },
    #[wire(name = "Game.Quit")]
    Quit,
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder: PathBuf = std::env::args_os().nth(1).map_or("target/csharp".into(), PathBuf::from);
    let schema: Schema = Schema::of::<Message>()?;

    let output = Generator::new(Language::CSharp).generate(&schema)?;
    output.write(&folder)?;
    output.files().for_each(|(path, _)| println!("{}", folder.join(path).display()));

    // `wire decode`, `wire diff` and `wire gen` work from this file.
    let json: PathBuf = folder.join("protocol.json");
    std::fs::write(&json, schema.to_json())?;
    println!("{}", json.display());
    Ok(())
}
