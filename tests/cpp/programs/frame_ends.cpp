// Prints each frame of a stream as it is written again, or its error.

#include "protocol.hpp"
#include "support.hpp"

int main() {
    const wire::Result empty = wire::measure(protocol::Rest{});
    REQUIRE(!empty && wire::to_string(*empty.error) == "Invalid in Rest.items at byte 8");

    std::string line;
    REQUIRE(next_line(line));
    const Bytes stream = from_hex(line);
    protocol::Hit hit;
    REQUIRE(wire::read_prefix(stream.data(), stream.size(), hit).error->left_over == 4);

    wire::Deframer<protocol::Packet> deframer;
    deframer.push(stream.data(), stream.size());
    protocol::Packet message;
    for (wire::Next next; (next = deframer.next(message)) != wire::Next::NeedMore;) {
        REQUIRE(next != wire::Next::Fatal);
        print(next == wire::Next::Message ? written(message) : wire::to_string(deframer.error()));
        if (auto* rare = message.get_if<protocol::Packet::Rare>()) rare->bag.by_slot.emplace_back();
    }
    REQUIRE(deframer.finish());
}
