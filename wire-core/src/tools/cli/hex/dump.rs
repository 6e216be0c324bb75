//! The rows of a dump, each checked against the offsets before it.

use super::row::{Row, without_bars};

const SWAPPED: &str = "these are words of several bytes, which `hexdump`, `od -x` and `xxd -e` \
    print with the bytes swapped: use `hexdump -C`, `od -Ax -tx1z` or `xxd`";
const MAYBE_SWAPPED: &str = "each word is read from left to right; if this is from `xxd -e`, \
    which swaps the bytes and looks the same, leave out `-e`";
const UNKNOWN_RADIX: &str = "offsets of seven digits may be octal, decimal or hex: \
    use `od -Ax -tx1z`, `hexdump -C` or `xxd`";
const TEXT_DIFFERS: &str = "the text column does not agree with the bytes; the bytes are used";
const NOT_TEXT: &str = "expected more bytes, or a text column that shows those of this row";
const TURN: &str = "the other side of the connection starts here, in the middle of a frame or \
    value: copy only one direction of the stream";
const STRAY_STAR: &str = "a `*` needs a row before it, and an offset after it";

/// A warning, or a mistake.
type Outcome = Result<Option<&'static str>, String>;

#[derive(Default)]
pub(super) struct Dump {
    /// The digits of its first offset, and whether a colon follows them.
    style: (usize, bool),
    start: u64,
    end: u64,
    /// Wireshark's "Follow stream" indents one direction, and counts its bytes separately.
    other_end: Option<u64>,
    indent: usize,
    last_row: Vec<u8>,
    pub(super) has_text: bool,
    has_star: bool,
    /// The rows that are still to come, with how often. They may be more than fits in memory.
    waiting: Vec<(Vec<u8>, u64)>,
}

impl Dump {
    pub(super) fn start(&mut self, row: &Row<'_>) -> Outcome {
        self.check_no_star()?;
        if row.digits == 7 && !row.has_colon && row.word_size == 1 {
            return Err(UNKNOWN_RADIX.into());
        }
        let (style, start) = ((row.digits, row.has_colon), row.offset);
        *self = Self { style, start, end: start, indent: row.indent, ..Self::default() };
        self.push(row, true)
    }

    /// Whether the offset is written like those before it, which get longer when they must.
    pub(super) fn goes_on_with(&self, row: &Row<'_>) -> bool {
        let has_grown = row.digits > self.style.0 && (row.offset == self.end || self.has_star);
        !self.last_row.is_empty() && (self.style == (row.digits, row.has_colon) || has_grown)
    }

    pub(super) fn push(&mut self, row: &Row<'_>, is_between_frames: bool) -> Outcome {
        let doubt = check_bytes(row)?;
        let has_moved = std::mem::replace(&mut self.indent, row.indent) != row.indent;
        // A paste often loses the indent of its first line.
        let can_turn = self.other_end.is_some() || row.offset != self.end && !self.has_star;
        if has_moved && can_turn && self.style == (8, false) {
            is_between_frames.then_some(()).ok_or(TURN)?;
            self.end = self.other_end.replace(self.end).unwrap_or(row.offset);
        }
        let (found, end, digits) = (row.offset, self.end, row.digits);
        let above = std::mem::replace(&mut self.last_row, row.bytes.clone());
        let starts_again = !row.bytes.is_empty() && [0, self.start].contains(&found);
        let count = match (
            std::mem::take(&mut self.has_star),
            found.checked_sub(end),
            above.len() as u64,
        ) {
            (true, Some(skipped @ 1..), size) if skipped % size == 0 => skipped / size,
            (false, ..) if found == end || starts_again => 0,
            _ => {
                return Err(format!(
                    "the offset is {found:0digits$x}, but the bytes before it end at {end:0digits$x}: \
                    a row is missing or changed, or the offsets are not hex"
                ));
            }
        };
        self.waiting = vec![(row.bytes.clone(), 1), (above, count)];
        (self.end, self.has_text) = (row.end(), !row.text.is_empty());
        Ok(doubt)
    }

    pub(super) fn push_star(&mut self) -> Outcome {
        self.has_star = true;
        if self.last_row.is_empty() { Err(STRAY_STAR.into()) } else { Ok(None) }
    }

    pub(super) fn check_no_star(&self) -> Result<(), String> {
        if self.has_star { Err(STRAY_STAR.into()) } else { Ok(()) }
    }

    /// The bytes of the next row that has been read.
    pub(super) fn next_row(&mut self) -> Option<&[u8]> {
        self.waiting.retain(|(_, count)| *count > 0);
        let (row, count) = self.waiting.last_mut()?;
        *count -= 1;
        Some(row)
    }
}

/// Refuses a row whose bytes cannot be known, and returns a warning if they may be others.
fn check_bytes(row: &Row<'_>) -> Result<Option<&'static str>, &'static str> {
    let words = row.bytes.chunks(row.word_size.max(1));
    let swapped: Vec<u8> = words.flat_map(|word| word.iter().rev()).copied().collect();
    // `xxd -e` aligns a short word to the right.
    if row.word_size > 1 && !row.bytes.is_empty() && (!row.has_colon || row.gap > 2) {
        return Err(SWAPPED);
    }
    // The text of a long row may have a space in the middle.
    let extra = without_bars(row.text).chars().count().checked_sub(row.bytes.len());
    match (row.allows(&row.bytes), row.allows(&swapped)) {
        (true, true) if row.word_size == 4 && swapped != row.bytes => Ok(Some(MAYBE_SWAPPED)),
        (true, _) => Ok(None),
        (false, true) => Err(SWAPPED),
        _ if extra == Some(0) || extra == Some(1) && row.bytes.len() > 8 => Ok(Some(TEXT_DIFFERS)),
        _ => Err(NOT_TEXT),
    }
}
