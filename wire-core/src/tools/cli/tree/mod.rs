//! Prints a value in columns: offset, bytes, name and value.

mod rows;

use super::console::BAD;
use super::{Console, Stop};
use crate::error::Bytes;
use crate::tools::inspect::{Aside, Event, Failure, Leaf, PathStep, Sink, visible};
use clap::builder::styling::{AnsiColor, Style};
use rows::{Rows, Value};
use std::fmt::Write;
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

const BYTES_PER_LINE: usize = 8;
/// Short names get this much room, so that most frames line up with each other.
const MIN_LABEL_WIDTH: usize = 20;
const MAX_LABEL_WIDTH: usize = 80;

const HEADING: Style = Style::new().bold();
const QUIET: Style = Style::new().dimmed();
const LABEL: Style = AnsiColor::Cyan.on_default();
const TEXT: Style = AnsiColor::Green.on_default();
const SCALAR: Style = AnsiColor::Yellow.on_default();

/// What must be known of a value before its first row is printed.
#[derive(Default)]
pub(super) struct Outline {
    rows: Rows,
    label_width: usize,
    /// For the first id, once it is read: the name of its message, if it has one.
    message: Option<Option<String>>,
}

impl Outline {
    pub(super) fn message(&self) -> Option<&str> {
        self.message.as_ref()?.as_deref()
    }
}

impl Sink for Outline {
    fn event(&mut self, path: &[PathStep<'_>], _: Range<usize>, event: Event<'_>) {
        if let Event::Aside(Aside::Id(_, name)) = event {
            self.message.get_or_insert_with(|| name.map(String::from));
        }
        if let Some((label, _)) = self.rows.of(path, event) {
            self.label_width = self.label_width.max(label.width());
        }
    }
}

pub(super) struct Tree<'a> {
    console: &'a mut Console,
    bytes: &'a [u8],
    failure: Option<&'a Failure>,
    rows: Rows,
    label_width: usize,
    /// Where the bytes that have a row end.
    shown: usize,
    /// A sink cannot stop the reader, so a failed write waits here.
    printed: Result<(), Stop>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(
        console: &'a mut Console,
        bytes: &'a [u8],
        outline: &Outline,
        failure: Option<&'a Failure>,
    ) -> Self {
        let label_width = outline.label_width.clamp(MIN_LABEL_WIDTH, MAX_LABEL_WIDTH);
        Self {
            console,
            bytes,
            failure,
            rows: Rows::default(),
            label_width,
            shown: 0,
            printed: Ok(()),
        }
    }

    pub(super) fn heading(&mut self, place: &str, name: Option<&str>, size: Option<usize>) {
        let name = name.map_or(String::new(), |name| format!(": {}", visible(name)));
        let size = size.map_or(String::new(), |size| format!(", {}", Bytes(size)));
        self.print(&format!("{HEADING}{place}{name}{size}{HEADING:#}"));
    }

    /// Shows what the reader could not: the bad bytes, and the rest of a frame of `size`.
    pub(super) fn finish(mut self, size: Option<usize>) -> Result<(), Stop> {
        let Some(failure) = self.failure else { return self.printed };
        if self.shown < failure.bytes.end {
            let label = self.rows.name().to_owned();
            self.row(self.shown..failure.bytes.end, &label, &Value::Nothing);
        }
        if let Some(end) = size.filter(|&end| self.shown < end) {
            self.row(self.shown..end, "(not read)", &Value::Aside(Aside::Skipped));
        }
        self.print(&format!("{BAD}! {failure}{BAD:#}"));
        self.printed
    }

    fn row(&mut self, range: Range<usize>, label: &str, value: &Value<'_>) {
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
            let digits = hex::encode(chunk)
                .as_bytes()
                .chunks(2)
                .map(String::from_utf8_lossy)
                .collect::<Vec<_>>()
                .join(" ");
            self.print(&columns(&[
                (BAD, if is_bad { "!" } else { "" }, 1),
                (QUIET, &format!("{start:>5}"), 7),
                (bytes_style, &digits, 3 * BYTES_PER_LINE + 1),
                (label_style, if is_first { label } else { "" }, self.label_width + 2),
                (value_style, &value.text(chunk, is_first), 0),
            ]));
        }
        self.shown = self.shown.max(range.end);
    }

    fn print(&mut self, line: &str) {
        if self.printed.is_ok() {
            self.printed = self.console.line(line);
        }
    }
}

impl Sink for Tree<'_> {
    fn event(&mut self, path: &[PathStep<'_>], bytes: Range<usize>, event: Event<'_>) {
        if let Some((label, value)) = self.rows.of(path, event) {
            self.row(bytes, &label, &value);
        }
    }
}

/// Each cell in its style, padded to its width on a terminal, with no spaces at the line's end.
fn columns(cells: &[(Style, &str, usize)]) -> String {
    let (mut line, mut padding) = (String::new(), 0);
    for &(style, text, width) in cells {
        if !text.is_empty() {
            write!(line, "{:padding$}{style}{text}{style:#}", "").expect("a string takes any text");
            padding = 0;
        }
        padding += width.saturating_sub(text.width()).max(usize::from(width > 1));
    }
    line
}
