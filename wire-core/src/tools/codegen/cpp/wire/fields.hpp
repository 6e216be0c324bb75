// The steps of a struct. Generated code lists them once, for reading and for writing.

#ifndef WIRE_FIELDS_HPP
#define WIRE_FIELDS_HPP

#include "bits.hpp"
#include "math.hpp"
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

    Reader& pass() const { return reader; }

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

    bool state_tag(std::int64_t tag, const char* name) const { return reader.state_tag(tag, name); }

    /// A group whose first byte is the last one read, if it `is_joined`.
    template <class Field>
    bool shared_bits(bool is_joined, bool, std::size_t size, Endian order, Field field) const {
        const std::size_t shared = is_joined ? 1 : 0;
        const std::size_t start = reader.position() - shared;
        if (!reader.expect(start, size - shared)) return false;
        return field.take(reader, start, Word::load(reader.take(size - shared) - shared, size, order));
    }

    template <class Demand, class IsMissing, class Steps>
    bool unless_ended(bool&, const char*, Demand, IsMissing, Steps steps) const {
        return steps();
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

    Output& pass() const { return output; }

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

    bool state_tag(std::int64_t tag, const char* name) const { return output.state_tag(tag, name); }

    /// If it `is_open`, its last byte waits for the next group, which `is_joined`.
    template <class Field>
    bool shared_bits(bool is_joined, bool is_open, std::size_t size, Endian order, Field field) const {
        const bool is_big = order == Endian::Big;
        std::uint64_t group = is_joined ? std::uint64_t{output.shared_byte} << (is_big ? 8 * (size - 1) : 0) : 0;
        if (!field.put(output, output.position(), group)) return false;
        for (std::size_t at = 0; at < size; ++at) {
            output.shared_byte = static_cast<std::uint8_t>(group >> (8 * (is_big ? size - 1 - at : at)));
            if (!is_open || at + 1 < size) output.put(&output.shared_byte, 1);
        }
        return true;
    }

    /// The output ends before members that have their missing values, if earlier ones `demand` others.
    template <class Demand, class IsMissing, class Steps>
    bool unless_ended(bool& has_ended, const char* name, Demand demand, IsMissing is_missing, Steps steps) const {
        Math math;
        has_ended = has_ended || (demand(math) && !math.has_failed && is_missing());
        if (!has_ended) return steps();
        if constexpr (is_measuring<Output>) output.leave_open(output.position());
        return is_missing() ? name_open_end(name) : output.fail(ErrorKind::Invalid, output.position(), name);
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
