//! The bytes that end a list, and the search for items that could be taken for them.

use core::fmt;

/// The bytes of `count = until(...)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terminator {
    bytes: [u8; Self::MAX_SIZE],
    size: u8,
}

impl Terminator {
    pub(crate) const MAX_SIZE: usize = 8;

    /// From the `size` low bytes of `word`, the lowest first. A type's parameter cannot be a slice.
    pub const fn of_word(word: u64, size: usize) -> Self {
        Self::new(word.to_le_bytes().split_at(size).0).expect("the derive checks the size")
    }

    pub(crate) const fn new(bytes: &[u8]) -> Option<Self> {
        if bytes.is_empty() || bytes.len() > Self::MAX_SIZE {
            return None;
        }
        let mut own = Self { bytes: [0; Self::MAX_SIZE], size: bytes.len() as u8 };
        own.bytes.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
        Some(own)
    }

    #[inline]
    pub(crate) const fn bytes(&self) -> &[u8] {
        self.bytes.split_at(self.size as usize).0
    }
}

/// Prints as `byte 0x0a` or `bytes 0x0d 0x0a`.
impl fmt::Display for Terminator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.size == 1 { "byte" } else { "bytes" })?;
        self.bytes().iter().try_for_each(|byte| write!(f, " {byte:#04x}"))
    }
}

/// Follows the bytes of a list as they are written. An item may be shorter than the terminator, so a
/// match can run on into later items, and into the terminator itself.
#[derive(Default)]
pub(crate) struct FalseEnds {
    /// Bit `n` is set if an item began `n` bytes ago, and those bytes are the terminator's first.
    open: u8,
}

impl FalseEnds {
    /// Takes the next item. If a reader would now find `end` too early, it returns how many bytes
    /// before this item that is.
    #[inline]
    pub(crate) fn in_item(&mut self, end: Terminator, item: &[u8]) -> Option<usize> {
        if self.open == 0 && item.len() >= end.bytes().len() {
            return item.starts_with(end.bytes()).then_some(0);
        }
        self.open |= 1;
        self.follow(end, item)
    }

    /// The same for the terminator, after the last item.
    #[inline]
    pub(crate) fn at_end(&mut self, end: Terminator) -> Option<usize> {
        self.follow(end, end.bytes())
    }

    #[inline]
    fn follow(&mut self, end: Terminator, bytes: &[u8]) -> Option<usize> {
        let mut earlier = core::mem::take(&mut self.open);
        while let Some(matched) = earlier.checked_ilog2() {
            earlier ^= 1 << matched;
            let wanted = &end.bytes()[matched as usize..];
            if bytes.starts_with(wanted) {
                return Some(matched as usize);
            }
            if wanted.starts_with(bytes) {
                self.open |= 1 << matched << bytes.len();
            }
        }
        None
    }
}
