//! Every reason for an error, with its message.

use super::{ErrorKind, Id};
use crate::codec::depth::levels_of;
use crate::dialect::{Int, IntForm, IntType, Narrow, Terminator};
use alloc::string::String;
use core::fmt;

/// An error's kind, with the numbers that explain it.
pub(crate) enum Cause {
    Ended {
        needed: usize,
        left: usize,
    },
    Unterminated,
    EndlessList {
        end: Terminator,
    },
    Trailing {
        left: usize,
    },
    /// After the last field of a frame, or the value of a field with `size`.
    LeftOver {
        left: usize,
    },
    Bool {
        found: u32,
    },
    Char {
        found: u32,
    },
    Utf8Char,
    CharLength {
        found: i32,
    },
    Utf8 {
        valid: usize,
    },
    Surrogate {
        valid: usize,
    },
    OddUtf16 {
        length: usize,
    },
    BadTerminator,
    NulInText,
    Negative {
        of: Quantity,
        found: i64,
    },
    Overlong {
        ty: IntType,
    },
    OverlongPrefix {
        ty: IntType,
    },
    SmallSize {
        found: usize,
        least: usize,
    },
    Magic {
        at: usize,
        found: u8,
        expected: u8,
    },
    NotInEncoding {
        found: char,
        encoding: Narrow,
    },
    Malformed {
        valid: usize,
        encoding: Narrow,
    },
    FalseEnd {
        end: Terminator,
        /// Whether the item has only the first of its bytes.
        runs_on: bool,
    },
    ArrayCount {
        found: usize,
        expected: usize,
    },
    TooLong {
        of: Quantity,
        found: usize,
        allowed: usize,
    },
    OverCapacity {
        of: Quantity,
        found: usize,
        capacity: usize,
    },
    UnknownTag {
        found: Id,
    },
    UnknownId {
        found: Id,
    },
    /// The bits above the lowest 16 are flags.
    HeaderFlags {
        id: i64,
    },
    /// An enum's `repr` says that the library writes it as `client`, and the dialect has `tag`.
    BaseType {
        client: Int,
        tag: Int,
    },
    KnownTag {
        found: Id,
    },
    TagTooWide {
        tag: Id,
        ty: IntType,
        is_data: bool,
    },
    DuplicateKey,
    SameKeyBytes,
    AfterOpenEnd,
    TooDeep {
        allowed: usize,
        /// The size in memory of the largest value on the way down, if any counts for more.
        largest: usize,
    },
    OutOfMemory {
        needed: usize,
        left: usize,
    },
    /// The schema-driven reader's own limit, on values that take no bytes.
    #[cfg(feature = "schema")]
    TooManyEmpty {
        found: usize,
    },
    Unallocatable {
        size: usize,
    },
    /// The writer's room is used up, though the value's size said it would do.
    Full,
    BufferTooSmall {
        needed: usize,
        room: usize,
    },
    Unsupported(&'static str),
    Invalid(String),
    FrameLength {
        found: i64,
        least: usize,
    },
    FrameTooLarge {
        size: u64,
        allowed: u64,
    },
    OverStreamLimit {
        direction: Direction,
        /// The frame's id, if the error's path does not name its message.
        unnamed_id: Option<Id>,
        size: usize,
        allowed: usize,
    },
    TooManyPieces,
    BrokenStream,
    #[cfg(feature = "std")]
    Io(std::io::Error),
}

/// Which way a frame travels.
#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Incoming,
    #[cfg(feature = "std")]
    Outgoing,
}

/// What a prefix counts.
#[derive(Clone, Copy)]
pub(crate) enum Quantity {
    Items,
    TextBytes,
    /// The bytes of a field with `size`.
    Bytes,
}

/// What must still arrive before a read that ran out of input can succeed.
#[derive(Clone, Copy)]
pub(crate) struct Missing {
    /// At least this many bytes. It is 0 if more input would not help.
    pub(crate) bytes: usize,
    /// One of them must be this.
    pub(crate) terminator: Option<u8>,
}

impl Missing {
    pub(crate) const NOTHING: Self = Self { bytes: 0, terminator: None };
}

impl Cause {
    pub(super) fn missing(&self) -> Missing {
        match *self {
            Self::Ended { needed, left } => Missing { bytes: needed - left, terminator: None },
            Self::Unterminated => Missing { bytes: 1, terminator: Some(0) },
            Self::EndlessList { end } => {
                Missing { bytes: 1, terminator: end.bytes().last().copied() }
            }
            _ => Missing::NOTHING,
        }
    }

    pub(crate) fn kind(&self) -> ErrorKind {
        match self {
            Self::Ended { .. } | Self::Unterminated | Self::EndlessList { .. } => {
                ErrorKind::UnexpectedEnd
            }
            Self::Trailing { .. } | Self::LeftOver { .. } => ErrorKind::TrailingBytes,
            Self::Bool { .. } => ErrorKind::InvalidBool,
            Self::Char { .. } | Self::Utf8Char | Self::CharLength { .. } => ErrorKind::InvalidChar,
            Self::Utf8 { .. }
            | Self::Surrogate { .. }
            | Self::OddUtf16 { .. }
            | Self::BadTerminator
            | Self::NotInEncoding { .. }
            | Self::Malformed { .. }
            | Self::NulInText => ErrorKind::InvalidText,
            Self::Negative { .. }
            | Self::OverlongPrefix { .. }
            | Self::SmallSize { .. }
            | Self::ArrayCount { .. } => ErrorKind::InvalidLength,
            Self::Overlong { .. } => ErrorKind::InvalidInteger,
            Self::Magic { .. } => ErrorKind::InvalidMagic,
            Self::TooLong { .. } | Self::OverCapacity { .. } => ErrorKind::TooLong,
            Self::UnknownTag { .. } => ErrorKind::UnknownTag,
            Self::UnknownId { .. } | Self::HeaderFlags { .. } => ErrorKind::UnknownId,
            Self::DuplicateKey | Self::SameKeyBytes => ErrorKind::DuplicateKey,
            Self::TooDeep { .. } => ErrorKind::DepthLimit,
            Self::OutOfMemory { .. } | Self::Unallocatable { .. } => ErrorKind::MemoryLimit,
            #[cfg(feature = "schema")]
            Self::TooManyEmpty { .. } => ErrorKind::MemoryLimit,
            Self::Full => ErrorKind::SizeMismatch,
            Self::BufferTooSmall { .. } => ErrorKind::BufferTooSmall,
            Self::Unsupported(_)
            | Self::BaseType { .. }
            | Self::TagTooWide { is_data: false, .. } => ErrorKind::Unsupported,
            Self::Invalid(_)
            | Self::AfterOpenEnd
            | Self::BrokenStream
            | Self::FalseEnd { .. }
            | Self::KnownTag { .. }
            | Self::TagTooWide { is_data: true, .. } => ErrorKind::Invalid,
            Self::FrameLength { .. } => ErrorKind::InvalidHeader,
            Self::FrameTooLarge { .. } | Self::OverStreamLimit { .. } | Self::TooManyPieces => {
                ErrorKind::FrameTooLarge
            }
            #[cfg(feature = "std")]
            Self::Io(_) => ErrorKind::Io,
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ended { needed, left } => write!(
                f,
                "input ends early: needs at least {}, has {left}, {} missing",
                Bytes(*needed),
                needed - left
            ),
            Self::Unterminated => f.write_str("input ends early: the text has no terminator"),
            Self::Trailing { left } => write!(f, "{} left after the value", Bytes(*left)),
            Self::LeftOver { left } => write!(
                f,
                "{} left over: a type may be wrong, or `extensible` may be missing",
                Bytes(*left)
            ),
            Self::Bool { found } => write!(f, "a bool must be 0 or 1, found {found}"),
            Self::Char { found } => {
                write!(f, "a char must be one UTF-16 unit and no surrogate, found U+{found:04X}")
            }
            Self::Utf8Char => f.write_str("a char must be one character of valid UTF-8"),
            Self::CharLength { found } => {
                write!(f, "a char must be a string of 2 bytes, found the length {found}")
            }
            Self::Utf8 { valid } => write!(f, "invalid UTF-8 after {} of text", Bytes(*valid)),
            Self::Surrogate { valid } => {
                write!(f, "invalid UTF-16: a lone surrogate after {} of text", Bytes(*valid))
            }
            Self::OddUtf16 { length } => write!(f, "invalid UTF-16: the length {length} is odd"),
            Self::BadTerminator => f.write_str("the text does not end in its terminator"),
            Self::NulInText => f.write_str("the text holds a NUL, which would end it early"),
            Self::Negative { of: Quantity::Items, found } => write!(f, "negative count {found}"),
            Self::Negative { of: Quantity::TextBytes, found } => {
                write!(f, "negative length {found}")
            }
            Self::Negative { of: Quantity::Bytes, found } => write!(f, "negative size {found}"),
            Self::Overlong { ty } => {
                write!(f, "the integer has more bytes or bits than {ty} allows")
            }
            Self::OverlongPrefix { ty } if ty.is_signed => {
                write!(f, "a var prefix must fit five bytes and be at most {}", ty.max())
            }
            Self::OverlongPrefix { ty } => {
                write!(f, "a mirror prefix must be at most {}", ty.max())
            }
            Self::SmallSize { found, least } => {
                write!(f, "impossible size {found}: must be at least {least}")
            }
            Self::Magic { at, found, expected } => {
                write!(f, "wrong magic: its byte {at} must be {expected:#04x}, found {found:#04x}")
            }
            Self::NotInEncoding { found, encoding } => {
                write!(f, "{} cannot hold U+{:04X}", encoding.name(), u32::from(*found))
            }
            Self::Malformed { valid, encoding } => {
                write!(f, "invalid {} after {} of text", encoding.name(), Bytes(*valid))
            }
            Self::EndlessList { end } => {
                write!(f, "input ends early: the list has no {end} to end it")
            }
            Self::FalseEnd { end, runs_on } => {
                let subject = if *runs_on { "an item and what follows it start" } else { "the item starts" };
                write!(f, "{subject} with the {end}, which would end the list")
            }
            Self::ArrayCount { found, expected } => {
                write!(f, "the array's count must be {expected}, found {found}")
            }
            Self::TooLong { of: Quantity::Items, found, allowed } => {
                write!(f, "too many items: found {found}, allowed {allowed}")
            }
            Self::TooLong { of: Quantity::TextBytes, found, allowed } => {
                write!(f, "text too long: found {}, allowed {allowed}", Bytes(*found))
            }
            Self::TooLong { of: Quantity::Bytes, found, allowed } => {
                write!(f, "too large for its `size`: found {}, allowed {allowed}", Bytes(*found))
            }
            Self::OverCapacity { of: Quantity::Items, found, capacity } => {
                write!(f, "too many items for the Rust type: found {found}, and its capacity is {capacity}")
            }
            Self::OverCapacity { found, capacity, .. } => write!(
                f,
                "text too long for the Rust type: found {} of UTF-8, and its capacity is {capacity}",
                Bytes(*found)
            ),
            Self::UnknownTag { found } => write!(f, "unknown tag {found}"),
            Self::UnknownId { found } if found.number() > 0xFFFF => {
                write!(f, "unknown message id {found} ({:#x})", found.number())
            }
            Self::UnknownId { found } => write!(f, "unknown message id {found}"),
            Self::HeaderFlags { id } => write!(
                f,
                "the frame with id {} has the flags {:#04x}, as a command or a ping does: to read it, use a header struct",
                id & 0xFFFF,
                id >> 16
            ),
            Self::BaseType { client, tag } => write!(
                f,
                "this library writes an enum as its base type, and `repr({})` disagrees with the tag: give the enum `{}` if the client has that base type, or `{}` if it has none",
                client.ty,
                TagKey(*client),
                TagKey(*tag)
            ),
            Self::KnownTag { found } => {
                write!(f, "the `other` variant holds {found}, which belongs to another variant")
            }
            Self::TagTooWide { tag, ty: IntType::NOTHING, .. } => {
                write!(f, "the header has no id, so the frame's id must be 0, found {tag}")
            }
            Self::TagTooWide { tag, ty, .. } => {
                write!(f, "the tag or id {tag} does not fit {ty}")
            }
            Self::DuplicateKey => f.write_str("repeated key"),
            Self::SameKeyBytes => f.write_str(
                "this key has the bytes of an earlier one, as when the two differ only in a `skip` field",
            ),
            Self::AfterOpenEnd => f.write_str(
                "bytes follow this `rest` field or missing `default` field, and would be read back as part of it",
            ),
            Self::TooDeep { allowed, largest } => {
                write!(f, "nested deeper than {allowed} levels")?;
                match levels_of(*largest) {
                    1 => Ok(()),
                    levels => write!(
                        f,
                        "; large values count for more: one of {largest} bytes counts as {levels} levels"
                    ),
                }
            }
            Self::OutOfMemory { needed, left } => {
                write!(f, "over the memory limit: needs {}, {left} left", Bytes(*needed))
            }
            #[cfg(feature = "schema")]
            Self::TooManyEmpty { found } => {
                write!(f, "too many values that take no bytes: {found}")
            }
            Self::Unallocatable { size } => write!(f, "cannot allocate {}", Bytes(*size)),
            Self::Full => f.write_str("an `Encode` impl wrote more than its `wire_size`"),
            Self::BufferTooSmall { needed, room } => {
                write!(f, "buffer too small: needs {}, has {room}", Bytes(*needed))
            }
            Self::Unsupported(reason) => f.write_str(reason),
            Self::Invalid(reason) => f.write_str(reason),
            Self::FrameLength { found, least } => {
                write!(f, "impossible frame length {found}: must be at least {least}")
            }
            Self::FrameTooLarge { size, allowed } => {
                write!(f, "frame too large: found {size} bytes, allowed {allowed}")
            }
            Self::OverStreamLimit { direction, unnamed_id, size, allowed } => {
                f.write_str(match direction {
                    Direction::Incoming => "incoming frame",
                    #[cfg(feature = "std")]
                    Direction::Outgoing => "outgoing frame",
                })?;
                if let Some(id) = unnamed_id {
                    write!(f, " with id {id}")?;
                }
                write!(f, " too large: found {size} bytes, allowed {allowed}")
            }
            Self::BrokenStream => {
                f.write_str("the stream had a fatal error before its messages changed")
            }
            Self::TooManyPieces => {
                f.write_str("a frame with no length arrives in too many pieces for its size")
            }
            #[cfg(feature = "std")]
            Self::Io(error) => error.fmt(f),
        }
    }
}

/// Prints as the key that makes an enum travel as this integer.
struct TagKey(Int);

impl fmt::Display for TagKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Int { ty, form } = self.0;
        match form {
            IntForm::Mirror if ty.is_signed => f.write_str("tag = signed_mirror"),
            IntForm::Mirror => f.write_str("tag = mirror"),
            IntForm::Var => f.write_str("tag = var"),
            IntForm::Fixed(_) if ty.size <= 8 => write!(f, "tag = {ty}"),
            IntForm::Fixed(_) | IntForm::ZigZag => write!(f, "via = {ty}"),
        }
    }
}

/// Prints as `1 byte` or `2 bytes`.
pub(crate) struct Bytes(pub(crate) usize);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} byte{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
