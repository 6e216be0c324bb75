// The types of fields that the standard library has no match for.

#ifndef WIRE_VALUES_HPP
#define WIRE_VALUES_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

namespace wire {
namespace detail {

template <class T>
const T& initial() {
    static const T value = T();
    return value;
}

/// The first value of an array whose items may not be zero.
template <std::size_t Count, class T>
std::array<T, Count> filled(const T& item) {
    std::array<T, Count> items{};
    items.fill(item);
    return items;
}

/// For the floats that have no literal.
template <class Float>
Float from_bits(std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t> bits) {
    Float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

template <class Form>
struct InCodePage;

} // namespace detail

struct UInt128 {
    std::uint64_t high = 0;
    std::uint64_t low = 0;
};

inline bool operator==(const UInt128& lhs, const UInt128& rhs) {
    return lhs.high == rhs.high && lhs.low == rhs.low;
}
inline bool operator!=(const UInt128& lhs, const UInt128& rhs) { return !(lhs == rhs); }

/// In two's complement: -1 is `{-1, UINT64_MAX}`.
struct Int128 {
    std::int64_t high = 0;
    std::uint64_t low = 0;
};

inline bool operator==(const Int128& lhs, const Int128& rhs) {
    return lhs.high == rhs.high && lhs.low == rhs.low;
}
inline bool operator!=(const Int128& lhs, const Int128& rhs) { return !(lhs == rhs); }

struct Guid {
    /// In the order in which they are printed.
    std::array<std::uint8_t, 16> bytes{};
};

inline bool operator==(const Guid& lhs, const Guid& rhs) { return lhs.bytes == rhs.bytes; }
inline bool operator!=(const Guid& lhs, const Guid& rhs) { return !(lhs == rhs); }

/// The bytes of a text in a Windows code page. C++ has no tables to convert it, so it is not made
/// from a `std::string` or a literal by itself: those hold UTF-8 everywhere else.
template <int Page>
class CodePageString {
public:
    /// For `MultiByteToWideChar` and the like.
    static constexpr int code_page = Page;

    /// Takes bytes that are already in the code page.
    static CodePageString from_bytes(std::string bytes) {
        CodePageString text;
        text.bytes_ = std::move(bytes);
        return text;
    }

    const std::string& bytes() const { return bytes_; }

    friend bool operator==(const CodePageString& lhs, const CodePageString& rhs) { return lhs.bytes_ == rhs.bytes_; }
    friend bool operator!=(const CodePageString& lhs, const CodePageString& rhs) { return !(lhs == rhs); }

private:
    template <class Form>
    friend struct detail::InCodePage;

    std::string bytes_;
};

using GbkString = CodePageString<936>;
using EucKrString = CodePageString<949>;
using ShiftJisString = CodePageString<932>;
using Big5String = CodePageString<950>;

/// A value on the heap, which lets a type contain itself. It copies and compares as that value and
/// is never null: a new one holds `T()`, which it allocates when it is first changed.
template <class T>
class Box {
public:
    Box() noexcept {}
    // A template, so that choosing a constructor never needs `T` to be complete.
    template <class Value, std::enable_if_t<std::is_same_v<std::decay_t<Value>, T>, int> = 0>
    Box(Value&& value) : pointer_(std::make_unique<T>(std::forward<Value>(value))) {}
    Box(const Box& other) : pointer_(other.pointer_ ? std::make_unique<T>(*other) : nullptr) {}
    Box(Box&& other) noexcept : pointer_(std::move(other.pointer_)) {}
    ~Box() {}

    Box& operator=(const Box& other) { return *this = Box(other); }
    Box& operator=(Box&& other) noexcept {
        pointer_ = std::move(other.pointer_);
        return *this;
    }

    T& operator*() {
        if (!pointer_) pointer_ = std::make_unique<T>();
        return *pointer_;
    }
    const T& operator*() const { return pointer_ ? *pointer_ : detail::initial<T>(); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

    friend bool operator==(const Box& lhs, const Box& rhs) {
        return (!lhs.pointer_ && !rhs.pointer_) || *lhs == *rhs;
    }
    friend bool operator!=(const Box& lhs, const Box& rhs) { return !(lhs == rhs); }

private:
    std::unique_ptr<T> pointer_;
};

} // namespace wire

#endif
