// Numbers, bools and characters.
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

/// Whether numbers are known to have this order in memory.
template <Endian Order>
inline constexpr bool is_native =
#if defined(_MSC_VER) || (defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
    Order == Endian::Little;
#else
    false;
#endif

template <std::size_t Size>
using Unsigned = std::conditional_t<
    Size <= 2,
    std::conditional_t<Size == 1, std::uint8_t, std::uint16_t>,
    std::conditional_t<Size == 4, std::uint32_t, std::uint64_t>>;

template <class T, Endian Order>
struct Number {
    using Value = T;

    static bool load(const std::uint8_t* bytes, T& value) {
        if constexpr (is_native<Order>) {
            std::memcpy(&value, bytes, sizeof(T));
        } else {
            const Bits bits = join(bytes, Indices{});
            std::memcpy(&value, &bits, sizeof(T));
        }
        return true;
    }

    static void store(std::uint8_t* bytes, const T& value) {
        if constexpr (is_native<Order>) {
            std::memcpy(bytes, &value, sizeof(T));
        } else {
            Bits bits = 0;
            std::memcpy(&bits, &value, sizeof(T));
            split(bytes, bits, Indices{});
        }
    }

    WIRE_HOT static bool read(Reader& reader, T& value) {
        return reader.expect_here(sizeof(T)) && load(reader.take(sizeof(T)), value);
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

template <class Form>
inline constexpr bool is_native_number = false;
template <class T, Endian Order>
inline constexpr bool is_native_number<Number<T, Order>> = sizeof(T) == 1 || is_native<Order>;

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
    using Value = typename Integer::Value;

    static bool load(const std::uint8_t* bytes, bool& value) {
        Value found = 0;
        Integer::load(bytes, found);
        value = found == 1;
        return found <= 1;
    }

    static void store(std::uint8_t* bytes, bool value) { Integer::store(bytes, static_cast<Value>(value)); }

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

/// A string of one UTF-16 unit.
template <class Prefix>
struct PrefixedCharacter {
    static bool read(Reader& reader, char16_t& value) {
        const std::size_t start = reader.position();
        typename Prefix::Value length = 0;
        return Prefix::read(reader, length) && (length == 2 || reader.fail(ErrorKind::InvalidChar, start))
            && Character<U16le>::read(reader, value);
    }

    template <class Output>
    static bool write(Output& output, char16_t value) {
        return Prefix::write(output, 2) && Character<U16le>::write(output, value);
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

/// An unsigned integer of any number of bytes, up to eight.
struct Word {
    static std::uint64_t load(const std::uint8_t* bytes, std::size_t size, Endian order) {
        std::uint64_t word = 0;
        for (std::size_t at = 0; at < size; ++at) {
            word = (word << 8) | bytes[order == Endian::Big ? at : size - 1 - at];
        }
        return word;
    }

    template <class Output>
    static bool write(Output& output, std::uint64_t word, std::size_t size, Endian order) {
        std::uint8_t bytes[8] = {};
        for (std::size_t at = 0; at < size && at < sizeof(bytes); ++at) {
            bytes[at] = static_cast<std::uint8_t>(word >> (8 * (order == Endian::Big ? size - 1 - at : at)));
        }
        output.put(bytes, size < sizeof(bytes) ? size : sizeof(bytes));
        return true;
    }
};

template <Endian Order>
struct U24 {
    using Value = std::uint32_t;

    static bool read(Reader& reader, Value& value) {
        if (!reader.expect(reader.position(), 3)) return false;
        value = static_cast<Value>(Word::load(reader.take(3), 3, Order));
        return true;
    }

    template <class Output>
    static bool write(Output& output, Value value) {
        return Word::write(output, value, 3, Order);
    }
};

using U24le = U24<Endian::Little>;
using U24be = U24<Endian::Big>;

/// Seven bits a byte, lowest first.
struct Leb128 {
    static bool read(Reader& reader, std::size_t bits, std::uint64_t& code) {
        const std::size_t start = reader.position();
        code = 0;
        for (std::size_t shift = 0;; shift += 7) {
            if (!reader.expect(start, 1)) return false;
            const std::uint64_t byte = *reader.take(1);
            if (bits - shift < 7 && (byte >> (bits - shift)) != 0) {
                return reader.fail(ErrorKind::InvalidInteger, start);
            }
            code |= (byte & 0x7F) << shift;
            if (byte < 0x80) return true;
        }
    }

    template <class Output>
    static bool write(Output& output, std::uint64_t code) {
        for (; code >= 0x80; code >>= 7) U8::write(output, static_cast<std::uint8_t>(code | 0x80));
        return U8::write(output, static_cast<std::uint8_t>(code));
    }
};

/// As the Mirror library compresses a number.
class MirrorCode {
public:
    static bool read(Reader& reader, std::size_t bits, std::uint64_t& code) {
        const std::size_t start = reader.position();
        if (!reader.expect(start, 1)) return false;
        const std::uint8_t first = *reader.take(1);
        const std::size_t more = first <= one ? 0u : first < mark ? 1u : first - mark + 2u;
        if (!reader.expect(start, more)) return false;
        const std::uint64_t rest = Word::load(reader.take(more), more, more == 2 ? Endian::Big : Endian::Little);
        code = more == 0 ? first : more == 1 ? one + 256 * (first - one - 1) + rest : more == 2 ? two + 1 + rest : rest;
        return bits == 64 || (code >> bits) == 0 || reader.fail(ErrorKind::InvalidInteger, start);
    }

    template <class Output>
    static bool write(Output& output, std::uint64_t code) {
        if (code <= one) return Word::write(output, code, 1, Endian::Big);
        if (code <= two) return Word::write(output, code - one + 256 * (one + 1), 2, Endian::Big);
        if (code <= three) return Word::write(output, (mark << 16) + code - two - 1, 3, Endian::Big);
        std::size_t more = 3;
        while (more < 8 && (code >> (8 * more)) != 0) ++more;
        return Word::write(output, mark + more - 2, 1, Endian::Big) && Word::write(output, code, more, Endian::Little);
    }

private:
    // The greatest code of one, two and three bytes.
    static constexpr std::uint64_t one = 240;
    static constexpr std::uint64_t two = 2287;
    static constexpr std::uint64_t three = 67823;
    /// The first byte of the form of three bytes. Each higher one says that a byte more follows.
    static constexpr std::uint32_t mark = 249;
};

/// An integer whose size depends on its value. `MovesSign` puts the sign in the lowest bit.
template <class T, class Code, bool MovesSign = false>
struct Varying {
    using Value = T;

    static bool read(Reader& reader, T& value) {
        std::uint64_t code = 0;
        if (!Code::read(reader, 8 * sizeof(T), code)) return false;
        if constexpr (MovesSign) code = (code & 1) != 0 ? ~(code >> 1) : code >> 1;
        const auto bits = static_cast<Bits>(code);
        std::memcpy(&value, &bits, sizeof(T));
        return true;
    }

    template <class Output>
    static bool write(Output& output, T value) {
        auto bits = static_cast<Bits>(value);
        if constexpr (MovesSign) bits = value < 0 ? ~(bits << 1) : bits << 1;
        return Code::write(output, bits);
    }

private:
    using Bits = Unsigned<sizeof(T)>;
};

using U32var = Varying<std::uint32_t, Leb128>;
using I32var = Varying<std::int32_t, Leb128>;
using U64var = Varying<std::uint64_t, Leb128>;
using I64var = Varying<std::int64_t, Leb128>;
using I32zigzag = Varying<std::int32_t, Leb128, true>;
using I64zigzag = Varying<std::int64_t, Leb128, true>;
using U32mirror = Varying<std::uint32_t, MirrorCode>;
using I32mirror = Varying<std::int32_t, MirrorCode, true>;
using U64mirror = Varying<std::uint64_t, MirrorCode>;
using I64mirror = Varying<std::int64_t, MirrorCode, true>;

} // namespace wire::detail

#endif
