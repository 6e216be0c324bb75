//! Tells the forms of hex text apart. An offset is hex digits too, so a line is taken for a row of
//! a dump only where something more says so: a colon, a text column, Wireshark's own spacing, or
//! the offset of the next line.

use super::dump::SWAPPED_WORDS;
use super::plain;
use super::row::{Offset, Row, Text, WIDE_GAP, first_word};

/// The bytes in a full row, unless the tool was told otherwise.
const FULL_ROW: usize = 16;
/// The digits of an offset from Wireshark's "Copy as hex dump", and the spaces after it.
const WIRESHARK: (usize, usize) = (4, 3);
/// The digits of an offset from `od -Ax`.
const OD: usize = 6;
/// Those of `od` with octal or decimal offsets, and of `hexdump` without `-C`.
const UNKNOWN_RADIX: usize = 7;
const MAX_FIRST_OFFSET: usize = 8;

const NOT_HEX_OFFSETS: &str = "offsets of seven digits may be octal, decimal or hex: \
    use `od -Ax -tx1z`, `hexdump -C` or `xxd`";

/// A form that is read a character at a time, so its lines may have any length.
pub(super) enum Form {
    Plain,
    Array,
}

impl Form {
    /// The form of a line that begins with `start`, unless it may be a row or more of it must be
    /// seen. The rest of the line never changes an answer, so pieces of any size read the same.
    pub(super) fn of(start: &str, is_whole: bool, expects_row: bool) -> Option<Self> {
        let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
        let name = start.split(|character| !is_in_name(character)).next().unwrap_or_default();
        let most = if expects_row { 2 * MAX_FIRST_OFFSET } else { MAX_FIRST_OFFSET };
        let digits = name.strip_prefix("0x").unwrap_or(name);
        if digits.bytes().take_while(|&byte| plain::allows(byte.into())).count() > most {
            return Some(Self::Plain);
        }
        if !name.chars().all(plain::allows) && !name.starts_with(|first: char| first.is_numeric()) {
            return (start.contains(['=', '{']) && !start.starts_with("Filter: "))
                .then_some(Self::Array);
        }
        let (word, rest) = first_word(start);
        let may_grow = !is_whole && rest.is_empty();
        if start.starts_with(['*', '=']) || may_grow && word.trim_end_matches(':') == name {
            return None;
        }
        let Some((offset, rest)) = Offset::split(start) else { return Some(Self::Plain) };
        let is_set_apart = offset.value == 0 || offset.gap >= WIDE_GAP || offset.digits == OD;
        let has_words =
            first_word(rest).0.len() > 2 && ![OD, UNKNOWN_RADIX].contains(&offset.digits);
        let may_be_row =
            expects_row || offset.has_colon || rest.is_empty() || is_set_apart && !has_words;
        (!may_be_row).then_some(Self::Plain)
    }
}

/// Whether a line is the first row of a dump.
pub(super) enum FirstRow {
    Yes(Offset),
    No,
    /// The next line will tell.
    Undecided,
    /// It is from a dump whose bytes cannot be known, for this reason.
    Refused(&'static str),
}

impl FirstRow {
    pub(super) fn judge(line: &str, follows_plain: bool) -> Self {
        let Some(row) = Row::parse(line, false) else { return Self::No };
        let Row { offset, word_size, text, .. } = row;
        let (is_zero, is_wide) = (offset.value == 0, offset.gap >= WIDE_GAP);
        let is_full = row.bytes.len() == FULL_ROW;
        if offset.has_colon {
            let is_row = is_zero || !follows_plain || row.has_matching_text();
            return if is_row { Self::Yes(offset) } else { Self::No };
        }
        if is_zero && offset.digits == UNKNOWN_RADIX && line.trim_end().len() > offset.digits {
            return Self::Refused(if word_size == 2 { SWAPPED_WORDS } else { NOT_HEX_OFFSETS });
        }
        if row.bytes.is_empty() {
            return Self::No;
        }
        let is_plain = row.rest.chars().all(plain::allows) || row.rest.starts_with('/');
        let is_row = match text {
            Text::Agrees | Text::AgreesWithoutGap => word_size == 1 || !is_plain,
            Text::Differs => !is_plain,
            Text::Wrong => !is_plain && is_zero,
            Text::Absent => {
                let is_odd = offset.digits % 2 == 1;
                let is_wireshark = (offset.digits, offset.gap) == WIRESHARK && !follows_plain;
                is_zero && (is_odd || is_wireshark && row.bytes.len() <= FULL_ROW)
            }
        };
        let may_be_row = match (offset.digits, word_size) {
            (OD, 1 | 2 | 4 | 8) => is_zero || is_full,
            (_, 1) => is_zero && (is_wide || is_full) || is_wide && is_full && is_aligned(offset),
            _ => false,
        };
        match (is_row, may_be_row && text == Text::Absent) {
            (true, _) => Self::Yes(offset),
            (false, true) => Self::Undecided,
            (false, false) => Self::No,
        }
    }
}

/// The offset of an undecided `line`, if the `next` line shows that it is a row.
pub(super) fn confirm(line: &str, next: Option<&str>, follows_plain: bool) -> Option<Offset> {
    let Row { offset, bytes, word_size, .. } = Row::parse(line, false)?;
    let next_offset = next.and_then(Offset::split).map(|(next, _)| next);
    let next_offset = next_offset.filter(|next| next.digits == offset.digits && !next.has_colon);
    // `od` fills up its last word.
    let end = offset.value.saturating_add(bytes.len() as u64);
    let goes_on = next_offset
        .is_some_and(|next| end.checked_sub(next.value).is_some_and(|pad| pad < word_size as u64));
    // `tshark` prints two spaces where Wireshark prints three.
    let is_tshark = (offset.value, offset.digits) == (0, WIRESHARK.0) && offset.gap >= WIDE_GAP;
    let is_alone = next.is_none() || next_offset.is_some_and(|next| next.value == 0);
    let is_whole_dump = is_tshark && is_alone && !follows_plain && bytes.len() <= FULL_ROW;
    let is_repeated = next.is_some_and(|next| next.trim_end() == "*");
    (goes_on || is_whole_dump || is_repeated).then_some(offset)
}

/// Whether a line that is read as plain digits looks much like a row.
pub(super) fn is_spaced_like_a_row(line: &str) -> bool {
    Row::parse(line, false).is_some_and(|Row { offset, word_size, bytes, .. }| {
        let is_od = offset.digits == OD && bytes.len() == FULL_ROW;
        let is_first = offset.value == 0 && (offset.gap >= WIDE_GAP || is_od);
        // `0100` is more often the number 1 than an offset.
        let is_later = (offset.digits, offset.gap) == WIRESHARK
            && is_aligned(offset)
            && (offset.value < 0x100 || bytes.len() == FULL_ROW);
        word_size == 1 && !offset.has_colon && (is_first || is_later)
    })
}

pub(super) fn starts_with_zero_offset(line: &str) -> bool {
    Offset::split(line).is_some_and(|(offset, _)| offset.value == 0)
}

/// The lines around the dump of `tshark -z follow,tcp,hex,0`.
pub(super) fn is_tshark_heading(line: &str) -> bool {
    line.trim_end().bytes().all(|byte| byte == b'=')
        || ["Follow: ", "Filter: ", "Node 0: ", "Node 1: "].iter().any(|key| line.starts_with(key))
}

fn is_aligned(offset: Offset) -> bool {
    offset.value.is_multiple_of(FULL_ROW as u64)
}
