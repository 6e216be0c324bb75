// ASCII, Latin-1, Java's modified UTF-8, and the code pages.

#ifndef WIRE_NARROW_HPP
#define WIRE_NARROW_HPP

#include "encodings.hpp"
#include "values.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

namespace wire::detail {

struct Ascii : Utf8 {
    static bool holds(const std::string& text) {
        return std::all_of(text.begin(), text.end(), [](char each) { return static_cast<std::uint8_t>(each) < 0x80; });
    }

    static bool decode(Reader& reader, std::size_t start, Encoded found, std::string& text) {
        return Utf8::decode(reader, start, found, text) && (holds(text) || reader.fail(ErrorKind::InvalidText, start));
    }
};

struct Latin1 {
    static constexpr std::size_t unit = 1;
    static constexpr bool has_zero_for_nul = true;

    static bool decode(Reader& reader, std::size_t start, Encoded found, std::string& text) {
        return transcode(reader, start, text, [&](auto use) {
            for (std::size_t at = 0; at < found.size; ++at) use(found.bytes[at]);
            return true;
        });
    }

    static bool holds(const std::string& text) {
        std::uint32_t all = 0;
        return each_in_utf8(text.data(), text.size(), [&](std::uint32_t code) { all |= code; }) && all <= 0xFF;
    }

    static std::size_t encoded_size(const std::string& text) { return Utf16le::encoded_size(text) / 2; }

    template <class Output>
    static void encode(Output& output, const std::string& text) {
        each_in_utf8(text.data(), text.size(), [&](std::uint32_t code) {
            U8::write(output, static_cast<std::uint8_t>(code));
        });
    }
};

class Windows1252 : public Latin1 {
public:
    static bool decode(Reader& reader, std::size_t start, Encoded found, std::string& text) {
        return transcode(reader, start, text, [&](auto use) {
            for (std::size_t at = 0; at < found.size; ++at) use(code_of(found.bytes[at]));
            return true;
        });
    }

    static bool holds(const std::string& text) {
        std::uint32_t all = 0;
        return each_in_utf8(text.data(), text.size(), [&](std::uint32_t code) { all |= byte_of(code); }) && all <= 0xFF;
    }

    template <class Output>
    static void encode(Output& output, const std::string& text) {
        each_in_utf8(text.data(), text.size(), [&](std::uint32_t code) {
            U8::write(output, static_cast<std::uint8_t>(byte_of(code)));
        });
    }

private:
    /// From 0x80 on, where it differs from Latin-1.
    static constexpr std::uint16_t signs[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
        0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0x008D, 0x017D, 0x008F,
        0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
        0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
    };

    static std::uint32_t code_of(std::uint32_t byte) { return byte >= 0x80 && byte < 0xA0 ? signs[byte - 0x80] : byte; }

    /// It is more than a byte if there is none.
    static std::uint32_t byte_of(std::uint32_t code) {
        if (code <= 0xFF && code_of(code) == code) return code;
        for (std::uint32_t byte = 0x80; byte < 0xA0; ++byte) {
            if (code_of(byte) == code) return byte;
        }
        return 0x100;
    }
};

/// Each UTF-16 unit as UTF-8 would write that number, but NUL as two bytes.
class Java : public Unicode {
public:
    static constexpr std::size_t unit = 1;
    static constexpr bool has_zero_for_nul = false;

    static bool decode(Reader& reader, std::size_t start, Encoded found, std::string& text) {
        return transcode(reader, start, text, [&](auto use) {
            for (std::size_t at = 0; at < found.size;) {
                std::uint32_t code = 0;
                std::uint32_t low = 0;
                if (!next_unit(found, at, code)) return false;
                if (is_surrogate(code)) {
                    if (code >= 0xDC00 || !next_unit(found, at, low) || (low >> 10) != 0x37) return false;
                    code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
                }
                use(code);
            }
            return true;
        });
    }

    static std::size_t encoded_size(const std::string& text) {
        std::size_t size = 0;
        each_unit(text, [&](std::uint32_t code) { size += size_of(code); });
        return size;
    }

    template <class Output>
    static void encode(Output& output, const std::string& text) {
        each_unit(text, [&](std::uint32_t code) {
            char bytes[4] = {static_cast<char>(0xC0u), static_cast<char>(0x80u)};
            if (code != 0) store_utf8(bytes, code & 0xFFFF);
            output.put(bytes, size_of(code));
        });
    }

private:
    static constexpr std::size_t size_of(std::uint32_t code) { return code == 0 ? 2 : utf8_size(code); }

    template <class Use>
    static void each_unit(const std::string& text, Use use) {
        each_in_utf8(text.data(), text.size(), [&](std::uint32_t code) {
            if (code >= 0x10000) use(0xD800 + ((code - 0x10000) >> 10));
            use(code >= 0x10000 ? 0xDC00 + (code & 0x3FF) : code);
        });
    }

    static bool next_unit(Encoded found, std::size_t& at, std::uint32_t& code) {
        if (at == found.size) return false;
        code = found.bytes[at++];
        const std::size_t more = (code >> 5) == 6 ? 1 : (code >> 4) == 14 ? 2 : 0;
        if (more > found.size - at) return false;
        if (more > 0) code &= 0x3Fu >> more;
        for (const std::size_t end = at + more; at < end; ++at) {
            if ((found.bytes[at] >> 6) != 2) return false;
            code = (code << 6) | (found.bytes[at] & 0x3Fu);
        }
        return size_of(code) == more + 1;
    }
};

/// The string keeps the bytes of the code page as they are, since C++ has no tables for it.
template <int Page>
struct CodePage : Utf8 {
    /// Whether each byte that starts a pair has a second one.
    static bool holds(const std::string& text) {
        bool is_in_pair = false;
        for (const char each : text) {
            const auto byte = static_cast<std::uint8_t>(each);
            if (byte == 0xFF || (is_in_pair && (byte < 0x40 || byte == 0x7F))) return false;
            const bool is_katakana = Page == 932 && byte >= 0xA1 && byte <= 0xDF;
            is_in_pair = !is_in_pair && byte > 0x80 && !is_katakana;
        }
        return !is_in_pair;
    }

    static bool decode(Reader& reader, std::size_t start, Encoded found, std::string& text) {
        if (!reader.charge(start, found.size)) return false;
        text.assign(reinterpret_cast<const char*>(found.bytes), found.size);
        return true;
    }
};

using Gbk = CodePage<GbkString::code_page>;
using EucKr = CodePage<EucKrString::code_page>;
using ShiftJis = CodePage<ShiftJisString::code_page>;
using Big5 = CodePage<Big5String::code_page>;

/// A `CodePageString` whose bytes travel in `Form`.
template <class Form>
struct InCodePage {
    template <int Page>
    static bool read(Reader& reader, CodePageString<Page>& text) {
        return Form::read(reader, text.bytes_);
    }

    template <class Output, int Page>
    static bool write(Output& output, const CodePageString<Page>& text) {
        return Form::write(output, text.bytes_);
    }
};

} // namespace wire::detail

#endif
