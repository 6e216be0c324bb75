//! The fields before a frame's body. Code elsewhere goes through them in order, and acts on their marks.

use super::Int;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FrameHeader {
    /// In the order in which they travel.
    pub(crate) fields: [HeaderField; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HeaderField {
    pub(crate) mark: FieldMark,
    pub(crate) int: Int,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldMark {
    Id,
    Length(Covers),
}

/// What a frame's length counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Covers {
    Body,
    Frame,
}

impl FrameHeader {
    #[inline]
    pub(crate) const fn new(id: Int, length: Int, is_id_first: bool, covers: Covers) -> Self {
        let id = HeaderField { mark: FieldMark::Id, int: id };
        let length = HeaderField { mark: FieldMark::Length(covers), int: length };
        Self { fields: if is_id_first { [id, length] } else { [length, id] } }
    }

    #[inline]
    pub(crate) const fn is_id_first(self) -> bool {
        matches!(self.fields[0].mark, FieldMark::Id)
    }

    #[inline]
    pub(crate) const fn id(self) -> Int {
        self.fields[!self.is_id_first() as usize].int
    }

    #[inline]
    pub(crate) const fn length(self) -> Int {
        self.fields[self.is_id_first() as usize].int
    }

    #[inline]
    pub(crate) const fn size(self) -> usize {
        self.id().size(0) + self.length().size(0)
    }

    /// What the length field holds for an empty body.
    #[inline]
    pub(crate) const fn least_length(self) -> usize {
        match self.fields[self.is_id_first() as usize].mark {
            FieldMark::Length(Covers::Frame) => self.size(),
            FieldMark::Length(Covers::Body) | FieldMark::Id => 0,
        }
    }

    /// The size of the largest frame that the length field can state.
    #[inline]
    pub(crate) const fn largest_frame(self) -> u64 {
        self.length().ty.max() as u64 + (self.size() - self.least_length()) as u64
    }
}
