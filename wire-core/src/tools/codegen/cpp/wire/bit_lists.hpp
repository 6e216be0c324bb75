// The form of a list or array whose bools are bits, highest first.

#ifndef WIRE_BIT_LISTS_HPP
#define WIRE_BIT_LISTS_HPP

#include "prefixes.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace wire::detail {

template <class Count, std::uint64_t Most = unlimited>
class BitList {
public:
    static bool read(Reader& reader, std::vector<bool>& items) {
        const std::size_t start = reader.position();
        std::size_t count = 0;
        if (!read_length<Count>(reader, Most, count)) return false;
        if (!reader.expect(start, bytes_for(count)) || !reader.charge(start, count)) return false;
        items.resize(count);
        return read_bits(reader, items);
    }

    template <std::size_t Length>
    static bool read(Reader& reader, std::array<bool, Length>& items) {
        const std::size_t start = reader.position();
        std::size_t count = 0;
        if (!read_length<Count>(reader, Most, count)) return false;
        if (count != Length) return reader.fail(ErrorKind::InvalidLength, start);
        return reader.expect(start, bytes_for(count)) && read_bits(reader, items);
    }

    template <class Output, class Items>
    static bool write(Output& output, const Items& items) {
        if (!write_length<Count>(output, Most, items.size())) return false;
        unsigned byte = 0;
        for (std::size_t at = 0; at < items.size(); ++at) {
            if (items[at]) byte |= 0x80u >> (at % 8);
            if (at % 8 == 7 || at + 1 == items.size()) {
                U8::write(output, static_cast<std::uint8_t>(byte));
                byte = 0;
            }
        }
        return true;
    }

private:
    static std::size_t bytes_for(std::size_t count) { return (count + 7) / 8; }

    template <class Items>
    static bool read_bits(Reader& reader, Items& items) {
        const std::uint8_t* bytes = reader.take(bytes_for(items.size()));
        for (std::size_t at = 0; at < items.size(); ++at) items[at] = (bytes[at / 8] & (0x80u >> (at % 8))) != 0;
        return true;
    }
};

} // namespace wire::detail

#endif
