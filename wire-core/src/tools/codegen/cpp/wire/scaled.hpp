// Floats that travel as the integer that is nearest to them times a factor.

#ifndef WIRE_SCALED_HPP
#define WIRE_SCALED_HPP

#include "prefixes.hpp"
#include "values.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace wire::detail {

/// In C++17 a template cannot take a `double`, so it takes the bits of one.
template <class Integer, std::uint64_t FactorBits>
class Scaled {
public:
    template <class Float>
    static bool read(Reader& reader, Float& value) {
        const std::size_t start = reader.position();
        Value found = 0;
        if (!Integer::read(reader, found)) return false;
        value = static_cast<Float>(static_cast<double>(found) / factor());
        // A `float` has fewer steps than a wide integer, and must not be written back as another.
        if constexpr (sizeof(Float) < sizeof(double) && sizeof(Value) > 2) {
            return rounded(value) == static_cast<double>(found) || reader.fail(ErrorKind::Invalid, start);
        } else {
            return true;
        }
    }

    template <class Output, class Float>
    static bool write(Output& output, Float value) {
        const double whole = rounded(value);
        // NaN passes neither test.
        const bool fits = whole >= static_cast<double>(std::numeric_limits<Value>::lowest())
                       && whole <= static_cast<double>(highest_of<Integer>);
        return fits ? Integer::write(output, static_cast<Value>(whole)) : output.fail(ErrorKind::Invalid, output.position());
    }

private:
    using Value = typename Integer::Value;

    static double factor() { return from_bits<double>(FactorBits); }

    /// Ties go away from zero.
    template <class Float>
    static double rounded(Float value) {
        return std::round(static_cast<double>(value) * factor());
    }
};

} // namespace wire::detail

#endif
