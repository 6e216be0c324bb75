// Samples in and out of a byte array, with memcpy as an Unreal client uses it.
#pragma once

#include <cstring>
#include <stdexcept>

#include "sample.h"

inline void expect(bool holds, const std::string& what) {
    if (!holds) throw std::runtime_error("C++ expected " + what);
}

struct Bytes {
    std::vector<uint8_t> data;
    size_t position = 0;

    void append(const void* source, size_t size) {
        data.resize(data.size() + size);
        if (size > 0) std::memcpy(data.data() + data.size() - size, source, size);
    }

    void take(void* target, size_t size) {
        expect(size <= left(), "more bytes");
        if (size > 0) std::memcpy(target, data.data() + position, size);
        position += size;
    }

    size_t left() const { return data.size() - position; }

    template <class T>
    void put(T value) { append(&value, sizeof value); }

    template <class T>
    T get() {
        T value;
        take(&value, sizeof value);
        return value;
    }
};

template <class Text, class Length, class Count, class Tag>
struct Format {
    static void put_sample(Bytes& out, int n) {
        auto sample = Sample<Text>::numbered(n);
        out.put(sample.id);
        out.put(sample.online);
        out.put(sample.level);
        out.put(sample.gold);
        out.put(sample.speed);
        out.put(sample.latitude);
        out.put<Tag>(sample.character_class);
        put_text(out, sample.text);
        out.put<Count>(sample.scores.size());
        for (int32_t score : sample.scores) out.put(score);
        out.put<Count>(sample.titles.size());
        for (const auto& [key, title] : sample.titles) {
            out.put(key);
            put_text(out, title);
        }
    }

    static void expect_sample(Bytes& in, int n) {
        Sample<Text> sample{in.get<int32_t>(), in.get<uint8_t>() == 1, in.get<int16_t>(), in.get<uint64_t>(),
                            in.get<float>(), in.get<double>(), in.get<Tag>(), get_text(in), {}, {}};
        for (int left = in.get<Count>(); left > 0; left--) sample.scores.push_back(in.get<int32_t>());
        for (int left = in.get<Count>(); left > 0; left--) {
            auto key = in.get<int32_t>();
            sample.titles[key] = get_text(in);
        }
        expect(sample == Sample<Text>::numbered(n), "the values of sample " + std::to_string(n));
    }

private:
    static constexpr size_t unit = sizeof(typename Text::value_type);

    static void put_text(Bytes& out, const Text& text) {
        out.put<Length>(text.size() * unit);
        out.append(text.data(), text.size() * unit);
    }

    static Text get_text(Bytes& in) {
        size_t size = in.get<Length>();
        expect(size % unit == 0 && size <= in.left(), "a possible length");
        Text text(size / unit, 0);
        in.take(text.data(), size);
        return text;
    }
};

using BaseData = Format<std::u8string, int32_t, int16_t, int32_t>;
using Pdl = Format<std::u16string, uint16_t, uint16_t, uint16_t>;
using ByteArray = Format<std::u8string, uint32_t, int32_t, int32_t>;
