//! A type that looks like one which some library writes in its own way. Under that library's dialect,
//! it is refused until a key says which bytes are meant.

use super::Result;
use crate::dialect::{Dialect, Format, IntType};
use crate::error::{Cause, Slot};
use crate::{Mark, Reader, Writer};

/// What the type looks like.
#[derive(Clone, Copy)]
pub enum Doubt {
    /// An enum with no `tag`, whose `repr` is an integer of this size.
    Repr {
        /// In bytes.
        size: usize,
        /// Whether it has a sign.
        is_signed: bool,
    },
    /// Unity's `Vector2Int` or `Vector3Int`, with no `int`.
    UnityInts,
}

const UNITY_INTS: &str = "Mirror does not compress the integers of Unity's `Vector2Int` and `Vector3Int`: \
    give the struct `int = fixed` if it is that type, or `int = mirror` if it is your own";

impl Doubt {
    #[inline]
    pub(super) const fn refusal(self, format: Format) -> Option<Cause> {
        match self {
            Self::Repr { size, is_signed } if format.contradicts(IntType { size, is_signed }) => {
                let client = format.value_int(IntType { size, is_signed });
                Some(Cause::BaseType { client, tag: format.tag_int() })
            }
            Self::UnityInts if format.copies_ints() => Some(Cause::Unsupported(UNITY_INTS)),
            Self::Repr { .. } | Self::UnityInts => None,
        }
    }

    /// Comes before each write.
    #[inline]
    pub fn check_write<D: Dialect>(self, writer: &Writer<'_>) -> Result {
        self.check::<D>(writer.slot(), writer.mark())
    }

    /// Comes before each read.
    #[inline]
    pub fn check_read<D: Dialect>(self, reader: &Reader<'_, '_>) -> Result {
        self.check::<D>(reader.slot(), reader.mark())
    }

    #[inline]
    fn check<D: Dialect>(self, slot: Slot<'_>, start: Mark) -> Result {
        if const { !D::FORMAT.follows_base_types && !D::FORMAT.copies_ints() } {
            return Ok(());
        }
        self.refusal(D::FORMAT).map_or(Ok(()), |cause| Err(slot.fail(start, cause)))
    }
}
