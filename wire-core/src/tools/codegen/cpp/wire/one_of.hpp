// The base of each enum with fields, and of each set of messages.
//
// It is no `std::variant`, since one of a few hundred messages takes a minute to compile.

#ifndef WIRE_ONE_OF_HPP
#define WIRE_ONE_OF_HPP

#include <cstddef>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <utility>

namespace wire {
namespace detail {

// These two take lists, as compilers limit the length of a fold expression.

constexpr std::size_t largest(std::initializer_list<std::size_t> sizes) {
    std::size_t found = 0;
    for (const std::size_t size : sizes) found = size > found ? size : found;
    return found;
}

/// The index of the first that is true, or their number.
constexpr std::size_t first_true(std::initializer_list<bool> conditions) {
    std::size_t index = 0;
    while (index < conditions.size() && !conditions.begin()[index]) ++index;
    return index;
}

template <class T>
T& stored(void* storage) {
    return *std::launder(static_cast<T*>(storage));
}

template <class T>
const T& stored(const void* storage) {
    return *std::launder(static_cast<const T*>(storage));
}

/// What a `OneOf` does with its storage while that holds a `T`.
template <class T>
struct Held {
    static void make(void* storage) { ::new (storage) T(); }
    static void destroy(void* storage) { std::launder(static_cast<T*>(storage))->~T(); }
    static void copy(void* storage, const void* from) { ::new (storage) T(stored<T>(from)); }
    static void move(void* storage, void* from) { ::new (storage) T(std::move(stored<T>(from))); }
    static bool equal(const void* lhs, const void* rhs) { return stored<T>(lhs) == stored<T>(rhs); }
};

template <class Returned, class T, class Visit, class Storage>
Returned visit_stored(Visit& visit, Storage* storage) {
    return visit(stored<T>(storage));
}

struct OneOfAccess;

} // namespace detail

/// Holds one of `Alternatives` in its own memory, and is never empty. A new one holds the first.
template <class... Alternatives>
class OneOf {
    static constexpr std::size_t count = sizeof...(Alternatives);

    template <class T>
    static constexpr std::size_t index_of =
        detail::first_true({std::is_same_v<T, Alternatives>...});

public:
    OneOf() noexcept { make(); }

    template <class T, std::enable_if_t<index_of<std::decay_t<T>> != count, int> = 0>
    OneOf(T&& alternative) : index_(index_of<std::decay_t<T>>) {
        ::new (storage()) std::decay_t<T>(std::forward<T>(alternative));
    }

    OneOf(const OneOf& other) : index_(other.index_) {
        using Copy = void (*)(void*, const void*);
        static constexpr Copy each[] = {&detail::Held<Alternatives>::copy...};
        each[index_](storage(), other.storage());
    }

    OneOf(OneOf&& other) noexcept { move_from(other); }
    ~OneOf() { destroy(); }

    OneOf& operator=(const OneOf& other) { return *this = OneOf(other); }
    OneOf& operator=(OneOf&& other) noexcept {
        // `other` may be a part of this one.
        OneOf taken(std::move(other));
        destroy();
        move_from(taken);
        return *this;
    }

    /// The `T` that it holds, or null if it holds another alternative.
    template <class T>
    const T* get_if() const {
        static_assert(index_of<T> != count, "not one of the alternatives");
        return index_ == index_of<T> ? &detail::stored<T>(storage()) : nullptr;
    }

    template <class T>
    T* get_if() {
        return const_cast<T*>(std::as_const(*this).template get_if<T>());
    }

    friend bool operator==(const OneOf& lhs, const OneOf& rhs) { return lhs.equals(rhs); }
    friend bool operator!=(const OneOf& lhs, const OneOf& rhs) { return !lhs.equals(rhs); }

private:
    friend struct detail::OneOfAccess;

    void* storage() { return storage_; }
    const void* storage() const { return storage_; }

    void make() noexcept {
        using Make = void (*)(void*);
        static constexpr Make each[] = {&detail::Held<Alternatives>::make...};
        each[index_](storage());
    }

    void destroy() noexcept {
        using Destroy = void (*)(void*);
        static constexpr Destroy each[] = {&detail::Held<Alternatives>::destroy...};
        each[index_](storage());
    }

    void move_from(OneOf& other) noexcept {
        using Move = void (*)(void*, void*);
        static constexpr Move each[] = {&detail::Held<Alternatives>::move...};
        index_ = other.index_;
        each[index_](storage(), other.storage());
    }

    bool equals(const OneOf& other) const {
        using Equal = bool (*)(const void*, const void*);
        static constexpr Equal each[] = {&detail::Held<Alternatives>::equal...};
        return index_ == other.index_ && each[index_](storage(), other.storage());
    }

    // An index, unlike a pointer to a table, means the same in every DLL.
    std::size_t index_ = 0;
    alignas(detail::largest({alignof(Alternatives)...}))
        unsigned char storage_[detail::largest({sizeof(Alternatives)...})];
};

namespace detail {

struct OneOfAccess {
    template <class Value>
    static std::size_t index(const Value& value) {
        return value.index_;
    }

    template <class Value>
    static auto storage(Value& value) {
        return value.storage();
    }

    /// Leaves `value` with the alternative at `index`: the one that it has, or else a new one.
    template <class... Alternatives>
    static void hold(OneOf<Alternatives...>& value, std::size_t index) {
        if (value.index_ == index) return;
        value.destroy();
        value.index_ = index;
        value.make();
    }

    /// Calls `visit` with what `value` holds.
    template <class... Alternatives, class Visit>
    static decltype(auto) visit_held(OneOf<Alternatives...>& value, Visit visit) {
        return through_table<Alternatives...>(value.index_, value.storage(), visit);
    }

    template <class... Alternatives, class Visit>
    static decltype(auto) visit_held(const OneOf<Alternatives...>& value, Visit visit) {
        return through_table<Alternatives...>(value.index_, value.storage(), visit);
    }

private:
    template <class First, class... Others, class Storage, class Visit>
    static decltype(auto) through_table(std::size_t index, Storage* storage, Visit& visit) {
        using Returned = decltype(visit(stored<First>(storage)));
        using Call = Returned (*)(Visit&, Storage*);
        static constexpr Call each[] = {&visit_stored<Returned, First, Visit, Storage>,
                                        &visit_stored<Returned, Others, Visit, Storage>...};
        return each[index](visit, storage);
    }
};

} // namespace detail
} // namespace wire

#endif
