//! `wire diff`

use super::console::BAD;
use super::import::{Import, load};
use super::{Console, Stop};
use crate::tools::schema::Schema;
use clap::Args;
use clap::builder::styling::Style;
use std::path::{Path, PathBuf};

/// Tells whether two versions of a schema can read each other
///
/// Messages are compared by id, and fields by position. The exit status is 0 if both sides can read
/// every message of OLD, and 1 if not. The options apply to each file that is XML.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Diff {
    /// The schema that is released, as XML or JSON
    old: PathBuf,
    /// The schema that is to follow it
    new: PathBuf,
    #[command(flatten)]
    import: Import,
}

const EXAMPLES: &str = "\
Examples:
  wire diff released/protocol.xml protocol.xml
  git show v1.0:PDL.xml > old.xml && wire diff old.xml PDL.xml --first-id 1001";

impl Diff {
    pub(super) fn run(self, console: &mut Console) -> Result<(), Stop> {
        let (old, new) = (self.load(&self.old, console)?, self.load(&self.new, console)?);
        let diff = old.diff(&new)?;
        if !diff.is_compatible() {
            console.set_finding();
        }
        for change in diff.changes() {
            let style = if change.is_breaking() { BAD } else { Style::new().bold() };
            let text = change.to_string();
            let (word, rest) = text.split_once(' ').unwrap_or_default();
            console.line(format!("{style}{word}{style:#} {rest}"))?;
        }
        console.line(diff.summary())
    }

    fn load(&self, path: &Path, console: &mut Console) -> Result<Schema, Stop> {
        let schema =
            load(&self.import.loader().tolerate_idle_options(), path, console)?.into_schema();
        schema.refuse_opaque().map_err(|error| error.in_file(path))?;
        Ok(schema)
    }
}
