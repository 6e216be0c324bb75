/// What went wrong, for code that reacts to an [`Error`](crate::Error).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or frame ends before the value does.
    UnexpectedEnd,
    /// Bytes are left after the value, or after the last field of a frame or of a field with `size`
    /// that is not `extensible`.
    TrailingBytes,
    /// A bool, or the flag of an `Option`, is neither 0 nor 1.
    InvalidBool,
    /// A `char` is a surrogate, does not fit one UTF-16 unit, or is not valid UTF-8.
    InvalidChar,
    /// Text is malformed, lacks its terminator, or holds a NUL that would end it or a character
    /// that its encoding lacks.
    InvalidText,
    /// A count or length is negative or malformed, or is not that of the array.
    InvalidLength,
    /// A count or length is more than its prefix, its `max` or a fixed capacity allows.
    TooLong,
    /// No variant of the enum has this tag.
    UnknownTag,
    /// No message of the framed enum has this id.
    UnknownId,
    /// A map or set repeats a key.
    DuplicateKey,
    /// The value nests deeper than [`Codec::max_depth`](crate::Codec::max_depth).
    DepthLimit,
    /// The value needs more than [`Codec::max_memory`](crate::Codec::max_memory), or more than
    /// can be allocated.
    MemoryLimit,
    /// The slice has no room for the value.
    BufferTooSmall,
    /// A hand-written impl wrote more than the size it gave.
    SizeMismatch,
    /// No value of this type can travel in this dialect.
    Unsupported,
    /// A `via` conversion or a hand-written impl refused the value, or the value would be read
    /// back as another: it does not fit its `bits`, for example, or contradicts an earlier field.
    Invalid,
    /// A frame's length is negative, or less than the header that it includes.
    InvalidHeader,
    /// A frame is longer than the stream's limit, or than its length field can say.
    FrameTooLarge,
    /// The stream under the frames gave an error.
    Io,
    /// An integer of variable size has more bytes or bits than its type allows.
    InvalidInteger,
    /// The bytes of a `magic` are not the ones in the input.
    InvalidMagic,
}
