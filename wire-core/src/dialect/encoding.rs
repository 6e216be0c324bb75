//! The encoding of a string or a `char`, with its byte order spelled out.

use super::{Endian, Int};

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
    Windows1252,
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

    /// Whether .NET puts U+FFFD in place of its invalid text, by a rule that all readers can follow.
    pub(crate) const fn can_be_lossy(self) -> bool {
        matches!(self, Self::Utf8 | Self::Utf16(_))
    }

    /// Whether any bytes are valid text.
    pub(crate) const fn is_always_valid(self) -> bool {
        matches!(self, Self::Narrow(Narrow::Latin1 | Narrow::Windows1252))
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
            Self::Windows1252 => "windows_1252",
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
