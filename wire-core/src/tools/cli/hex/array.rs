//! One declaration of a byte array in C, C++ or C#, without its comments.

use super::events::{Events, Place, Remark};

const MAX_DECLARATION: usize = 1024;
const MAX_ITEM: usize = 32;
/// Wireshark prints this many bytes before each comment.
const BYTES_IN_LINE: usize = 8;

const WIDE_TYPES: &str = "short ushort int uint long ulong float double wchar_t char16_t char32_t \
    int16 uint16 int32 uint32 int64 uint64 int16_t uint16_t int32_t uint32_t int64_t uint64_t \
    WORD DWORD";

pub(super) struct Array {
    start: Place,
    part: Part,
    /// The declaration, and after it the current item.
    text: String,
    item_start: Place,
    declared_count: Option<u64>,
    count: u64,
    /// That of the array before, which `xxd -i` states in a declaration of its own.
    previous_count: Option<u64>,
    line_bytes: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Part {
    Declaration,
    List { closer: char },
    Strings { is_in_quotes: bool },
}

impl Array {
    pub(super) fn new(start: Place, previous_count: Option<u64>) -> Self {
        Self {
            start,
            part: Part::Declaration,
            text: String::new(),
            item_start: start,
            declared_count: None,
            count: 0,
            previous_count,
            line_bytes: Vec::new(),
        }
    }

    /// The first bytes of the current line.
    pub(super) fn line_bytes(&self) -> &[u8] {
        &self.line_bytes
    }

    /// Returns the number of bytes once the declaration has ended.
    pub(super) fn push(
        &mut self,
        character: char,
        place: Place,
        events: &mut Events,
    ) -> Result<Option<u64>, Remark> {
        match (self.part, character) {
            (Part::Declaration, ';') => return self.check_length().map(Some),
            (Part::Declaration, '{') => self.open(Part::List { closer: '}' })?,
            (Part::Declaration, '[') if self.text.trim_end().ends_with('=') => {
                self.open(Part::List { closer: ']' })?
            }
            (Part::Declaration, '"') => self.open(Part::Strings { is_in_quotes: true })?,
            (Part::Declaration, _) if self.text.len() < MAX_DECLARATION => {
                self.text.push(character)
            }
            (Part::Declaration, _) => return Err(self.not_an_array()),
            (Part::List { closer }, _) if character == closer => {
                self.end_item(events)?;
                return self.check_count(place).map(Some);
            }
            (Part::List { .. }, ',' | '，' | '\n') => self.end_item(events)?,
            (Part::List { .. }, _) => self.extend_item(character, place)?,
            (Part::Strings { is_in_quotes }, '"') => {
                self.end_item(events)?;
                self.part = Part::Strings { is_in_quotes: !is_in_quotes };
            }
            (Part::Strings { is_in_quotes: true }, _) => {
                if character == '\\' {
                    self.end_item(events)?;
                }
                self.extend_item(character, place)?;
            }
            (Part::Strings { .. }, ';') => return Ok(Some(self.count)),
            (Part::Strings { .. }, _) if character.is_whitespace() || character == '\\' => {}
            (Part::Strings { .. }, _) => return Err(place.remark("expected `\"` or `;`")),
        }
        if character == '\n' {
            self.line_bytes.clear();
        }
        Ok(None)
    }

    /// Reads the number before a comment, so that `line_bytes` has it.
    pub(super) fn before_comment(&mut self, events: &mut Events) -> Result<(), Remark> {
        if matches!(self.part, Part::List { .. }) { self.end_item(events) } else { Ok(()) }
    }

    /// Checks that the input may end here.
    pub(super) fn finish(&self) -> Result<(), Remark> {
        match self.part {
            Part::Declaration => self.check_length().map(drop),
            Part::Strings { is_in_quotes: false } => Ok(()),
            Part::List { .. } | Part::Strings { .. } => {
                Err(self.start.remark("the input ends inside this array"))
            }
        }
    }

    fn open(&mut self, part: Part) -> Result<(), Remark> {
        let declaration = std::mem::take(&mut self.text);
        let is_array = match declaration.split_once('=') {
            Some((_, value)) => value.trim().is_empty() || words(value).next() == Some("new"),
            None => declaration.contains(['[', '<']),
        };
        if !is_array {
            return Err(self.not_an_array());
        }
        let is_wide = |word: &&str| WIDE_TYPES.split_whitespace().any(|wide| wide == *word);
        if let Some(wide) = words(&declaration).find(is_wide) {
            return Err(self.start.remark(format!(
                "the items are `{wide}`, so the order of their bytes is not known: use an array of bytes"
            )));
        }
        let size = declaration.rsplit_once('[').and_then(|(_, rest)| rest.split_once(']'));
        self.declared_count = size.and_then(|(size, _)| integer(size.trim()));
        self.part = part;
        Ok(())
    }

    fn extend_item(&mut self, character: char, place: Place) -> Result<(), Remark> {
        if self.text.is_empty() {
            self.item_start = place;
        }
        let is_padding = matches!(self.part, Part::List { .. })
            && character.is_whitespace()
            && self.text.chars().next_back().is_none_or(char::is_whitespace);
        if !is_padding {
            self.text.push(character);
        }
        if self.text.len() > MAX_ITEM { Err(self.not_a_byte()) } else { Ok(()) }
    }

    fn end_item(&mut self, events: &mut Events) -> Result<(), Remark> {
        if self.text.is_empty() {
            return Ok(());
        }
        let byte = match self.part {
            Part::Strings { .. } => self.text.strip_prefix("\\x").and_then(hex_byte),
            Part::Declaration | Part::List { .. } => list_byte(self.text.trim_end()),
        };
        let byte = byte.ok_or_else(|| self.not_a_byte())?;
        events.bytes(&[byte]);
        if self.line_bytes.len() < BYTES_IN_LINE {
            self.line_bytes.push(byte);
        }
        self.count += 1;
        self.text.clear();
        Ok(())
    }

    fn check_count(&self, place: Place) -> Result<u64, Remark> {
        match self.declared_count {
            Some(declared) if declared != self.count => Err(place.remark(format!(
                "the array is declared with a size of {declared}, but it has {}",
                self.count
            ))),
            _ => Ok(self.count),
        }
    }

    /// The only other declaration that is taken is `unsigned int name_len = 20`, after an array.
    fn check_length(&self) -> Result<u64, Remark> {
        let (name, value) = self.text.split_once('=').unwrap_or_default();
        let is_length = name.trim_end().to_ascii_lowercase().ends_with("len");
        match (integer(value.trim()).filter(|_| is_length), self.previous_count) {
            (Some(length), Some(count)) if length == count => Ok(count),
            (Some(length), Some(count)) => Err(self
                .start
                .remark(format!("the length is {length}, but the array before it has {count}"))),
            _ => Err(self.not_an_array()),
        }
    }

    fn not_an_array(&self) -> Remark {
        self.start.remark("expected hex digits, or an array such as `char data[] = { 0xe9 };`")
    }

    fn not_a_byte(&self) -> Remark {
        let forms = match self.part {
            Part::Strings { .. } => "`\\xe9`",
            Part::Declaration | Part::List { .. } => "`0xe9` or `233`, with commas between them",
        };
        let item = self.text.trim_end();
        self.item_start.remark(format!("`{item}` is not one byte: write each as {forms}"))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|character: char| !character.is_alphanumeric() && character != '_');
    words.filter(|word| !word.is_empty())
}

/// A number in a list, perhaps after a cast such as `(byte)`.
fn list_byte(item: &str) -> Option<u8> {
    let cast = item.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let number = cast.map_or(item, |(_, number)| number.trim_start()).trim_end_matches(['u', 'U']);
    match (hex_digits(number), number.strip_prefix('-')) {
        (Some(digits), _) => hex_byte(digits),
        (_, Some(size)) => i8::try_from(-i128::from(integer(size)?)).ok().map(i8::cast_unsigned),
        _ => integer(number)?.try_into().ok(),
    }
}

fn hex_digits(number: &str) -> Option<&str> {
    number.strip_prefix("0x").or(number.strip_prefix("0X"))
}

fn hex_byte(digits: &str) -> Option<u8> {
    u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() <= 2)
}

/// `010` is none, since it is 8 in C and 10 in C#.
fn integer(number: &str) -> Option<u64> {
    match hex_digits(number) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => number.parse().ok().filter(|&value| value < 8 || !number.starts_with('0')),
    }
}
