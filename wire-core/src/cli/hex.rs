//! Bytes from hex text, as people paste it.

use super::source::TextSource;
use super::{Console, Stop};
use std::prelude::rust_2024::*;

pub(super) struct HexSource {
    text: TextSource,
    parser: Parser,
    /// Held back until the good bytes before it have been used.
    mistake: Option<Mistake>,
}

impl HexSource {
    pub(super) fn new(text: TextSource) -> Self {
        Self { text, parser: Parser::default(), mistake: None }
    }

    /// Appends what has arrived, and tells whether more may follow.
    pub(super) fn read(
        &mut self,
        bytes: &mut Vec<u8>,
        console: &mut Console,
    ) -> Result<bool, Stop> {
        if let Some(Mistake(Place { line, column }, cause)) = self.mistake.take() {
            return Err(Stop::trouble(
                self.text.problem(line + 1, format!("column {column}: {cause}")),
            ));
        }
        let piece = self.text.read(console)?;
        let mut characters = piece.text.chars().chain(piece.is_last.then_some(' '));
        self.mistake =
            characters.try_for_each(|character| self.parser.push(character, bytes)).err();
        Ok(!piece.is_last || self.mistake.is_some())
    }
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// From zero.
    line: usize,
    column: usize,
}

struct Mistake(Place, String);

#[derive(Default)]
struct Parser {
    place: Place,
    previous: char,
    /// A digit that waits for its partner.
    high: Option<(u8, Place)>,
    digits_in_word: usize,
    /// Whether the word began with `0x` or `\x`.
    is_prefixed: bool,
}

impl Parser {
    fn push(&mut self, character: char, bytes: &mut Vec<u8>) -> Result<(), Mistake> {
        self.place.column += 1;
        let previous = std::mem::replace(&mut self.previous, character);
        match (previous, character, character.to_digit(16)) {
            ('\\', 'x' | 'X', _) => self.is_prefixed = true,
            ('\\', ..) => return Err(Mistake(self.place, "expected `x` after `\\`".into())),
            ('0', 'x' | 'X', _) if self.high.is_some() => {
                (self.high, self.digits_in_word) = (None, self.digits_in_word - 1);
                self.end_word(bytes)?;
                self.is_prefixed = true;
            }
            (_, _, Some(digit)) => {
                self.digits_in_word += 1;
                match self.high.take() {
                    Some((high, _)) => bytes.push(high << 4 | digit as u8),
                    None => self.high = Some((digit as u8, self.place)),
                }
            }
            // A long run of digits may have been wrapped anywhere.
            (_, '\n', _) if self.high.is_some() && self.digits_in_word > 1 => {}
            (_, ':', _) if self.digits_in_word != 2 => {
                let cause = "`:` must follow one byte: leave out the offsets of a hex dump";
                return Err(Mistake(self.place, cause.into()));
            }
            _ if is_separator(character) => self.end_word(bytes)?,
            _ => return Err(Mistake(self.place, format!("{character:?} is not a hex digit"))),
        }
        if character == '\n' {
            self.place = Place { line: self.place.line + 1, column: 0 };
        }
        Ok(())
    }

    fn end_word(&mut self, bytes: &mut Vec<u8>) -> Result<(), Mistake> {
        match (
            std::mem::take(&mut self.is_prefixed),
            std::mem::take(&mut self.digits_in_word),
            self.high.take(),
        ) {
            (true, 0, _) => {
                return Err(Mistake(self.place, "expected a hex digit after the `x`".into()));
            }
            (true, 1, Some((digit, _))) => bytes.push(digit),
            (_, _, Some((_, place))) => {
                return Err(Mistake(place, "an odd number of digits: a byte takes two".into()));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Among them are the comma of a Chinese keyboard, and the BOM of a file that was appended.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",-:;\\{}[]\"'，\u{FEFF}".contains(character)
}
