// Reads and writes any generated type. A message travels with its header.

#ifndef WIRE_FUNCTIONS_HPP
#define WIRE_FUNCTIONS_HPP

#include "enums.hpp"
#include "layouts.hpp"
#include "result.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace wire {
namespace detail {

inline Result failure(const Error& error) { return Result{0, error}; }

template <class T>
void write_measured(const T& value, void* buffer, const Limits& limits) {
    Writer writer(buffer, limits.max_depth);
    Named::write(writer, value);
}

template <class... Handlers>
struct Overloads : Handlers... {
    using Handlers::operator()...;
};

} // namespace detail

/// The exact size of `value` on the wire, or why it cannot be written.
template <class T>
Result measure(const T& value, const Limits& limits = {}) {
    detail::Measurer measurer(limits.max_depth);
    if (!measurer.enclosed([&] { return detail::Named::write(measurer, value); })) {
        return detail::failure(measurer.error());
    }
    if (measurer.position() > detail::largest_size) {
        return detail::failure({ErrorKind::MemoryLimit, 0});
    }
    return Result{measurer.position(), std::nullopt};
}

/// Writes `value` at the start of a buffer of `room` bytes. After an error, that is as it was.
template <class T>
Result write(const T& value, void* buffer, std::size_t room, const Limits& limits = {}) {
    const Result result = wire::measure(value, limits);
    if (result.size > room) return detail::failure({ErrorKind::BufferTooSmall, 0});
    if (result) detail::write_measured(value, buffer, limits);
    return result;
}

/// Writes `value` at the end of `bytes`. After an error, they are as they were.
template <class T>
Result append(const T& value, std::vector<std::uint8_t>& bytes, const Limits& limits = {}) {
    const Result result = wire::measure(value, limits);
    if (result) {
        const std::size_t start = bytes.size();
        bytes.resize(start + result.size);
        detail::write_measured(value, bytes.data() + start, limits);
    }
    return result;
}

/// Reads the start of the input over `value`, and reuses its memory. After an error, `value` is a
/// mix of old and new that is safe to read over or destroy.
template <class T>
Result read_prefix(const void* input, std::size_t size, T& value, const Limits& limits = {}) {
    detail::Reader reader(input, size, limits);
    if (!detail::Named::read(reader, value)) return detail::failure(reader.error());
    return Result{reader.position(), std::nullopt};
}

/// As `read_prefix`, but bytes left after the value are an error.
template <class T>
Result read(const void* input, std::size_t size, T& value, const Limits& limits = {}) {
    const Result result = wire::read_prefix(input, size, value, limits);
    if (!result || result.size == size) return result;
    return detail::failure({ErrorKind::TrailingBytes, result.size});
}

/// The id or tag of an alternative, or of the one that a `OneOf` holds.
template <class T>
std::int64_t id_of(const T& message) {
    return detail::Layout<T>::id_of(message);
}

/// Calls the lambda that takes what a `OneOf` holds, and returns its result. It does not compile
/// unless there is one for each alternative; one that takes `const auto&` stands for all the rest.
template <class T, class... Handlers>
decltype(auto) dispatch(T&& one_of, Handlers... handlers) {
    return detail::OneOfAccess::visit_held(one_of,
                                           detail::Overloads<Handlers...>{std::move(handlers)...});
}

} // namespace wire

#endif
