//! Prints a value in columns: offset, bytes, name and value.

mod line;
mod rows;

use super::console::BAD;
use super::{Console, Stop};
use crate::error::Bytes;
use crate::tools::inspect::{
    Aside, Event, Failure, Input, Leaf, Outcome, PathStep, Sink, Target, visible,
};
use clap::builder::styling::{AnsiColor, Style};
use line::{Line, width};
use rows::{Rows, Value};
use std::fmt::Write;
use std::ops::Range;

const BYTES_PER_LINE: usize = 8;
/// Short names get this much room, so that most frames line up with each other.
const MIN_LABEL_WIDTH: usize = 20;
const MAX_LABEL_WIDTH: usize = 80;

pub(super) const HEADING: Style = Style::new().bold();
pub(super) const QUIET: Style = Style::new().dimmed();
const LABEL: Style = AnsiColor::Cyan.on_default();
const TEXT: Style = AnsiColor::Green.on_default();
const SCALAR: Style = AnsiColor::Yellow.on_default();

/// Prints one tree after another, with the same buffers.
pub(super) struct Trees {
    rows: Rows,
    line: Line,
    has_printed: bool,
}

impl Trees {
    pub(super) fn new(console: &Console) -> Self {
        Self { rows: Rows::default(), line: Line::new(console.has_colour()), has_printed: false }
    }

    /// Prints the first value of `input`, unless too little of it is there yet. `place` starts its
    /// heading, and is given its size.
    pub(super) fn print(
        &mut self,
        console: &mut Console,
        target: &Target<'_>,
        input: Input<'_>,
        place: impl FnOnce(Option<usize>) -> String,
    ) -> Result<Outcome, Stop> {
        self.rows.reset();
        let mut outline = Outline { rows: &mut self.rows, label_width: 0, message: None };
        let outcome = target.read(input, &mut outline);
        let (failure, size) = match &outcome {
            Outcome::Starved(_) => return Ok(outcome),
            Outcome::Read { size, .. } => (None, Some(*size)),
            Outcome::Failed(failure, size) => (Some(failure), *size),
        };
        let Outline { label_width, message, .. } = outline;
        let mut heading = place(size);
        let name = if target.is_framed() { message.flatten() } else { Some(target.name().into()) };
        heading.extend(name.map(|name| format!(": {}", visible(&name))));
        heading.extend(size.map(|size| format!(", {}", Bytes(size))));
        self.heading(console, HEADING, &heading)?;

        self.rows.reset();
        let mut tree = Tree {
            console,
            rows: &mut self.rows,
            line: &mut self.line,
            bytes: input.bytes,
            failure,
            label_width: label_width.clamp(MIN_LABEL_WIDTH, MAX_LABEL_WIDTH),
            shown: 0,
            printed: Ok(()),
        };
        target.read(input, &mut tree);
        tree.finish(size).map(|()| outcome)
    }

    /// Starts a new paragraph.
    pub(super) fn heading(
        &mut self,
        console: &mut Console,
        style: Style,
        text: &str,
    ) -> Result<(), Stop> {
        let gap = if std::mem::replace(&mut self.has_printed, true) { "\n" } else { "" };
        self.line.cell(style, text, 0);
        console.text(&[gap, self.line.finish()])
    }
}

/// What must be known of a value before its first row is printed.
struct Outline<'a> {
    rows: &'a mut Rows,
    label_width: usize,
    /// For the first id, once it is read: the name of its message, if it has one.
    message: Option<Option<String>>,
}

impl Sink for Outline<'_> {
    fn event(&mut self, path: &[PathStep<'_>], _: Range<usize>, event: Event<'_>) {
        if let Event::Aside(Aside::Id(_, name)) = event {
            self.message.get_or_insert_with(|| name.map(String::from));
        } else if let Event::Aside(Aside::Message(name)) = event {
            self.message.get_or_insert_with(|| Some(name.into()));
        }
        if self.rows.of(path, event).is_some() {
            self.label_width = self.label_width.max(width(self.rows.label()));
        }
    }
}

struct Tree<'a> {
    console: &'a mut Console,
    rows: &'a mut Rows,
    line: &'a mut Line,
    bytes: &'a [u8],
    failure: Option<&'a Failure>,
    label_width: usize,
    /// Where the bytes that have a row end.
    shown: usize,
    /// A sink cannot stop the reader, so a failed write waits here.
    printed: Result<(), Stop>,
}

impl Tree<'_> {
    /// Shows what the reader could not: the bad bytes, and the rest of a frame of `size`.
    fn finish(mut self, size: Option<usize>) -> Result<(), Stop> {
        let Some(failure) = self.failure else { return self.printed };
        if self.shown < failure.bytes.end {
            self.rows.drop_word();
            self.row(self.shown..failure.bytes.end, &Value::Nothing);
        }
        if let Some(end) = size.filter(|&end| self.shown < end) {
            self.rows.start_unread();
            self.row(self.shown..end, &Value::Aside(Aside::Skipped));
        }
        self.line.cell(BAD, &format!("! {failure}"), 0);
        self.print_line();
        self.printed
    }

    fn row(&mut self, range: Range<usize>, value: &Value<'_>) {
        let is_bad = self.failure.is_some_and(|Failure { bytes: bad, .. }| {
            !range.is_empty() && bad.start < range.end && range.start < bad.end
        });
        let (bytes_style, label_style, value_style) = match value {
            _ if is_bad => (BAD, BAD, BAD),
            Value::Aside(_) => (QUIET, QUIET, QUIET),
            Value::Leaf(Leaf::Text(_)) => (Style::new(), LABEL, TEXT),
            Value::Leaf(_) => (Style::new(), LABEL, SCALAR),
            Value::TypeName(_) | Value::Nothing => (Style::new(), LABEL, QUIET),
        };
        for start in (range.start..range.end.max(range.start + 1)).step_by(BYTES_PER_LINE) {
            let (chunk, is_first) =
                (&self.bytes[start..range.end.min(start + BYTES_PER_LINE)], start == range.start);
            let label = if is_first { self.rows.label() } else { "" };
            self.line.cell(BAD, if is_bad { "!" } else { "" }, 1);
            self.line.written_cell(QUIET, 7, |text| write!(text, "{start:>5}"));
            self.line.hex_cell(bytes_style, chunk, 3 * BYTES_PER_LINE + 1);
            self.line.cell(label_style, label, self.label_width + 2);
            self.line.written_cell(value_style, 0, |text| value.write(text, chunk, is_first));
            self.print_line();
        }
        self.shown = self.shown.max(range.end);
    }

    fn print_line(&mut self) {
        let line = self.line.finish();
        if self.printed.is_ok() {
            self.printed = self.console.text(&[line]);
        }
    }
}

impl Sink for Tree<'_> {
    fn event(&mut self, path: &[PathStep<'_>], bytes: Range<usize>, event: Event<'_>) {
        if let Some(value) = self.rows.of(path, event) {
            self.row(bytes, &value);
        }
    }
}
