// The values that sample.rs also computes.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

constexpr int sample_count = 8, first_of_rust = 0, first_of_peer = 100;

// Text is UTF-8 or UTF-16, and the compiler encodes both.
template <class Text>
struct Sample {
    int32_t id;
    bool online;
    int16_t level;
    uint64_t gold;
    float speed;
    double latitude;
    int32_t character_class;
    Text text;
    std::vector<int32_t> scores;
    std::map<int32_t, Text> titles;

    bool operator==(const Sample&) const = default;

    static Text phrase(int n) {
        if constexpr (sizeof(typename Text::value_type) == 1) {
            return std::vector<Text>{u8"", u8"你好，世界", u8"안녕하세요", u8"a😀é𠮷🎮"}[n % 4];
        } else {
            return std::vector<Text>{u"", u"你好，世界", u"안녕하세요", u"a😀é𠮷🎮"}[n % 4];
        }
    }

    static Sample numbered(int n) {
        Sample sample{};
        sample.id = n * -1000003;
        sample.online = n % 2 == 1;
        sample.level = n * 300 - 1000;
        sample.gold = UINT64_MAX - n;
        sample.speed = n + 0.25f;
        sample.latitude = n / -8.0 - 1;
        sample.character_class = n % 3 == 0 ? 300 : 1;
        for (int i = 0; i <= n % 3 * 10; i++) sample.text += phrase(n);
        for (int i = 0; i < n % 5; i++) sample.scores.push_back(i * 70000 - n);
        for (int i = 0; i < n % 4; i++) sample.titles[n + i] = phrase(n + i);
        return sample;
    }
};
