//! Integers, floats, flags and prefixes.

use super::{Reader, Result};
use crate::codec::varint::{self, Fault};
use crate::describe::{Float, FloatForm, Int, IntForm, Prefix};
use crate::dialect::Endian;
use crate::error::{Cause, Quantity};
use crate::tools::inspect::failure::allow;
use crate::tools::inspect::{Aside, Event, Leaf};

impl Reader<'_, '_> {
    pub(super) fn flag(&mut self, flag: Int) -> Result<bool> {
        let start = self.position;
        match self.int(flag)? as u32 {
            found @ (0 | 1) => Ok(found == 1),
            found => Err(self.fail(start, Cause::Bool { found })),
        }
    }

    pub(super) fn float(&mut self, float: Float) -> Result<Leaf<'static>> {
        let (start, bits) = (self.position, self.bits(float.bits())?);
        match float.form {
            FloatForm::Ieee(_) if float.size == 4 => Ok(Leaf::F32(f32::from_bits(bits as u32))),
            FloatForm::Ieee(_) => Ok(Leaf::F64(f64::from_bits(bits as u64))),
            FloatForm::Scaled(scale) => match scale.value(bits as i64, float.size) {
                Ok(value) if float.size == 4 => Ok(Leaf::F32(value as f32)),
                Ok(value) => Ok(Leaf::F64(value)),
                Err(fault) => Err(self.fail(start, Cause::Invalid(fault.to_string()))),
            },
        }
    }

    /// Reads a prefix if it says null. Any other is part of the value.
    pub(super) fn null(&mut self, (prefix, null): (Int, i64)) -> Result<bool> {
        let start = self.position;
        let is_null = self.bits_or(prefix, Cause::OverlongPrefix { ty: prefix.ty })? as i64 == null;
        if !is_null {
            self.position = start;
        }
        Ok(is_null)
    }

    /// Reads a count or length, and holds it to `max`.
    pub(super) fn prefix(
        &mut self,
        prefix: Prefix,
        of: Quantity,
        max: Option<usize>,
    ) -> Result<usize> {
        let (start, added) = (self.position, prefix.is_nullable.into());
        let found = self.quantity(prefix.int, of, added)?;
        self.within(start, found, of, max)
    }

    /// Reads a count, length or size that is not negative, and takes off what was `added` to it.
    pub(super) fn quantity(&mut self, int: Int, of: Quantity, added: i64) -> Result<usize> {
        let (start, overlong) = (self.position, || Cause::OverlongPrefix { ty: int.ty });
        let found = match self.bits_or(int, overlong())? as i64 {
            ..0 if int.form == IntForm::Var => return Err(self.fail(start, overlong())),
            found @ ..=0 => found,
            found => found - added,
        };
        let aside = match of {
            Quantity::Items => Aside::Count(found),
            Quantity::TextBytes => Aside::Length(found),
            Quantity::Bytes => Aside::Size(found),
        };
        self.emit(start, Event::Aside(aside));
        usize::try_from(found).map_err(|_| self.fail(start, Cause::Negative { of, found }))
    }

    /// The count or length that an earlier field holds, held to `max`.
    pub(super) fn stated_count(&mut self, of: Quantity, max: Option<usize>) -> Result<usize> {
        match self.stated_count {
            found @ ..0 => {
                Err(self.fail(self.position, Cause::Negative { of, found: found as i64 }))
            }
            found => {
                self.within(self.position, usize::try_from(found).unwrap_or(usize::MAX), of, max)
            }
        }
    }

    pub(super) fn within(
        &mut self,
        start: usize,
        found: usize,
        of: Quantity,
        max: Option<usize>,
    ) -> Result<usize> {
        allow(found, of, max).map(|()| found).map_err(|cause| self.fail(start, cause))
    }

    pub(super) fn int(&mut self, int: Int) -> Result<i64> {
        self.bits(int).map(|bits| bits as i64)
    }

    /// Reads an integer's bits, with its sign extended.
    pub(super) fn bits(&mut self, int: Int) -> Result<u128> {
        self.bits_or(int, Cause::Overlong { ty: int.ty })
    }

    fn bits_or(&mut self, int @ Int { ty, form }: Int, overlong: Cause) -> Result<u128> {
        let shift_in = |bits: u128, byte: &u8| bits << 8 | u128::from(*byte);
        let bits = match form {
            IntForm::Fixed(Endian::Big) => {
                self.take(self.position, ty.size)?.iter().fold(0, shift_in)
            }
            IntForm::Fixed(Endian::Little) => {
                self.take(self.position, ty.size)?.iter().rfold(0, shift_in)
            }
            IntForm::Var | IntForm::ZigZag | IntForm::Mirror => {
                (self.varying(int, overlong)? as u64).into()
            }
        };
        let unused = 128 - 8 * ty.size;
        let bits = if ty.is_signed { ((bits << unused) as i128 >> unused) as u128 } else { bits };
        self.last_number = bits as i128;
        Ok(bits)
    }

    fn varying(&mut self, int: Int, overlong: Cause) -> Result<i64> {
        let (start, input) = (self.position, self.unread());
        match varint::read(int, input) {
            Ok((value, rest)) => self.take(start, input.len() - rest.len()).map(|_| value),
            // This fails, as those bytes are not there.
            Err(Fault::Ended { needed }) => self.take(start, needed).map(|_| 0),
            Err(Fault::Overlong) => {
                self.position += input.len().min(int.max_size());
                Err(self.fail(start, overlong))
            }
        }
    }
}
