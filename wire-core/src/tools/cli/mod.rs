//! The `wire` program.

mod capture;
mod console;
mod decode;
mod diff;
mod encode;
mod generate;
mod hex;
mod import;
mod options;
mod schema;
mod source;
mod stream;
mod tree;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Console;
use options::one_of;
use std::process::ExitCode;
use std::{fmt, io};

/// Tools for a protocol's schema, which is an XML file or the JSON that Wire saves.
#[derive(Parser)]
#[command(name = "wire", bin_name = "wire", version, max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  wire import Assets --out protocol.json
  wire gen protocol.xml --lang csharp --out Assets/Protocol
  wire decode protocol.xml frames.bin
  wire capture protocol.xml game.pcap --port 7777
  wire encode protocol.xml messages.jsonl --hex
  wire diff released.xml protocol.xml
  wire schema protocol.xml --dialect Mirror > protocol.json

Exit status: 0 if all is well, 1 for a finding (see each command), 2 if the work could not be done.";

#[derive(Subcommand)]
enum Command {
    Import(import::Import),
    Gen(generate::Generate),
    Decode(decode::Decode),
    Capture(capture::Capture),
    Encode(encode::Encode),
    Diff(diff::Diff),
    Schema(schema::Print),
}

/// Why a command could not do its work.
enum Stop {
    /// Whoever read the output has seen enough.
    ClosedPipe,
    /// One problem a line.
    Trouble(String),
}

impl Stop {
    fn trouble(message: impl fmt::Display) -> Self {
        Self::Trouble(message.to_string())
    }

    fn writing(error: io::Error) -> Self {
        match error.kind() == io::ErrorKind::BrokenPipe {
            true => Self::ClosedPipe,
            false => Self::Trouble(format!("cannot write the output: {error}")),
        }
    }
}

impl From<crate::tools::schema::Error> for Stop {
    fn from(error: crate::tools::schema::Error) -> Self {
        Self::trouble(error)
    }
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let matches = Arguments::command().mut_subcommand("import", import::reword).get_matches();
    let command =
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command;
    let mut console = Console::new();
    let result = match command {
        Command::Import(command) => command.run(&mut console),
        Command::Gen(command) => command.run(&mut console),
        Command::Decode(command) => command.run(&mut console),
        Command::Capture(command) => command.run(&mut console),
        Command::Encode(command) => command.run(&mut console),
        Command::Diff(command) => command.run(&mut console),
        Command::Schema(command) => command.run(&mut console),
    };
    console.finish(result)
}
