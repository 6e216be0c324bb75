// Floats that travel as the integer that is nearest to them times a factor.

#ifndef WIRE_SCALED_HPP
#define WIRE_SCALED_HPP

#include "prefixes.hpp"
#include "values.hpp"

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
            return rounded(scaled(value)) == found || reader.fail(ErrorKind::Invalid, start);
        } else {
            return true;
        }
    }

    template <class Output, class Float>
    static bool write(Output& output, Float value) {
        const double exact = scaled(value);
        // NaN passes neither test.
        const bool fits = exact > static_cast<double>(std::numeric_limits<Value>::lowest()) - 0.5
                       && exact < static_cast<double>(highest_of<Integer>) + 0.5;
        return fits ? Integer::write(output, static_cast<Value>(rounded(exact))) : output.fail(ErrorKind::Invalid, output.position());
    }

private:
    using Value = typename Integer::Value;

    static double factor() { return from_bits<double>(FactorBits); }

    template <class Float>
    static double scaled(Float value) {
        return static_cast<double>(value) * factor();
    }

    /// Ties go away from zero. Nothing is added to `exact`, as a compiler may fuse that with its product.
    static std::int64_t rounded(double exact) {
        const auto whole = static_cast<std::int64_t>(exact);
        return whole + (exact >= static_cast<double>(whole) + 0.5) - (exact <= static_cast<double>(whole) - 0.5);
    }
};

} // namespace wire::detail

#endif
