// The forms of lists, sets and maps.

#ifndef WIRE_COLLECTIONS_HPP
#define WIRE_COLLECTIONS_HPP

#include "flat.hpp"
#include "keys.hpp"
#include "prefixes.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>
#include <vector>

namespace wire::detail {

/// The size of a value on the wire. Checking it first refuses a huge count before it costs memory.
template <std::size_t Bytes, bool IsFixed>
struct Extent {
    static constexpr std::size_t least = Bytes;
    static constexpr bool is_fixed = IsFixed;
};

template <std::size_t Bytes>
using Exactly = Extent<Bytes, true>;
template <std::size_t Bytes>
using AtLeast = Extent<Bytes, false>;

/// What the forms that stand in place of a count have in common. With one of them, only reading the
/// items tells how many there are.
struct Uncounted {
    /// Whether the number of empty items could not be told from the bytes.
    static constexpr bool needs_bytes = true;
    /// Whether it has `expect_no_false_end`, which needs all the items at once.
    static constexpr bool has_long_end = false;

    template <class Output, class WriteItem>
    static bool write_item(Output&, WriteItem write) {
        return write();
    }
};

/// The items fill the rest of the input or frame.
struct Rest : Uncounted {
    static bool has_item(Reader& reader, std::size_t, bool& found) {
        found = reader.left() > 0;
        return reader.expect_end();
    }

    template <class Output>
    static bool end([[maybe_unused]] Output& output, [[maybe_unused]] std::size_t start) {
        if constexpr (is_measuring<Output>) output.leave_open(start);
        return true;
    }
};

/// The byte `End` stands where the next item would start.
template <std::uint8_t End>
struct Until : Uncounted {
    static bool has_item(Reader& reader, std::size_t start, bool& found) {
        if (!reader.expect(start, 1)) return false;
        found = *reader.unread() != End;
        if (!found) reader.take(1);
        return true;
    }

    template <class Output, class WriteItem>
    static bool write_item([[maybe_unused]] Output& output, WriteItem write) {
        if constexpr (is_measuring<Output>) {
            const std::size_t start = output.position();
            std::uint8_t first = 0;
            return output.find_first_byte(first, write) && (first != End || output.fail(ErrorKind::Invalid, start));
        } else {
            return write();
        }
    }

    template <class Output>
    static bool end(Output& output, std::size_t) {
        return U8::write(output, End);
    }
};

/// The same with several bytes.
template <std::uint8_t... End>
class UntilBytes : public Uncounted {
public:
    static constexpr bool has_long_end = true;

    static bool has_item(Reader& reader, std::size_t start, bool& found) {
        if (!reader.expect(start, sizeof(bytes))) return false;
        found = std::memcmp(reader.unread(), bytes, sizeof(bytes)) != 0;
        if (!found) reader.take(sizeof(bytes));
        return true;
    }

    /// Refuses an item that a reader would take for the end. A match can run on into what follows,
    /// and measuring keeps no bytes, so the items from `start` to here are written once more.
    template <class Form, class Item>
    static bool expect_no_false_end(Measurer& measurer, std::size_t start, const std::vector<Item>& items) {
        if (items.empty()) return true;
        std::vector<std::uint8_t> written(measurer.position() - start);
        std::vector<std::size_t> starts(items.size());
        Writer writer(written.data(), measurer.depth_left());
        for (std::size_t index = 0; index < items.size(); ++index) {
            starts[index] = writer.position();
            Form::write(writer, items[index]);
        }
        written.insert(written.end(), {End...});
        for (const std::size_t at : starts) {
            if (std::memcmp(written.data() + at, bytes, sizeof(bytes)) == 0) return measurer.fail(ErrorKind::Invalid, start + at);
        }
        return true;
    }

    template <class Output>
    static bool end(Output& output, std::size_t) {
        output.put(bytes, sizeof(bytes));
        return true;
    }

private:
    static constexpr std::uint8_t bytes[] = {End...};
};

/// A bool is true before each item, and false at the end.
template <class Integer>
struct Flagged : Uncounted {
    static constexpr bool needs_bytes = false;

    static bool has_item(Reader& reader, std::size_t, bool& found) { return Flag<Integer>::read(reader, found); }

    template <class Output, class WriteItem>
    static bool write_item(Output& output, WriteItem write) {
        return Flag<Integer>::write(output, true) && write();
    }

    template <class Output>
    static bool end(Output& output, std::size_t) {
        return Flag<Integer>::write(output, false);
    }
};

template <class Count, class Form, class Each, class Seen, std::uint64_t Most>
class Collection {
public:
    template <class Item>
    static bool read(Reader& reader, std::vector<Item>& items) {
        if constexpr (is_uncounted && !(takes_rest && Each::is_fixed)) {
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
        if constexpr (is_uncounted) {
            if (!at_most(output, start, items.size(), Most)) return false;
        } else {
            if (!write_length<Count>(output, Most, items.size())) return false;
        }
        if (!items.empty() && !output.nested(start, [&] { return write_items(output, items); })) {
            return false;
        }
        if constexpr (is_uncounted) {
            if constexpr (Count::has_long_end && is_measuring<Output>) {
                if (!Count::template expect_no_false_end<Form>(output, start, items)) return false;
            }
            return Count::end(output, start);
        } else {
            return true;
        }
    }

private:
    static constexpr bool takes_rest = std::is_same_v<Count, Rest>;
    static constexpr bool is_uncounted = std::is_base_of_v<Uncounted, Count>;
    static constexpr bool is_list = std::is_same_v<Seen, NoKeys>;
    /// An item that needs no input still takes time, which only the memory budget bounds.
    static constexpr std::size_t effort = Each::least == 0 ? 32 : 0;
    /// Whether the memory of the items is their bytes.
    static constexpr bool is_bytes = is_flat<Each> && is_native_number<Form>;

    static bool read_count(Reader& reader, std::size_t& count) {
        if constexpr (takes_rest) {
            count = (reader.left() + Each::least - 1) / Each::least;
            return reader.expect_end() && at_most(reader, reader.position(), count, Most);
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
            std::memcpy(items.data(), reader.take(count * sizeof(Item)), count * sizeof(Item));
        } else if constexpr (is_flat<Each>) {
            if (!Each::template read<Form>(reader, items.data(), count)) return false;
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
        bool has_item = false;
        const auto read_items = [&] {
            Seen seen;
            for (; has_item; ++count) {
                const std::size_t item_start = reader.position();
                if (!at_most(reader, start, count + 1, Most)) return false;
                // A vector that doubles holds three times its items while it moves them.
                if (!reader.charge(start, 3, sizeof(Item))) return false;
                if (count == items.size()) items.resize(count + 1);
                if (!read_item(reader, items, count)) return false;
                if (!took_bytes(reader, item_start)) return false;
                if (!seen.add(reader, item_start, items, count)) return false;
                if (!Count::has_item(reader, start, has_item)) return false;
            }
            return true;
        };
        if (!Count::has_item(reader, start, has_item)) return false;
        if (has_item && !reader.nested(start, read_items)) return false;
        items.resize(count);
        return true;
    }

    template <class Output, class Item>
    static bool write_items(Output& output, const std::vector<Item>& items) {
        if constexpr (is_bytes) {
            output.put(items.data(), items.size() * sizeof(Item));
            return true;
        } else if constexpr (is_flat<Each>) {
            return Each::template write<Form>(output, items.data(), items.size());
        } else if constexpr (std::is_same_v<Output, KeyWriter> && !is_list) {
            return output.put_sorted(items.size(), [&](std::size_t index) {
                return write_item(output, items, index);
            });
        } else {
            std::conditional_t<is_measuring<Output>, Seen, NoKeys> seen;
            for (std::size_t index = 0; index < items.size(); ++index) {
                const std::size_t start = output.position();
                if (!write_item(output, items, index)) return false;
                if (!seen.add(output, start, items, index)) return false;
            }
            return true;
        }
    }

    template <class Output, class Item>
    static bool write_item(Output& output, const std::vector<Item>& items, std::size_t index) {
        if constexpr (is_uncounted) {
            return Count::write_item(output, [&] {
                const std::size_t start = output.position();
                return Form::write(output, items[index]) && took_bytes(output, start);
            });
        } else {
            return Form::write(output, items[index]);
        }
    }

    template <class Owner>
    static bool took_bytes(Owner& pass, std::size_t start) {
        return !Count::needs_bytes || pass.position() > start || pass.fail(ErrorKind::Unsupported, start);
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
