//! A field with `size`: its value follows its size in bytes.

use super::Result;
use crate::codec::facts::Facts;
use crate::codec::{int, prefix};
use crate::dialect::{Context, Endian, Int, Prefix};
use crate::error::{Cause, Quantity};
use crate::{Depth, Reader, Writer};

/// `size = P + N`
#[derive(Clone, Copy)]
pub struct SizeKey(pub Prefix, pub usize);

/// A [`SizeKey`] with its byte order applied.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "schema", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", serde(deny_unknown_fields))]
pub(crate) struct SizePrefix {
    #[cfg_attr(feature = "schema", serde(rename = "prefix"))]
    pub(crate) int: Int,
    /// What it holds for a value of no bytes.
    pub(crate) plus: usize,
}

impl SizeKey {
    /// Whether the prefix can hold `N`.
    pub const fn fits(self) -> bool {
        self.1 as u64 <= self.0.int(Endian::Little).ty.max() as u64
    }

    #[inline]
    pub(crate) const fn under(self, endian: Endian) -> SizePrefix {
        SizePrefix { int: self.0.int(endian), plus: self.1 }
    }
}

impl SizePrefix {
    /// The size of a value of `size` bytes, with this prefix.
    #[inline]
    pub(crate) const fn around(self, size: usize) -> usize {
        size.saturating_add(self.int.size(size.wrapping_add(self.plus) as i64))
    }

    /// What it holds for a value of `size` bytes.
    #[inline]
    pub(crate) fn value(self, size: usize) -> core::result::Result<i64, Cause> {
        match (self.int.ty.max() as usize).saturating_sub(self.plus) {
            allowed if size > allowed => {
                Err(Cause::TooLong { of: Quantity::Bytes, found: size, allowed })
            }
            _ => Ok((size + self.plus) as i64),
        }
    }

    /// The size of the value, if the prefix holds `found`.
    #[inline]
    pub(crate) fn size(self, found: usize) -> core::result::Result<usize, Cause> {
        found.checked_sub(self.plus).ok_or(Cause::SmallSize { found, least: self.plus })
    }
}

/// The size of a field whose value takes `size` bytes.
#[inline]
pub const fn size<C: Context>(key: SizeKey, size: usize) -> usize {
    key.under(C::ACTIVE.endian).around(size)
}

/// The facts of a field. Only its prefix says how many bytes it has.
#[inline]
pub const fn facts<C: Context, T: ?Sized>(key: SizeKey, value: Facts<T>) -> Facts<T> {
    Facts::at_least(value.min().saturating_add(key.0.int(C::ACTIVE.endian).size(0)))
}

/// Writes a size, and then a value. `measure` is called only if the size of the prefix varies.
#[inline]
pub fn write<C: Context>(
    writer: &mut Writer<'_>,
    key: SizeKey,
    name: &'static str,
    measure: impl FnOnce(Depth) -> usize,
    value: impl FnOnce(&mut Writer<'_>) -> Result,
) -> Result {
    let prefix = key.under(C::ACTIVE.endian);
    let room = prefix.int.fixed_size().unwrap_or_else(|| {
        let size = measure(writer.depth());
        prefix.around(size) - size
    });
    writer.with_header(room, value, |writer, size| {
        let cause = match prefix.value(size) {
            Ok(value) if prefix.int.size(value) == room => {
                return int::write(writer, prefix.int, value);
            }
            // A hand-written impl gave a wrong size.
            Ok(_) => Cause::Full,
            Err(cause) => cause,
        };
        Err(writer.slot().in_field(writer.fail(cause), name))
    })
}

/// Reads a size. `value` sees only so many bytes, and must take them all unless it `is_extensible`.
#[inline]
pub fn read<'de, 'a, C: Context, T>(
    reader: &mut Reader<'de, 'a>,
    key: SizeKey,
    is_extensible: bool,
    name: &'static str,
    value: impl FnOnce(&mut Reader<'de, 'a>) -> Result<T>,
) -> Result<T> {
    let (start, prefix) = (reader.mark(), key.under(C::ACTIVE.endian));
    let bytes = prefix::read_any(reader, prefix.int, Quantity::Bytes)
        .and_then(|found| prefix.size(found).map_err(|cause| reader.fail(start, cause)))
        .and_then(|size| reader.take_for(start, size))
        .map_err(|failed| reader.slot().in_field(failed, name))?;
    let read = |reader: &mut Reader<'de, 'a>| match (value(reader)?, reader.remaining()) {
        (_, left @ [_, ..]) if !is_extensible => Err(reader.slot().left_over(left, name)),
        (value, _) => Ok(value),
    };
    reader.within(bytes, read).map_err(|failed| reader.slot().in_known_size(failed))
}
