//! Reads a packet one value at a time.

use crate::dialect::{BaseData, Dialect};
use crate::{Codec, Decode, Result};
use core::fmt;

/// Reads a packet piece by piece. Made by [`Codec::cursor`]; the limits apply to each piece.
///
/// ```
/// use wire_core::{Codec, dialect::BaseData};
///
/// let mut cursor = Codec::<BaseData>::new().cursor(b"\x01\x02\0\0\0hi!");
/// if cursor.read::<bool>()? {
///     assert_eq!(cursor.read::<&str>()?, "hi");
/// }
/// assert_eq!(cursor.position(), 7);
/// assert_eq!(cursor.remaining(), b"!");
/// # Ok::<(), wire_core::Error>(())
/// ```
pub struct Cursor<'de, D = BaseData> {
    codec: Codec<D>,
    input: &'de [u8],
    position: usize,
}

impl<D: Dialect> Codec<D> {
    /// Starts to read `input` one value at a time.
    pub fn cursor<'de>(&self, input: &'de [u8]) -> Cursor<'de, D> {
        Cursor { codec: *self, input, position: 0 }
    }
}

impl<'de, D: Dialect> Cursor<'de, D> {
    /// Reads the next value. On error the cursor stays where it was, and the error's offset counts
    /// from the start of the whole input.
    #[inline]
    pub fn read<T: Decode<'de>>(&mut self) -> Result<T> {
        let Self { codec, input, position } = self;
        codec.limits.read::<T, T>(
            input,
            *position,
            Codec::<D>::is_cheap_to_repeat::<T>(),
            |reader| {
                let value = reader.whole::<T, D>()?;
                *position = input.len() - reader.remaining().len();
                Ok(value)
            },
        )
    }

    /// How many bytes have been read.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The bytes not yet read.
    pub fn remaining(&self) -> &'de [u8] {
        &self.input[self.position..]
    }
}

impl<D> Clone for Cursor<'_, D> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<D> fmt::Debug for Cursor<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cursor")
            .field("codec", &self.codec)
            .field("position", &self.position)
            .field("remaining", &(self.input.len() - self.position))
            .finish()
    }
}
