// Where a write goes. A value is first measured, which finds every error, and then written.

#ifndef WIRE_OUTPUTS_HPP
#define WIRE_OUTPUTS_HPP

#include "reader.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace wire::detail {

/// A string or collection that takes the rest of the input or frame.
struct OpenEnd {
    bool is_set = false;
    std::size_t start = 0;
    std::size_t end = 0;
    const char* field = nullptr;
};

/// Counts bytes and keeps none.
class Measurer : public Pass {
public:
    using Pass::Pass;

    std::size_t position() const { return position_; }
    void put(const void* bytes, std::size_t count) { insert(position_, bytes, count); }
    void put_zeros(std::size_t count) {
        const std::uint8_t zero = 0;
        insert(position_, &zero, count);
    }
    void insert(std::size_t start, const void* bytes, std::size_t count) {
        overwrite(start, bytes, count);
        position_ = count < SIZE_MAX - position_ ? position_ + count : SIZE_MAX;
    }
    void overwrite(std::size_t start, const void* bytes, std::size_t count) {
        if (start == watch_.at && count > 0) watch_.byte = *static_cast<const std::uint8_t*>(bytes);
    }
    void go_back_to(std::size_t position) { position_ = position; }

    /// Runs `step`, and sets `first` to the first byte that it writes.
    template <class Step>
    bool find_first_byte(std::uint8_t& first, Step step) {
        const Watch outer = std::exchange(watch_, Watch{position_, 0});
        const bool succeeded = step();
        first = watch_.byte;
        if (outer.at != watch_.at) watch_ = outer;
        return succeeded;
    }

    /// Whether `put` would look at its first byte.
    bool is_watching() const { return watch_.at == position_; }

    /// Says that the value from `start` to here takes the rest of the input or frame.
    void leave_open(std::size_t start) {
        if (!open_end_.is_set) open_end_ = OpenEnd{true, start, position_, nullptr};
    }

    /// Names the field that was just measured, in case it was left open.
    void name_open_end(const char* field) {
        if (open_end_.is_set && !open_end_.field) open_end_.field = field;
    }

    /// Starts a frame, or a value with a size. Returns what `close` needs.
    OpenEnd enclose() { return std::exchange(open_end_, OpenEnd{}); }

    /// Ends that or the whole output, in which an open value must come last.
    bool close(const OpenEnd& outer) {
        if (open_end_.is_set && open_end_.end != position_) {
            return fail(ErrorKind::Invalid, open_end_.start, open_end_.field);
        }
        open_end_ = outer;
        return true;
    }

private:
    /// The one byte that is kept.
    struct Watch {
        std::size_t at;
        std::uint8_t byte;
    };

    std::size_t position_ = 0;
    Watch watch_{SIZE_MAX, 0};
    /// The first in this frame.
    OpenEnd open_end_;
};

/// Whether this is the output that checks the value.
template <class Output>
inline constexpr bool is_measuring = std::is_same_v<Output, Measurer>;

/// Fills a buffer that has room for what was measured.
class Writer : public Pass {
public:
    Writer(void* buffer, std::size_t depth)
        : Pass(depth), buffer_(static_cast<std::uint8_t*>(buffer)) {}

    std::size_t position() const { return position_; }
    void put(const void* bytes, std::size_t count) {
        if (count > 0) std::memcpy(claim(count), bytes, count);
    }
    void put_zeros(std::size_t count) {
        if (count > 0) std::memset(claim(count), 0, count);
    }

    /// The next `count` bytes, for the caller to fill.
    std::uint8_t* claim(std::size_t count) { return buffer_ + std::exchange(position_, position_ + count); }
    void insert(std::size_t start, const void* bytes, std::size_t count) {
        std::memmove(buffer_ + start + count, buffer_ + start, position_ - start);
        overwrite(start, bytes, count);
        position_ += count;
    }
    void overwrite(std::size_t start, const void* bytes, std::size_t count) {
        if (count > 0) std::memcpy(buffer_ + start, bytes, count);
    }

private:
    std::uint8_t* buffer_;
    std::size_t position_ = 0;
};

/// Gives equal keys equal bytes. Those of the input will not do: a `var` may be padded, for one.
class KeyWriter : public Pass {
public:
    using Pass::Pass;

    std::string& key() { return key_; }
    std::size_t position() const { return key_.size(); }
    void put(const void* bytes, std::size_t count) {
        if (count > 0) key_.append(static_cast<const char*>(bytes), count);
    }
    void put_zeros(std::size_t count) { key_.append(count, '\0'); }

    std::uint8_t* claim(std::size_t count) {
        put_zeros(count);
        return reinterpret_cast<std::uint8_t*>(key_.data()) + position() - count;
    }
    void insert(std::size_t start, const void* bytes, std::size_t count) {
        key_.insert(start, static_cast<const char*>(bytes), count);
    }
    void overwrite(std::size_t start, const void* bytes, std::size_t count) {
        key_.replace(start, count, static_cast<const char*>(bytes), count);
    }

    /// Writes `count` items sorted, as the order of a map or set inside a key does not count.
    template <class WriteItem>
    bool put_sorted(std::size_t count, WriteItem write_item) {
        const std::size_t start = position();
        std::vector<std::string> items;
        for (std::size_t index = 0; index < count; ++index) {
            if (!write_item(index)) return false;
            items.push_back(key_.substr(start));
            key_.resize(start);
        }
        std::sort(items.begin(), items.end());
        for (const std::string& item : items) key_ += item;
        return true;
    }

private:
    std::string key_;
};

} // namespace wire::detail

#endif
