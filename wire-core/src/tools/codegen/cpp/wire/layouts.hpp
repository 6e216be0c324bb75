// Finds the form of a generated type, and has that of a struct.

#ifndef WIRE_LAYOUTS_HPP
#define WIRE_LAYOUTS_HPP

#include "collections.hpp"
#include "scalars.hpp"
#include "text.hpp"
#include "wrappers.hpp"

namespace wire::detail {

/// The form of `T`. Generated code derives one for each of its types from a class below.
template <class T>
struct Layout;

/// The form of a field of a generated type. It looks that up late, so a type can contain itself.
struct Named {
    template <class T>
    static bool read(Reader& reader, T& value) {
        return Layout<T>::read(reader, value);
    }

    template <class Output, class T>
    static bool write(Output& output, const T& value) {
        return Layout<T>::write(output, value);
    }
};

struct FieldReader {
    Reader& reader;

    template <class Field, class Form>
    bool operator()(Field& field, Form) const {
        return Form::read(reader, field);
    }

    /// For a field that the input or frame may end before.
    template <class T, class Field, class Form>
    bool trailing(T& value, Field T::*member, Form) const {
        if (reader.left() > 0) return Form::read(reader, value.*member);
        value.*member = initial<T>().*member;
        return true;
    }

    bool name_open_end(const char*) const { return true; }
};

template <class Output>
struct FieldWriter {
    Output& output;

    template <class Field, class Form>
    bool operator()(const Field& field, Form) const {
        return Form::write(output, field);
    }

    template <class T, class Field, class Form>
    bool trailing(const T& value, Field T::*member, Form) const {
        return Form::write(output, value.*member);
    }

    bool name_open_end([[maybe_unused]] const char* field) const {
        if constexpr (is_measuring<Output>) output.name_open_end(field);
        return true;
    }
};

template <class Whole>
struct Struct {
    /// Hidden by the layout of a type that has any.
    template <class Value, class Visit>
    static bool fields(Value&, Visit) {
        return true;
    }

    template <class T>
    static bool read(Reader& reader, T& value) {
        return reader.expect(reader.position(), Whole::least)
            && Layout<T>::fields(value, FieldReader{reader});
    }

    template <class Output, class T>
    static bool write(Output& output, const T& value) {
        return Layout<T>::fields(value, FieldWriter<Output>{output});
    }
};

} // namespace wire::detail

#endif
