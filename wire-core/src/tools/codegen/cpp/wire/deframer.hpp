// Turns pieces of a stream into messages.

#ifndef WIRE_DEFRAMER_HPP
#define WIRE_DEFRAMER_HPP

#include "functions.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace wire {

/// What `Deframer::next` found.
enum class Next {
    /// A message was read.
    Message,
    /// The next frame is not all there yet.
    NeedMore,
    /// A frame could not be read and was skipped. The stream goes on after it.
    BadFrame,
    /// A header is impossible or claims too much, or a frame with no length is bad. Every later
    /// call says the same.
    Fatal,
};

/// Does no I/O itself, and keeps only bytes that were pushed, whatever length a header claims.
template <class Messages>
class Deframer {
    using Envelope = typename detail::Layout<Messages>::Envelope;
    static_assert(Envelope::is_frame, "a Deframer reads messages, which have a header");
    static constexpr std::size_t default_frame = std::size_t{WIRE_DEFAULT_FRAME_MIB} << 20;

public:
    /// `max_frame` is the size of the largest frame, header included. `limits` hold for each.
    explicit Deframer(std::size_t max_frame = default_frame, const Limits& limits = {})
        : max_frame_(max_frame), limits_(limits) {}

    /// Adds the next piece of the stream. After `Next::Fatal`, it is dropped.
    void push(const void* piece, std::size_t size) {
        if (is_broken_) return;
        // Moving no more bytes than were read since the last move keeps the total time linear.
        if (start_ >= buffer_.size() - start_) {
            buffer_.erase(buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(start_));
            start_ = 0;
        }
        const auto* bytes = static_cast<const std::uint8_t*>(piece);
        buffer_.insert(buffer_.end(), bytes, bytes + size);
    }

    /// Reads the next frame over `message`. After each `push`, call it until it needs more. If frames
    /// have no length, `message` can also change when the result is not `Next::Message`.
    [[nodiscard]] Next next(Messages& message) {
        if (is_broken_) return Next::Fatal;
        if (unread() < needed_) return Next::NeedMore;
        const Result frame = measure(message, spent_);
        if (!frame) {
            error_ = *frame.error;
            is_broken_ = true;
            buffer_ = std::vector<std::uint8_t>();
            start_ = 0;
            return Next::Fatal;
        }
        needed_ = frame.size;
        if (unread() < needed_) return Next::NeedMore;
        const Result result = Envelope::has_length ? wire::read(buffer_.data() + start_, frame.size, message, limits_) : frame;
        start_ += frame.size;
        needed_ = Envelope::least;
        spent_ = 0;
        release_unused_memory();
        if (result) return Next::Message;
        error_ = *result.error;
        return Next::BadFrame;
    }

    /// The cause of the last `Next::BadFrame` or `Next::Fatal`. Its offset is in that frame.
    const Error& error() const { return error_; }

    /// Checks, once the stream has ended, that every byte was read.
    Result finish() const {
        if (is_broken_) return detail::failure(error_);
        if (start_ == buffer_.size()) return Result{};
        if (unread() < needed_) return detail::failure({ErrorKind::UnexpectedEnd, 0});
        Messages message;
        std::uint64_t spent = 0;
        const Result frame = measure(message, spent);
        const ErrorKind kind = frame.size > unread() ? ErrorKind::UnexpectedEnd : ErrorKind::TrailingBytes;
        return detail::failure(frame.error.value_or(Error{kind, 0}));
    }

private:
    /// A buffer up to this size is kept for the next bytes, however few are unread.
    static constexpr std::size_t kept_capacity = std::size_t{256} << 10;

    /// Waiting until three quarters are unused keeps the total time linear.
    void release_unused_memory() {
        const std::size_t capacity = buffer_.capacity();
        if (capacity <= kept_capacity || buffer_.size() - start_ >= capacity / 4) return;
        const auto unread = buffer_.begin() + static_cast<std::ptrdiff_t>(start_);
        buffer_ = std::vector<std::uint8_t>(unread, buffer_.end());
        start_ = 0;
    }

    std::size_t unread() const { return buffer_.size() - start_; }

    /// The size of the next frame, or the least that it can have until that is known. A frame with no
    /// length is read into `message` for this, and `spent` counts the bytes that are read in vain.
    Result measure([[maybe_unused]] Messages& message, std::uint64_t& spent) const {
        const std::size_t size = Envelope::has_length || unread() < max_frame_ ? unread() : max_frame_;
        detail::Reader reader(buffer_.data() + start_, size, limits_);
        reader.may_go_on = true;
        std::size_t more = 0;
        bool is_read = false;
        if constexpr (Envelope::has_length) {
            typename Envelope::Header header{};
            std::int64_t id = 0;
            is_read = Envelope::read_header(reader, header, id, more);
        } else {
            is_read = detail::Named::read(reader, message);
        }
        if (!is_read && reader.missing == 0) return detail::failure(reader.error());
        const std::uint64_t least = is_read ? std::uint64_t{reader.position()} + more : std::uint64_t{size} + reader.missing;
        spent += is_read ? 0 : size;
        const bool is_too_large = least > max_frame_ && (is_read || !Envelope::has_length);
        if (is_too_large || spent / WIRE_REREADS > (max_frame_ > default_frame ? max_frame_ : default_frame)) {
            return detail::failure({ErrorKind::FrameTooLarge, 0});
        }
        return Result{static_cast<std::size_t>(least), std::nullopt};
    }

    std::size_t max_frame_;
    Limits limits_;
    std::vector<std::uint8_t> buffer_;
    /// How much of the buffer has been read.
    std::size_t start_ = 0;
    /// The next frame has at least this size.
    std::size_t needed_ = Envelope::least;
    std::uint64_t spent_ = 0;
    bool is_broken_ = false;
    Error error_;
};

} // namespace wire

#endif
