// Contenders take turns, so that a busy machine slows them alike.
#include "by_hand.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>

using namespace protocol;
using Bytes = std::vector<std::uint8_t>;
using Clock = std::chrono::steady_clock;

namespace {

constexpr int turns = 41;
constexpr std::chrono::milliseconds turn_time{5};

std::mt19937 random_bits(1);

int below(int limit) { return static_cast<int>(random_bits() % limit); }

template <class Make>
auto many(int count, Make make) {
    std::vector<decltype(make())> all;
    std::generate_n(std::back_inserter(all), count, make);
    return all;
}

Vector vector() { return {below(999) / 7.f, below(999) / 7.f, below(999) / 7.f}; }

/// Half of them are Chinese.
std::string text(int shortest, int longest) {
    std::string text;
    const bool is_chinese = below(2);
    for (int left = shortest + below(longest - shortest + 1); left > 0; --left) {
        if (is_chinese) text += {char(0xE5 + below(4)), char(0x80 + below(64))};
        text += char(is_chinese ? 0x80 + below(64) : 'a' + below(26));
    }
    return text;
}

Movement movement() { return {below(1 << 30), vector(), below(360) / 1.f, below(2) == 1}; }

Player player() {
    int key = 0;
    return {below(1 << 30), text(4, 12), many(below(8), [] { return below(1 << 30); }),
            many(below(12), [] { return Item{below(1 << 30), std::int16_t(below(99))}; }),
            many(below(6), [&] { return std::pair{key++, text(4, 16)}; })};
}

Snapshot snapshot() {
    return {many(1000, [] { return Entity{below(1 << 30), vector(), std::int16_t(below(999)), below(2) == 1}; })};
}

Chat chat() {
    return {many(200, [] { return Line{below(1 << 30), text(4, 60)}; })};
}

/// Also keeps the optimizer from dropping the work that filled `memory`.
void require(bool is_true, const void* memory = nullptr) {
    asm volatile("" : : "r"(memory) : "memory");
    if (!is_true) std::abort();
}

double nanoseconds(const std::function<void()>& pass) {
    const auto start = Clock::now();
    int count = 0;
    for (; Clock::now() - start < turn_time; ++count) pass();
    return std::chrono::duration<double, std::nano>(Clock::now() - start).count() / count;
}

void race(const char* name, const char* operation, std::size_t count, std::function<void()> ours,
          std::function<void()> theirs) {
    std::vector<double> times[2];
    for (int turn = 0; turn < 2 * turns; ++turn) times[turn % 2].push_back(nanoseconds(turn % 2 ? theirs : ours) / count);
    for (auto& each : times) std::sort(each.begin(), each.end());
    const double wire = times[0][turns / 2], by_hand = times[1][turns / 2];
    std::printf("| %s | %s | **%.2f** | %.1f | %.1f |\n", name, operation, wire / by_hand, wire, by_hand);
}

template <std::int32_t Id, class T>
void rows(const char* name, const std::vector<T>& samples) {
    Bytes buffer(1 << 16);
    std::vector<Bytes> frames;
    T ours, theirs;
    for (const T& sample : samples) {
        Bytes& frame = frames.emplace_back();
        require(wire::append(sample, frame) && by_hand::write(sample, Id, buffer.data(), buffer.size()) == frame.size());
        require(std::equal(frame.begin(), frame.end(), buffer.begin()));
        require(wire::read(frame.data(), frame.size(), ours) && by_hand::read(frame.data(), frame.size(), Id, theirs));
        require(ours == sample && theirs == sample);
    }
    std::uint8_t* const room = buffer.data();
    race(name, "write", samples.size(),
         [&] { for (const T& each : samples) require(bool(wire::write(each, room, buffer.size())), room); },
         [&] { for (const T& each : samples) require(by_hand::write(each, Id, room, buffer.size()) > 0, room); });
    race(name, "read", samples.size(),
         [&] { for (const Bytes& each : frames) require(bool(wire::read(each.data(), each.size(), ours)), &ours); },
         [&] { for (const Bytes& each : frames) require(by_hand::read(each.data(), each.size(), Id, theirs), &theirs); });
}

} // namespace

int main() {
    std::puts("| workload | operation | ratio | generated | by hand |\n|---|---|--:|--:|--:|");
    rows<1>("movement", many(1024, movement));
    rows<2>("player", many(1024, player));
    rows<3>("snapshot", many(8, snapshot));
    rows<4>("chat", many(16, chat));
}
