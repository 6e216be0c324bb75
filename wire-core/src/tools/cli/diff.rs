//! `wire diff`

use super::console::BAD;
use super::options::{Options, load};
use super::{Console, Stop};
use crate::tools::schema::{Error, Problem, Rollout, Schema};
use clap::builder::styling::Style;
use clap::{ArgGroup, Args, ValueEnum};
use std::path::{Path, PathBuf};

/// Tells whether two versions of a schema can read each other
///
/// Messages are compared by id, and fields by position. The exit status is 0 if both sides can read
/// every message of OLD, and 1 if not. The options for XML apply to each file that is XML.
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("writers").multiple(true).requires("first"))]
pub(super) struct Diff {
    /// The schema that is released, as XML or JSON
    old: PathBuf,
    /// The schema that is to follow it
    new: PathBuf,
    /// The side that is updated first. A change is then breaking only if it fails in that order
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    first: Option<Side>,
    /// An enum or message that the server writes, if it has no `sent_by`. `S_*` is every name that starts with `S_`
    #[arg(long, value_name = "NAME", group = "writers", value_delimiter = ',')]
    server_writes: Vec<String>,
    /// An enum or message that the client writes
    #[arg(long, value_name = "NAME", group = "writers", value_delimiter = ',')]
    client_writes: Vec<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Server,
    Client,
}

const EXAMPLES: &str = "\
Examples:
  wire diff released/protocol.xml protocol.xml
  git show v1.0:PDL.xml > old.xml && wire diff old.xml PDL.xml --first-id 1001
  wire diff old.json new.json --first server
  wire diff old.xml new.xml --first server --server-writes 'S_*' --client-writes 'C_*'";

impl Diff {
    pub(super) fn run(self, console: &mut Console) -> Result<(), Stop> {
        let (old, new) = (self.load(&self.old, console)?, self.load(&self.new, console)?);
        let diff = match self.first {
            None => old.diff(&new)?,
            Some(first) => old.diff_with(&new, &self.rollout(first, [&old, &new])?)?,
        };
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

    fn rollout(&self, first: Side, schemas: [&Schema; 2]) -> Result<Rollout, Error> {
        let mut definitions = schemas.iter().flat_map(|schema| schema.definitions.values());
        if self.server_writes.is_empty()
            && self.client_writes.is_empty()
            && definitions.all(|definition| definition.route().sent_by.is_none())
        {
            let advice = "give your types `sent_by`, or add `--server-writes` or `--client-writes`";
            let problem = format!("`--first` needs to know who sends what: {advice}");
            return Err(Error::new([Problem::new(problem)]));
        }
        let rollout = match first {
            Side::Server => Rollout::server_first(),
            Side::Client => Rollout::client_first(),
        };
        let rollout = self.server_writes.iter().fold(rollout, Rollout::server_writes);
        Ok(self.client_writes.iter().fold(rollout, Rollout::client_writes))
    }

    fn load(&self, path: &Path, console: &mut Console) -> Result<Schema, Stop> {
        let schema =
            load(&self.options.loader().tolerate_idle_options(), path, console)?.into_schema();
        schema.refuse_opaque().map_err(|error| error.in_file(path))?;
        Ok(schema)
    }
}
