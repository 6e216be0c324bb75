// The arithmetic of expressions, in 64 signed bits.

#ifndef WIRE_MATH_HPP
#define WIRE_MATH_HPP

#include "result.hpp"

#include <cstdint>

namespace wire::detail {

/// An operation that has no result gives 0, and sets `has_failed`.
struct Math {
    using Number = std::int64_t;

    bool has_failed = false;

    Number narrow(std::uint64_t value) { return value <= INT64_MAX ? static_cast<Number>(value) : fail(); }

    Number add(Number lhs, Number rhs) {
        return (rhs < 0 ? lhs >= INT64_MIN - rhs : lhs <= INT64_MAX - rhs) ? lhs + rhs : fail();
    }

    Number subtract(Number lhs, Number rhs) {
        return (rhs < 0 ? lhs <= INT64_MAX + rhs : lhs >= INT64_MIN + rhs) ? lhs - rhs : fail();
    }

    Number multiply(Number lhs, Number rhs) {
        const auto product = static_cast<Number>(static_cast<std::uint64_t>(lhs) * static_cast<std::uint64_t>(rhs));
        return lhs == 0 || (lhs == -1 ? rhs != INT64_MIN : product / lhs == rhs) ? product : fail();
    }

    Number divide(Number lhs, Number rhs) { return rhs == 0 ? fail() : rhs == -1 ? subtract(0, lhs) : lhs / rhs; }

    Number shift(Number lhs, Number rhs) { return rhs >= 0 && rhs < 64 ? lhs >> rhs : fail(); }

private:
    Number fail() {
        has_failed = true;
        return 0;
    }
};

/// Gives the result of `expression` to `rest`, unless it has none.
template <class Cursor, class Expression, class Rest>
bool work_out(Cursor& cursor, const char* field, Expression expression, Rest rest) {
    Math math;
    const auto result = expression(math);
    return math.has_failed ? cursor.fail(ErrorKind::Invalid, cursor.position(), field) : rest(result);
}

} // namespace wire::detail

#endif
