//! Bytes from hex text, as people paste it: plain digits, dumps with offsets, and C arrays.

mod array;
mod comments;
mod dump;
mod events;
mod form;
mod lines;
mod plain;
mod row;

use super::source::{PIECE_SIZE, TextSource};
use super::{Console, Stop};
use crate::tools::schema::Problem;
use events::{Event, Events, Remark};
use lines::Parser;

pub(super) struct HexSource {
    text: TextSource,
    parser: Parser,
    /// From one piece of text. A mistake waits here until the good bytes before it have been used.
    events: Events,
    has_ended: bool,
}

impl HexSource {
    pub(super) fn new(text: TextSource) -> Self {
        Self { text, parser: Parser::default(), events: Events::default(), has_ended: false }
    }

    /// Appends what has arrived, and tells whether more may follow.
    pub(super) fn read(
        &mut self,
        bytes: &mut Vec<u8>,
        is_between_frames: bool,
        console: &mut Console,
    ) -> Result<bool, Stop> {
        match self.events.pop() {
            None if self.has_ended => return Ok(false),
            None => {
                let piece = self.text.read(console)?;
                self.has_ended = piece.is_last;
                if let Err(mistake) = self.parser.read(&piece, &mut self.events) {
                    self.events.push(Event::Mistake(mistake));
                }
            }
            Some(Event::Bytes(more)) => bytes.extend(more),
            Some(Event::Repeat { row, count }) => {
                let now = count.min(PIECE_SIZE.div_ceil(row.len()) as u64);
                bytes.extend(row.repeat(now as usize));
                if now < count {
                    self.events.put_back(Event::Repeat { row, count: count - now });
                }
            }
            Some(Event::OtherDirection(_)) if is_between_frames => {}
            Some(Event::OtherDirection(place)) => {
                let cause = "the other side of the connection starts here, in the middle of a \
                    frame or value: copy only one direction of the stream";
                return Err(Stop::trouble(self.problem(&place.remark(cause))));
            }
            Some(Event::Warning(warning)) => console.warn(self.problem(&warning))?,
            Some(Event::Mistake(mistake)) => return Err(Stop::trouble(self.problem(&mistake))),
        }
        Ok(true)
    }

    /// What may explain why the bytes did not decode.
    pub(super) fn hint(&self) -> Option<Problem> {
        self.events.hint().map(|hint| self.problem(hint))
    }

    fn problem(&self, Remark { place, text }: &Remark) -> Problem {
        self.text.problem(place.line + 1, format!("column {}: {text}", place.column + 1))
    }
}
