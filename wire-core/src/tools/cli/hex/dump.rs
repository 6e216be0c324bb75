//! The rows of a dump, each checked against the offsets before it.

use super::events::{Event, Events, Place, Remark};
use super::row::{Offset, Row, Text, shows};

pub(super) const SWAPPED_WORDS: &str = "these are words of several bytes, which `hexdump`, \
    `od -x` and `xxd -e` print with the bytes swapped: use `hexdump -C`, `od -Ax -tx1z` or `xxd`";
const MAYBE_SWAPPED: &str = "each word is read from left to right; if this is from `xxd -e`, \
    which swaps the bytes and looks the same, leave out `-e`";
const TEXT_DIFFERS: &str = "the text column does not agree with the bytes; the bytes are used";

pub(super) struct Dump {
    first: Offset,
    side: Side,
    /// Wireshark's "Follow stream" indents one direction, and counts its bytes separately.
    other_side: Option<Side>,
    last_row: Vec<u8>,
    /// A `*` that waits for the next offset.
    star: Option<Place>,
    text_lacks_gap: bool,
    /// Whether a text column has shown that the bytes of a word are in order.
    is_order_known: bool,
}

#[derive(Clone, Copy)]
struct Side {
    indent: usize,
    next_offset: u64,
}

impl Dump {
    /// A dump whose first row is at `place`. That row is still to be pushed.
    pub(super) fn new(first: Offset, place: Place) -> Self {
        Self {
            first,
            side: Side { indent: place.column, next_offset: first.value },
            other_side: None,
            last_row: Vec::new(),
            star: None,
            text_lacks_gap: false,
            is_order_known: false,
        }
    }

    /// Whether `offset` is written like those of this dump, which get longer when they must.
    pub(super) fn has_style_of(&self, offset: Offset) -> bool {
        let has_grown = offset.digits > self.first.digits
            && offset.value >> (4 * (offset.digits - 1)) != 0
            && (offset.value == self.side.next_offset || self.star.is_some());
        offset.has_colon == self.first.has_colon
            && (offset.digits == self.first.digits || has_grown)
    }

    pub(super) fn push_star(&mut self, place: Place) {
        self.star = Some(place);
    }

    /// Reads a line that starts with an offset, and tells whether more rows may follow.
    pub(super) fn push(
        &mut self,
        line: &str,
        place: Place,
        events: &mut Events,
    ) -> Result<bool, Remark> {
        let row = Row::parse(line, self.text_lacks_gap)
            .ok_or_else(|| place.remark("expected the offset of a row"))?;
        let text_place = place.after(&line[..line.trim_end().len() - row.rest.len()]);
        self.check_order(&row, place, events)?;
        match row.text {
            Text::Wrong => {
                let cause = "expected more bytes, or a text column that shows those of this row";
                return Err(text_place.remark(cause));
            }
            Text::Differs => events.warn(text_place, TEXT_DIFFERS),
            Text::AgreesWithoutGap => self.text_lacks_gap = true,
            Text::Absent | Text::Agrees => {}
        }
        self.choose_side(row.offset, place, events);
        self.move_to(&row, place, events)?;
        events.bytes(&row.bytes);
        self.side.next_offset = row.offset.value.saturating_add(row.bytes.len() as u64);
        self.last_row = row.bytes;
        Ok(!self.last_row.is_empty())
    }

    /// Checks that something other than a row may come next.
    pub(super) fn check_complete(&self) -> Result<(), Remark> {
        let cause = "no offset follows this `*`, so the number of repeated rows is not known";
        self.star.map_or(Ok(()), |star| Err(star.remark(cause)))
    }

    fn check_order(
        &mut self,
        row: &Row<'_>,
        place: Place,
        events: &mut Events,
    ) -> Result<(), Remark> {
        if row.word_size < 2 || row.bytes.is_empty() {
            return Ok(());
        }
        let reversed = row.reversed_words();
        let may_be_swapped = row.text == Text::Absent || shows(row.rest, &reversed);
        // `xxd -e` aligns a short word to the right.
        let is_aligned_right = row.offset.gap > 2;
        let text_says_so = may_be_swapped && matches!(row.text, Text::Differs | Text::Wrong);
        if !row.offset.has_colon || is_aligned_right || text_says_so {
            return Err(place.remark(SWAPPED_WORDS));
        }
        self.is_order_known |= !may_be_swapped;
        if row.word_size == 4 && !self.is_order_known && reversed != row.bytes {
            events.warn(place, MAYBE_SWAPPED);
        }
        Ok(())
    }

    fn choose_side(&mut self, offset: Offset, place: Place, events: &mut Events) {
        let (indent, is_like_wireshark) = (place.column, offset.digits == 8 && !offset.has_colon);
        if indent == self.side.indent || !is_like_wireshark || self.star.is_some() {
            return;
        }
        let side = match self.other_side {
            Some(other) if other.indent == indent => other,
            None if offset.value != self.side.next_offset => {
                Side { indent, next_offset: offset.value }
            }
            // A paste often loses the indent of its first line.
            _ => return self.side.indent = indent,
        };
        self.other_side = Some(std::mem::replace(&mut self.side, side));
        events.push(Event::OtherDirection(place));
    }

    /// Checks the offset of `row`, and fills in what a `*` before it stands for.
    fn move_to(&mut self, row: &Row<'_>, place: Place, events: &mut Events) -> Result<(), Remark> {
        let (Offset { value: found, digits, .. }, expected) = (row.offset, self.side.next_offset);
        if self.star.take().is_some() {
            let size = self.last_row.len() as u64;
            let Some(skipped @ 1..) = found.checked_sub(expected).filter(|gap| gap % size == 0)
            else {
                return Err(place.remark(format!(
                    "the `*` cannot fill the bytes from {expected:0digits$x} to {found:0digits$x} with rows of {size}"
                )));
            };
            events.push(Event::Repeat { row: self.last_row.clone(), count: skipped / size });
            return Ok(());
        }
        let starts_again = !row.bytes.is_empty() && [0, self.first.value].contains(&found);
        if found == expected || starts_again {
            return Ok(());
        }
        Err(place.remark(format!(
            "the offset is {found:0digits$x}, but the bytes before it end at {expected:0digits$x}: \
            a row is missing or changed, or the offsets are not hex"
        )))
    }
}
