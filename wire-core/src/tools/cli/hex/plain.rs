//! Digits and separators, with no offsets: `e903 0000`, `0xE9, 0x03` or `E9-03`.

use super::events::{Events, Place, Remark};

#[derive(Default)]
pub(super) struct Plain {
    previous: char,
    /// A digit that waits for its partner.
    high: Option<(u8, Place)>,
    digits_in_word: usize,
    /// Whether the word began with `0x` or `\x`.
    is_prefixed: bool,
    has_digits: bool,
}

impl Plain {
    pub(super) fn push(
        &mut self,
        character: char,
        place: Place,
        events: &mut Events,
    ) -> Result<(), Remark> {
        let previous = std::mem::replace(&mut self.previous, character);
        match (previous, character, character.to_digit(16)) {
            ('\\', 'x' | 'X', _) => self.is_prefixed = true,
            // A string that goes on in the next line.
            ('\\', '\n', _) => {}
            ('\\', ..) => return Err(place.remark("expected `x` after `\\`")),
            ('0', 'x' | 'X', _) if self.high.is_some() => {
                (self.high, self.digits_in_word) = (None, self.digits_in_word - 1);
                self.end_word(place, events)?;
                self.is_prefixed = true;
            }
            (_, _, Some(digit)) => {
                self.digits_in_word += 1;
                self.has_digits = true;
                match self.high.take() {
                    Some((high, _)) => events.bytes(&[high << 4 | digit as u8]),
                    None => self.high = Some((digit as u8, place)),
                }
            }
            // A long run of digits may have been wrapped anywhere.
            (_, '\n', _) if self.high.is_some() && self.digits_in_word > 1 => {}
            (_, ':', _) if self.digits_in_word != 2 => {
                let cause = "`:` must follow one byte, or the offset in a row of a hex dump";
                return Err(place.remark(cause));
            }
            _ if is_separator(character) => self.end_word(place, events)?,
            _ => return Err(place.remark(format!("{character:?} is not a hex digit"))),
        }
        Ok(())
    }

    /// Whether the last line ended between the two digits of a byte.
    pub(super) fn is_inside_byte(&self) -> bool {
        self.high.is_some()
    }

    /// Whether any of the input so far was plain digits.
    pub(super) fn has_digits(&self) -> bool {
        self.has_digits
    }

    fn end_word(&mut self, place: Place, events: &mut Events) -> Result<(), Remark> {
        match (
            std::mem::take(&mut self.is_prefixed),
            std::mem::take(&mut self.digits_in_word),
            self.high.take(),
        ) {
            (true, 0, _) => return Err(place.remark("expected a hex digit after the `x`")),
            (true, 1, Some((digit, _))) => events.bytes(&[digit]),
            (_, _, Some((_, place))) => {
                return Err(place.remark("an odd number of digits: a byte takes two"));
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

/// Whether plain hex may have `character`.
pub(super) fn allows(character: char) -> bool {
    character.is_ascii_hexdigit() || matches!(character, 'x' | 'X') || is_separator(character)
}
