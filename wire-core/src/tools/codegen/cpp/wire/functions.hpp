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

// These are no templates, so that they are compiled once however many types there are.

inline Result failure(const Error& error) { return Result{0, error}; }

WIRE_HOT Result measured(Measurer& measurer, bool succeeded, std::size_t room) {
    if (!succeeded || !measurer.close({})) return failure(measurer.error());
    if (measurer.position() > largest_size) return failure({ErrorKind::MemoryLimit, 0});
    if (measurer.position() > room) return failure({ErrorKind::BufferTooSmall, 0});
    return Result{measurer.position(), std::nullopt};
}

inline Writer at_end(std::vector<std::uint8_t>& bytes, std::size_t size, const Limits& limits) {
    bytes.resize(bytes.size() + size);
    return Writer(bytes.data() + (bytes.size() - size), limits.max_depth);
}

WIRE_HOT Result was_read(const Reader& reader, bool succeeded, bool must_end) {
    if (!succeeded) return failure(reader.error());
    if (must_end && reader.left() > 0) return failure({ErrorKind::TrailingBytes, reader.position(), "", reader.left()});
    return Result{reader.position(), std::nullopt};
}

template <class... Handlers>
struct Overloads : Handlers... {
    using Handlers::operator()...;
};

} // namespace detail

/// The exact size of `value` on the wire, or why it cannot be written.
template <class T>
inline Result measure(const T& value, const Limits& limits = {}) {
    detail::Measurer measurer(limits.max_depth);
    return detail::measured(measurer, detail::Named::write(measurer, value), SIZE_MAX);
}

/// Writes `value` at the start of a buffer of `room` bytes. After an error, that is as it was.
template <class T>
inline Result write(const T& value, void* buffer, std::size_t room, const Limits& limits = {}) {
    detail::Measurer measurer(limits.max_depth);
    const Result result = detail::measured(measurer, detail::Named::write(measurer, value), room);
    if (result) {
        detail::Writer writer(buffer, limits.max_depth);
        detail::Named::write(writer, value);
    }
    return result;
}

/// Writes `value` at the end of `bytes`. After an error, they are as they were.
template <class T>
Result append(const T& value, std::vector<std::uint8_t>& bytes, const Limits& limits = {}) {
    detail::Measurer measurer(limits.max_depth);
    const Result result = detail::measured(measurer, detail::Named::write(measurer, value), SIZE_MAX);
    if (result) {
        detail::Writer writer = detail::at_end(bytes, result.size, limits);
        detail::Named::write(writer, value);
    }
    return result;
}

/// Reads the start of the input over `value`, and reuses its memory. After an error, `value` is a
/// mix of old and new that is safe to read over or destroy.
template <class T>
inline Result read_prefix(const void* input, std::size_t size, T& value, const Limits& limits = {}) {
    detail::Reader reader(input, size, limits);
    return detail::was_read(reader, detail::Named::read(reader, value), false);
}

/// As `read_prefix`, but bytes left after the value are an error.
template <class T>
inline Result read(const void* input, std::size_t size, T& value, const Limits& limits = {}) {
    detail::Reader reader(input, size, limits);
    return detail::was_read(reader, detail::Named::read(reader, value), true);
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
