// Each line is a stream: its protocol, the largest frame, and its pieces. Prints what it held.

#include "custom.hpp"
#include "pdl.hpp"
#include "support.hpp"
#include "usual.hpp"

template <class Messages>
static std::string events_of(std::string line) {
    wire::Deframer<Messages> deframer(std::stoul(take_word(line)));
    Messages message;
    std::string events;
    while (!line.empty()) {
        const Bytes piece = from_hex(take_word(line));
        deframer.push(piece.data(), piece.size());
        for (wire::Next next; (next = deframer.next(message)) != wire::Next::NeedMore;) {
            events += next == wire::Next::Message ? written(message) : refusal(deframer.error());
            events += next == wire::Next::Fatal ? ":fatal " : " ";
            if (next == wire::Next::Fatal) break;
        }
        events += "| ";
    }
    const wire::Result end = deframer.finish();
    return events + (end ? "" : refusal(*end.error));
}

static void limits_hold_and_unread_frames_are_reported() {
    Bytes frame;
    REQUIRE(wire::append(usual::Say{"hello"}, frame));
    wire::Limits limits;
    limits.max_memory = 4;
    wire::Deframer<usual::Chat> deframer(frame.size(), limits);
    deframer.push(frame.data(), frame.size());
    REQUIRE(deframer.finish().error->kind == wire::ErrorKind::TrailingBytes);
    usual::Chat message;
    REQUIRE(deframer.next(message) == wire::Next::BadFrame);
    REQUIRE(deframer.error().kind == wire::ErrorKind::MemoryLimit && deframer.error().offset == 8);
    REQUIRE(deframer.finish());
}

// From the address sanitizer.
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();

static void a_backlog_leaves_little_memory_behind() {
    Bytes frame;
    REQUIRE(wire::append(usual::Say{std::string(200, 'a')}, frame));
    const std::size_t before = __sanitizer_get_current_allocated_bytes();
    wire::Deframer<usual::Chat> deframer;
    for (int count = 0; count < 20000; ++count) deframer.push(frame.data(), frame.size());
    int read = 0;
    for (usual::Chat message; deframer.next(message) == wire::Next::Message;) ++read;
    REQUIRE(read == 20000 && deframer.finish());
    REQUIRE(__sanitizer_get_current_allocated_bytes() - before <= 256 << 10);
}

int main() {
    a_backlog_leaves_little_memory_behind();
    limits_hold_and_unread_frames_are_reported();
    for (std::string line; next_line(line);) {
        const std::string name = take_word(line);
        print(name == "usual" ? events_of<usual::Chat>(line)
              : name == "pdl" ? events_of<pdl::Chat>(line)
                              : events_of<custom::Chat>(line));
    }
}
