// Finds the repeated keys of maps and sets, which are vectors so that they keep their order.

#ifndef WIRE_KEYS_HPP
#define WIRE_KEYS_HPP

#include "outputs.hpp"
#include "reader.hpp"

#include <cstddef>
#include <set>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace wire::detail {

/// For a list, whose items may repeat.
struct NoKeys {
    template <class Owner, class Items>
    bool add(Owner&, std::size_t, const Items&, std::size_t) {
        return true;
    }
};

/// The keys seen so far. `Select::key` gives the key of an item, and `Form` is that key's form.
template <class Form, class Select>
class Keys {
public:
    /// Adds the key of the item at `index`, which began at `start`, after those before it.
    template <class Owner, class Item>
    bool add(Owner& pass, std::size_t start, const std::vector<Item>& items, std::size_t index) {
        using Key = std::decay_t<decltype(Select::key(std::declval<const Item&>()))>;
        if constexpr (is_simple<Key>) {
            if (index < few) {
                for (std::size_t earlier = 0; earlier < index; ++earlier) {
                    if (Select::key(items[earlier]) == Select::key(items[index])) {
                        return pass.fail(ErrorKind::DuplicateKey, start);
                    }
                }
                return true;
            }
        }
        while (seen_.size() <= index) {
            KeyWriter writer(pass.depth_left());
            if (!Form::write(writer, Select::key(items[seen_.size()]))) {
                return pass.fail(writer.error().kind, start);
            }
            if constexpr (std::is_same_v<Owner, Reader>) {
                if (!pass.charge(start, node_size + writer.position())) return false;
            }
            if (!seen_.insert(std::move(writer.key())).second) {
                return pass.fail(ErrorKind::DuplicateKey, start);
            }
        }
        return true;
    }

private:
    /// Up to so many simple keys are compared with each other, which allocates nothing.
    static constexpr std::size_t few = 32;
    static constexpr std::size_t node_size = sizeof(std::string) + 4 * sizeof(void*);

    template <class Key>
    static constexpr bool is_simple =
        std::is_integral_v<Key> || std::is_enum_v<Key> || std::is_same_v<Key, std::string>;

    // A tree, since an input can be made to defeat a known hash.
    std::set<std::string> seen_;
};

struct WholeItem {
    template <class Item>
    static const Item& key(const Item& item) {
        return item;
    }
};

struct FirstOfPair {
    template <class Key, class Value>
    static const Key& key(const std::pair<Key, Value>& item) {
        return item.first;
    }
};

} // namespace wire::detail

#endif
