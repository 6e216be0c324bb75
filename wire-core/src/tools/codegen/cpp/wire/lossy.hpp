// UTF-8 and UTF-16 with U+FFFD in place of what is invalid, by Unicode's rule, which .NET follows.

#ifndef WIRE_LOSSY_HPP
#define WIRE_LOSSY_HPP

#include "text.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>

namespace wire::detail {

inline constexpr std::uint32_t replacement_character = 0xFFFD;

struct Utf8Lossy : Utf8 {
    static bool decode(Reader& reader, std::size_t start, Encoded found, std::string& text) {
        return transcode(reader, start, text, [&](auto use) {
            for (std::size_t at = 0; at < found.size;) use(next_code(found, at));
            return true;
        });
    }

private:
    /// One replacement stands for as many bytes as could still start a character.
    static std::uint32_t next_code(Encoded found, std::size_t& at) {
        const std::uint32_t lead = found.bytes[at++];
        if (lead < 0xC2 || lead > 0xF4) return lead < 0x80 ? lead : replacement_character;
        std::size_t more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
        int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        std::uint32_t code = lead & (0x3Fu >> more);
        for (; more > 0; --more, low = 0x80, high = 0xBF) {
            if (at == found.size || found.bytes[at] < low || found.bytes[at] > high) return replacement_character;
            code = (code << 6) | (found.bytes[at++] & 0x3Fu);
        }
        return code;
    }
};

template <Endian Order>
struct Utf16Lossy : Utf16<Order> {
    static bool decode(Reader& reader, std::size_t start, Encoded found, std::string& text) {
        const auto unit_at = [&](std::size_t at) { return static_cast<std::uint32_t>(Word::load(found.bytes + at, 2, Order)); };
        return transcode(reader, start, text, [&](auto use) {
            for (std::size_t at = 0; at < found.size; at += 2) {
                std::uint32_t code = found.size - at >= 2 ? unit_at(at) : replacement_character;
                if ((code >> 10) == 0x36 && found.size - at >= 4 && (unit_at(at + 2) >> 10) == 0x37) {
                    at += 2;
                    code = 0x10000 + ((code - 0xD800) << 10) + (unit_at(at) - 0xDC00);
                }
                use(is_surrogate(code) ? replacement_character : code);
            }
            return true;
        });
    }
};

using Utf16leLossy = Utf16Lossy<Endian::Little>;
using Utf16beLossy = Utf16Lossy<Endian::Big>;

/// Text in `Form`. Its replacements may make it too long for that, and it can still be a key.
template <class Form>
struct Lossy {
    static bool read(Reader& reader, std::string& text) { return Form::read(reader, text); }

    template <class Output>
    static bool write(Output& output, const std::string& text) {
        return std::conditional_t<std::is_same_v<Output, KeyWriter>, Text<Utf8, U32le>, Form>::write(output, text);
    }
};

} // namespace wire::detail

#endif
