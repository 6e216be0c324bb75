// The input of a read.

#ifndef WIRE_READER_HPP
#define WIRE_READER_HPP

#include "result.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

// For a function that only passes a generated type on. Without it, a debug build has one for each type.
#if defined(__GNUC__)
#define WIRE_THIN [[gnu::always_inline]]
#else
#define WIRE_THIN
#endif

// For a short step of every read or write. One call would move the cursor from registers to memory.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define WIRE_HOT [[gnu::always_inline]] inline
#else
#define WIRE_HOT inline
#endif

namespace wire::detail {

/// The size of the largest object.
inline constexpr std::size_t largest_size = SIZE_MAX / 2;

/// What reading and writing share. A step that fails leaves its error here and returns false.
class Pass {
public:
    explicit Pass(std::size_t depth) : depth_(depth) {}

    /// The count or length that an earlier field holds for the next value, and that value's field.
    std::int64_t stated_count = 0;
    const char* stated_for = "";
    /// The tag that earlier fields hold for the enums in that value.
    std::int64_t stated_tag = 0;
    /// The byte that a group of bits has begun, and that the next one goes on with.
    std::uint8_t shared_byte = 0;
    /// In a header, the place after its length, unless that comes last.
    std::size_t length_end = SIZE_MAX;

    const Error& error() const { return error_; }
    std::size_t depth_left() const { return depth_; }

    bool state_count(std::int64_t count, const char* field) {
        stated_count = count;
        stated_for = field;
        return true;
    }

    bool state_tag(std::int64_t tag, const char* field) {
        stated_tag = tag;
        stated_for = field;
        return true;
    }

    bool fail(ErrorKind kind, std::size_t offset, const char* field = "", std::size_t left_over = 0) {
        error_ = Error{kind, offset, field, left_over};
        return false;
    }

    /// Runs `step` one level down, for the value that began at `start`.
    template <class Step>
    bool nested(std::size_t start, Step step) {
        if (depth_ == 0) return fail(ErrorKind::DepthLimit, start);
        --depth_;
        const bool succeeded = step();
        ++depth_;
        return succeeded;
    }

private:
    std::size_t depth_;
    Error error_;
};

class Reader : public Pass {
public:
    Reader(const void* input, std::size_t size, const Limits& limits)
        : Pass(limits.max_depth),
          input_(static_cast<const std::uint8_t*>(input)),
          end_(size),
          memory_(budget(limits, size)) {}

    /// Whether the input ends only because no more has arrived yet.
    bool may_go_on = false;
    /// After a failure: how many more bytes must arrive at least, or 0 if more would not help.
    std::size_t missing = 0;

    std::size_t position() const { return position_; }
    /// How many bytes of the input or, inside a frame, of that frame are unread.
    std::size_t left() const { return end_ - position_; }
    const std::uint8_t* unread() const { return input_ + position_; }

    /// Checks for `count` more pieces of `each` bytes, in the value that began at `start`.
    WIRE_HOT bool expect(std::size_t start, std::size_t count, std::size_t each = 1) {
        if (each == 0 || count <= left() / each) return true;
        if (may_go_on) missing = count <= largest_size / each ? count * each - left() : largest_size;
        return fail(ErrorKind::UnexpectedEnd, start);
    }

    WIRE_HOT bool expect_here(std::size_t count) { return expect(position_, count); }

    /// Checks that the end of the input is known, for a value that depends on it.
    bool expect_end() { return !may_go_on || fail(ErrorKind::Unsupported, position_); }

    /// Passes over `count` bytes that are known to be there, and returns them.
    const std::uint8_t* take(std::size_t count) {
        const std::uint8_t* bytes = unread();
        position_ += count;
        return bytes;
    }

    /// Takes `count` times `each` bytes from the memory budget, before they are allocated.
    bool charge(std::size_t start, std::size_t count, std::size_t each = 1) {
        if (count > memory_ / each) return fail(ErrorKind::MemoryLimit, start);
        memory_ -= count * each;
        return true;
    }

    /// What lies around a part of the input.
    struct Outside {
        std::size_t end = 0;
        bool may_go_on = false;
    };

    /// Hides all but the next `count` bytes.
    Outside narrow(std::size_t count) {
        return {std::exchange(end_, position_ + count), std::exchange(may_go_on, false)};
    }

    /// Skips what is left after `narrow`.
    void widen(Outside outside) {
        position_ = std::exchange(end_, outside.end);
        may_go_on = outside.may_go_on;
    }

    /// Checks that the message or field `name` has taken all that `narrow` left to it.
    WIRE_HOT bool expect_all_taken(const char* name) {
        return left() == 0 || fail(ErrorKind::TrailingBytes, position_, name, left());
    }

    /// Runs `step` on the next `count` bytes alone, which the field `name` must take.
    template <class Step>
    bool within(std::size_t count, const char* name, Step step) {
        const Outside outside = narrow(count);
        const bool succeeded = step() && expect_all_taken(name);
        widen(outside);
        return succeeded;
    }

private:
    static std::size_t budget(const Limits& limits, std::size_t size) {
        constexpr std::size_t base = std::size_t{WIRE_DEFAULT_MEMORY_MIB} << 20;
        constexpr std::size_t per_byte = WIRE_DEFAULT_MEMORY_PER_BYTE;
        const bool fits = size < (largest_size - base) / per_byte;
        const std::size_t bytes =
            limits.max_memory.value_or(fits ? base + per_byte * size : largest_size);
        return bytes < largest_size ? bytes : largest_size;
    }

    const std::uint8_t* input_;
    std::size_t position_ = 0;
    std::size_t end_;
    std::size_t memory_;
};

} // namespace wire::detail

#endif
