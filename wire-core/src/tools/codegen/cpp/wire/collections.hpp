// The forms of lists, sets and maps.

#ifndef WIRE_COLLECTIONS_HPP
#define WIRE_COLLECTIONS_HPP

#include "keys.hpp"
#include "scalars.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>
#include <vector>

namespace wire::detail {

/// The size of a value on the wire. Checking it first refuses a huge count before it costs memory,
/// and damaged input for the same reason as Rust does.
template <std::size_t Bytes, bool IsFixed>
struct Extent {
    static constexpr std::size_t least = Bytes;
    static constexpr bool is_fixed = IsFixed;
};

template <std::size_t Bytes>
using Exactly = Extent<Bytes, true>;
template <std::size_t Bytes>
using AtLeast = Extent<Bytes, false>;

/// In place of a count: the items fill the rest of the input or frame.
struct Rest {};

template <class Count, class Form, class Each, class Seen, std::uint64_t Most>
class Collection {
public:
    template <class Item>
    static bool read(Reader& reader, std::vector<Item>& items) {
        if constexpr (takes_rest && !Each::is_fixed) {
            return read_to_end(reader, items);
        } else {
            const std::size_t start = reader.position();
            std::size_t count = 0;
            if (!read_count(reader, count)) return false;
            if (!reader.expect(start, count, Each::least)) return false;
            // Charged even if it is reused, so that the verdict never depends on the old value.
            if (!reader.charge(start, count, sizeof(Item) + effort)) return false;
            // A count that the input cannot vouch for is allocated once the first item is read.
            if (Each::least > 0 || count < items.size()) items.resize(count);
            return count == 0
                || reader.nested(start, [&] { return read_over(reader, items, count); });
        }
    }

    template <class Output, class Item>
    static bool write(Output& output, const std::vector<Item>& items) {
        const std::size_t start = output.position();
        if constexpr (takes_rest) {
            if (!at_most(output, start, items.size(), Most)) return false;
        } else {
            if (!write_length<Count>(output, Most, items.size())) return false;
        }
        if (!items.empty() && !output.nested(start, [&] { return write_items(output, items); })) {
            return false;
        }
        if constexpr (takes_rest && is_measuring<Output>) output.leave_open(start);
        return true;
    }

private:
    static constexpr bool takes_rest = std::is_same_v<Count, Rest>;
    static constexpr bool is_list = std::is_same_v<Seen, NoKeys>;
    /// An item that needs no input still takes time, which only the memory budget bounds.
    static constexpr std::size_t effort = Each::least == 0 ? 32 : 0;
    static constexpr bool is_bytes =
        is_list && (std::is_same_v<Form, U8> || std::is_same_v<Form, I8>);

    static bool read_count(Reader& reader, std::size_t& count) {
        if constexpr (takes_rest) {
            count = (reader.left() + Each::least - 1) / Each::least;
            return at_most(reader, reader.position(), count, Most);
        } else {
            return read_length<Count>(reader, Most, count);
        }
    }

    template <class Item>
    static bool read_item(Reader& reader, std::vector<Item>& items, std::size_t index) {
        if constexpr (std::is_same_v<Item, bool>) {
            bool item = false;
            if (!Form::read(reader, item)) return false;
            items[index] = item;
            return true;
        } else {
            return Form::read(reader, items[index]);
        }
    }

    template <class Item>
    static bool read_over(Reader& reader, std::vector<Item>& items, std::size_t count) {
        if constexpr (is_bytes) {
            std::memcpy(items.data(), reader.take(count), count);
        } else {
            Seen seen;
            for (std::size_t index = 0; index < count; ++index) {
                const std::size_t start = reader.position();
                if constexpr (Each::least == 0) {
                    if (index == items.size()) items.resize(index == 0 ? 1 : count);
                }
                if (!read_item(reader, items, index)) return false;
                if (!seen.add(reader, start, items, index)) return false;
            }
        }
        return true;
    }

    template <class Item>
    static bool read_to_end(Reader& reader, std::vector<Item>& items) {
        const std::size_t start = reader.position();
        std::size_t count = 0;
        const auto read_items = [&] {
            Seen seen;
            for (; reader.left() > 0; ++count) {
                const std::size_t item_start = reader.position();
                if (!at_most(reader, start, count + 1, Most)) return false;
                // A vector that doubles holds three times its items while it moves them.
                if (!reader.charge(start, 3, sizeof(Item))) return false;
                if (count == items.size()) items.resize(count + 1);
                if (!read_item(reader, items, count)) return false;
                if (!took_bytes(reader, item_start)) return false;
                if (!seen.add(reader, item_start, items, count)) return false;
            }
            return true;
        };
        if (reader.left() > 0 && !reader.nested(start, read_items)) return false;
        items.resize(count);
        return true;
    }

    template <class Output, class Item>
    static bool write_items(Output& output, const std::vector<Item>& items) {
        if constexpr (is_bytes) {
            output.put(items.data(), items.size());
            return true;
        } else if constexpr (std::is_same_v<Output, KeyWriter> && !is_list) {
            return output.put_sorted(items.size(), [&](std::size_t index) {
                return Form::write(output, items[index]);
            });
        } else {
            std::conditional_t<is_measuring<Output>, Seen, NoKeys> seen;
            for (std::size_t index = 0; index < items.size(); ++index) {
                const std::size_t start = output.position();
                if (!Form::write(output, items[index]) || !took_bytes(output, start)) return false;
                if (!seen.add(output, start, items, index)) return false;
            }
            return true;
        }
    }

    /// With no count, the number of empty items could not be told from the bytes.
    template <class Owner>
    static bool took_bytes(Owner& pass, std::size_t start) {
        return !takes_rest || pass.position() > start || pass.fail(ErrorKind::Unsupported, start);
    }
};

template <class KeyForm, class ValueForm>
struct Entry {
    template <class Key, class Value>
    static bool read(Reader& reader, std::pair<Key, Value>& entry) {
        return KeyForm::read(reader, entry.first) && ValueForm::read(reader, entry.second);
    }

    template <class Output, class Key, class Value>
    static bool write(Output& output, const std::pair<Key, Value>& entry) {
        return KeyForm::write(output, entry.first) && ValueForm::write(output, entry.second);
    }
};

template <class Count, class Form, class Each, std::uint64_t Most = unlimited>
using List = Collection<Count, Form, Each, NoKeys, Most>;

template <class Count, class Form, class Each, std::uint64_t Most = unlimited>
using Set = Collection<Count, Form, Each, Keys<Form, WholeItem>, Most>;

template <class Count, class KeyForm, class ValueForm, class Each, std::uint64_t Most = unlimited>
using Map = Collection<Count, Entry<KeyForm, ValueForm>, Each, Keys<KeyForm, FirstOfPair>, Most>;

} // namespace wire::detail

#endif
