// What a read or write gives back, and the limits that it works under.

#ifndef WIRE_RESULT_HPP
#define WIRE_RESULT_HPP

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace wire {

/// What went wrong. The names are those of Rust's `ErrorKind`, and more may be added.
enum class ErrorKind {
    /// The input or frame ends before the value does.
    UnexpectedEnd,
    /// Bytes are left after the value, or in a frame or a size that is not `extensible`.
    TrailingBytes,
    /// A bool, or the flag of an optional, is neither 0 nor 1.
    InvalidBool,
    /// A character is a surrogate, is above U+10FFFF, or is not valid UTF-8.
    InvalidChar,
    /// Text is malformed, lacks its terminator, or holds a NUL that would end it.
    InvalidText,
    /// A count or length is negative or malformed, or is not that of the array.
    InvalidLength,
    /// A count or length is more than its prefix or its `max` allows.
    TooLong,
    /// No variant of the enum has this tag.
    UnknownTag,
    /// No message has this id.
    UnknownId,
    /// A map or set repeats a key.
    DuplicateKey,
    /// The value nests deeper than `Limits::max_depth`.
    DepthLimit,
    /// The value needs more than `Limits::max_memory`, or is larger than any object can be.
    MemoryLimit,
    /// The buffer has no room for the value.
    BufferTooSmall,
    /// An item takes no bytes in a collection that has no count.
    Unsupported,
    /// The value would be read back as another: an unknown tag or id is a known one, a number does
    /// not fit its bits, a field contradicts an earlier one, or a list would end at another place.
    Invalid,
    /// A frame's length is negative, or less than the header that it includes.
    InvalidHeader,
    /// A frame is longer than the stream's limit, or than its length field can say.
    FrameTooLarge,
    /// An integer of variable size has more bytes or bits than its type allows.
    InvalidInteger,
    /// The bytes of a magic are not the ones in the input.
    InvalidMagic,
};

/// The name of `kind`, such as "UnexpectedEnd".
constexpr const char* to_string(ErrorKind kind) {
    switch (kind) {
    case ErrorKind::UnexpectedEnd: return "UnexpectedEnd";
    case ErrorKind::TrailingBytes: return "TrailingBytes";
    case ErrorKind::InvalidBool: return "InvalidBool";
    case ErrorKind::InvalidChar: return "InvalidChar";
    case ErrorKind::InvalidText: return "InvalidText";
    case ErrorKind::InvalidLength: return "InvalidLength";
    case ErrorKind::TooLong: return "TooLong";
    case ErrorKind::UnknownTag: return "UnknownTag";
    case ErrorKind::UnknownId: return "UnknownId";
    case ErrorKind::DuplicateKey: return "DuplicateKey";
    case ErrorKind::DepthLimit: return "DepthLimit";
    case ErrorKind::MemoryLimit: return "MemoryLimit";
    case ErrorKind::BufferTooSmall: return "BufferTooSmall";
    case ErrorKind::Unsupported: return "Unsupported";
    case ErrorKind::Invalid: return "Invalid";
    case ErrorKind::InvalidHeader: return "InvalidHeader";
    case ErrorKind::FrameTooLarge: return "FrameTooLarge";
    case ErrorKind::InvalidInteger: return "InvalidInteger";
    case ErrorKind::InvalidMagic: return "InvalidMagic";
    }
    return "";
}

struct Error {
    ErrorKind kind = ErrorKind::Invalid;
    /// Where the bad value starts in the input, the output or the frame.
    std::size_t offset = 0;
    /// The message or field that leaves bytes over, or the field that does not fit with what is before
    /// or after it. Otherwise empty.
    const char* field = "";
    /// For `TrailingBytes` in a read, how many there are.
    std::size_t left_over = 0;

    /// For `auto [kind, offset] = error`.
    template <std::size_t Index>
    auto get() const {
        return std::get<Index>(std::make_pair(kind, offset));
    }
};

/// One line for a log.
inline std::string to_string(const Error& error) {
    const bool has_field = *error.field != '\0';
    std::string text = to_string(error.kind);
    if (has_field) text.append(" in ").append(error.field);
    text.append(" at byte ").append(std::to_string(error.offset));
    if (error.left_over == 0) return text;
    text.append(": ").append(std::to_string(error.left_over)).append(error.left_over == 1 ? " byte" : " bytes");
    return text.append(has_field ? " left over: a type may be wrong, or `extensible` may be missing" : " left after the value");
}

/// A number of bytes, or an error. It is true if there is no error.
struct [[nodiscard]] Result {
    /// The bytes measured, written or read, and 0 after an error.
    std::size_t size = 0;
    std::optional<Error> error;

    explicit operator bool() const { return !error; }
};

struct Limits {
    /// How many collections and boxes may lie inside each other.
    std::size_t max_depth = WIRE_DEFAULT_DEPTH;
    /// The most memory that one read may take. Without it: WIRE_DEFAULT_MEMORY_MIB MiB plus WIRE_DEFAULT_MEMORY_PER_BYTE times the input's length.
    std::optional<std::size_t> max_memory = std::nullopt;
};

} // namespace wire

namespace std {

template <>
struct tuple_size<wire::Error> : tuple_size<pair<wire::ErrorKind, size_t>> {};

template <size_t Index>
struct tuple_element<Index, wire::Error> : tuple_element<Index, pair<wire::ErrorKind, size_t>> {};

} // namespace std

#endif
