//! The limit on nesting, which protects the stack.

/// Each this many bytes of an item count as one more level, since it is moved through the stack.
const BYTES_PER_LEVEL: usize = 512;
/// Leaves room under the default limit for a huge item in a huge item, with collections in that.
const MOST_LEVELS_PER_ITEM: usize = 60;

/// How much deeper a value may nest. [`Encode::wire_size`](crate::Encode::wire_size) passes it on,
/// so that sizing cannot overflow the stack.
#[derive(Clone, Copy, Debug)]
pub struct Depth(pub(crate) usize);

impl Depth {
    /// The depth behind a heap pointer to items of `item_size` bytes, if the limit allows it.
    #[inline]
    pub(crate) fn descend(self, item_size: usize) -> Option<Self> {
        self.0.checked_sub(levels_of(item_size)).map(Self)
    }
}

#[inline]
pub(crate) fn levels_of(item_size: usize) -> usize {
    (1 + item_size / BYTES_PER_LEVEL).min(MOST_LEVELS_PER_ITEM)
}
