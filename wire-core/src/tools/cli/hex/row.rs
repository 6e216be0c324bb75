//! One line of a dump: an offset, bytes, and perhaps those bytes again as text.

/// Spaces that set the offset or the text column apart from the bytes.
pub(super) const WIDE_GAP: usize = 2;
/// No tool puts so many spaces between bytes.
const GAP_AFTER_BYTES: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Offset {
    pub(super) value: u64,
    pub(super) digits: usize,
    pub(super) has_colon: bool,
    /// The spaces after it.
    pub(super) gap: usize,
}

impl Offset {
    /// The offset that `line` may start with, and the rest of the line after the gap.
    pub(super) fn split(line: &str) -> Option<(Self, &str)> {
        let (word, rest) = first_word(line);
        let before_colon = word.strip_suffix(':');
        let digits = before_colon.map_or(word, |word| word.strip_prefix("0x").unwrap_or(word));
        if !(4..=16).contains(&digits.len()) || !is_hex(digits) {
            return None;
        }
        let (value, (gap, rest)) = (u64::from_str_radix(digits, 16).ok()?, skip_gap(rest));
        Some((Self { value, digits: digits.len(), has_colon: before_colon.is_some(), gap }, rest))
    }
}

/// How the text column compares with the bytes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Text {
    Absent,
    Agrees,
    /// It agrees, with only one space before it, as after a paste through a web page.
    AgreesWithoutGap,
    /// It has the right length, as after an edit of the bytes.
    Differs,
    /// What follows the bytes cannot be their text.
    Wrong,
}

pub(super) struct Row<'a> {
    pub(super) offset: Offset,
    pub(super) bytes: Vec<u8>,
    /// The number of bytes in each word. The last may have fewer.
    pub(super) word_size: usize,
    pub(super) text: Text,
    /// The end of the line, from where the bytes stop.
    pub(super) rest: &'a str,
}

impl<'a> Row<'a> {
    /// A text column may look like more bytes, so it is found by what it must say. If it looks like
    /// single bytes, it needs a gap before it, unless the rows above `lack_gap` too.
    pub(super) fn parse(line: &'a str, lack_gap: bool) -> Option<Self> {
        let (offset, mut rest) = Offset::split(line.trim_end())?;
        let word_size = first_word(rest).0.len() / 2;
        let mut bytes = Vec::new();
        // After each word: the number of bytes so far, the gap, and what follows.
        let mut ends = Vec::new();
        loop {
            let (word, after) = first_word(rest);
            let size = word.len() / 2;
            if !(1..=word_size).contains(&size) || word.len() % 2 == 1 || !is_hex(word) {
                break;
            }
            let start = bytes.len();
            bytes.resize(start + size, 0);
            ::hex::decode_to_slice(word, &mut bytes[start..]).ok()?;
            let gap;
            (gap, rest) = skip_gap(after);
            ends.push((bytes.len(), gap, rest));
            if size < word_size || gap >= GAP_AFTER_BYTES {
                break;
            }
        }
        let needs_gap = rest.is_empty() && word_size == 1 && !lack_gap;
        let is_text = |&&(count, gap, text): &&(usize, usize, &str)| {
            !text.is_empty() && (gap >= WIDE_GAP || !needs_gap) && shows(text, &bytes[..count])
        };
        let text = if let Some(&(count, gap, text)) = ends.iter().rev().find(is_text) {
            bytes.truncate(count);
            rest = text;
            if gap >= WIDE_GAP { Text::Agrees } else { Text::AgreesWithoutGap }
        } else if rest.is_empty() || rest.starts_with("// ") {
            Text::Absent
        } else if ends.last().is_some_and(|&(count, gap, _)| gap >= WIDE_GAP && fits(rest, count)) {
            Text::Differs
        } else {
            Text::Wrong
        };
        Some(Self { offset, bytes, word_size, text, rest })
    }

    pub(super) fn has_matching_text(&self) -> bool {
        matches!(self.text, Text::Agrees | Text::AgreesWithoutGap)
    }

    /// The bytes, if each word is a little-endian number.
    pub(super) fn reversed_words(&self) -> Vec<u8> {
        let words = self.bytes.chunks(self.word_size.max(1));
        words.flat_map(|word| word.iter().rev()).copied().collect()
    }
}

/// Whether `text` shows `bytes`. Spaces do not count: tools add them, and editors trim them.
pub(super) fn shows(text: &str, bytes: &[u8]) -> bool {
    let is_shown = |text: &str, has_dots_for_spaces: bool| {
        let mut characters = text.chars().filter(|character| !character.is_whitespace());
        let mut visible = bytes.iter().filter(|&&byte| byte != b' ' || has_dots_for_spaces);
        visible.all(|&byte| match characters.next() {
            Some(character) if byte.is_ascii_graphic() => character == char::from(byte),
            Some(character) => character == '.' || !character.is_ascii(),
            None => false,
        }) && characters.next().is_none()
    };
    [text, without_bars(text)].iter().any(|text| is_shown(text, false) || is_shown(text, true))
}

/// Whether `text` is as long as the text of `count` bytes, which may have a space in the middle.
fn fits(text: &str, count: usize) -> bool {
    let length = without_bars(text).chars().count();
    length == count || count > 8 && length == count + 1
}

/// `hexdump` prints `|text|`, and `od` prints `>text<`.
fn without_bars(text: &str) -> &str {
    let between = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('|', '|'), ('>', '<')].into_iter().find_map(between).unwrap_or(text)
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

fn skip_gap(text: &str) -> (usize, &str) {
    let rest = text.trim_start();
    let spaces = text[..text.len() - rest.len()].chars();
    (spaces.map(|space| if space == '\t' { WIDE_GAP } else { 1 }).sum(), rest)
}

fn is_hex(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_hexdigit())
}
