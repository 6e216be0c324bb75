//! How the end of a collection or string is found, with every width and byte order spelled out.

use super::{Encoding, Int, IntForm, IntType, PrefixInt, Terminator};

/// What the `count` or `len` key of a field says, where that is no prefix.
#[derive(Clone, Copy)]
pub enum End {
    /// The format decides.
    Usual,
    /// `count = rest` or `len = rest`
    Rest,
    /// `count = until(B)`
    Until(Terminator),
    /// `count = flagged`
    Flagged,
    /// `count = from(n)` or `len = from(n)`
    From,
}

/// How the end of a collection is found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Count {
    Prefix(PrefixInt),
    /// The items fill the rest of the input or frame.
    Rest,
    /// These bytes stand where the next item would start.
    Until(Terminator),
    /// This bool is true before each item, and false at the end.
    Flagged(Int),
    /// An earlier field holds the count.
    From,
}

/// How the end of a string is found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "schema", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", serde(rename_all = "snake_case"))]
pub(crate) enum Length {
    Prefix(PrefixInt),
    /// The prefix also counts the zero unit after the text.
    WithNul(PrefixInt),
    /// The prefix counts UTF-16 units.
    Units(PrefixInt),
    Nul,
    Nul32,
    Fixed(usize),
    /// An earlier field holds the length.
    From,
    /// The text fills the rest of the input or frame.
    Rest,
}

impl Count {
    /// Whether it is always known before the items.
    pub(crate) const fn is_known_first(self) -> bool {
        matches!(self, Self::Prefix(_) | Self::From)
    }

    /// The bytes that a collection of `count` items takes, apart from the items.
    #[inline]
    pub(crate) const fn size(self, count: usize) -> usize {
        match self {
            Self::Prefix(prefix) => prefix.size(count),
            Self::Rest | Self::From => 0,
            Self::Until(end) => end.bytes().len(),
            Self::Flagged(flag) => count.wrapping_add(1).wrapping_mul(flag.ty.size),
        }
    }

    /// Whether items of no bytes could not be counted.
    #[inline]
    pub(crate) const fn needs_bytes(self) -> bool {
        matches!(self, Self::Rest | Self::Until(_))
    }

    #[inline]
    pub(crate) const fn prefix(self) -> Option<PrefixInt> {
        if let Self::Prefix(prefix) = self { Some(prefix) } else { None }
    }
}

impl Length {
    #[inline]
    pub(crate) const fn prefix(self) -> Option<PrefixInt> {
        match self {
            Self::Prefix(prefix) | Self::WithNul(prefix) | Self::Units(prefix) => Some(prefix),
            Self::Nul | Self::Nul32 | Self::Fixed(_) | Self::From | Self::Rest => None,
        }
    }

    /// Why no string in `encoding` can end so, if none can.
    pub(crate) const fn conflict(self, encoding: Encoding, is_lossy: bool) -> Option<&'static str> {
        match (encoding, self) {
            _ if is_lossy && !encoding.can_be_lossy() => {
                Some("`lossy` is only for UTF-8 and UTF-16: remove it, or change `text`")
            }
            (Encoding::FString(endian), Self::Prefix(prefix))
                if !prefix.is_nullable
                    && matches!(prefix.int.ty, IntType::I32)
                    && matches!(prefix.int.form, IntForm::Fixed(own) if own as u8 == endian as u8) =>
            {
                None
            }
            (Encoding::FString(_), _) => {
                Some("an FString takes no `len`: add `text = utf8` or `text = utf16`")
            }
            (Encoding::Utf16(_), Self::Fixed(size)) if size % 2 == 1 => {
                Some("UTF-16 needs an even `len`, which counts bytes")
            }
            (_, Self::WithNul(prefix) | Self::Units(prefix)) if prefix.is_nullable => {
                Some("only a plain length can have `+ 1`")
            }
            (Encoding::Utf8 | Encoding::Narrow(_), Self::Units(_)) => {
                Some("`len = units(...)` counts UTF-16 units: add `text = utf16`")
            }
            _ => None,
        }
    }

    /// What the prefix counts for `bytes` of text.
    #[inline]
    pub(crate) const fn counted(self, encoding: Encoding, bytes: usize) -> usize {
        match self {
            Self::Units(_) => bytes / 2,
            _ => bytes.saturating_add(self.terminator_size(encoding)),
        }
    }

    /// The bytes of the NUL that ends the text, if one does.
    #[inline]
    pub(crate) const fn terminator_size(self, encoding: Encoding) -> usize {
        match self {
            Self::Nul | Self::WithNul(_) => encoding.unit_size(),
            Self::Nul32 => 4,
            Self::Prefix(_) | Self::Units(_) | Self::Fixed(_) | Self::From | Self::Rest => 0,
        }
    }

    /// Whether a reader stops at the first zero unit.
    #[inline]
    pub(crate) const fn stops_at_nul(self) -> bool {
        matches!(self, Self::Nul | Self::Nul32 | Self::Fixed(_))
    }

    /// The most bytes of text that it can state.
    #[inline]
    pub(crate) const fn room(self, encoding: Encoding) -> usize {
        match self {
            Self::Prefix(prefix) => prefix.max(),
            Self::WithNul(prefix) => prefix.max() - encoding.unit_size(),
            Self::Units(prefix) => prefix.max().saturating_mul(2),
            Self::Fixed(size) => size,
            Self::Nul | Self::Nul32 | Self::From | Self::Rest => usize::MAX,
        }
    }

    /// The bytes that a string with `bytes` of text takes, unless it is an `FString`.
    #[inline]
    pub(crate) const fn size(self, encoding: Encoding, bytes: usize) -> usize {
        let terminated = bytes.saturating_add(self.terminator_size(encoding));
        match (self, self.prefix()) {
            (Self::Fixed(size), _) => size,
            (_, Some(prefix)) => {
                terminated.saturating_add(prefix.size(self.counted(encoding, bytes)))
            }
            (_, None) => terminated,
        }
    }
}
