//! Bytes from hex text, as people paste it. A line is a row of a dump if it starts with an offset
//! that counts the bytes. All other lines are plain digits, or arrays in source code.

mod array;
mod code;
mod dump;
mod lines;
mod row;

use super::source::TextSource;
use super::{Console, Stop};
use code::Code;
use dump::Dump;
use lines::Lines;
use row::Row;

const OFFSET_OR_DATA: &str = "the first word is read as data, but it may be an offset: if it is, \
    put `:` after the offset in each line";

pub(super) struct HexSource {
    lines: Lines,
    dump: Dump,
    code: Code,
    /// It waits here until the good bytes before it have been used.
    mistake: Option<Stop>,
}

impl HexSource {
    pub(super) fn new(text: TextSource) -> Self {
        Self {
            lines: Lines::new(text),
            dump: Dump::default(),
            code: Code::default(),
            mistake: None,
        }
    }

    /// Appends the bytes of a line, and tells whether more may follow.
    pub(super) fn read(
        &mut self,
        bytes: &mut Vec<u8>,
        is_between_frames: bool,
        console: &mut Console,
    ) -> Result<bool, Stop> {
        self.mistake.take().map_or(Ok(()), Err)?;
        if let Some(row) = self.dump.next_row() {
            bytes.extend(row);
            return Ok(true);
        }
        let Some((line, is_whole)) = self.lines.next(console)? else {
            let result = self.dump.check_no_star().and_then(|()| self.code.finish(bytes));
            return result.map(|()| false).map_err(|cause| self.lines.mistake(cause));
        };
        let is_code = !is_whole || self.code.is_open();
        let row = Row::parse(&line, self.dump.has_text).filter(|_| !is_code);
        let result = match row {
            Some(row) if self.dump.goes_on_with(&row) => self.dump.push(&row, is_between_frames),
            Some(row) if self.starts_dump(&row, console)? => self.dump.start(&row),
            None if !is_code && line.trim() == "*" => self.dump.push_star(),
            _ => {
                self.dump.check_no_star().and_then(|()| self.code.push(&line, bytes)).map(|()| None)
            }
        };
        match result {
            Ok(doubt) => doubt.map_or(Ok(()), |doubt| self.lines.warn(doubt, console))?,
            Err(cause) => self.mistake = Some(self.lines.mistake(cause)),
        }
        Ok(true)
    }

    /// An offset is hex digits too, so something more must show that it is one.
    fn starts_dump(&mut self, row: &Row<'_>, console: &mut Console) -> Result<bool, Stop> {
        let (is_zero, is_full) = (row.offset == 0, row.bytes.len() == 16);
        // `od` and `hexdump` print words, and other tools print those only after a colon.
        let is_spaced_so = row.word_size == 1 || row.has_colon || matches!(row.digits, 6 | 7);
        if row.digits > 8 || row.bytes.is_empty() || !is_spaced_so {
            return Ok(false);
        }
        let is_wireshark =
            is_zero && row.digits == 4 && row.bytes.len() <= 16 && !self.code.has_digits;
        let has_text = !row.text.is_empty() && row.allows(&row.bytes)
            || !code::is_plain(row.text.split('/').next().unwrap_or_default());
        if row.has_colon || has_text || is_wireshark && row.gap == 3 || is_zero && row.digits == 7 {
            return Ok(true);
        }
        if is_full || is_zero && (row.gap > 1 || row.digits == 6) {
            let next = self.lines.peek(console)?;
            let next_row = next.and_then(|next| Row::parse(next, false));
            let offset = next_row.filter(|next| next.digits == row.digits).map(|next| next.offset);
            // `od` fills up its last word.
            let is_counted =
                offset.is_some_and(|next| row.end().wrapping_sub(next) < row.word_size as u64);
            let is_alone = is_wireshark && row.gap > 1 && (next.is_none() || offset == Some(0));
            if is_counted || is_alone || next == Some("*") {
                return Ok(true);
            }
        }
        let is_like_a_row = is_zero && row.bytes.len() > 1 || is_full || row.gap > 1;
        if is_like_a_row && row.word_size == 1 && row.offset.is_multiple_of(16) {
            self.lines.warn(OFFSET_OR_DATA, console)?;
        }
        Ok(false)
    }
}
