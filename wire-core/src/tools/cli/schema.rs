//! `wire schema`

use super::options::{Options, load};
use super::{Console, Stop};
use clap::Args;
use std::path::PathBuf;

/// Prints a schema as JSON
///
/// The JSON states the whole layout. Save it, and the other commands need no options for it.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Print {
    /// An XML file, or a JSON file that Wire saved
    schema: PathBuf,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "\
Examples:
  wire schema PDL.xml --header length=i32,id=u16 > protocol.json
  wire schema protocol.xml --dialect Mirror > protocol.json";

impl Print {
    pub(super) fn run(self, console: &mut Console) -> Result<(), Stop> {
        let loaded = load(&self.options.loader(), &self.schema, console)?;
        console.bytes(loaded.schema().to_json().as_bytes())
    }
}
