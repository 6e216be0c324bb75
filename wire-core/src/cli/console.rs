//! Standard output, standard error, the progress bar between them, and the exit status.

use super::Stop;
use clap::builder::styling::{AnsiColor, Style};
use indicatif::ProgressBar;
use std::fmt::Display;
use std::io::Write;
use std::prelude::rust_2024::*;
use std::process::ExitCode;

pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

const BUFFER_SIZE: usize = 1 << 16;

pub(super) struct Console {
    /// Whole lines, so that the bar never lands inside one.
    pending: Vec<u8>,
    bar: ProgressBar,
    has_finding: bool,
}

impl Console {
    pub(super) fn new() -> Self {
        Self { pending: Vec::new(), bar: ProgressBar::hidden(), has_finding: false }
    }

    /// Prints a line. Its styles are dropped where colour is not wanted.
    pub(super) fn line(&mut self, line: impl Display) -> Result<(), Stop> {
        writeln!(self.pending, "{line}").map_err(Stop::writing)?;
        if self.pending.len() < BUFFER_SIZE { Ok(()) } else { self.flush() }
    }

    pub(super) fn flush(&mut self) -> Result<(), Stop> {
        let mut stdout = anstream::stdout().lock();
        let result = self.bar.suspend(|| stdout.write_all(&self.pending).and_then(|()| stdout.flush()));
        self.pending.clear();
        result.map_err(Stop::writing)
    }

    pub(super) fn warn(&mut self, message: impl Display) -> Result<(), Stop> {
        self.report(WARNING, "warning", message)
    }

    /// Reports what makes the exit status 1, and lets the command go on.
    pub(super) fn finding(&mut self, message: impl Display) -> Result<(), Stop> {
        self.has_finding = true;
        self.report(BAD, "error", message)
    }

    fn report(&mut self, style: Style, word: &str, message: impl Display) -> Result<(), Stop> {
        let flushed = self.flush();
        // With no standard error, there is nowhere left to complain.
        let _ = self.bar.suspend(|| writeln!(anstream::stderr(), "{style}{word}:{style:#} {message}"));
        flushed
    }

    pub(super) fn finish(mut self, result: Result<(), Stop>) -> ExitCode {
        self.bar.finish_and_clear();
        match result.and(self.flush()) {
            Ok(()) | Err(Stop::ClosedPipe) => ExitCode::from(u8::from(self.has_finding)),
            Err(Stop::Trouble(problems)) => {
                problems.lines().for_each(|problem| drop(self.report(BAD, "error", problem)));
                ExitCode::from(2)
            }
        }
    }
}
