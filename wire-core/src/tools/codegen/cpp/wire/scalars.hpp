// Numbers, bools, characters and prefixes.
//
// Each is a *form*: an empty type whose static `read` and `write` say how a value travels.
// Generated code puts forms together, one for each field.

#ifndef WIRE_SCALARS_HPP
#define WIRE_SCALARS_HPP

#include "outputs.hpp"
#include "reader.hpp"
#include "values.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

namespace wire::detail {

static_assert(std::numeric_limits<float>::is_iec559 && std::numeric_limits<double>::is_iec559,
              "floats must be IEEE 754");

enum class Endian { Little, Big };

template <std::size_t Size>
using Unsigned = std::conditional_t<
    Size <= 2,
    std::conditional_t<Size == 1, std::uint8_t, std::uint16_t>,
    std::conditional_t<Size == 4, std::uint32_t, std::uint64_t>>;

template <class T, Endian Order>
struct Number {
    using Value = T;

    static void load(const std::uint8_t* bytes, T& value) {
        const Bits bits = join(bytes, Indices{});
        std::memcpy(&value, &bits, sizeof(T));
    }

    static void store(std::uint8_t* bytes, const T& value) {
        Bits bits = 0;
        std::memcpy(&bits, &value, sizeof(T));
        split(bytes, bits, Indices{});
    }

    static bool read(Reader& reader, T& value) {
        if (!reader.expect(reader.position(), sizeof(T))) return false;
        load(reader.take(sizeof(T)), value);
        return true;
    }

    template <class Output>
    static bool write(Output& output, const T& value) {
        std::uint8_t bytes[sizeof(T)] = {};
        store(bytes, value);
        output.put(bytes, sizeof(T));
        return true;
    }

private:
    using Bits = Unsigned<sizeof(T)>;
    using Indices = std::make_index_sequence<sizeof(T)>;

    static constexpr std::size_t shift(std::size_t index) {
        return 8 * (Order == Endian::Little ? index : sizeof(T) - 1 - index);
    }

    // Compilers make one move of these, which they do not always make of a loop.
    template <std::size_t... Index>
    static Bits join(const std::uint8_t* bytes, std::index_sequence<Index...>) {
        return static_cast<Bits>(((static_cast<Bits>(bytes[Index]) << shift(Index)) | ...));
    }

    template <std::size_t... Index>
    static void split(std::uint8_t* bytes, Bits bits, std::index_sequence<Index...>) {
        ((bytes[Index] = static_cast<std::uint8_t>(bits >> shift(Index))), ...);
    }
};

template <class High, Endian Order>
struct Number128 {
    template <class T>
    static bool read(Reader& reader, T& value) {
        return reader.expect(reader.position(), 16)
            && in_order([&] { return Number<High, Order>::read(reader, value.high); },
                        [&] { return Number<std::uint64_t, Order>::read(reader, value.low); });
    }

    template <class Output, class T>
    static bool write(Output& output, const T& value) {
        return in_order([&] { return Number<High, Order>::write(output, value.high); },
                        [&] { return Number<std::uint64_t, Order>::write(output, value.low); });
    }

private:
    template <class HighStep, class LowStep>
    static bool in_order(HighStep high, LowStep low) {
        return Order == Endian::Big ? high() && low() : low() && high();
    }
};

using U8 = Number<std::uint8_t, Endian::Little>;
using I8 = Number<std::int8_t, Endian::Little>;
using U16le = Number<std::uint16_t, Endian::Little>;
using U16be = Number<std::uint16_t, Endian::Big>;
using I16le = Number<std::int16_t, Endian::Little>;
using I16be = Number<std::int16_t, Endian::Big>;
using U32le = Number<std::uint32_t, Endian::Little>;
using U32be = Number<std::uint32_t, Endian::Big>;
using I32le = Number<std::int32_t, Endian::Little>;
using I32be = Number<std::int32_t, Endian::Big>;
using U64le = Number<std::uint64_t, Endian::Little>;
using U64be = Number<std::uint64_t, Endian::Big>;
using I64le = Number<std::int64_t, Endian::Little>;
using I64be = Number<std::int64_t, Endian::Big>;
using U128le = Number128<std::uint64_t, Endian::Little>;
using U128be = Number128<std::uint64_t, Endian::Big>;
using I128le = Number128<std::int64_t, Endian::Little>;
using I128be = Number128<std::int64_t, Endian::Big>;
using F32le = Number<float, Endian::Little>;
using F32be = Number<float, Endian::Big>;
using F64le = Number<double, Endian::Little>;
using F64be = Number<double, Endian::Big>;

/// A bool.
template <class Integer>
struct Flag {
    static bool read(Reader& reader, bool& value) {
        const std::size_t start = reader.position();
        typename Integer::Value found = 0;
        if (!Integer::read(reader, found)) return false;
        value = found == 1;
        return found <= 1 || reader.fail(ErrorKind::InvalidBool, start);
    }

    template <class Output>
    static bool write(Output& output, bool value) {
        return Integer::write(output, static_cast<typename Integer::Value>(value));
    }
};

constexpr bool is_surrogate(std::uint32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

template <class Unit>
struct Character {
    static bool read(Reader& reader, char16_t& value) {
        const std::size_t start = reader.position();
        std::uint16_t found = 0;
        if (!Unit::read(reader, found)) return false;
        value = found;
        return !is_surrogate(found) || reader.fail(ErrorKind::InvalidChar, start);
    }

    template <class Output>
    static bool write(Output& output, char16_t value) {
        if (is_surrogate(value)) return output.fail(ErrorKind::InvalidChar, output.position());
        return Unit::write(output, value);
    }
};

/// A GUID. `Order` has the place that each byte has where the GUID is printed.
template <std::size_t... Order>
struct GuidIn {
    static bool read(Reader& reader, Guid& value) {
        if (!reader.expect(reader.position(), value.bytes.size())) return false;
        ((value.bytes[Order] = *reader.take(1)), ...);
        return true;
    }

    template <class Output>
    static bool write(Output& output, const Guid& value) {
        const std::uint8_t bytes[] = {value.bytes[Order]...};
        output.put(bytes, sizeof(bytes));
        return true;
    }
};

using DotNetGuid = GuidIn<3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15>;
using RfcGuid = GuidIn<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15>;
using UnrealGuid = GuidIn<3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12>;

/// Unsigned LEB128 of at most five bytes.
struct Var {
    using Value = std::int32_t;

    static bool read(Reader& reader, Value& value) {
        const std::size_t start = reader.position();
        value = 0;
        for (int shift = 0;; shift += 7) {
            if (!reader.expect(start, 1)) return false;
            const Value byte = *reader.take(1);
            if (shift == 28 && byte >= 8) return reader.fail(ErrorKind::InvalidLength, start);
            value |= (byte & 0x7F) << shift;
            if (byte < 0x80) return true;
        }
    }

    template <class Output>
    static bool write(Output& output, Value value) {
        for (; value >= 0x80; value >>= 7) {
            U8::write(output, static_cast<std::uint8_t>(value | 0x80));
        }
        return U8::write(output, static_cast<std::uint8_t>(value));
    }
};

/// The `max` of a field that has none.
inline constexpr std::uint64_t unlimited = UINT64_MAX;

// The parentheses keep a macro named `max` out.
template <class Integer>
inline constexpr std::uint64_t highest_of =
    static_cast<std::uint64_t>((std::numeric_limits<typename Integer::Value>::max)());

/// Holds the count or length of the value that began at `start` to `most`.
inline bool at_most(Pass& pass, std::size_t start, std::uint64_t found, std::uint64_t most) {
    return found <= most || pass.fail(ErrorKind::TooLong, start);
}

template <class Integer>
bool read_integer(Reader& reader, std::int64_t& value) {
    typename Integer::Value found = 0;
    if (!Integer::read(reader, found)) return false;
    value = found;
    return true;
}

template <class Prefix>
bool read_length(Reader& reader, std::uint64_t most, std::size_t& length) {
    const std::size_t start = reader.position();
    std::int64_t found = 0;
    if (!read_integer<Prefix>(reader, found)) return false;
    if (found < 0) return reader.fail(ErrorKind::InvalidLength, start);
    length = static_cast<std::size_t>(found);
    return at_most(reader, start, length, most);
}

template <class Prefix, class Output>
bool write_length(Output& output, std::uint64_t most, std::size_t length) {
    return at_most(output, output.position(), length, most)
        && at_most(output, output.position(), length, highest_of<Prefix>)
        && Prefix::write(output, static_cast<typename Prefix::Value>(length));
}

} // namespace wire::detail

#endif
