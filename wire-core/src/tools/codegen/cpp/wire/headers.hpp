// The two kinds of frame header: an id and a length alone, and a struct.

#ifndef WIRE_HEADERS_HPP
#define WIRE_HEADERS_HPP

#include "layouts.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace wire::detail {

enum class First { Id, Length };
/// What a header's length counts, if it has one.
enum class Counts { Body, Rest, Whole, Nothing };

/// In place of a header that has no fields to keep.
struct NoFields {};

template <class Integer>
struct SizeOf : Exactly<sizeof(typename Integer::Value)> {};
template <Endian Order>
struct SizeOf<U24<Order>> : Exactly<3> {};
template <class T, class Code, bool MovesSign>
struct SizeOf<Varying<T, Code, MovesSign>> : AtLeast<1> {};

template <class Id, class Length, First Order, Counts Counted>
struct Pair {
    using Value = NoFields;
    static constexpr bool is_kept = false;
    static constexpr std::size_t least = SizeOf<Id>::least + SizeOf<Length>::least;
    static constexpr bool is_fixed = SizeOf<Id>::is_fixed && SizeOf<Length>::is_fixed;
    static constexpr Counts counts = Counted;
    static constexpr std::uint64_t most = highest_of<Length>;
    static constexpr std::int64_t offset = 0;
    static constexpr std::size_t keep_alive_size = 0;

    WIRE_HOT static bool read(Reader& reader, Value&, std::int64_t& id, std::int64_t& length) {
        if (!reader.expect(reader.position(), least)) return false;
        if constexpr (Order == First::Id) {
            return read_integer<Id>(reader, id) && read_integer<Length>(reader, length);
        } else {
            return read_integer<Length>(reader, length) && FieldReader{reader}.length_ends()
                && read_integer<Id>(reader, id);
        }
    }

    template <class Output>
    static bool write(Output& output, const Value&, std::int64_t id, std::uint64_t length) {
        if constexpr (Order == First::Id) Id::write(output, static_cast<typename Id::Value>(id));
        Length::write(output, static_cast<typename Length::Value>(length));
        FieldWriter<Output>{output}.length_ends();
        if constexpr (Order == First::Length) Id::write(output, static_cast<typename Id::Value>(id));
        return true;
    }
};

/// The layout of `T` has `id_member`, which is null if there is no id, and, unless `Counted` is nothing, `length_member`.
template <class T, class Size, bool IsKept, Counts Counted, std::uint64_t Most, std::int64_t Offset, std::size_t KeepAliveSize>
struct HeaderStruct {
    using Value = T;
    /// Whether each message has a `T`, at its layout's `header_member`.
    static constexpr bool is_kept = IsKept;
    static constexpr std::size_t least = Size::least;
    static constexpr bool is_fixed = Size::is_fixed;
    static constexpr Counts counts = Counted;
    static constexpr std::uint64_t most = Most;
    /// What the length holds beyond the bytes that it counts.
    static constexpr std::int64_t offset = Offset;
    /// How many zeros a keep-alive is, or 0 if there is none.
    static constexpr std::size_t keep_alive_size = KeepAliveSize;

    /// Takes the id and the length out, so that a message that is read equals the one that was written.
    static bool read(Reader& reader, T& value, std::int64_t& id, [[maybe_unused]] std::int64_t& length) {
        if (!Named::read(reader, value)) return false;
        id = 0;
        if constexpr (has_id()) id = static_cast<std::int64_t>(std::exchange(value.*Layout<T>::id_member, {}));
        if constexpr (Counted != Counts::Nothing) length = to_int64(std::exchange(value.*Layout<T>::length_member, {}));
        return true;
    }

    template <class Output>
    static bool write(Output& output, T value, [[maybe_unused]] std::int64_t id, [[maybe_unused]] std::uint64_t length) {
        if constexpr (has_id()) fill(value.*Layout<T>::id_member, id);
        if constexpr (Counted != Counts::Nothing) fill(value.*Layout<T>::length_member, length);
        return Named::write(output, value);
    }

private:
    static constexpr bool has_id() { return !std::is_null_pointer_v<decltype(Layout<T>::id_member)>; }

    template <class Member, class Number>
    static void fill(Member& member, Number number) {
        member = static_cast<Member>(number);
    }
};

} // namespace wire::detail

#endif
