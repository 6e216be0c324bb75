//! What comes before a frame's body, and the sums that every kind of header needs.

use super::{Covers, Int};
use crate::error::Cause;

/// The header of a dialect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FrameHeader {
    pub(crate) id: Int,
    pub(crate) length: Int,
    pub(crate) is_id_first: bool,
    pub(crate) covers: Covers,
    /// The bytes between the two, which are written as zeros and not checked.
    /// A schema has such a header as a struct.
    pub(crate) filler: usize,
}

/// The bytes that one header takes.
#[derive(Clone, Copy)]
pub struct HeaderSize {
    /// All of them.
    pub whole: usize,
    /// Those that follow its length.
    pub after_length: usize,
}

/// The length field of a header.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LengthField {
    /// What it counts.
    pub covers: Covers,
    /// What is added to that count.
    pub offset: i32,
    /// Whether 0 stands for a keep-alive, and so for no other frame.
    pub has_keep_alive: bool,
    /// The greatest number that it holds.
    pub max: i64,
}

impl FrameHeader {
    #[inline]
    pub(crate) const fn new(id: Int, length: Int, is_id_first: bool, covers: Covers) -> Self {
        // Equal bytes get equal headers.
        let covers =
            if is_id_first && matches!(covers, Covers::Rest) { Covers::Body } else { covers };
        Self { id, length, is_id_first, covers, filler: 0 }
    }

    #[inline]
    pub(crate) const fn is_fixed(self) -> bool {
        self.id.fixed_size().is_some() && self.length.fixed_size().is_some()
    }

    #[inline]
    pub(crate) const fn least_size(self) -> usize {
        self.size(0, 0).whole
    }

    #[inline]
    pub(crate) const fn size(self, id: i64, length: i64) -> HeaderSize {
        let others = self.id.size(id) + self.filler;
        let after_length = if self.is_id_first { 0 } else { others };
        HeaderSize { whole: others + self.length.size(length), after_length }
    }

    #[inline]
    pub(crate) const fn length_field(self) -> LengthField {
        LengthField {
            covers: self.covers,
            offset: 0,
            has_keep_alive: false,
            max: self.length.ty.max(),
        }
    }

    /// The size of a whole frame, for a constant. [`LengthField::fit`] finds the same.
    pub(crate) const fn frame_size(self, id: i64, body: usize) -> usize {
        let mut size = self.size(id, 0);
        loop {
            let length = self.length_field().of(body, size);
            let next = self.size(
                id,
                if length < self.length.ty.max() { length } else { self.length.ty.max() },
            );
            if next.whole == size.whole {
                return body.saturating_add(size.whole);
            }
            size = next;
        }
    }
}

impl LengthField {
    /// What it holds for an empty body. That may be negative.
    #[inline]
    const fn beyond_body(self, header: HeaderSize) -> i64 {
        let counted = match self.covers {
            Covers::Body => 0,
            Covers::Rest => header.after_length,
            Covers::Frame => header.whole,
        };
        counted as i64 + self.offset as i64
    }

    #[inline]
    const fn of(self, body: usize, header: HeaderSize) -> i64 {
        let body = if (body as u64) < i64::MAX as u64 { body as i64 } else { i64::MAX };
        body.saturating_add(self.beyond_body(header))
    }

    /// What it holds for a `body`, and the size of the header then. `size_with` gives that size for
    /// any length: one of variable size may count itself.
    #[inline]
    pub(crate) fn fit(
        self,
        body: usize,
        size_with: impl Fn(i64) -> HeaderSize,
    ) -> (Result<i64, Cause>, usize) {
        let (mut size, least) = (size_with(0), usize::from(self.has_keep_alive));
        loop {
            let length = self.of(body, size);
            if (self.offset < 0 || self.has_keep_alive) && length < least as i64 {
                return (Err(Cause::FrameLength { found: length, least }), size.whole);
            }
            let next = size_with(length.min(self.max));
            if next.whole != size.whole {
                size = next;
            } else if length <= self.max {
                return (Ok(length), size.whole);
            } else {
                let uncounted = size.whole as i64 - self.beyond_body(size);
                let allowed = (self.max as u64).saturating_add_signed(uncounted);
                let frame = (body as u64).saturating_add(size.whole as u64);
                return (Err(Cause::FrameTooLarge { size: frame, allowed }), size.whole);
            }
        }
    }

    /// The size of the body, if it holds `found` and the frame is no keep-alive.
    #[inline]
    pub(crate) fn body(self, found: i64, header: HeaderSize) -> Result<usize, Cause> {
        let beyond = self.beyond_body(header);
        match beyond.max(self.has_keep_alive.into()) {
            least if found < least => Err(Cause::FrameLength { found, least: least as usize }),
            _ => Ok(usize::try_from(found.wrapping_sub(beyond) as u64).unwrap_or(usize::MAX)),
        }
    }
}
