// The steps of a struct. Generated code lists them once, for reading and for writing.

#ifndef WIRE_FIELDS_HPP
#define WIRE_FIELDS_HPP

#include "bits.hpp"
#include "prefixes.hpp"
#include "values.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>

namespace wire::detail {

/// An earlier field, as a condition compares it.
template <class T>
constexpr auto wide(T value) {
    return static_cast<std::conditional_t<std::is_same_v<T, std::uint64_t>, T, std::int64_t>>(value);
}

/// An integer, as far as 63 bits reach.
template <class T>
std::int64_t to_int64(T value) {
    constexpr decltype(wide(value)) most = INT64_MAX;
    return static_cast<std::int64_t>(wide(value) < most ? wide(value) : most);
}

/// Bytes that belong to no value.
struct Filler {
    std::size_t size;
    /// The bytes, which a reader checks. If it is null, a writer puts zeros and a reader skips any.
    const char* checked;
};

struct FieldReader {
    Reader& reader;

    template <class Field, class Form>
    bool operator()(Field& field, Form) const {
        return Form::read(reader, field);
    }

    WIRE_HOT bool filler(Filler filler) const {
        const std::size_t start = reader.position();
        if (!reader.expect(start, filler.size)) return false;
        const std::uint8_t* found = reader.take(filler.size);
        return !filler.checked || std::memcmp(found, filler.checked, filler.size) == 0
            || reader.fail(ErrorKind::InvalidMagic, start);
    }

    template <class... Fields>
    bool bits(std::size_t size, Endian order, Fields... fields) const {
        const std::size_t start = reader.position();
        if (!reader.expect(start, size)) return false;
        const std::uint64_t group = Word::load(reader.take(size), size, order);
        return (fields.take(reader, start, group) && ...);
    }

    template <class T>
    bool state_count(T count, const char* name) const {
        return reader.state_count(to_int64(count), name);
    }

    template <class Prefix, class Steps>
    bool sized(Prefix, std::size_t plus, const char* name, Steps steps) const {
        const std::size_t start = reader.position();
        std::size_t size = 0;
        if (!read_length<Prefix>(reader, unlimited, size)) return false;
        if (size < plus) return reader.fail(ErrorKind::InvalidLength, start);
        return reader.expect(start, size - plus) && reader.within(size - plus, name, steps);
    }

    bool skip_rest() const {
        reader.take(reader.left());
        return true;
    }

    template <class T, class Steps>
    bool when(bool holds, std::optional<T>& field, const char*, Steps steps) const {
        if (holds) return steps(field ? *field : field.emplace());
        field.reset();
        return true;
    }

    template <class Steps>
    bool taking_bytes(const char*, Steps steps) const {
        return steps();
    }

    /// For members that the input or frame may end before. Then `fill` gives them their values.
    template <class Steps, class T, class Fill>
    bool trailing(Steps steps, T& value, Fill fill) const {
        if (!reader.expect_end()) return false;
        if (reader.left() > 0) return steps();
        fill(value);
        return true;
    }

    bool name_open_end(const char*) const { return true; }

    bool length_ends() const {
        reader.length_end = reader.position();
        return true;
    }
};

template <class Output>
struct FieldWriter {
    Output& output;

    template <class Field, class Form>
    bool operator()(const Field& field, Form) const {
        return Form::write(output, field);
    }

    WIRE_HOT bool filler(Filler filler) const {
        filler.checked ? output.put(filler.checked, filler.size) : output.put_zeros(filler.size);
        return true;
    }

    template <class... Fields>
    bool bits(std::size_t size, Endian order, Fields... fields) const {
        std::uint64_t group = 0;
        return (fields.put(output, output.position(), group) && ...) && Word::write(output, group, size, order);
    }

    template <class T>
    bool state_count(T count, const char* name) const {
        return output.state_count(to_int64(count), name);
    }

    /// Writes the value, and then puts its size before it.
    template <class Prefix, class Steps>
    bool sized(Prefix, std::size_t plus, const char*, Steps steps) const {
        const std::size_t start = output.position();
        if constexpr (is_measuring<Output>) {
            const OpenEnd outer = output.enclose();
            if (!steps() || !output.close(outer)) return false;
        } else {
            if (!steps()) return false;
        }
        const std::size_t size = output.position() - start;
        if constexpr (std::is_same_v<Output, KeyWriter>) {
            // Lossy text that was read may have outgrown the prefix.
            output.insert(start, &size, sizeof(size));
            return true;
        }
        if (!at_most(output, start, size, highest_of<Prefix> - plus)) return false;
        std::uint8_t bytes[16] = {};
        Writer prefix(bytes, 0);
        Prefix::write(prefix, static_cast<typename Prefix::Value>(size + plus));
        output.insert(start, bytes, prefix.position());
        return true;
    }

    template <class T, class Steps>
    bool when(bool holds, const std::optional<T>& field, const char* name, Steps steps) const {
        if (holds != field.has_value()) return output.fail(ErrorKind::Invalid, output.position(), name);
        return !field || steps(*field);
    }

    /// A value of no bytes that the input may end before would be read back as missing.
    template <class Steps>
    bool taking_bytes(const char* name, Steps steps) const {
        const std::size_t start = output.position();
        return steps() && (output.position() > start || output.fail(ErrorKind::Invalid, start, name));
    }

    template <class Steps, class T, class Fill>
    bool trailing(Steps steps, const T&, Fill) const {
        return steps();
    }

    bool skip_rest() const { return true; }

    bool name_open_end([[maybe_unused]] const char* field) const {
        if constexpr (is_measuring<Output>) output.name_open_end(field);
        return true;
    }

    bool length_ends() const {
        output.length_end = output.position();
        return true;
    }
};

} // namespace wire::detail

#endif
