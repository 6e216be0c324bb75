// What comes before the fields of a variant: a tag, or a frame's header.

#ifndef WIRE_ENVELOPES_HPP
#define WIRE_ENVELOPES_HPP

#include "headers.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

namespace wire {

/// What `id_of` gives for a keep-alive, which has no id on the wire.
inline constexpr std::int64_t keep_alive_id = INT64_MIN;

} // namespace wire

namespace wire::detail {

// An envelope takes no lambda for its body, as that would compile it again for each message. A
// reader calls `open` and `close` around the body, and a writer `begin` and `end`.

template <class Header>
struct Opened {
    std::size_t start = 0;
    std::int64_t id = 0;
    Header header{};
    Reader::Outside outside;
};

struct Begun {
    std::size_t start = 0;
    OpenEnd outer;
};

template <class Integer>
struct Tag {
    using Header = NoFields;
    static constexpr bool is_frame = false;
    static constexpr bool keeps_header = false;
    static constexpr ErrorKind unknown = ErrorKind::UnknownTag;

    static bool open(Reader& reader, Opened<Header>& opened) {
        opened.start = reader.position();
        return read_integer<Integer>(reader, opened.id);
    }

    static bool close(Reader&, const Opened<Header>&, bool succeeded) { return succeeded; }

    template <class Output>
    static bool begin(Output& output, Begun&, std::int64_t tag, const Header&) {
        return Integer::write(output, static_cast<typename Integer::Value>(tag));
    }

    template <class Output>
    static bool end(Output&, const Begun&, std::int64_t, const Header&) {
        return true;
    }
};

template <class Form>
class Framed {
public:
    using Header = typename Form::Value;
    static constexpr bool is_frame = true;
    static constexpr bool keeps_header = Form::is_kept;
    static constexpr std::size_t least = Form::keep_alive_size > 0 ? Form::keep_alive_size : Form::least;
    static constexpr bool has_length = Form::counts != Counts::Nothing;
    static constexpr ErrorKind unknown = ErrorKind::UnknownId;

    WIRE_HOT static bool read_header(Reader& reader, Header& header, std::int64_t& id, std::size_t& body_size) {
        const std::size_t start = reader.position();
        if constexpr (has_keep_alive) {
            if (!reader.expect(start, least)) return false;
            constexpr std::uint8_t zeros[least] = {};
            if (std::memcmp(reader.unread(), zeros, least) == 0) {
                reader.take(least);
                id = keep_alive_id;
                body_size = 0;
                return true;
            }
        }
        std::int64_t length = 0;
        reader.length_end = SIZE_MAX;
        if (!Form::read(reader, header, id, length)) return false;
        const std::int64_t own = beyond_body(reader, start);
        if (length < own || length < least_length) return reader.fail(ErrorKind::InvalidHeader, start);
        const std::uint64_t body = static_cast<std::uint64_t>(length) - static_cast<std::uint64_t>(own);
        // No input is that long.
        body_size = static_cast<std::size_t>(body < largest_size ? body : largest_size);
        return true;
    }

    WIRE_HOT static bool open(Reader& reader, Opened<Header>& opened) {
        opened.start = reader.position();
        std::size_t body_size = 0;
        if (!read_header(reader, opened.header, opened.id, body_size)) return false;
        if constexpr (has_length) {
            if (!reader.expect(opened.start, body_size)) return false;
            opened.outside = reader.narrow(body_size);
        }
        return true;
    }

    static bool close([[maybe_unused]] Reader& reader, [[maybe_unused]] const Opened<Header>& opened, bool succeeded) {
        if constexpr (has_length) reader.widen(opened.outside);
        return succeeded;
    }

    /// A header that has a length is filled in after its body.
    template <class Output>
    static bool begin(Output& output, Begun& begun, [[maybe_unused]] std::int64_t id, [[maybe_unused]] const Header& header) {
        begun.start = output.position();
        if (has_keep_alive && id == keep_alive_id) {
            output.put_zeros(least);
            return true;
        }
        if constexpr (!has_length) {
            return Form::write(output, header, id, 0);
        } else if constexpr (is_measuring<Output>) {
            // This finds the errors in the header's own fields.
            if (!Form::write(output, header, id, 0)) return false;
            output.go_back_to(begun.start + reserved);
            begun.outer = output.enclose();
            return true;
        } else {
            output.claim(reserved);
            return true;
        }
    }

    template <class Output>
    static bool end([[maybe_unused]] Output& output, [[maybe_unused]] const Begun& begun,
                    [[maybe_unused]] std::int64_t id, [[maybe_unused]] const Header& header) {
        if (has_keep_alive && id == keep_alive_id) return true;
        if constexpr (!has_length) {
            return true;
        } else if constexpr (is_measuring<Output>) {
            return output.close(begun.outer) && fill_in(output, begun.start, id, header);
        } else {
            return fill_in(output, begun.start, id, header);
        }
    }

private:
    static constexpr std::size_t reserved = Form::is_fixed ? Form::least : 0;

    static constexpr bool has_keep_alive = Form::keep_alive_size > 0;
    static constexpr std::int64_t least_length = has_keep_alive ? 1 : 0;

    /// What the length holds for an empty body, in a header which began at `start`, and ends here.
    template <class Cursor>
    static std::int64_t beyond_body(const Cursor& cursor, std::size_t start) {
        const std::size_t end = cursor.position();
        const std::size_t after_length = cursor.length_end < end ? end - cursor.length_end : 0;
        const std::size_t counted = Form::counts == Counts::Whole ? end - start : Form::counts == Counts::Rest ? after_length : 0;
        return static_cast<std::int64_t>(counted) + Form::offset;
    }

    /// It is right for the usual headers, which are then written once.
    static std::uint64_t first_guess(std::uint64_t body_size) {
        const std::uint64_t length = body_size + (Form::counts == Counts::Whole ? reserved : 0);
        return Form::is_fixed && length <= Form::most ? length : 0;
    }

    template <class Output>
    static bool fill_in(Output& output, std::size_t start, std::int64_t id, const Header& header) {
        const std::uint64_t body_size = output.position() - start - reserved;
        // An integer of variable size takes from one to ten bytes.
        std::uint8_t bytes[Form::is_fixed ? Form::least : 10 * Form::least] = {};
        // A length of variable size may count itself.
        for (std::uint64_t length = first_guess(body_size);;) {
            Writer writer(bytes, output.depth_left());
            Form::write(writer, header, id, length);
            const std::uint64_t wanted = body_size + static_cast<std::uint64_t>(beyond_body(writer, 0));
            if constexpr (Form::offset < 0 || has_keep_alive) {
                if (static_cast<std::int64_t>(wanted) < least_length) return output.fail(ErrorKind::InvalidHeader, start);
            }
            if (wanted > Form::most) return output.fail(ErrorKind::FrameTooLarge, start);
            if (std::exchange(length, wanted) != wanted) continue;
            if constexpr (Form::is_fixed) {
                output.overwrite(start, bytes, reserved);
            } else {
                output.insert(start, bytes, writer.position());
            }
            return true;
        }
    }
};

template <class Id, class Length, First Order, Counts Counted>
using Frame = Framed<Pair<Id, Length, Order, Counted>>;

template <class T, class Size, bool IsKept, Counts Counted = Counts::Nothing, std::uint64_t Most = 0,
          std::int64_t Offset = 0, std::size_t KeepAliveSize = 0>
using FrameWith = Framed<HeaderStruct<T, Size, IsKept, Counted, Most, Offset, KeepAliveSize>>;

} // namespace wire::detail

#endif
