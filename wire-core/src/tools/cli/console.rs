//! Standard output, standard error, the progress bar between them, and the exit status.

use super::Stop;
use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

const BUFFER_SIZE: usize = 1 << 16;
const LONG_INPUT: u64 = 1 << 20;

pub(super) struct Console {
    /// Whole lines, so that the bar never lands inside one.
    pending: Vec<u8>,
    bar: ProgressBar,
    has_finding: bool,
    /// `Never` also while `pending` has bytes that are no text, which must pass unchanged.
    colour: ColorChoice,
}

impl Console {
    pub(super) fn new() -> Self {
        Self {
            pending: Vec::new(),
            bar: ProgressBar::hidden(),
            has_finding: false,
            colour: AutoStream::choice(&std::io::stdout()),
        }
    }

    /// Prints a line. Its styles are dropped where colour is not wanted.
    pub(super) fn line(&mut self, line: impl Display) -> Result<(), Stop> {
        let line = format!("{line}\n");
        match self.has_colour() {
            true => self.text(&[&line]),
            false => self.text(&anstream::adapter::strip_str(&line).collect::<Vec<_>>()),
        }
    }

    pub(super) fn has_colour(&self) -> bool {
        self.colour != ColorChoice::Never
    }

    /// Prints whole lines quickly. They must have styles only if the console [has colour](Self::has_colour).
    pub(super) fn text(&mut self, parts: &[&str]) -> Result<(), Stop> {
        parts.iter().for_each(|part| self.pending.extend_from_slice(part.as_bytes()));
        self.flush_if_full()
    }

    /// Prints bytes as they are. A command that does so prints no lines.
    pub(super) fn bytes(&mut self, bytes: &[u8]) -> Result<(), Stop> {
        self.colour = ColorChoice::Never;
        self.pending.extend_from_slice(bytes);
        self.flush_if_full()
    }

    fn flush_if_full(&mut self) -> Result<(), Stop> {
        if self.pending.len() < BUFFER_SIZE { Ok(()) } else { self.flush() }
    }

    /// Shows how far a long input has been read, if standard error is a terminal.
    pub(super) fn progress(&mut self, position: u64, size: Option<u64>) {
        if self.bar.position() < LONG_INPUT && position >= LONG_INPUT {
            let template = if size.is_some() {
                "{wide_bar} {bytes}/{total_bytes}, {eta} left"
            } else {
                "{bytes} read"
            };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            self.bar =
                ProgressBar::with_draw_target(size, ProgressDrawTarget::stderr()).with_style(style);
        }
        self.bar.set_position(position);
    }

    /// A bar for work that is counted in steps. It shows only if standard error is a terminal.
    pub(super) fn steps(&self) -> ProgressBar {
        let style =
            ProgressStyle::with_template("{wide_bar} {percent}%").expect("the template is valid");
        ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr()).with_style(style)
    }

    pub(super) fn flush(&mut self) -> Result<(), Stop> {
        if self.pending.is_empty() {
            return Ok(());
        }
        // `AlwaysAnsi` passes all bytes on without looking at them.
        let choice = if self.has_colour() { self.colour } else { ColorChoice::AlwaysAnsi };
        let mut stdout = AutoStream::new(std::io::stdout().lock(), choice);
        let result =
            self.bar.suspend(|| stdout.write_all(&self.pending).and_then(|()| stdout.flush()));
        self.pending.clear();
        result.map_err(Stop::writing)
    }

    pub(super) fn warn(&mut self, message: impl Display) -> Result<(), Stop> {
        self.report(WARNING, "warning", message)
    }

    pub(super) fn note(&mut self, message: impl Display) -> Result<(), Stop> {
        self.report(Style::new().bold(), "note", message)
    }

    /// Reports what makes the exit status 1, and lets the command go on.
    pub(super) fn finding(&mut self, message: impl Display) -> Result<(), Stop> {
        self.set_finding();
        self.report(BAD, "error", message)
    }

    pub(super) fn set_finding(&mut self) {
        self.has_finding = true;
    }

    fn report(&mut self, style: Style, word: &str, message: impl Display) -> Result<(), Stop> {
        let flushed = self.flush();
        // With no standard error, there is nowhere left to complain.
        let _ =
            self.bar.suspend(|| writeln!(anstream::stderr(), "{style}{word}:{style:#} {message}"));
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
