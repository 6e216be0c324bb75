//! One line of cells, each in its style and padded to its width on a terminal.

use clap::builder::styling::Style;
use std::fmt::{self, Write};
use unicode_width::UnicodeWidthStr;

/// Enough for the widest column.
const SPACES: &str = match str::from_utf8(&[b' '; 128]) {
    Ok(spaces) => spaces,
    Err(_) => unreachable!(),
};

pub(super) struct Line {
    text: String,
    scratch: String,
    /// Spaces that are written only if more text follows.
    padding: usize,
    has_colour: bool,
    is_finished: bool,
}

impl Line {
    pub(super) fn new(has_colour: bool) -> Self {
        Self {
            text: String::new(),
            scratch: String::new(),
            padding: 0,
            has_colour,
            is_finished: false,
        }
    }

    pub(super) fn cell(&mut self, style: Style, text: &str, room: usize) {
        if std::mem::take(&mut self.is_finished) {
            self.text.clear();
        }
        if !text.is_empty() {
            self.text.push_str(&SPACES[..std::mem::take(&mut self.padding)]);
            match self.has_colour {
                true => {
                    write!(self.text, "{style}{text}{style:#}").expect("a string takes any text")
                }
                false => self.text.push_str(text),
            }
        }
        if room > 0 {
            self.padding += room.saturating_sub(width(text)).max(usize::from(room > 1));
        }
    }

    pub(super) fn written_cell(
        &mut self,
        style: Style,
        room: usize,
        write: impl FnOnce(&mut String) -> fmt::Result,
    ) {
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        write(&mut text).expect("a string takes any text");
        self.cell(style, &text, room);
        self.scratch = text;
    }

    /// Takes at most eight bytes.
    pub(super) fn hex_cell(&mut self, style: Style, bytes: &[u8], room: usize) {
        let mut digits = [b' '; 24];
        for (byte, place) in bytes.iter().zip(digits.as_chunks_mut::<3>().0) {
            hex::encode_to_slice([*byte], &mut place[..2]).expect("a byte has two digits");
        }
        let digits = &digits[..(3 * bytes.len()).saturating_sub(1)];
        self.cell(style, str::from_utf8(digits).expect("digits are ASCII"), room);
    }

    /// The line with its line break. The next cell starts a new one.
    pub(super) fn finish(&mut self) -> &str {
        (self.padding, self.is_finished) = (0, true);
        self.text.push('\n');
        &self.text
    }
}

/// The columns that `text` takes on a terminal.
pub(super) fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}
