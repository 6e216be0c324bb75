//! Floats that travel as integers. All readers must do these sums alike.

use super::{Endian, Int, IntType, Width};
use core::fmt;

/// How floats travel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum FloatCode {
    /// As the four or eight bytes of IEEE 754.
    Ieee,
    /// As the integer that is nearest to the float times this factor. With `Scaled(Width::I16, 100.0)`,
    /// 1.25 travels as 125.
    ///
    /// The integer must have a fixed size of up to 32 bits, and the factor must be from 1e-18 to 1e18.
    Scaled(Width, f64),
}

/// [`FloatCode::Scaled`], with the byte order applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub(crate) int: Int,
    pub(crate) factor: f64,
}

/// Only code for scaled floats names this, so no other program has to print a float.
#[derive(Clone, Copy)]
pub(crate) enum ScaleFault {
    OutOfRange { value: f64, scale: Scale },
    TooFine { found: i64 },
}

impl Scale {
    /// Within these limits, each step is a normal `f32`.
    pub(crate) const fn new(int: Int, factor: f64) -> Option<Self> {
        let is_valid = matches!(int.fixed_size(), Some(..=4)) && 1e-18 <= factor && factor <= 1e18;
        if is_valid { Some(Self { int, factor }) } else { None }
    }

    pub(super) const fn of(width: Width, factor: f64, endian: Endian) -> Self {
        Self::new(width.int(endian), factor).expect(
            "a scaled float needs an integer of 8 to 32 bits, and a factor from 1e-18 to 1e18",
        )
    }

    /// The integer for `value`, with ties away from zero.
    #[inline]
    pub(crate) fn round(self, value: f64) -> Result<i64, ScaleFault> {
        // One half itself would round the float just below one half up.
        const NEARLY_HALF: f64 = 0.5f64.next_down();
        let (ty, exact): (IntType, f64) = (self.int.ty, value * self.factor);
        if exact > ty.min() as f64 - 0.5 && exact < ty.max() as f64 + 0.5 {
            let moved = exact + NEARLY_HALF.copysign(exact);
            // The narrow cast is faster.
            Ok(if ty.max() <= i32::MAX.into() { (moved as i32).into() } else { moved as i64 })
        } else {
            Err(ScaleFault::OutOfRange { value, scale: self })
        }
    }

    /// The value of the integer `found`, in a float of `size` bytes. An `f32` has fewer steps than a
    /// wide integer, and must not be written back as another.
    #[inline]
    pub(crate) fn value(self, found: i64, size: usize) -> Result<f64, ScaleFault> {
        let value = found as f64 / self.factor;
        let is_kept = size == size_of::<f64>()
            || self.int.ty.size <= 2
            || self.round((value as f32).into()).is_ok_and(|again| again == found);
        if is_kept { Ok(value) } else { Err(ScaleFault::TooFine { found }) }
    }
}

impl fmt::Display for ScaleFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfRange { value, scale: Scale { int, factor } } => {
                write!(f, "{value:?} times {factor:?} does not fit {}", int.ty)
            }
            Self::TooFine { found } => {
                write!(f, "no f32 is written as the scaled integer {found}: use f64")
            }
        }
    }
}
