// What a deframer finds in a stream. The line has the largest frame, and then the pieces.

#include "support.hpp"

template <class Messages>
static std::string events_of(std::string line) {
    wire::Deframer<Messages> deframer(std::stoul(take_word(line)));
    Messages message;
    std::string events;
    while (!line.empty()) {
        const Bytes piece = from_hex(take_word(line));
        deframer.push(piece.data(), piece.size());
        for (wire::Next next; (next = deframer.next(message)) != wire::Next::NeedMore;) {
            if (next == wire::Next::Fatal) return events + "fatal";
            events += (next == wire::Next::Message ? written(message) : refusal(deframer.error())) + " ";
        }
    }
    return events + (deframer.finish() ? "end" : "fatal");
}
