//! The values that a [`Format`](super::Format) is built from.

/// The byte order of numbers, prefixes, tags and UTF-16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Endian {
    /// Least significant byte first.
    Little,
    /// Most significant byte first.
    Big,
}

impl Endian {
    pub(crate) const NATIVE: Self =
        if cfg!(target_endian = "big") { Self::Big } else { Self::Little };
}

/// The number before a collection or string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prefix {
    /// One byte, up to 255.
    U8,
    /// Two bytes, up to 32,767.
    I16,
    /// Two bytes, up to 65,535.
    U16,
    /// Four bytes, up to `i32::MAX`.
    I32,
    /// Four bytes, up to `u32::MAX`.
    U32,
    /// Unsigned LEB128 of one to five bytes, up to `i32::MAX`: .NET's 7-bit encoded int.
    Var,
}

impl Prefix {
    /// The integer type of the prefix, unless its size varies.
    #[inline]
    pub(crate) const fn width(self) -> Option<Width> {
        match self {
            Self::U8 => Some(Width::U8),
            Self::I16 => Some(Width::I16),
            Self::U16 => Some(Width::U16),
            Self::I32 => Some(Width::I32),
            Self::U32 => Some(Width::U32),
            Self::Var => None,
        }
    }

    #[inline]
    pub(crate) const fn max(self) -> usize {
        match self.width() {
            Some(width) => width.max() as usize,
            None => i32::MAX as usize,
        }
    }

    /// The bytes that the prefix takes to say `value`.
    #[inline]
    pub(crate) const fn size(self, value: usize) -> usize {
        match self.width() {
            Some(width) => width.size(),
            None => (value | 1).ilog2() as usize / 7 + 1,
        }
    }
}

/// How the end of a string is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Len {
    /// Its length in bytes comes first.
    Prefix(Prefix),
    /// One zero unit follows it.
    Nul,
    /// Four zero bytes follow it.
    Nul32,
    /// It is padded with zeros to this many bytes.
    Fixed(usize),
}

/// The encoding of strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Text {
    /// UTF-8.
    Utf8,
    /// UTF-16, in the format's byte order.
    Utf16,
    /// Unreal's `FString`, which has its own prefix and terminator.
    FString,
}

/// The size of bools and of `Option` flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoolWidth {
    /// One byte.
    U8,
    /// Four bytes.
    U32,
}

impl BoolWidth {
    #[inline]
    pub(crate) const fn width(self) -> Width {
        match self {
            Self::U8 => Width::U8,
            Self::U32 => Width::U32,
        }
    }
}

/// How the bools in a list travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoolList {
    /// As any other bool.
    Usual,
    /// As one byte each, even where other bools take four. Unreal's `TArray<bool>` is so.
    Bytes,
}

/// The encoding of a `char`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CharEncoding {
    /// One UTF-16 unit, in the format's byte order. It holds no character above U+FFFF.
    Utf16,
    /// One to four bytes of UTF-8.
    Utf8,
}

/// The order of the 16 bytes of a GUID. The examples are `00112233-4455-6677-8899-aabbccddeeff`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GuidOrder {
    /// As .NET's `Guid.ToByteArray`: `33221100 5544 7766 8899aabbccddeeff`.
    DotNet,
    /// As it is printed: `00112233 4455 6677 8899aabbccddeeff`.
    Rfc,
    /// As Unreal's `FGuid`, which is four u32 in the format's byte order. If that is little-endian:
    /// `33221100 77665544 bbaa9988 ffeeddcc`.
    Unreal,
}

#[cfg(any(feature = "uuid", feature = "schema"))]
impl GuidOrder {
    /// The same order with `endian` applied, so that [`Self::Unreal`] means little-endian.
    #[inline]
    pub(crate) const fn under(self, endian: Endian) -> Self {
        if matches!((self, endian), (Self::Unreal, Endian::Big)) { Self::Rfc } else { self }
    }

    /// Turns the printed order into this one, or back.
    #[cfg(any(feature = "uuid", feature = "cli"))]
    #[inline]
    pub(crate) fn swap(self, bytes: [u8; 16]) -> [u8; 16] {
        let places: [usize; 16] = match self {
            Self::DotNet => [3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15],
            Self::Rfc => return bytes,
            Self::Unreal => [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12],
        };
        places.map(|place| bytes[place])
    }
}

/// The integer type of an enum's tag, or of a field of a frame's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Width {
    /// `u8`
    U8,
    /// `i8`
    I8,
    /// `u16`
    U16,
    /// `i16`
    I16,
    /// `u32`
    U32,
    /// `i32`
    I32,
}

impl Width {
    #[inline]
    pub(crate) const fn size(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 => 4,
        }
    }

    #[inline]
    pub(crate) const fn min(self) -> i64 {
        match self {
            Self::U8 | Self::U16 | Self::U32 => 0,
            Self::I8 | Self::I16 | Self::I32 => -(1 << (8 * self.size() - 1)),
        }
    }

    #[inline]
    pub(crate) const fn max(self) -> i64 {
        self.min() + (1 << (8 * self.size())) - 1
    }

    #[inline]
    pub(crate) const fn holds(self, value: i64) -> bool {
        self.min() <= value && value <= self.max()
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::U8 => "u8",
            Self::I8 => "i8",
            Self::U16 => "u16",
            Self::I16 => "i16",
            Self::U32 => "u32",
            Self::I32 => "i32",
        }
    }
}
