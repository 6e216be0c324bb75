// The forms of enums, with fields or without, and of messages.

#ifndef WIRE_ENUMS_HPP
#define WIRE_ENUMS_HPP

#include "envelopes.hpp"
#include "layouts.hpp"
#include "one_of.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>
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
struct Enum : NoFiller {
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
        if (is_measuring<Output> && !accepts<T>(static_cast<std::int64_t>(tag))) {
            return output.fail(ErrorKind::UnknownTag, output.position());
        }
        return Integer::write(output, tag);
    }

    template <class T>
    static bool read_untagged(Reader& reader, std::int64_t tag, T& value) {
        if (!accepts<T>(tag)) return reader.fail(ErrorKind::UnknownTag, reader.position());
        value = static_cast<T>(tag);
        return true;
    }

    template <class Output, class T>
    static bool write_untagged(Output& output, T value) {
        return accepts<T>(id_of(value)) || output.fail(ErrorKind::UnknownTag, output.position());
    }

    template <class T>
    static std::int64_t id_of(T value) {
        return static_cast<std::int64_t>(value);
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
    /// Hidden by the layout of a message that must take its whole frame. It is for the error.
    static constexpr std::string_view strict_name{};

    template <class T>
    WIRE_THIN static bool read(Reader& reader, T& value) {
        Opened<Header> opened;
        if (!Envelope::open(reader, opened)) return false;
        bool is_accepted = false;
        if constexpr (Layout<T>::is_listed) {
            is_accepted = opened.id == Layout<T>::id;
        } else {
            is_accepted = Layout<T>::accepts(opened.id);
        }
        return Envelope::close(reader, opened, is_accepted ? read_body(reader, opened, value) : reader.fail(Envelope::unknown, opened.start));
    }

    template <class T>
    WIRE_THIN static bool read_body(Reader& reader, [[maybe_unused]] const Opened<Header>& opened, T& value) {
        if constexpr (Envelope::keeps_header) value.*Layout<T>::header_member = opened.header;
        if constexpr (!Layout<T>::is_listed) value.id = static_cast<decltype(value.id)>(opened.id);
        if constexpr (Layout<T>::strict_name.empty()) {
            return Struct<Whole>::read(reader, value);
        } else {
            return Struct<Whole>::read(reader, value) && reader.expect_all_taken(Layout<T>::strict_name.data());
        }
    }

    template <class Output, class T>
    static bool write_untagged(Output& output, const T& value) {
        if constexpr (!Layout<T>::is_listed) {
            if (!Layout<T>::accepts(Layout<T>::id_of(value))) return output.fail(ErrorKind::Invalid, output.position());
        }
        return Struct<Whole>::write(output, value);
    }

    template <class Output, class T>
    WIRE_THIN static bool write(Output& output, const T& value) {
        std::int64_t id = 0;
        if constexpr (Layout<T>::is_listed) {
            id = Layout<T>::id;
        } else {
            id = static_cast<std::int64_t>(value.id);
            if (!Layout<T>::accepts(id)) return output.fail(ErrorKind::Invalid, output.position());
        }
        Begun begun;
        if constexpr (Envelope::keeps_header) {
            const Header& header = value.*Layout<T>::header_member;
            return Envelope::begin(output, begun, id, header) && Struct<Whole>::write(output, value)
                && Envelope::end(output, begun, id, header);
        } else {
            const Header header{};
            return Envelope::begin(output, begun, id, header) && Struct<Whole>::write(output, value)
                && Envelope::end(output, begun, id, header);
        }
    }
};

template <class Outside, std::int64_t Id, class Whole = void>
struct Case : Alternative<Outside, Whole> {
    static constexpr bool is_listed = true;
    static constexpr std::int64_t id = Id;

    template <class T>
    static std::int64_t id_of(const T&) {
        return Id;
    }
};

/// The alternative of `Owner` that keeps an id which no other has.
template <class Outside, class Others, class Owner>
struct OtherCase : Alternative<Outside, void> {
    static constexpr bool is_listed = false;

    static bool accepts(std::int64_t id) {
        return Others::has(id) && Layout<Owner>::index_of(id) == Layout<Owner>::unlisted;
    }

    template <class T>
    static std::int64_t id_of(const T& value) {
        return static_cast<std::int64_t>(value.id);
    }
};

template <class Header, class T>
bool read_stored(Reader& reader, const Opened<Header>& opened, void* storage) {
    return Layout<T>::read_body(reader, opened, *std::launder(static_cast<T*>(storage)));
}

template <class Output, class T>
bool write_stored(Output& output, const void* storage) {
    return Layout<T>::write(output, *std::launder(static_cast<const T*>(storage)));
}

/// A `OneOf` with `Listed` alternatives that have an id, and then perhaps one for `Others`.
template <class Outside, std::size_t Listed, class Others = NoIds>
struct Choice : NoFiller {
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
        Opened<Header> opened;
        if (!Envelope::open(reader, opened)) return false;
        const std::size_t index = Layout<T>::index_of(opened.id);
        if (index == unlisted && !Others::has(opened.id)) {
            return Envelope::close(reader, opened, reader.fail(Envelope::unknown, opened.start));
        }
        OneOfAccess::hold(value, index);
        return Envelope::close(reader, opened, read_held(reader, opened, value));
    }

    template <class Output, class... Alternatives>
    static bool write(Output& output, const OneOf<Alternatives...>& value) {
        using Write = bool (*)(Output&, const void*);
        static constexpr Write each[] = {&write_stored<Output, Alternatives>...};
        return each[OneOfAccess::index(value)](output, OneOfAccess::storage(value));
    }

    template <class T>
    static bool read_untagged(Reader& reader, std::int64_t tag, T& value) {
        const std::size_t index = Layout<T>::index_of(tag);
        if (index == unlisted && !Others::has(tag)) return reader.fail(ErrorKind::UnknownTag, reader.position());
        Opened<Header> opened;
        opened.id = tag;
        OneOfAccess::hold(value, index);
        return read_held(reader, opened, value);
    }

    template <class Output, class T>
    static bool write_untagged(Output& output, const T& value) {
        return OneOfAccess::visit_held(value, [&](const auto& held) {
            return Layout<std::decay_t<decltype(held)>>::write_untagged(output, held);
        });
    }

private:
    using Header = typename Envelope::Header;

    template <class... Alternatives>
    static bool read_held(Reader& reader, const Opened<Header>& opened, OneOf<Alternatives...>& value) {
        using Read = bool (*)(Reader&, const Opened<Header>&, void*);
        static constexpr Read each[] = {&read_stored<Header, Alternatives>...};
        return each[OneOfAccess::index(value)](reader, opened, OneOfAccess::storage(value));
    }
};

/// An enum whose tag earlier fields have stated. That is stated again for the next item, as a variant
/// may state another.
struct Untagged {
    template <class T>
    static bool read(Reader& reader, T& value) {
        const std::int64_t tag = reader.stated_tag;
        const char* field = reader.stated_for;
        return Layout<T>::read_untagged(reader, tag, value) && reader.state_tag(tag, field);
    }

    template <class Output, class T>
    static bool write(Output& output, const T& value) {
        const std::int64_t tag = output.stated_tag;
        const char* field = output.stated_for;
        if (Layout<T>::id_of(value) != tag) return output.fail(ErrorKind::Invalid, output.position(), field);
        return Layout<T>::write_untagged(output, value) && output.state_tag(tag, field);
    }
};

} // namespace wire::detail

#endif
