// The forms of arrays, tuples, optionals and boxes.

#ifndef WIRE_WRAPPERS_HPP
#define WIRE_WRAPPERS_HPP

#include "prefixes.hpp"
#include "values.hpp"

#include <array>
#include <cstddef>
#include <optional>
#include <tuple>
#include <type_traits>

namespace wire::detail {

/// In place of an array's count.
struct NoCount {};

template <class Count, class Form, class Each>
struct Array {
    template <class Item, std::size_t Length>
    static bool read(Reader& reader, std::array<Item, Length>& items) {
        const std::size_t start = reader.position();
        if constexpr (!std::is_same_v<Count, NoCount>) {
            std::size_t count = 0;
            if (!read_length<Count>(reader, unlimited, count)) return false;
            if (count != Length) return reader.fail(ErrorKind::InvalidLength, start);
        }
        // So a stream waits for the whole array, and does not read it again for each piece.
        if (!reader.expect(start, Length, Each::least)) return false;
        for (Item& item : items) {
            if (!Form::read(reader, item)) return false;
        }
        return true;
    }

    template <class Output, class Item, std::size_t Length>
    static bool write(Output& output, const std::array<Item, Length>& items) {
        if constexpr (!std::is_same_v<Count, NoCount>) {
            if (!write_length<Count>(output, unlimited, Length)) return false;
        }
        for (const Item& item : items) {
            if (!Form::write(output, item)) return false;
        }
        return true;
    }
};

template <class... Forms>
struct Tuple {
    template <class... Items>
    static bool read([[maybe_unused]] Reader& reader, std::tuple<Items...>& tuple) {
        const auto each = [&](Items&... items) { return (Forms::read(reader, items) && ...); };
        return std::apply(each, tuple);
    }

    template <class Output, class... Items>
    static bool write([[maybe_unused]] Output& output, const std::tuple<Items...>& tuple) {
        const auto each = [&](const Items&... items) {
            return (Forms::write(output, items) && ...);
        };
        return std::apply(each, tuple);
    }
};

template <class Integer, class Form>
struct Optional {
    template <class T>
    static bool read(Reader& reader, std::optional<T>& value) {
        bool is_there = false;
        if (!Flag<Integer>::read(reader, is_there)) return false;
        if (!is_there) {
            value.reset();
            return true;
        }
        return Form::read(reader, value ? *value : value.emplace());
    }

    template <class Output, class T>
    static bool write(Output& output, const std::optional<T>& value) {
        Flag<Integer>::write(output, value.has_value());
        return !value || Form::write(output, *value);
    }
};

/// An optional whose value starts with a `Prefix` that is `NullValue` for none.
template <class Prefix, class Form, int NullValue = 0>
struct OrNull {
    template <class T>
    static bool read(Reader& reader, std::optional<T>& value) {
        Reader ahead = reader;
        typename Prefix::Value found = 0;
        if (!Prefix::read(ahead, found) || found != none) {
            return Form::read(reader, value ? *value : value.emplace());
        }
        reader = ahead;
        value.reset();
        return true;
    }

    template <class Output, class T>
    static bool write(Output& output, const std::optional<T>& value) {
        return value ? Form::write(output, *value) : Prefix::write(output, none);
    }

private:
    static constexpr auto none = static_cast<typename Prefix::Value>(NullValue);
};

template <class Form>
struct Boxed {
    template <class T>
    static bool read(Reader& reader, Box<T>& box) {
        return reader.charge(reader.position(), sizeof(T))
            && reader.nested(reader.position(), [&] { return Form::read(reader, *box); });
    }

    template <class Output, class T>
    static bool write(Output& output, const Box<T>& box) {
        return output.nested(output.position(), [&] { return Form::write(output, *box); });
    }
};

} // namespace wire::detail

#endif
