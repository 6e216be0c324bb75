// Finds the form of a generated type, and has that of a struct.

#ifndef WIRE_LAYOUTS_HPP
#define WIRE_LAYOUTS_HPP

#include "bit_lists.hpp"
#include "collections.hpp"
#include "fields.hpp"
#include "lossy.hpp"
#include "scaled.hpp"
#include "text.hpp"
#include "wrappers.hpp"

namespace wire::detail {

struct NoFiller {
    /// The bytes that come before all else. Hidden by the layout of a type that has any.
    static constexpr Filler filler{0, nullptr};
};

/// The form of a field of a generated type. It looks that up late, so a type can contain itself.
struct Named {
    template <class T>
    WIRE_THIN static bool read(Reader& reader, T& value) {
        if constexpr (Layout<T>::filler.size > 0) {
            if (!FieldReader{reader}.filler(Layout<T>::filler)) return false;
        }
        return Layout<T>::read(reader, value);
    }

    template <class Output, class T>
    WIRE_THIN static bool write(Output& output, const T& value) {
        if constexpr (Layout<T>::filler.size > 0) FieldWriter<Output>{output}.filler(Layout<T>::filler);
        return Layout<T>::write(output, value);
    }
};

/// `Whole` is `Flat` if the fields are.
template <class Whole = void>
struct Struct : NoFiller {
    /// Hidden by the layout of a type that has any.
    template <class Value, class Visit>
    static bool fields(Value&, Visit) {
        return true;
    }

    template <class T>
    WIRE_THIN static bool read(Reader& reader, T& value) {
        if constexpr (is_flat<Whole>) {
            return reader.expect_here(Whole::least) && Whole::template read<Named>(reader, &value, 1);
        } else {
            return Layout<T>::fields(value, FieldReader{reader});
        }
    }

    template <class Output, class T>
    WIRE_THIN static bool write(Output& output, const T& value) {
        if constexpr (is_flat<Whole>) {
            return Whole::template write<Named>(output, &value, 1);
        } else {
            return Layout<T>::fields(value, FieldWriter<Output>{output});
        }
    }
};

} // namespace wire::detail

#endif
