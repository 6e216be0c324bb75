// Counts, lengths and tags.

#ifndef WIRE_PREFIXES_HPP
#define WIRE_PREFIXES_HPP

#include "scalars.hpp"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace wire::detail {

using Var = I32var;
using Zigzag = I32zigzag;
using Mirror = U32mirror;

/// A prefix that holds one more than it counts, so that zero can mean null.
template <class Integer>
struct Nullable : Integer {};

/// As `Nullable`, but an empty string is written as null.
template <class Integer>
struct EmptyAsNull : Integer {};

/// In place of a prefix: an earlier field holds the count or length.
struct From {};

/// The `max` of a field that has none.
inline constexpr std::uint64_t unlimited = UINT64_MAX;

// The parentheses keep a macro named `max` out.
template <class Integer>
inline constexpr std::uint64_t highest_of =
    static_cast<std::uint64_t>((std::numeric_limits<typename Integer::Value>::max)());
template <Endian Order>
inline constexpr std::uint64_t highest_of<U24<Order>> = 0xFFFFFF;
template <class Integer>
inline constexpr std::uint64_t highest_of<Nullable<Integer>> = highest_of<Integer> - 1;
template <class Integer>
inline constexpr std::uint64_t highest_of<EmptyAsNull<Integer>> = highest_of<Integer> - 1;

/// How much more a prefix holds than it counts.
template <class Prefix>
inline constexpr std::size_t added_by = 0;
template <class Integer>
inline constexpr std::size_t added_by<Nullable<Integer>> = 1;
template <class Integer>
inline constexpr std::size_t added_by<EmptyAsNull<Integer>> = 1;

template <class Prefix>
inline constexpr bool is_empty_null = false;
template <class Integer>
inline constexpr bool is_empty_null<EmptyAsNull<Integer>> = true;

/// Holds the count or length of the value that began at `start` to `most`.
inline bool at_most(Pass& pass, std::size_t start, std::uint64_t found, std::uint64_t most) {
    return found <= most || pass.fail(ErrorKind::TooLong, start);
}

template <class Integer>
WIRE_HOT bool read_integer(Reader& reader, std::int64_t& value) {
    typename Integer::Value found = 0;
    if (!Integer::read(reader, found)) return false;
    value = static_cast<std::int64_t>(found);
    return true;
}

template <class Prefix>
WIRE_HOT bool read_length(Reader& reader, std::uint64_t most, std::size_t& length) {
    const std::size_t start = reader.position();
    std::int64_t found = reader.stated_count;
    if constexpr (!std::is_same_v<Prefix, From>) {
        if (!read_integer<Prefix>(reader, found)) {
            const bool is_overlong = reader.error().kind == ErrorKind::InvalidInteger;
            return is_overlong && reader.fail(ErrorKind::InvalidLength, start);
        }
    }
    if (found < 0) return reader.fail(ErrorKind::InvalidLength, start);
    const auto counted = static_cast<std::uint64_t>(found) - (found > 0 ? added_by<Prefix> : 0);
    // No input is that long.
    length = static_cast<std::size_t>(counted < largest_size ? counted : largest_size);
    return at_most(reader, start, counted, most);
}

template <class Prefix, class Output>
WIRE_HOT bool write_length(Output& output, std::uint64_t most, std::size_t length) {
    const std::size_t start = output.position();
    if (!at_most(output, start, length, most)) return false;
    if constexpr (std::is_same_v<Prefix, From>) {
        return output.stated_count == static_cast<std::int64_t>(length)
            || output.fail(ErrorKind::Invalid, start, output.stated_for);
    } else {
        const std::size_t held = is_empty_null<Prefix> && length == 0 ? 0 : length + added_by<Prefix>;
        return at_most(output, start, length, highest_of<Prefix>)
            && Prefix::write(output, static_cast<typename Prefix::Value>(held));
    }
}

} // namespace wire::detail

#endif
