// The forms of enums, with fields or without, and of messages.

#ifndef WIRE_ENUMS_HPP
#define WIRE_ENUMS_HPP

#include "envelopes.hpp"
#include "layouts.hpp"
#include "one_of.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace wire::detail {

/// The unknown tags or ids that an enum keeps.
template <std::int64_t Lowest, std::int64_t Highest>
struct Ids {
    static constexpr bool has(std::int64_t id) { return id >= Lowest && id <= Highest; }
};

using NoIds = Ids<0, -1>;

/// An `enum class`. Its layout has `tags`, sorted.
template <class Integer, class Others = NoIds>
struct Enum : NoMagic {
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

    template <class T>
    static bool accepts(std::int64_t tag) {
        return Others::has(tag)
            || std::binary_search(Layout<T>::tags.begin(), Layout<T>::tags.end(), tag);
    }
};

/// One alternative of a `OneOf`. It also travels alone, with its tag or header.
template <class Outside, class Whole>
struct Alternative : Struct<Whole> {
    using Envelope = Outside;
    using Header = typename Envelope::Header;

    template <class T>
    static bool read(Reader& reader, T& value) {
        const std::size_t start = reader.position();
        return Envelope::read(reader, [&](std::int64_t id, const Header& header) {
            if (!Layout<T>::accepts(id)) return reader.fail(Envelope::unknown, start);
            return read_body(reader, id, header, value);
        });
    }

    template <class T>
    static bool read_body(Reader& reader, std::int64_t id, [[maybe_unused]] const Header& header, T& value) {
        if constexpr (Envelope::keeps_header) value.*Layout<T>::header_member = header;
        Layout<T>::keep_id(value, id);
        return Struct<Whole>::read(reader, value);
    }

    template <class Output, class T>
    static bool write(Output& output, const T& value) {
        const std::size_t start = output.position();
        const std::int64_t id = Layout<T>::id_of(value);
        if (!Layout<T>::accepts(id)) return output.fail(ErrorKind::Invalid, start);
        const auto write_fields = [&] { return Struct<Whole>::write(output, value); };
        if constexpr (Envelope::keeps_header) {
            return Envelope::write(output, id, value.*Layout<T>::header_member, write_fields);
        } else {
            return Envelope::write(output, id, Header{}, write_fields);
        }
    }
};

template <class Outside, std::int64_t Id, class Whole>
struct Case : Alternative<Outside, Whole> {
    static bool accepts(std::int64_t id) { return id == Id; }

    template <class T>
    static std::int64_t id_of(const T&) {
        return Id;
    }

    template <class T>
    static void keep_id(T&, std::int64_t) {}
};

/// The alternative of `Owner` that keeps an id which no other has.
template <class Outside, class Others, class Owner>
struct OtherCase : Alternative<Outside, AtLeast<0>> {
    static bool accepts(std::int64_t id) {
        return Others::has(id) && Layout<Owner>::index_of(id) == Layout<Owner>::unlisted;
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

/// A `OneOf` with `Listed` alternatives that have an id, and then perhaps one for `Others`.
template <class Outside, std::size_t Listed, class Others = NoIds>
struct Choice : NoMagic {
    using Envelope = Outside;
    static constexpr std::size_t unlisted = Listed;

    /// Hidden by the layout of a type that lists any.
    static std::size_t index_of(std::int64_t) { return unlisted; }

    template <class T>
    static std::int64_t id_of(const T& value) {
        return OneOfAccess::visit_held(value, [](const auto& held) {
            return Layout<std::decay_t<decltype(held)>>::id_of(held);
        });
    }

    template <class T>
    static bool read(Reader& reader, T& value) {
        const std::size_t start = reader.position();
        return Envelope::read(reader, [&](std::int64_t id, const typename Envelope::Header& header) {
            const std::size_t index = Layout<T>::index_of(id);
            if (index == unlisted && !Others::has(id)) return reader.fail(Envelope::unknown, start);
            OneOfAccess::hold(value, index);
            return OneOfAccess::visit_held(value, [&](auto& held) {
                return Layout<std::decay_t<decltype(held)>>::read_body(reader, id, header, held);
            });
        });
    }

    template <class Output, class T>
    static bool write(Output& output, const T& value) {
        const auto write_held = [&](const auto& held) {
            return Layout<std::decay_t<decltype(held)>>::write(output, held);
        };
        return OneOfAccess::visit_held(value, write_held);
    }
};

} // namespace wire::detail

#endif
