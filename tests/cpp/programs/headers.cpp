// Each line is a stream: its protocol, the largest frame, and its pieces. Prints what it held.

#include "protocol.hpp"
#include "streams.hpp"

using namespace protocol;

static void header_fields_are_seen_and_set() {
    Console::Say say{"a", true};
    say.header.request = 7;
    const std::string digits = "0e000000" "07000000" "02000000" "0100000061" "01";
    REQUIRE(written(say) == digits);
    const Bytes frame = from_hex(digits);
    Console::Say read;
    REQUIRE(wire::read(frame.data(), frame.size(), read) && read.header.request == 7 && read == say);

    REQUIRE(written(Packed::Ping{}) == "57" "a1" "002f" "00" "02000000" "0009" "01fe0004" "3fc00000" "ffffffffffffffff");
}

static void what_cannot_be_read_back_is_refused() {
    Packed::Ping ping;
    ping.header.version = 8;
    REQUIRE(written(ping) == "!Invalid");
    REQUIRE(written(Packed::Unknown{32, {}}) == "!Invalid");
    REQUIRE(wire::measure(Packed::Unknown{3, Bytes(32767 - 23)}).size == 32771);
    REQUIRE(written(Packed::Unknown{3, Bytes(32768 - 23)}) == "!FrameTooLarge");
}

static wire::Next last_for_single_bytes(std::size_t length) {
    Bytes frame;
    REQUIRE(wire::append(Notice{std::string(length, 'a')}, frame));
    wire::Deframer<Login> deframer;
    Login message;
    wire::Next next = wire::Next::NeedMore;
    for (const std::uint8_t byte : frame) {
        deframer.push(&byte, 1);
        next = deframer.next(message);
    }
    return next;
}

int main() {
    header_fields_are_seen_and_set();
    what_cannot_be_read_back_is_refused();
    REQUIRE(last_for_single_bytes(16000) == wire::Next::Message);
    REQUIRE(last_for_single_bytes(17000) == wire::Next::Fatal);
    for (std::string line; next_line(line);) {
        const std::string name = take_word(line);
        print(name == "Console"  ? events_of<Console>(line)
              : name == "Packed" ? events_of<Packed>(line)
              : name == "Varied" ? events_of<Varied>(line)
              : name == "Login"  ? events_of<Login>(line)
                                 : events_of<Datagram>(line));
    }
}
