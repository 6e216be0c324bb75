// Fields that share bytes.

#ifndef WIRE_BITS_HPP
#define WIRE_BITS_HPP

#include "scalars.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace wire::detail {

template <class T>
struct Layout;

/// A bool, integer or enum in `Width` bits of its group, of which the lowest is at `Shift`.
template <std::size_t Shift, std::size_t Width, class T>
struct BitField {
    T& value;

    bool take(Reader& reader, std::size_t start, std::uint64_t group) const {
        const std::uint64_t bits = (group >> Shift) & mask;
        if constexpr (std::is_same_v<Value, bool>) {
            if (bits > 1) return reader.fail(ErrorKind::InvalidBool, start);
        } else if constexpr (std::is_enum_v<Value>) {
            if (!is_known(bits)) return reader.fail(ErrorKind::UnknownTag, start);
        }
        value = static_cast<Value>(extended(bits));
        return true;
    }

    bool put(Pass& pass, std::size_t start, std::uint64_t& group) const {
        const auto bits = static_cast<std::uint64_t>(value);
        if constexpr (std::is_enum_v<Value>) {
            if (!is_known(bits)) return pass.fail(ErrorKind::UnknownTag, start);
        }
        group |= (bits & mask) << Shift;
        return extended(bits & mask) == bits || pass.fail(ErrorKind::Invalid, start);
    }

private:
    using Value = std::remove_const_t<T>;
    static constexpr std::uint64_t mask = UINT64_MAX >> (64 - Width);

    /// With copies of the sign above it, if it has one.
    static constexpr std::uint64_t extended(std::uint64_t bits) {
        return std::is_signed_v<Value> && (bits >> (Width - 1)) != 0 ? bits | ~mask : bits;
    }

    static bool is_known(std::uint64_t tag) {
        return Layout<Value>::template accepts<Value>(static_cast<std::int64_t>(tag));
    }
};

template <std::size_t Shift, std::size_t Width, class T>
BitField<Shift, Width, T> bit_field(T& value) {
    return {value};
}

} // namespace wire::detail

#endif
