//! `wire import`

use super::options::Options;
use super::{Console, Stop, one_of};
use crate::describe::Side;
use crate::tools::schema::{Importer, Problem};
use clap::Args;
use std::path::PathBuf;

/// Makes a schema from C# that writes and reads packets by hand
///
/// It reads the source, and runs none of it. A message that it does not understand is left out, and reported with its
/// file and line. The exit status is then 1, as it is when a writer and its reader disagree.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Import {
    /// Folders of C#, or single files. Include the class that writes the bytes, and the code that sends them
    #[arg(required = true, value_name = "FOLDER")]
    paths: Vec<PathBuf>,
    /// The JSON file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// A symbol for `#if`
    #[arg(long, value_name = "SYMBOL", value_delimiter = ',')]
    define: Vec<String>,
    /// Whose source this is, if the code that connects or listens does not tell
    #[arg(long, ignore_case = true, value_parser = one_of(&[("client", Side::Client), ("server", Side::Server)]))]
    side: Option<Side>,
    /// A message to leave out on purpose, which is then no error
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    skip: Vec<String>,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "\
Examples:
  wire import Assets --out protocol.json
  wire import Server Shared --side server --define NETWORK_V2 --out protocol.json
  wire import Assets --header length=u16,id=u16 --length-covers rest > protocol.json";

/// The options for XML, with the words that suit C#.
pub(super) fn reword(command: clap::Command) -> clap::Command {
    command.mut_args(|option| {
        match (option.get_help_heading(), option.get_help().map(ToString::to_string)) {
            (Some(_), Some(help)) => {
                let (is_idle, help) = (
                    option.get_id() == "first_id",
                    help.split(" [default").next().unwrap_or_default().to_string(),
                );
                let help = match option.get_id().as_str() {
                    "dialect" => "A built-in dialect, whose header is used".into(),
                    "endian" => "The byte order of the header, and of `--len` and `--count`".into(),
                    _ => help,
                };
                option.help(help).hide(is_idle).help_heading("In place of what the source says")
            }
            _ => option,
        }
    })
}

impl Import {
    pub(super) fn run(self, console: &mut Console) -> Result<(), Stop> {
        let symbols = self
            .define
            .iter()
            .flat_map(|list| list.split(';'))
            .map(str::trim)
            .filter(|symbol| !symbol.is_empty());
        let importer =
            symbols.fold(Importer::new().overrides(self.options.loader()), Importer::define);
        let importer = self
            .skip
            .iter()
            .fold(self.side.into_iter().fold(importer, Importer::side), Importer::skip);
        self.check_output()?;
        let bar = console.steps();
        let imported = importer.import_with(&self.paths, &mut |done, all| {
            bar.update(|state| (state.set_len(all as u64), state.set_pos(done as u64)).1)
        });
        bar.finish_and_clear();
        let imported = imported?;
        match &self.out {
            Some(out) => {
                let folder = out.parent().map_or(Ok(()), std::fs::create_dir_all);
                let written =
                    folder.and_then(|()| std::fs::write(out, imported.schema().to_json()));
                written.map_err(|error| {
                    Stop::trouble(Problem::new(format!("cannot be written: {error}")).in_file(out))
                })?;
            }
            None => console.bytes(imported.schema().to_json().as_bytes())?,
        }
        imported.warnings().try_for_each(|warning| console.warn(warning))?;
        imported.errors().try_for_each(|error| console.finding(error))?;
        imported.to_string().lines().try_for_each(|line| console.note(line))
    }

    /// A slip such as `--out Packets.cs` must not cost the user a file.
    fn check_output(&self) -> Result<(), Stop> {
        let Some(out) = self
            .out
            .as_ref()
            .filter(|out| out.metadata().is_ok_and(|about| about.is_file() && about.len() > 0))
        else {
            return Ok(());
        };
        match std::fs::read(out).is_ok_and(|old| {
            String::from_utf8_lossy(&old).replace('\0', "").contains("\"wire_schema\"")
        }) {
            true => Ok(()),
            false => Err(Stop::trouble(
                Problem::new("is not a schema, so it is not replaced: choose another `--out`")
                    .in_file(out),
            )),
        }
    }
}
