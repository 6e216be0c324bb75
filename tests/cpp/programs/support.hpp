// What the test programs share. They print lines that Rust compares with its own results.

#pragma once

#include "wire/wire.hpp"

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define REQUIRE(...) require(static_cast<bool>(__VA_ARGS__), __FILE__, __LINE__, #__VA_ARGS__)

using Bytes = std::vector<std::uint8_t>;

inline void require(bool holds, const char* file, int line, const char* condition) {
    if (holds) return;
    std::fprintf(stderr, "%s:%d: %s\n", file, line, condition);
    std::exit(1);
}

inline bool next_line(std::string& line) {
    line.clear();
    for (int character = std::getchar(); character != EOF; character = std::getchar()) {
        if (character == '\n') return true;
        line += static_cast<char>(character);
    }
    return false;
}

/// Removes the first word of `line`, and returns it.
inline std::string take_word(std::string& line) {
    const std::string word = line.substr(0, line.find(' '));
    line.erase(0, word.size() + 1);
    return word;
}

/// Has no spare capacity, so that the sanitizer sees a read past the end.
inline Bytes from_hex(const std::string& digits) {
    const auto value = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; };
    Bytes bytes(digits.size() / 2);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const int byte = 16 * value(digits[2 * at]) + value(digits[2 * at + 1]);
        bytes[at] = static_cast<std::uint8_t>(byte);
    }
    return bytes;
}

inline std::string to_hex(const Bytes& bytes) {
    std::string digits;
    for (const std::uint8_t byte : bytes) {
        digits += "0123456789abcdef"[byte / 16];
        digits += "0123456789abcdef"[byte % 16];
    }
    return digits;
}

inline std::string refusal(const wire::Error& error) {
    return std::string("!") + wire::to_string(error.kind);
}

inline void print(const std::string& line) { std::puts(line.c_str()); }

/// The bytes of `value`, or its refusal. It checks that all three functions agree.
template <class T>
std::string written(const T& value, const wire::Limits& limits = {}) {
    const wire::Result measured = wire::measure(value, limits);
    Bytes appended = {0xEE};
    const wire::Result result = wire::append(value, appended, limits);
    REQUIRE(result.size == measured.size && appended.size() == 1 + result.size);
    REQUIRE(appended.front() == 0xEE && !result == !measured);
    if (!result) return refusal(*result.error);

    Bytes buffer(result.size, 0xEE);
    if (result.size > 0) {
        const wire::Result cramped = wire::write(value, buffer.data(), result.size - 1, limits);
        REQUIRE(!cramped && cramped.error->kind == wire::ErrorKind::BufferTooSmall);
        REQUIRE(buffer == Bytes(result.size, 0xEE));
    }
    REQUIRE(wire::write(value, buffer.data(), buffer.size(), limits).size == result.size);
    REQUIRE(buffer == Bytes(appended.begin() + 1, appended.end()));
    return to_hex(buffer);
}

/// Reads `input` and writes it back. It checks that reading over an old value gives the same.
template <class T>
std::string echoed(const Bytes& input, const wire::Limits& limits = {}) {
    const auto echo = [&](T& value) {
        const wire::Result result = wire::read(input.data(), input.size(), value, limits);
        if (!result) {
            REQUIRE(result.size == 0 && result.error->offset <= input.size());
            return refusal(*result.error);
        }
        REQUIRE(result.size == input.size());
        const std::string bytes = written(value, limits);
        return bytes[0] == '!' ? "unwritable" : bytes;
    };
    static T old;
    T fresh{};
    const std::string verdict = echo(fresh);
    REQUIRE(echo(old) == verdict);
    return verdict;
}
