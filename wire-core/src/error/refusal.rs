//! Why a field cannot be read or written, where that depends on its keys. Each is an `Invalid` error.

use super::cause::Bytes;
use crate::derive_support::expr::Fault;
use core::fmt;

pub(crate) enum Refusal<'a> {
    /// `source` holds `stated`, but `field` has `found` items or bytes.
    Length {
        field: &'a str,
        source: &'a str,
        stated: i128,
        found: usize,
        is_text: bool,
    },
    /// Whether `field` has a value is the opposite of what its condition on `source` says.
    Condition {
        field: &'a str,
        source: &'a str,
        has_value: bool,
    },
    /// `source` holds `stated`, but an enum in `field` has the tag `found`.
    Tag {
        field: &'a str,
        source: &'a str,
        stated: i128,
        found: i128,
    },
    Arithmetic {
        source: &'a str,
        fault: Fault,
    },
    /// A `default` field has a value of its own, though the output must end before it.
    AfterMissing,
    /// A `default` field takes no bytes, and a missing one gets another value.
    NoBytes,
    Bits {
        found: i128,
        width: usize,
    },
}

impl fmt::Display for Refusal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length { field, source, stated, found, is_text: true } => {
                write!(f, "`{source}` is {stated}, but `{field}` takes {}", Bytes(found))
            }
            Self::Length { field, source, stated, found, is_text: false } => {
                write!(f, "`{source}` is {stated}, but the count of `{field}` is {found}")
            }
            Self::Condition { field, source, has_value: true } => {
                write!(f, "`{field}` has a value, but `{source}` says that it has none")
            }
            Self::Condition { field, source, has_value: false } => {
                write!(f, "`{field}` has no value, but `{source}` says that it has one")
            }
            Self::Tag { field, source, stated, found } => {
                write!(
                    f,
                    "`{source}` is {stated}, but `{field}` has a variant with the tag {found}"
                )
            }
            Self::Arithmetic { source, fault: Fault::Division } => {
                write!(f, "`{source}` divides by zero")
            }
            Self::Arithmetic { source, fault: Fault::Shift } => {
                write!(f, "`{source}` shifts by less than 0 or more than 63 bits")
            }
            Self::Arithmetic { source, .. } => write!(f, "`{source}` overflows 64 signed bits"),
            Self::AfterMissing => f.write_str(
                "an earlier `default` field is missing, so this one must have its default",
            ),
            Self::NoBytes => f.write_str(
                "this `default` field takes no bytes, so it would be read back as its default",
            ),
            Self::Bits { found, width } => write!(f, "{found} does not fit `bits = {width}`"),
        }
    }
}
