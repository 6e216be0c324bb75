//! Gives each line to the parser for its form: plain digits, a row of a dump, or an array.

use super::array::Array;
use super::comments::Comments;
use super::dump::Dump;
use super::events::{Events, Place, Remark};
use super::form::{self, FirstRow, Form};
use super::plain::Plain;
use super::row::Offset;
use crate::tools::cli::source::Piece;

/// A longer line is no row of a dump. Those of `xxd -g1 -c256` are a quarter of this.
const MAX_ROW: usize = 4096;

const OFFSET_OR_DATA: &str = "the first word is read as data, but it may be an offset: if it is, \
    put `:` after the offset in each line";
const DATA_OR_OFFSET: &str = "the first word is read as an offset, but it may be data: if it is, \
    put only one space after it";

#[derive(Default)]
pub(super) struct Parser {
    place: Place,
    mode: Mode,
    /// The current line without its indent, while its form is not known.
    line: Line,
    /// A line that is a row only if the next one has the right offset.
    undecided: Option<Line>,
    comments: Comments,
    plain: Plain,
    dump: Option<Dump>,
    last_array_count: Option<u64>,
}

#[derive(Default)]
enum Mode {
    #[default]
    LineStart,
    Plain,
    Array(Array),
}

#[derive(Default)]
struct Line {
    start: Place,
    text: String,
}

impl Parser {
    pub(super) fn read(&mut self, piece: &Piece, events: &mut Events) -> Result<(), Remark> {
        for character in piece.text.chars() {
            let place = self.place;
            self.place = match character {
                '\n' => Place { line: place.line + 1, column: 0 },
                // That of an appended file would count as an indent.
                '\u{FEFF}' if place.column == 0 => place,
                _ => Place { column: place.column + 1, ..place },
            };
            self.push(character, place, events)?;
        }
        // Live input may stop in the middle of a line, after a whole frame.
        while self.release_line_start(events)? {}
        if piece.is_last { self.finish(events) } else { Ok(()) }
    }

    fn push(&mut self, character: char, place: Place, events: &mut Events) -> Result<(), Remark> {
        if !matches!(self.mode, Mode::LineStart) {
            return self.push_outside_dump(character, place, events);
        }
        if self.line.text.is_empty() {
            if character.is_whitespace() || matches!(character, ';' | '\u{FEFF}') {
                return Ok(());
            }
            self.line.start = place;
        }
        if character == '\n' {
            self.end_line(events)?;
            return self.push(character, place, events);
        }
        self.line.text.push(character);
        if self.line.text.len() <= MAX_ROW || self.release_line_start(events)? {
            return Ok(());
        }
        if self.dump_of_line().is_some() {
            let cause = format!("a row of a dump can have at most {MAX_ROW} characters");
            return Err(self.line.start.remark(cause));
        }
        self.release_line(Mode::Plain, events)
    }

    fn push_outside_dump(
        &mut self,
        character: char,
        place: Place,
        events: &mut Events,
    ) -> Result<(), Remark> {
        let Mode::Array(array) = &mut self.mode else {
            let Some(kept) = self.comments.filter(character, place, &[])? else { return Ok(()) };
            self.plain.push(kept, place, events)?;
            // A declaration may follow a comment in its line.
            let ends_comment = kept != character && !self.plain.has_digits();
            if kept == '\n' && !self.plain.is_inside_byte() || ends_comment {
                self.mode = Mode::LineStart;
            }
            return Ok(());
        };
        if character == '/' {
            array.before_comment(events)?;
        }
        if let Some(kept) = self.comments.filter(character, place, array.line_bytes())?
            && let Some(count) = array.push(kept, place, events)?
        {
            (self.mode, self.last_array_count) = (Mode::LineStart, Some(count));
        }
        Ok(())
    }

    /// Passes on the start of a line if it cannot be that of a row, and tells whether it did.
    fn release_line_start(&mut self, events: &mut Events) -> Result<bool, Remark> {
        self.release_by_form(false, events)
    }

    fn release_by_form(&mut self, is_whole: bool, events: &mut Events) -> Result<bool, Remark> {
        if self.line.text.is_empty() {
            return Ok(false);
        }
        let expects_row = self.dump.is_some() || self.undecided.is_some();
        let mode = match Form::of(&self.line.text, is_whole, expects_row) {
            Some(Form::Plain) => Mode::Plain,
            Some(Form::Array) => Mode::Array(Array::new(self.line.start, self.last_array_count)),
            None => return Ok(false),
        };
        self.release_line(mode, events).map(|()| true)
    }

    /// Reads the current line as something other than a row.
    fn release_line(&mut self, mode: Mode, events: &mut Events) -> Result<(), Remark> {
        let line = std::mem::take(&mut self.line);
        self.decide(Some(""), events)?;
        self.dump.as_ref().map_or(Ok(()), Dump::check_complete)?;
        self.mode = mode;
        line.characters().try_for_each(|(character, place)| self.push(character, place, events))
    }

    fn end_line(&mut self, events: &mut Events) -> Result<(), Remark> {
        // What follows the end of an array is the start of a line again.
        while self.release_by_form(true, events)? {}
        if self.line.text.is_empty() {
            return Ok(());
        }
        let line = std::mem::take(&mut self.line);
        self.decide(Some(&line.text), events)?;
        self.line = line;
        let Line { start, text } = &self.line;
        if let Some(dump) = self.dump.as_mut().filter(|_| text.trim_end() == "*") {
            dump.push_star(*start);
        } else if self.dump_of_line().is_some() {
            let line = std::mem::take(&mut self.line);
            self.push_row(&line, events)?;
        } else if !form::is_tshark_heading(text) {
            return self.start_dump_or_plain(events);
        }
        self.line.text.clear();
        Ok(())
    }

    /// The dump that the current line goes on with.
    fn dump_of_line(&self) -> Option<&Dump> {
        let (offset, _) = Offset::split(&self.line.text)?;
        self.dump.as_ref().filter(|dump| dump.has_style_of(offset))
    }

    fn start_dump_or_plain(&mut self, events: &mut Events) -> Result<(), Remark> {
        self.dump.as_ref().map_or(Ok(()), Dump::check_complete)?;
        match FirstRow::judge(&self.line.text, self.plain.has_digits()) {
            FirstRow::Yes(offset) => {
                let line = std::mem::take(&mut self.line);
                self.dump = Some(Dump::new(offset, line.start));
                self.push_row(&line, events)
            }
            FirstRow::Undecided => {
                self.undecided = Some(std::mem::take(&mut self.line));
                Ok(())
            }
            FirstRow::Refused(cause) => Err(self.line.start.remark(cause)),
            FirstRow::No => {
                self.report_doubt(&self.line, events);
                self.release_line(Mode::Plain, events)
            }
        }
    }

    /// Reads the undecided line, now that the `next` one is known. That is `None` at the end.
    fn decide(&mut self, next: Option<&str>, events: &mut Events) -> Result<(), Remark> {
        let Some(line) = self.undecided.take() else { return Ok(()) };
        if let Some(offset) = form::confirm(&line.text, next, self.plain.has_digits()) {
            if next.is_none() {
                events.set_hint(line.start, DATA_OR_OFFSET);
            }
            self.dump = Some(Dump::new(offset, line.start));
            return self.push_row(&line, events);
        }
        self.report_doubt(&line, events);
        self.mode = Mode::Plain;
        let mut characters = line.characters().chain([('\n', line.start.after(&line.text))]);
        characters.try_for_each(|(character, place)| self.push(character, place, events))
    }

    fn push_row(&mut self, line: &Line, events: &mut Events) -> Result<(), Remark> {
        if let Some(dump) = &mut self.dump
            && !dump.push(&line.text, line.start, events)?
        {
            self.dump = None;
        }
        Ok(())
    }

    fn report_doubt(&self, line: &Line, events: &mut Events) {
        if form::is_spaced_like_a_row(&line.text) {
            events.warn(line.start, OFFSET_OR_DATA);
        } else if !self.plain.has_digits() && form::starts_with_zero_offset(&line.text) {
            events.set_hint(line.start, OFFSET_OR_DATA);
        }
    }

    fn finish(&mut self, events: &mut Events) -> Result<(), Remark> {
        self.end_line(events)?;
        self.decide(None, events)?;
        self.push(' ', self.place, events)?;
        self.comments.finish()?;
        match &self.mode {
            Mode::Array(array) => array.finish(),
            Mode::LineStart | Mode::Plain => {
                self.dump.as_ref().map_or(Ok(()), Dump::check_complete)
            }
        }
    }
}

impl Line {
    fn characters(&self) -> impl Iterator<Item = (char, Place)> {
        let place = |column| Place { column, ..self.start };
        self.text.chars().zip((self.start.column..).map(place))
    }
}
