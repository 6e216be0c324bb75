use crate::dialect::{BaseData, Dialect};
use crate::error::{Cause, Record, Slot};
use crate::{
    Cursor, Decode, Depth, Encode, Error, ErrorKind, Failed, Mark, Reader, Result, Writer,
};
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;

const DEFAULT_DEPTH: usize = 128;
const DEFAULT_MEMORY: usize = 64 << 20;
const DEFAULT_MEMORY_PER_BYTE: usize = 32;
/// Larger outputs take the slower way to allocate, which can report failure.
const MODEST_OUTPUT: usize = 1 << 20;

/// A dialect and limits, with which to read and write.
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
    max_depth: usize,
    max_memory: Option<usize>,
    dialect: PhantomData<fn() -> D>,
}

#[allow(clippy::wrong_self_convention, reason = "named as the free functions are")]
impl<D: Dialect> Codec<D> {
    /// A codec with the default limits.
    pub const fn new() -> Self {
        Self { max_depth: DEFAULT_DEPTH, max_memory: None, dialect: PhantomData }
    }

    /// Limits heap nesting, on read and on write. The default is 128 levels.
    ///
    /// A pointer or a non-empty collection is one level, and one more for each 512 bytes of its
    /// item's size in memory, up to 60. A higher limit needs a larger stack.
    #[must_use]
    pub const fn max_depth(mut self, levels: usize) -> Self {
        self.max_depth = levels;
        self
    }

    /// Limits what reading one value or frame may allocate. Every item counts as at least one
    /// byte. The default is 64 MiB plus 32 times the input's length.
    #[must_use]
    pub const fn max_memory(mut self, bytes: usize) -> Self {
        self.max_memory = Some(bytes);
        self
    }

    /// As [`wire_size`](crate::wire_size).
    #[inline]
    pub fn wire_size<T: Encode + ?Sized>(&self, value: &T) -> usize {
        value.wire_size::<D>(self.depth())
    }

    /// As [`to_vec`](crate::to_vec).
    #[inline]
    pub fn to_vec<T: Encode + ?Sized>(&self, value: &T) -> Result<Vec<u8>> {
        let size = self.wire_size(value);
        if size <= MODEST_OUTPUT {
            let mut output = Vec::with_capacity(size);
            if self.attempt_append(value, &mut output).is_ok() {
                return Ok(output);
            }
        }
        self.careful_to_vec(value, size)
    }

    /// As [`append_to`](crate::append_to).
    #[inline]
    pub fn append_to<T: Encode + ?Sized>(&self, value: &T, output: &mut Vec<u8>) -> Result<usize> {
        // A reused vector usually has room, and then the value need not be sized at all.
        match self.attempt_append(value, output) {
            Ok(written) => Ok(written),
            Err(_) => self.careful_append(value, None, output),
        }
    }

    /// As [`to_slice`](crate::to_slice).
    #[inline]
    pub fn to_slice<T: Encode + ?Sized>(&self, value: &T, output: &mut [u8]) -> Result<usize> {
        let write = |writer: &mut Writer<'_>| value.encode::<D>(writer);
        match Writer::overwrite(output, self.depth(), Slot::NOWHERE, write) {
            Ok(written) => Ok(written),
            Err(_) => self.careful_to_slice(value, output),
        }
    }

    /// As [`from_slice`](crate::from_slice).
    #[inline]
    pub fn from_slice<'de, T: Decode<'de>>(&self, input: &'de [u8]) -> Result<T> {
        self.read::<T, T>(input, 0, |reader| {
            let value = T::decode::<D>(reader)?;
            expect_end(reader)?;
            Ok(value)
        })
    }

    /// As [`from_prefix`](crate::from_prefix).
    #[inline]
    pub fn from_prefix<'de, T: Decode<'de>>(&self, input: &'de [u8]) -> Result<(T, &'de [u8])> {
        self.read::<T, _>(input, 0, |reader| Ok((T::decode::<D>(reader)?, reader.remaining())))
    }

    /// As [`read_into`](crate::read_into).
    #[inline]
    pub fn read_into<'de, T: Decode<'de>>(&self, input: &'de [u8], value: &mut T) -> Result<()> {
        self.read::<T, ()>(input, 0, |reader| {
            value.decode_into::<D>(reader)?;
            expect_end(reader)
        })
    }

    /// Starts to read `input` one value at a time.
    pub fn cursor<'de>(&self, input: &'de [u8]) -> Cursor<'de, D> {
        Cursor::new(*self, input)
    }

    /// Runs `read` on `input` from `position`, and reports a failure as one in a `T`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read<'de, T: Decode<'de>, R>(
        self,
        input: &'de [u8],
        position: usize,
        mut read: impl FnMut(&mut Reader<'de, '_>) -> Result<R, Failed>,
    ) -> Result<R> {
        if T::decode_facts::<D>().is_small() && !core::mem::needs_drop::<T>() {
            return self.read_briefly::<T, R>(input, position, read);
        }
        let record = Record::default();
        match read(&mut self.reader(&input[position..], record.slot())) {
            Ok(value) => Ok(value),
            Err(_) => Err(record.error(type_name::<T>(), Mark::start_of(input), self.max_depth)),
        }
    }

    /// As [`Self::read`], for a read that is harmless to repeat, and so short that keeping a record
    /// would take as long again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read_briefly<'de, T, R>(
        self,
        input: &'de [u8],
        position: usize,
        mut read: impl FnMut(&mut Reader<'de, '_>) -> Result<R, Failed>,
    ) -> Result<R> {
        match read(&mut self.reader(&input[position..], Slot::NOWHERE)) {
            Ok(value) => Ok(value),
            Err(_) => Err(self.explain_read::<T, R>(input, position, read)),
        }
    }

    /// Repeats a read that failed. It returns no value, which would force the first through memory.
    #[cold]
    #[inline(never)]
    fn explain_read<'de, T, R>(
        self,
        input: &'de [u8],
        position: usize,
        mut read: impl FnMut(&mut Reader<'de, '_>) -> Result<R, Failed>,
    ) -> Error {
        let record = Record::default();
        drop(read(&mut self.reader(&input[position..], record.slot())));
        record.error(type_name::<T>(), Mark::start_of(input), self.max_depth)
    }

    #[inline]
    fn reader<'de, 'a>(&self, input: &'de [u8], slot: Slot<'a>) -> Reader<'de, 'a> {
        let memory = self.max_memory.unwrap_or_else(|| {
            input.len().saturating_mul(DEFAULT_MEMORY_PER_BYTE).saturating_add(DEFAULT_MEMORY)
        });
        // Nothing larger can be allocated, and asking for it would panic.
        Reader::new(input, self.depth(), memory.min(isize::MAX as usize), slot)
    }

    // A write is first attempted in the room at hand, with no record of why it may fail. The
    // careful ways repeat it, to make room or to explain.

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn attempt_append<T: Encode + ?Sized>(
        &self,
        value: &T,
        output: &mut Vec<u8>,
    ) -> Result<usize, Failed> {
        Writer::append(output, self.depth(), Slot::NOWHERE, |writer| value.encode::<D>(writer))
    }

    #[inline(never)]
    fn careful_to_vec<T: Encode + ?Sized>(self, value: &T, size: usize) -> Result<Vec<u8>> {
        let mut output = Vec::new();
        self.careful_append(value, Some(size), &mut output)?;
        Ok(output)
    }

    #[inline(never)]
    fn careful_append<T: Encode + ?Sized>(
        self,
        value: &T,
        size: Option<usize>,
        output: &mut Vec<u8>,
    ) -> Result<usize> {
        let size = size.unwrap_or_else(|| self.wire_size(value));
        self.append_sized::<T>(size, output, |writer| value.encode::<D>(writer))
    }

    #[cold]
    #[inline(never)]
    fn careful_to_slice<T: Encode + ?Sized>(self, value: &T, output: &mut [u8]) -> Result<usize> {
        let record = Record::default();
        let write = |writer: &mut Writer<'_>| value.encode::<D>(writer);
        Writer::overwrite(output, self.depth(), record.slot(), write).map_err(|_| {
            let error = record.error(type_name::<T>(), Mark::start_of(output), self.max_depth);
            let (needed, room) = (self.wire_size(value), output.len());
            if error.kind() == ErrorKind::SizeMismatch && needed > room {
                return error.with_cause(Cause::BufferTooSmall { needed, room });
            }
            error
        })
    }

    /// Makes room for `size` bytes, runs `write`, and reports a failure as one in a `T`.
    pub(crate) fn append_sized<T: ?Sized>(
        &self,
        size: usize,
        output: &mut Vec<u8>,
        write: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
    ) -> Result<usize> {
        if output.try_reserve(size).is_err() {
            return Err(Error::of::<T>(Cause::Unallocatable { size }, 0));
        }
        let origin = Mark::start_of(output.spare_capacity_mut());
        let record = Record::default();
        Writer::append(output, self.depth(), record.slot(), write)
            .map_err(|_| record.error(type_name::<T>(), origin, self.max_depth))
    }

    #[inline]
    pub(crate) fn depth(&self) -> Depth {
        Depth(self.max_depth)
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
            .field("max_depth", &self.max_depth)
            .field("max_memory", &self.max_memory)
            .finish()
    }
}
