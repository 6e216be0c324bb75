// The forms of generated types.

#ifndef WIRE_LAYOUTS_HPP
#define WIRE_LAYOUTS_HPP

#include "collections.hpp"
#include "envelopes.hpp"
#include "scalars.hpp"
#include "text.hpp"
#include "wrappers.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <variant>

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

template <std::int64_t Lowest, std::int64_t Highest = Lowest>
struct Ids {
    static constexpr std::int64_t lowest = Lowest;
    static constexpr std::int64_t highest = Highest;
};

using NoIds = Ids<0, -1>;

/// An `enum class`. Its layout has `tags`, sorted, and `Others` are the unknown ones that it keeps.
template <class Integer, class Others = NoIds>
struct Enum {
    template <class T>
    static bool read(Reader& reader, T& value) {
        const std::size_t start = reader.position();
        std::int64_t tag = 0;
        if (!read_integer<Integer>(reader, tag)) return false;
        if (!accepts<T>(tag)) return reader.fail(ErrorKind::UnknownTag, start);
        value = static_cast<T>(tag);
        return true;
    }

    template <class Output, class T>
    static bool write(Output& output, T value) {
        const auto tag = static_cast<typename Integer::Value>(value);
        if (is_measuring<Output> && !accepts<T>(tag)) {
            return output.fail(ErrorKind::UnknownTag, output.position());
        }
        return Integer::write(output, tag);
    }

private:
    template <class T>
    static bool accepts(std::int64_t tag) {
        return (tag >= Others::lowest && tag <= Others::highest)
            || std::binary_search(Layout<T>::tags.begin(), Layout<T>::tags.end(), tag);
    }
};

/// One alternative of a variant. It also travels alone, with its tag or header.
template <class Outside, class Accepted, class Whole>
struct Alternative : Struct<Whole>, Accepted {
    using Envelope = Outside;

    template <class T>
    static bool read(Reader& reader, T& value) {
        const std::size_t start = reader.position();
        return Envelope::read(reader, [&](std::int64_t id) {
            if (!Layout<T>::accepts(id)) return reader.fail(Envelope::unknown, start);
            return read_body(reader, id, value);
        });
    }

    template <class T>
    static bool read_body(Reader& reader, std::int64_t id, T& value) {
        Layout<T>::keep_id(value, id);
        return Struct<Whole>::read(reader, value);
    }

    template <class Output, class T>
    static bool write(Output& output, const T& value) {
        const std::int64_t id = Layout<T>::id_of(value);
        if (!Layout<T>::accepts(id)) return output.fail(ErrorKind::Invalid, output.position());
        return Envelope::write(output, id, [&] { return Struct<Whole>::write(output, value); });
    }
};

template <class Outside, std::int64_t Id, class Whole>
struct Case : Alternative<Outside, Ids<Id>, Whole> {
    static bool accepts(std::int64_t id) { return id == Id; }

    template <class T>
    static std::int64_t id_of(const T&) {
        return Id;
    }

    template <class T>
    static void keep_id(T&, std::int64_t) {}
};

/// The last alternative of `Variant`, which keeps an id that no other has.
template <class Outside, class Accepted, class Variant>
struct OtherCase : Alternative<Outside, Accepted, AtLeast<0>> {
    static bool accepts(std::int64_t id) {
        return Layout<Variant>::index_of(id) + 1 == Layout<Variant>::count;
    }

    template <class T>
    static std::int64_t id_of(const T& value) {
        return value.id;
    }

    template <class T>
    static void keep_id(T& value, std::int64_t id) {
        value.id = static_cast<decltype(value.id)>(id);
    }
};

template <class FirstCase, class... Cases>
struct Layout<std::variant<FirstCase, Cases...>> {
    using Variant = std::variant<FirstCase, Cases...>;
    using Envelope = typename Layout<FirstCase>::Envelope;
    static constexpr std::size_t count = 1 + sizeof...(Cases);

    /// The first alternative that accepts `id`, or `count`.
    static std::size_t index_of(std::int64_t id) {
        static constexpr std::int64_t ranges[count][2] = {
            {Layout<FirstCase>::lowest, Layout<FirstCase>::highest},
            {Layout<Cases>::lowest, Layout<Cases>::highest}...};
        std::size_t index = 0;
        while (index < count && (id < ranges[index][0] || id > ranges[index][1])) ++index;
        return index;
    }

    static std::int64_t id_of(const Variant& value) {
        const auto id = [](const auto& held) {
            return Layout<std::decay_t<decltype(held)>>::id_of(held);
        };
        return std::visit(id, value);
    }

    static bool read(Reader& reader, Variant& value) {
        using ReadBody = bool (*)(Reader&, std::int64_t, Variant&);
        static constexpr ReadBody bodies[count] = {&read_as<FirstCase>, &read_as<Cases>...};
        const std::size_t start = reader.position();
        return Envelope::read(reader, [&](std::int64_t id) {
            const std::size_t index = index_of(id);
            if (index == count) return reader.fail(Envelope::unknown, start);
            return bodies[index](reader, id, value);
        });
    }

    template <class Output>
    static bool write(Output& output, const Variant& value) {
        return std::visit([&](const auto& held) { return Named::write(output, held); }, value);
    }

private:
    template <class T>
    static bool read_as(Reader& reader, std::int64_t id, Variant& value) {
        T* held = std::get_if<T>(&value);
        return Layout<T>::read_body(reader, id, held ? *held : value.template emplace<T>());
    }
};

} // namespace wire::detail

#endif
