//! How an `Option` around a type says `None`.

use crate::dialect::context::End;
use crate::dialect::{Encoding, Format, NullCode, PrefixInt};

const NO_NULL_LIST: &str = "LiteNetLib writes a null list as an empty one, with no flag: \
    remove the `Option`, or add `bool = u8` if your client writes a flag itself";

const NO_SIGN: &str = "`null = -1` needs a `len` or `count` of i16, i32, var or zigzag, and no FString: \
    choose one of those, or add `null = flag`";

/// What a type says to an `Option` around it.
#[derive(Clone, Copy)]
pub struct Null {
    /// The prefix that can say null, if the type starts with one.
    pub(crate) prefix: Option<PrefixInt>,
    /// What that holds for null.
    pub(crate) value: i64,
    /// Why there can be neither that nor a flag.
    pub(crate) refusal: Option<&'static str>,
}

impl Null {
    pub(crate) const FLAG: Self = Self { prefix: None, value: 0, refusal: None };

    /// Whether any type can have a `refusal` in this format.
    pub(crate) const fn may_be_refused(format: Format) -> bool {
        format.lacks_null_lists || matches!(format.null, NullCode::MinusOne)
    }

    pub(crate) const fn of_text(format: Format, end: End) -> Self {
        // In an FString, -1 is the length of empty UTF-16.
        let is_fstring = matches!(format.encoding(), Encoding::FString(_));
        Self::of(format, if is_fstring { None } else { format.length_with(end).prefix() })
    }

    pub(crate) const fn of_list(format: Format, end: End) -> Self {
        let count = format.count_with(end).prefix();
        match Self::of(format, count) {
            Self { prefix: None, refusal: None, .. }
                if count.is_some() && format.lacks_null_lists =>
            {
                Self { refusal: Some(NO_NULL_LIST), ..Self::FLAG }
            }
            null => null,
        }
    }

    pub(crate) const fn of_array(format: Format) -> Self {
        if format.counts_arrays { Self::of_list(format, End::Usual) } else { Self::FLAG }
    }

    const fn of(format: Format, prefix: Option<PrefixInt>) -> Self {
        match (format.null, prefix) {
            (NullCode::MinusOne, Some(own)) if own.can_be_minus_one() => {
                Self { prefix, value: -1, refusal: None }
            }
            (NullCode::MinusOne, _) => Self { refusal: Some(NO_SIGN), ..Self::FLAG },
            (NullCode::Flag, Some(own)) if own.is_nullable => Self { prefix, ..Self::FLAG },
            (NullCode::Flag, _) => Self::FLAG,
        }
    }
}
