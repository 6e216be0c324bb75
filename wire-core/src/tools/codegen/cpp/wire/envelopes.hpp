// What comes before the fields of a variant: a tag, or a frame's header.

#ifndef WIRE_ENVELOPES_HPP
#define WIRE_ENVELOPES_HPP

#include "prefixes.hpp"

#include <cstddef>
#include <cstdint>

namespace wire::detail {

template <class Integer>
struct Tag {
    static constexpr bool is_frame = false;
    static constexpr ErrorKind unknown = ErrorKind::UnknownTag;

    template <class ReadBody>
    static bool read(Reader& reader, ReadBody read_body) {
        std::int64_t tag = 0;
        return read_integer<Integer>(reader, tag) && read_body(tag);
    }

    template <class Output>
    static void begin(Output& output, std::int64_t tag) {
        Integer::write(output, static_cast<typename Integer::Value>(tag));
    }

    static bool end(Pass&, std::int64_t, std::size_t) { return true; }
};

enum class First { Id, Length };
/// What a header's length counts.
enum class Counts { Body, Whole };

template <class Id, class Length, First Order, Counts Counted>
class Frame {
    using IdValue = typename Id::Value;
    using LengthValue = typename Length::Value;

public:
    static constexpr bool is_frame = true;
    static constexpr ErrorKind unknown = ErrorKind::UnknownId;
    static constexpr std::size_t header_size = sizeof(IdValue) + sizeof(LengthValue);

    static bool read_header(Reader& reader, std::int64_t& id, std::size_t& body_size) {
        const std::size_t start = reader.position();
        if (!reader.expect(start, header_size)) return false;
        const std::uint8_t* header = reader.take(header_size);
        IdValue found_id = 0;
        LengthValue length = 0;
        Id::load(header + id_at, found_id);
        Length::load(header + length_at, length);
        const std::int64_t body = std::int64_t{length} - std::int64_t{least_length};
        if (body < 0) return reader.fail(ErrorKind::InvalidHeader, start);
        id = found_id;
        body_size = static_cast<std::size_t>(body);
        return true;
    }

    template <class ReadBody>
    static bool read(Reader& reader, ReadBody read_body) {
        const std::size_t start = reader.position();
        std::int64_t id = 0;
        std::size_t body_size = 0;
        return read_header(reader, id, body_size) && reader.expect(start, body_size)
            && reader.within(body_size, [&] { return read_body(id); });
    }

    template <class Output>
    static void begin(Output& output, std::int64_t) {
        output.put_zeros(header_size);
    }

    /// Fills in the header at `start`, now that the body has been written.
    template <class Output>
    static bool end(Output& output, std::int64_t id, std::size_t start) {
        const std::uint64_t length = output.position() - start - header_size + least_length;
        if (is_measuring<Output> && length > highest_of<Length>) {
            return output.fail(ErrorKind::FrameTooLarge, start);
        }
        std::uint8_t header[header_size] = {};
        Id::store(header + id_at, static_cast<IdValue>(id));
        Length::store(header + length_at, static_cast<LengthValue>(length));
        output.overwrite(start, header, header_size);
        return true;
    }

private:
    static constexpr std::size_t id_at = Order == First::Id ? 0 : sizeof(LengthValue);
    static constexpr std::size_t length_at = Order == First::Id ? sizeof(IdValue) : 0;
    static constexpr std::size_t least_length = Counted == Counts::Whole ? header_size : 0;
};

} // namespace wire::detail

#endif
