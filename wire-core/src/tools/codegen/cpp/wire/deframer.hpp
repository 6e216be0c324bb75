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
    /// A header is impossible or claims too much. Every later call says the same.
    Fatal,
};

/// Does no I/O itself, and keeps only bytes that were pushed, whatever length a header claims.
template <class Messages>
class Deframer {
    using Envelope = typename detail::Layout<Messages>::Envelope;
    static_assert(Envelope::is_frame, "a Deframer reads messages, which have a header");

public:
    /// `max_frame` is the size of the largest frame, header included. `limits` hold for each.
    explicit Deframer(std::size_t max_frame = std::size_t{WIRE_DEFAULT_FRAME_MIB} << 20, const Limits& limits = {})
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

    /// Reads the next frame over `message`. After each `push`, call it until it needs more.
    [[nodiscard]] Next next(Messages& message) {
        if (is_broken_) return Next::Fatal;
        const Result frame = whole_frame();
        if (!frame && frame.error->kind == ErrorKind::UnexpectedEnd) return Next::NeedMore;
        if (!frame) {
            error_ = *frame.error;
            is_broken_ = true;
            buffer_ = std::vector<std::uint8_t>();
            start_ = 0;
            return Next::Fatal;
        }
        const Result result = wire::read(buffer_.data() + start_, frame.size, message, limits_);
        start_ += frame.size;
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
        return detail::failure(whole_frame().error.value_or(Error{ErrorKind::TrailingBytes, 0}));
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

    /// The size of the next frame. Only its header is read, so splitting it costs nothing.
    Result whole_frame() const {
        detail::Reader reader(buffer_.data() + start_, buffer_.size() - start_, limits_);
        std::int64_t id = 0;
        std::size_t body_size = 0;
        if (!Envelope::read_header(reader, id, body_size)) return detail::failure(reader.error());
        if (std::uint64_t{Envelope::header_size} + body_size > max_frame_) {
            return detail::failure({ErrorKind::FrameTooLarge, 0});
        }
        if (!reader.expect(0, body_size)) return detail::failure(reader.error());
        return Result{Envelope::header_size + body_size, std::nullopt};
    }

    std::size_t max_frame_;
    Limits limits_;
    std::vector<std::uint8_t> buffer_;
    /// How much of the buffer has been read.
    std::size_t start_ = 0;
    bool is_broken_ = false;
    Error error_;
};

} // namespace wire

#endif
