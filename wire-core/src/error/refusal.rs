//! Why a field cannot be written, where that depends on its keys. Each is an `Invalid` error.

use super::cause::Bytes;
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
            Self::NoBytes => f.write_str(
                "this `default` field takes no bytes, so it would be read back as its default",
            ),
            Self::Bits { found, width } => write!(f, "{found} does not fit `bits = {width}`"),
        }
    }
}
