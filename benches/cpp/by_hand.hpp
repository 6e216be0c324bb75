// What a careful programmer writes: `memcpy` at a pointer, on a little-endian machine, with one size
// check for each run of fixed fields. It refuses what Wire refuses, and reuses memory as Wire does.
#pragma once

#include "protocol.hpp"

#include <cstring>

namespace by_hand {

using namespace protocol;
// Both sides share this, so that the race is about all the rest.
using wire::detail::is_utf8;

constexpr std::size_t header_size = 8;
constexpr std::size_t most_items = INT16_MAX;

struct Output {
    std::uint8_t* at;

    template <class T>
    void put(T value) {
        std::memcpy(at, &value, sizeof(T));
        at += sizeof(T);
    }

    void put_bytes(const void* bytes, std::size_t size) {
        if (size > 0) std::memcpy(at, bytes, size);
        at += size;
    }

    void put_text(const std::string& text) {
        put(static_cast<std::int32_t>(text.size()));
        put_bytes(text.data(), text.size());
    }

    void put_vector(const Vector& vector) { put(vector.x), put(vector.y), put(vector.z); }
};

struct Input {
    const std::uint8_t* at;
    const std::uint8_t* end;

    bool has(std::size_t size) const { return size <= static_cast<std::size_t>(end - at); }

    template <class T>
    void get(T& value) {
        std::memcpy(&value, at, sizeof(T));
        at += sizeof(T);
    }

    bool get_flag(bool& flag) {
        flag = *at == 1;
        return *at++ <= 1;
    }

    bool get_text(std::string& text) {
        std::int32_t size = 0;
        if (!has(4) || (get(size), size < 0) || !has(size) || !is_utf8(at, size)) return false;
        text.assign(reinterpret_cast<const char*>(at), size);
        at += size;
        return true;
    }

    template <class T>
    bool resize(std::vector<T>& items, std::size_t least) {
        std::int16_t count = 0;
        if (!has(2) || (get(count), count < 0) || !has(count * least)) return false;
        items.resize(count);
        return true;
    }

    void get_vector(Vector& vector) { get(vector.x), get(vector.y), get(vector.z); }
};

inline bool add_text(const std::string& text, std::size_t& size) {
    size += 4 + text.size();
    return text.size() <= INT32_MAX && is_utf8(text.data(), text.size());
}

inline bool has_distinct_keys(const Player& player) {
    for (std::size_t at = 0; at < player.titles.size(); ++at) {
        for (std::size_t earlier = 0; earlier < at; ++earlier) {
            if (player.titles[earlier].first == player.titles[at].first) return false;
        }
    }
    return true;
}

inline bool measure(const Movement&, std::size_t& size) {
    size = 21;
    return true;
}

inline void write_body(const Movement& movement, Output output) {
    output.put(movement.id), output.put_vector(movement.position);
    output.put(movement.heading), output.put(movement.running);
}

inline bool read_body(Input input, Movement& movement) {
    if (!input.has(21)) return false;
    input.get(movement.id), input.get_vector(movement.position), input.get(movement.heading);
    return input.get_flag(movement.running);
}

inline bool measure(const Player& player, std::size_t& size) {
    size = 8 + 2 + 4 * player.scores.size() + 2 + 6 * player.items.size() + 2 + 4 * player.titles.size();
    for (const auto& title : player.titles) {
        if (!add_text(title.second, size)) return false;
    }
    return add_text(player.name, size) && player.scores.size() <= most_items && player.items.size() <= most_items
        && player.titles.size() <= most_items && has_distinct_keys(player);
}

inline void write_body(const Player& player, Output output) {
    output.put(player.id), output.put_text(player.name);
    output.put(static_cast<std::int16_t>(player.scores.size()));
    output.put_bytes(player.scores.data(), 4 * player.scores.size());
    output.put(static_cast<std::int16_t>(player.items.size()));
    for (const Item& item : player.items) output.put(item.id), output.put(item.count);
    output.put(static_cast<std::int16_t>(player.titles.size()));
    for (const auto& title : player.titles) output.put(title.first), output.put_text(title.second);
}

inline bool read_body(Input input, Player& player) {
    if (!input.has(8) || (input.get(player.id), !input.get_text(player.name))) return false;
    if (!input.resize(player.scores, 4)) return false;
    for (std::int32_t& score : player.scores) input.get(score);
    if (!input.resize(player.items, 6)) return false;
    for (Item& item : player.items) input.get(item.id), input.get(item.count);
    if (!input.resize(player.titles, 8)) return false;
    for (auto& title : player.titles) {
        if (!input.has(4) || (input.get(title.first), !input.get_text(title.second))) return false;
    }
    return has_distinct_keys(player);
}

inline bool measure(const Snapshot& snapshot, std::size_t& size) {
    size = 2 + 19 * snapshot.entities.size();
    return snapshot.entities.size() <= most_items;
}

inline void write_body(const Snapshot& snapshot, Output output) {
    output.put(static_cast<std::int16_t>(snapshot.entities.size()));
    for (const Entity& entity : snapshot.entities) {
        output.put(entity.id), output.put_vector(entity.position);
        output.put(entity.health), output.put(entity.visible);
    }
}

inline bool read_body(Input input, Snapshot& snapshot) {
    if (!input.resize(snapshot.entities, 19)) return false;
    for (Entity& entity : snapshot.entities) {
        input.get(entity.id), input.get_vector(entity.position), input.get(entity.health);
        if (!input.get_flag(entity.visible)) return false;
    }
    return true;
}

inline bool measure(const Chat& chat, std::size_t& size) {
    size = 2 + 8 * chat.lines.size();
    for (const Line& line : chat.lines) {
        if (!add_text(line.text, size)) return false;
    }
    return chat.lines.size() <= most_items;
}

inline void write_body(const Chat& chat, Output output) {
    output.put(static_cast<std::int16_t>(chat.lines.size()));
    for (const Line& line : chat.lines) output.put(line.sender), output.put_text(line.text);
}

inline bool read_body(Input input, Chat& chat) {
    if (!input.resize(chat.lines, 12)) return false;
    for (Line& line : chat.lines) {
        if (!input.has(8) || (input.get(line.sender), !input.get_text(line.text))) return false;
    }
    return true;
}

/// Returns the size, or 0 after an error.
template <class T>
std::size_t write(const T& message, std::int32_t id, std::uint8_t* buffer, std::size_t room) {
    std::size_t size = 0;
    if (!measure(message, size) || size > INT32_MAX || header_size + size > room) return 0;
    Output output{buffer};
    output.put(id), output.put(static_cast<std::int32_t>(size));
    write_body(message, output);
    return header_size + size;
}

template <class T>
bool read(const std::uint8_t* bytes, std::size_t size, std::int32_t id, T& message) {
    Input input{bytes, bytes + size};
    std::int32_t found = 0, length = 0;
    if (!input.has(header_size)) return false;
    input.get(found), input.get(length);
    return found == id && static_cast<std::size_t>(length) == size - header_size && read_body(input, message);
}

} // namespace by_hand
