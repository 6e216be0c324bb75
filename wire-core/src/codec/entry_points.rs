//! [`Codec`], where every read and write starts.

use super::SizedWrite;
use super::limits::Limits;
use crate::dialect::context::Item;
use crate::dialect::{BaseData, Dialect};
use crate::error::{Cause, Slot};
use crate::{Decode, Depth, Encode, Failed, Reader, Result, Writer, attempt};
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;

/// Larger outputs take the slower way to allocate, which can report failure.
const MODEST_OUTPUT: usize = 1 << 20;

/// A dialect and limits, with which to read and write. Name the dialect even if it is the default,
/// as in `Codec::<BaseData>::new()`.
///
/// ```
/// use wire_core::{Codec, dialect::Pdl};
///
/// const CODEC: Codec<Pdl> = Codec::new().max_depth(32).max_memory(1 << 20);
///
/// assert_eq!(CODEC.to_vec("a")?, [2, 0, b'a', 0]);
/// assert_eq!(CODEC.from_slice::<String>(&[2, 0, b'a', 0])?, "a");
/// # Ok::<(), wire_core::Error>(())
/// ```
pub struct Codec<D = BaseData> {
    pub(crate) limits: Limits,
    dialect: PhantomData<fn() -> D>,
}

#[allow(clippy::wrong_self_convention, reason = "named as the free functions are")]
impl<D: Dialect> Codec<D> {
    /// A codec with the default limits.
    pub const fn new() -> Self {
        Self { limits: Limits::DEFAULT, dialect: PhantomData }
    }

    /// Limits heap nesting, on read and on write. The default is 128 levels.
    ///
    /// A pointer or a non-empty collection is one level, and one more for each 512 bytes of its
    /// item's size in memory, up to 60. So is a `via` type whose size varies.
    ///
    /// The default fits a 2 MiB stack, in a debug build too, with items of up to 4 KiB. Larger ones
    /// pass through the stack whole: for a large buffer, use `Box<[T]>` and not `Box<[T; N]>`.
    #[must_use]
    pub const fn max_depth(mut self, levels: usize) -> Self {
        self.limits.depth = Depth(levels);
        self
    }

    /// Limits what reading one value or frame may allocate. Every item counts as at least one
    /// byte. The default is 64 MiB plus 32 times the input's length.
    #[must_use]
    pub const fn max_memory(mut self, bytes: usize) -> Self {
        self.limits.memory = Some(bytes);
        self
    }

    /// As [`fixed_size`](crate::fixed_size).
    pub const fn fixed_size<T: Encode + ?Sized>(&self) -> Option<usize> {
        const { T::__SHAPE.fixed_size(D::FORMAT) }
    }

    /// As [`max_size`](crate::max_size).
    pub fn max_size<T: Encode + ?Sized>(&self) -> Option<usize> {
        T::__SHAPE.max_size(D::FORMAT)
    }

    /// As [`wire_size`](crate::wire_size).
    #[inline]
    pub fn wire_size<T: Encode + ?Sized>(&self, value: &T) -> usize {
        value.wire_size::<Item<D>>(self.limits.depth)
    }

    /// As [`to_vec`](crate::to_vec).
    #[inline]
    pub fn to_vec<T: Encode + ?Sized>(&self, value: &T) -> Result<Vec<u8>> {
        let depth = self.limits.depth;
        let size = value.wire_size::<Item<D>>(depth);
        if size <= MODEST_OUTPUT {
            let mut output = Vec::with_capacity(size);
            if Writer::append::<T, D>(value, &mut output, depth, Slot::NOWHERE).is_ok() {
                return Ok(output);
            }
        }
        let write = &move |writer: &mut Writer<'_>| writer.whole::<T, D>(value);
        SizedWrite { type_name: type_name::<T>(), size, depth, write }.to_vec()
    }

    /// As [`append_to`](crate::append_to).
    #[inline]
    pub fn append_to<T: Encode + ?Sized>(&self, value: &T, output: &mut Vec<u8>) -> Result<usize> {
        // A reused vector usually has room, and then the value need not be sized at all.
        match Writer::append::<T, D>(value, output, self.limits.depth, Slot::NOWHERE) {
            Ok(written) => Ok(written),
            Err(_) => {
                Self::size_and_write(value, self.limits.depth, |write| write.append_to(output))
            }
        }
    }

    /// As [`to_slice`](crate::to_slice).
    #[inline]
    pub fn to_slice<T: Encode + ?Sized>(&self, value: &T, output: &mut [u8]) -> Result<usize> {
        match Writer::overwrite::<T, D>(value, output, self.limits.depth, Slot::NOWHERE) {
            Ok(written) => Ok(written),
            Err(_) => {
                Self::size_and_write(value, self.limits.depth, |write| write.to_slice(output))
            }
        }
    }

    /// As [`from_slice`](crate::from_slice).
    #[inline]
    pub fn from_slice<'de, T: Decode<'de>>(&self, input: &'de [u8]) -> Result<T> {
        self.limits.read::<T, T>(input, 0, Self::is_cheap_to_repeat::<T>(), |reader| {
            let value = attempt!(reader.whole::<T, D>());
            attempt!(expect_end(reader));
            Ok(value)
        })
    }

    /// As [`from_prefix`](crate::from_prefix).
    #[inline]
    pub fn from_prefix<'de, T: Decode<'de>>(&self, input: &'de [u8]) -> Result<(T, &'de [u8])> {
        self.limits.read::<T, _>(input, 0, Self::is_cheap_to_repeat::<T>(), |reader| {
            Ok((reader.whole::<T, D>()?, reader.remaining()))
        })
    }

    /// As [`read_into`](crate::read_into).
    #[inline]
    pub fn read_into<'de, T: Decode<'de>>(&self, input: &'de [u8], value: &mut T) -> Result<()> {
        self.limits.read::<T, ()>(input, 0, Self::is_cheap_to_repeat::<T>(), |reader| {
            value.decode_into::<Item<D>>(reader)?;
            expect_end(reader)
        })
    }

    /// Whether a `T` is quick to read, and harmless to read twice.
    #[inline]
    pub(crate) fn is_cheap_to_repeat<'de, T: Decode<'de>>() -> bool {
        (const { !core::mem::needs_drop::<T>() }) && T::__read_facts::<D>().is_small()
    }

    #[cold]
    #[inline(never)]
    fn size_and_write<T: Encode + ?Sized>(
        value: &T,
        depth: Depth,
        run: impl FnOnce(&SizedWrite<'_>) -> Result<usize>,
    ) -> Result<usize> {
        let write = &|writer: &mut Writer<'_>| writer.whole::<T, D>(value);
        run(&SizedWrite {
            type_name: type_name::<T>(),
            size: value.wire_size::<Item<D>>(depth),
            depth,
            write,
        })
    }
}

#[inline]
fn expect_end(reader: &Reader<'_, '_>) -> Result<(), Failed> {
    match reader.remaining().len() {
        0 => Ok(()),
        left => Err(reader.fail(reader.mark(), Cause::Trailing { left })),
    }
}

impl<D: Dialect> Default for Codec<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D> Clone for Codec<D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D> Copy for Codec<D> {}

impl<D> fmt::Debug for Codec<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Codec")
            .field("dialect", &type_name::<D>())
            .field("max_depth", &self.limits.depth.0)
            .field("max_memory", &self.limits.memory)
            .finish()
    }
}
