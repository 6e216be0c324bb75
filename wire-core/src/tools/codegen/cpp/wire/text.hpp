// The forms of strings: one for each way to find their end.

#ifndef WIRE_TEXT_HPP
#define WIRE_TEXT_HPP

#include "encodings.hpp"
#include "narrow.hpp"
#include "prefixes.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

namespace wire::detail {

inline bool is_zero(const std::uint8_t* bytes, std::size_t count) {
    return std::all_of(bytes, bytes + count, [](std::uint8_t byte) { return byte == 0; });
}

/// The bytes before the first zero unit, or `size` if there is none.
inline std::size_t before_nul(const std::uint8_t* bytes, std::size_t size, std::size_t unit) {
    for (std::size_t at = 0; size - at >= unit; at += unit) {
        if (is_zero(bytes + at, unit)) return at;
    }
    return size;
}

template <class Encoding, class Output>
bool expect_held(Output& output, const std::string& text) {
    return !is_measuring<Output> || Encoding::holds(text)
        || output.fail(ErrorKind::InvalidText, output.position());
}

/// Checks text of `size` encoded bytes that is to end at a zero unit.
template <class Encoding, class Output>
bool expect_no_nul(Output& output, const std::string& text, std::size_t size, std::uint64_t most) {
    if (!expect_held<Encoding>(output, text) || !at_most(output, output.position(), size, most)) return false;
    return !is_measuring<Output> || !Encoding::has_zero_for_nul || text.find('\0') == std::string::npos
        || output.fail(ErrorKind::InvalidText, output.position());
}

/// One character of UTF-8.
struct Utf8Character {
    static bool read(Reader& reader, char32_t& value) {
        const std::size_t start = reader.position();
        const int first = reader.left() > 0 ? *reader.unread() : 0;
        const std::size_t size = first < 0xC2 || first > 0xF4 ? 1
                               : first < 0xE0                 ? 2
                               : first < 0xF0                 ? 3
                                                              : 4;
        if (!reader.expect(start, size)) return false;
        return each_in_utf8(reader.take(size), size, [&](std::uint32_t code) { value = code; })
            || reader.fail(ErrorKind::InvalidChar, start);
    }

    template <class Output>
    static bool write(Output& output, char32_t value) {
        if (value > 0x10FFFF || is_surrogate(value)) {
            return output.fail(ErrorKind::InvalidChar, output.position());
        }
        char bytes[4] = {};
        store_utf8(bytes, value);
        output.put(bytes, utf8_size(value));
        return true;
    }
};

/// Text after its length in bytes.
template <class Encoding, class Prefix, std::uint64_t Most = unlimited>
struct Text {
    static bool read(Reader& reader, std::string& text) {
        const std::size_t start = reader.position();
        std::size_t size = 0;
        return read_length<Prefix>(reader, Most, size) && reader.expect(start, size)
            && Encoding::decode(reader, start, Encoded{reader.take(size), size}, text);
    }

    template <class Output>
    static bool write(Output& output, const std::string& text) {
        if (!expect_held<Encoding>(output, text)) return false;
        if (!write_length<Prefix>(output, Most, Encoding::encoded_size(text))) return false;
        Encoding::encode(output, text);
        return true;
    }
};

/// Text that fills the rest of the input or frame.
template <class Encoding, std::uint64_t Most = unlimited>
struct RestText {
    static bool read(Reader& reader, std::string& text) {
        const std::size_t start = reader.position();
        const std::size_t size = reader.left();
        return reader.expect_end() && at_most(reader, start, size, Most)
            && Encoding::decode(reader, start, Encoded{reader.take(size), size}, text);
    }

    template <class Output>
    static bool write(Output& output, const std::string& text) {
        const std::size_t start = output.position();
        if (!expect_held<Encoding>(output, text) || !at_most(output, start, Encoding::encoded_size(text), Most)) return false;
        Encoding::encode(output, text);
        if constexpr (is_measuring<Output>) output.leave_open(start);
        return true;
    }
};

/// Text and a zero unit, after their length in bytes.
template <class Encoding, class Prefix, std::uint64_t Most = unlimited>
struct TextWithNul {
    static bool read(Reader& reader, std::string& text) {
        const std::size_t start = reader.position();
        std::size_t size = 0;
        if (!read_length<Prefix>(reader, unlimited, size)) return false;
        if (size < Encoding::unit) return reader.fail(ErrorKind::InvalidText, start);
        if (!at_most(reader, start, size - Encoding::unit, Most) || !reader.expect(start, size)) return false;
        const Encoded found{reader.take(size), size - Encoding::unit};
        if (!is_zero(found.bytes + found.size, Encoding::unit)) return reader.fail(ErrorKind::InvalidText, start);
        return Encoding::decode(reader, start, found, text);
    }

    template <class Output>
    static bool write(Output& output, const std::string& text) {
        const std::size_t size = Encoding::encoded_size(text);
        if (!expect_held<Encoding>(output, text) || !at_most(output, output.position(), size, Most)) return false;
        if (!write_length<Prefix>(output, unlimited, size + Encoding::unit)) return false;
        Encoding::encode(output, text);
        output.put_zeros(Encoding::unit);
        return true;
    }
};

/// Text after its length in UTF-16 units.
template <class Encoding, class Prefix, std::uint64_t Most = unlimited>
struct TextInUnits {
    static bool read(Reader& reader, std::string& text) {
        const std::size_t start = reader.position();
        std::size_t units = 0;
        return read_length<Prefix>(reader, Most / 2, units) && reader.expect(start, units, 2)
            && Encoding::decode(reader, start, Encoded{reader.take(2 * units), 2 * units}, text);
    }

    template <class Output>
    static bool write(Output& output, const std::string& text) {
        if (!expect_held<Encoding>(output, text)) return false;
        if (!write_length<Prefix>(output, Most / 2, Encoding::encoded_size(text) / 2)) return false;
        Encoding::encode(output, text);
        return true;
    }
};

/// Text before `Zeros` zero bytes.
template <class Encoding, std::size_t Zeros, std::uint64_t Most = unlimited>
struct TerminatedText {
    static bool read(Reader& reader, std::string& text) {
        const std::size_t start = reader.position();
        const std::size_t size = before_nul(reader.unread(), reader.left(), Encoding::unit);
        if (!reader.expect(start, size + Zeros)) return false;
        const Encoded found{reader.take(size), size};
        if (!is_zero(reader.take(Zeros), Zeros)) return reader.fail(ErrorKind::InvalidText, start);
        return at_most(reader, start, size, Most) && Encoding::decode(reader, start, found, text);
    }

    template <class Output>
    static bool write(Output& output, const std::string& text) {
        if (!expect_no_nul<Encoding>(output, text, Encoding::encoded_size(text), Most)) return false;
        Encoding::encode(output, text);
        output.put_zeros(Zeros);
        return true;
    }
};

/// Text padded with zeros to `Room` bytes.
template <class Encoding, std::size_t Room, std::uint64_t Most = unlimited>
struct PaddedText {
    static bool read(Reader& reader, std::string& text) {
        const std::size_t start = reader.position();
        if (!reader.expect(start, Room)) return false;
        const std::uint8_t* bytes = reader.take(Room);
        const Encoded found{bytes, before_nul(bytes, Room, Encoding::unit)};
        return at_most(reader, start, found.size, Most)
            && Encoding::decode(reader, start, found, text);
    }

    template <class Output>
    static bool write(Output& output, const std::string& text) {
        const std::size_t size = Encoding::encoded_size(text);
        if (!expect_no_nul<Encoding>(output, text, size, Most < Room ? Most : Room)) return false;
        Encoding::encode(output, text);
        output.put_zeros(Room - size);
        return true;
    }
};

/// Unreal's `FString`: a count of units with their NUL, which is negative for UTF-16.
template <Endian Order, std::uint64_t Most = unlimited>
struct UnrealText {
    static bool read(Reader& reader, std::string& text) {
        const std::size_t start = reader.position();
        std::int32_t units = 0;
        if (!Prefix::read(reader, units)) return false;
        if (units == INT32_MIN) return reader.fail(ErrorKind::InvalidLength, start);
        if (units == 0) {
            text.clear();
            return true;
        }
        const std::size_t unit = units > 0 ? 1 : 2;
        const std::size_t size = unit * static_cast<std::size_t>((units > 0 ? units : -units) - 1);
        if (!at_most(reader, start, size, Most) || !reader.expect(start, size + unit)) return false;
        const Encoded found{reader.take(size), size};
        if (!is_zero(reader.take(unit), unit)) return reader.fail(ErrorKind::InvalidText, start);
        if (units < 0) return Utf16<Order>::decode(reader, start, found, text);
        // Unless it is ASCII, it is written back as UTF-16, which must be within `Most` too.
        return Latin1::decode(reader, start, found, text)
            && (Ascii::holds(text) || at_most(reader, start, 2 * size, Most));
    }

    template <class Output>
    static bool write(Output& output, const std::string& text) {
        if (text.empty()) return Prefix::write(output, 0);
        if (Ascii::holds(text)) return write_in<Utf8>(output, text, 1);
        return expect_held<Utf8>(output, text) && write_in<Utf16<Order>>(output, text, -1);
    }

private:
    using Prefix = Number<std::int32_t, Order>;

    template <class Encoding, class Output>
    static bool write_in(Output& output, const std::string& text, std::int32_t sign) {
        const std::size_t size = Encoding::encoded_size(text);
        const std::size_t units = size / Encoding::unit + 1;
        if (!at_most(output, output.position(), size, Most)) return false;
        if (!at_most(output, output.position(), units, highest_of<Prefix>)) return false;
        Prefix::write(output, sign * static_cast<std::int32_t>(units));
        Encoding::encode(output, text);
        output.put_zeros(Encoding::unit);
        return true;
    }
};

} // namespace wire::detail

#endif
