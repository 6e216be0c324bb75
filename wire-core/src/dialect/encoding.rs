//! The encoding of a string or a `char`, with its byte order spelled out.

use super::{Endian, Int, IntForm, IntType, Length};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16(Endian),
    /// Its length is always an `i32` prefix in the same byte order.
    FString(Endian),
    Narrow(Narrow),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Char {
    /// One unit.
    Utf16(Endian),
    Utf8,
    /// As a string: this prefix, which holds the length 2, and one unit of little-endian UTF-16.
    Prefixed(Int),
}

/// An encoding whose units are bytes, and which is not UTF-8.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Narrow {
    Ascii,
    Latin1,
    Java,
    #[cfg(feature = "encoding_rs")]
    CodePage(CodePage),
}

/// Each has the number that Windows gives it.
#[cfg(feature = "encoding_rs")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CodePage {
    ShiftJis = 932,
    Gbk = 936,
    EucKr = 949,
    Big5 = 950,
}

impl Encoding {
    /// The size of a NUL, unless the text itself decides that.
    #[inline]
    pub(crate) const fn unit_size(self) -> usize {
        match self {
            Self::Utf16(_) => 2,
            Self::Utf8 | Self::FString(_) | Self::Narrow(_) => 1,
        }
    }

    #[cfg(feature = "codegen")]
    pub(crate) const fn is_code_page(self) -> bool {
        matches!(self, Self::Narrow(Narrow::CodePage(_)))
    }

    /// Why no string in this encoding can end as `length` says, if none can.
    pub(crate) const fn conflict(self, length: Length) -> Option<&'static str> {
        match (self, length) {
            (Self::FString(endian), Length::Prefix(prefix))
                if !prefix.is_nullable
                    && matches!(prefix.int.ty, IntType::I32)
                    && matches!(prefix.int.form, IntForm::Fixed(own) if own as u8 == endian as u8) =>
            {
                None
            }
            (Self::FString(_), _) => {
                Some("an FString takes no `len`: add `text = utf8` or `text = utf16`")
            }
            (Self::Utf16(_), Length::Fixed(size)) if size % 2 == 1 => {
                Some("UTF-16 needs an even `len`, which counts bytes")
            }
            (_, Length::WithNul(prefix) | Length::Units(prefix)) if prefix.is_nullable => {
                Some("only a plain length can have `+ 1`")
            }
            (Self::Utf8 | Self::Narrow(_), Length::Units(_)) => {
                Some("`len = units(...)` counts UTF-16 units: add `text = utf16`")
            }
            _ => None,
        }
    }
}

impl Char {
    /// The bytes of one UTF-16 unit.
    pub(crate) const UNIT: i64 = 2;

    /// Its size, unless the character decides that.
    #[inline]
    pub(crate) const fn fixed_size(self) -> Option<usize> {
        match self {
            Self::Utf16(_) => Some(Self::UNIT as usize),
            Self::Utf8 => None,
            Self::Prefixed(prefix) => Some(prefix.size(Self::UNIT) + Self::UNIT as usize),
        }
    }
}

impl Narrow {
    /// As the `text` key spells it.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Ascii => "ascii",
            Self::Latin1 => "latin1",
            Self::Java => "java",
            #[cfg(feature = "encoding_rs")]
            Self::CodePage(page) => match page {
                CodePage::ShiftJis => "shift_jis",
                CodePage::Gbk => "gbk",
                CodePage::EucKr => "euc_kr",
                CodePage::Big5 => "big5",
            },
        }
    }
}
