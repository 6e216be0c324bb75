// Values that are only numbers and bools of a fixed size. They need one size check, however many
// there are, and then only a pointer that stays in a register.
#ifndef WIRE_FLAT_HPP
#define WIRE_FLAT_HPP

#include "scalars.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace wire::detail {

/// The form of `T`. Generated code derives one for each of its types.
template <class T>
struct Layout;

struct Named;

/// After a failure, `at` is the place of the bad bool.
struct FlatReader {
    const std::uint8_t*& at;

    template <class T, class Form>
    bool operator()(T& value, Form) const {
        if constexpr (std::is_same_v<Form, Named>) {
            return Layout<T>::fields(value, *this);
        } else {
            if (!Form::load(at, value)) return false;
            at += sizeof(typename Form::Value);
            return true;
        }
    }
};

struct FlatWriter {
    std::uint8_t*& at;

    template <class T, class Form>
    bool operator()(const T& value, Form) const {
        if constexpr (std::is_same_v<Form, Named>) {
            return Layout<T>::fields(value, *this);
        } else {
            Form::store(at, value);
            at += sizeof(typename Form::Value);
            return true;
        }
    }
};

/// The size of such a value.
template <std::size_t Bytes>
struct Flat {
    static constexpr std::size_t least = Bytes;
    static constexpr bool is_fixed = true;

    /// The input must have all `count` items.
    template <class Form, class T>
    WIRE_HOT static bool read(Reader& reader, T* items, std::size_t count) {
        const std::size_t start = reader.position();
        const std::uint8_t* const first = reader.take(count * Bytes);
        const std::uint8_t* at = first;
        for (T* const end = items + count; items != end; ++items) {
            if (!FlatReader{at}(*items, Form{})) {
                return reader.fail(ErrorKind::InvalidBool, start + static_cast<std::size_t>(at - first));
            }
        }
        return true;
    }

    /// There is at least one item.
    template <class Form, class Output, class T>
    static bool write(Output& output, const T* items, std::size_t count) {
        if constexpr (is_measuring<Output>) {
            std::uint8_t first[Bytes] = {};
            if (output.is_watching()) store<Form>(first, items, 1);
            output.put(first, count * Bytes);
        } else {
            store<Form>(output.claim(count * Bytes), items, count);
        }
        return true;
    }

private:
    template <class Form, class T>
    static void store(std::uint8_t* at, const T* items, std::size_t count) {
        for (const T* const end = items + count; items != end; ++items) FlatWriter{at}(*items, Form{});
    }
};

template <class Size>
inline constexpr bool is_flat = false;
template <std::size_t Bytes>
inline constexpr bool is_flat<Flat<Bytes>> = true;

} // namespace wire::detail

#endif
