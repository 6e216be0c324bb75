// Turns the UTF-8 of a `std::string` into the bytes of an encoding, and back.

#ifndef WIRE_ENCODINGS_HPP
#define WIRE_ENCODINGS_HPP

#include "scalars.hpp"

#include <cstddef>
#include <cstdint>
#include <string>

namespace wire::detail {

/// Calls `use` with each code point of UTF-8 text. Returns false if it is malformed.
template <class Use>
bool each_in_utf8(const void* text, std::size_t size, Use use) {
    const auto* bytes = static_cast<const std::uint8_t*>(text);
    for (std::size_t at = 0; at < size;) {
        std::uint32_t code = bytes[at++];
        if (code >= 0x80) {
            const std::size_t more = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : 1;
            if (code < 0xC0 || code >= 0xF8 || more > size - at) return false;
            code &= 0x3Fu >> more;
            for (const std::size_t end = at + more; at < end; ++at) {
                if ((bytes[at] & 0xC0) != 0x80) return false;
                code = (code << 6) | (bytes[at] & 0x3Fu);
            }
            const std::uint32_t lowest = more == 1 ? 0x80u : more == 2 ? 0x800u : 0x10000u;
            if (code < lowest || code > 0x10FFFF || is_surrogate(code)) return false;
        }
        use(code);
    }
    return true;
}

inline bool is_utf8(const void* text, std::size_t size) {
    return each_in_utf8(text, size, [](std::uint32_t) {});
}

constexpr std::size_t utf8_size(std::uint32_t code) {
    return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

/// Stores `code` as UTF-8, and returns the place after it.
inline char* store_utf8(char* next, std::uint32_t code) {
    std::size_t more = utf8_size(code) - 1;
    const std::uint32_t mark = more == 0 ? 0u : (0xF80u >> more) & 0xF0u;
    *next++ = static_cast<char>(mark | (code >> (6 * more)));
    while (more-- > 0) *next++ = static_cast<char>(0x80u | ((code >> (6 * more)) & 0x3Fu));
    return next;
}

/// Sets `text` to the code points that `each` yields. It runs twice, so as to allocate once.
template <class Each>
bool transcode(Reader& reader, std::size_t start, std::string& text, Each each) {
    std::size_t size = 0;
    if (!each([&](std::uint32_t code) { size += utf8_size(code); })) {
        return reader.fail(ErrorKind::InvalidText, start);
    }
    if (!reader.charge(start, size)) return false;
    text.resize(size);
    char* next = text.data();
    return each([&](std::uint32_t code) { next = store_utf8(next, code); });
}

/// A string's bytes in the input, without prefix, terminator or padding.
struct Encoded {
    const std::uint8_t* bytes = nullptr;
    std::size_t size = 0;
};

/// An encoding that holds any text, and has a zero unit for NUL.
struct Unicode {
    static bool holds(const std::string& text) { return is_utf8(text.data(), text.size()); }
    static constexpr bool has_zero_for_nul = true;
};

struct Utf8 : Unicode {
    static constexpr std::size_t unit = 1;

    static bool decode(Reader& reader, std::size_t start, Encoded found, std::string& text) {
        if (!is_utf8(found.bytes, found.size)) return reader.fail(ErrorKind::InvalidText, start);
        if (!reader.charge(start, found.size)) return false;
        text.assign(reinterpret_cast<const char*>(found.bytes), found.size);
        return true;
    }

    static std::size_t encoded_size(const std::string& text) { return text.size(); }

    template <class Output>
    static void encode(Output& output, const std::string& text) {
        output.put(text.data(), text.size());
    }
};

template <Endian Order>
struct Utf16 : Unicode {
    static constexpr std::size_t unit = 2;

    static bool decode(Reader& reader, std::size_t start, Encoded found, std::string& text) {
        return transcode(reader, start, text, [&](auto use) { return each_in(found, use); });
    }

    static std::size_t encoded_size(const std::string& text) {
        std::size_t units = 0;
        for (const char character : text) {
            const auto byte = static_cast<std::uint8_t>(character);
            units += byte >= 0xF0 ? 2u : (byte & 0xC0) == 0x80 ? 0u : 1u;
        }
        return unit * units;
    }

    template <class Output>
    static void encode(Output& output, const std::string& text) {
        const auto put = [&](std::uint32_t code) {
            Unit::write(output, static_cast<std::uint16_t>(code));
        };
        each_in_utf8(text.data(), text.size(), [&](std::uint32_t code) {
            if (code < 0x10000) {
                put(code);
            } else {
                put(0xD800 + ((code - 0x10000) >> 10));
                put(0xDC00 + (code & 0x3FF));
            }
        });
    }

private:
    using Unit = Number<std::uint16_t, Order>;

    template <class Use>
    static bool each_in(Encoded found, Use use) {
        if (found.size % unit != 0) return false;
        std::size_t at = 0;
        const auto next = [&]() -> std::uint32_t {
            std::uint16_t code = 0;
            Unit::load(found.bytes + at, code);
            at += unit;
            return code;
        };
        while (at < found.size) {
            std::uint32_t code = next();
            if (is_surrogate(code)) {
                if (code >= 0xDC00 || at == found.size) return false;
                const std::uint32_t low = next();
                if (low < 0xDC00 || low > 0xDFFF) return false;
                code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
            }
            use(code);
        }
        return true;
    }
};

using Utf16le = Utf16<Endian::Little>;
using Utf16be = Utf16<Endian::Big>;

} // namespace wire::detail

#endif
