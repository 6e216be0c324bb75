// Checks what cannot be written. Then each line is a stream, as in headers.cpp.

#include "protocol.hpp"
#include "streams.hpp"

using namespace protocol;

int main() {
    REQUIRE(written(Batch{7, {9}}) == "00000003" "0700" "09");
    REQUIRE(written(KeepAlive{}) == "00000000" && wire::id_of(KeepAlive{}) == wire::keep_alive_id);
    REQUIRE(written(Strange{2, Bytes(3)}) == "!InvalidHeader");
    REQUIRE(wire::measure(Strange{2, Bytes(131)}).size == 133);
    REQUIRE(written(Strange{2, Bytes(132)}) == "!FrameTooLarge");
    REQUIRE(written(Data{}) == "!InvalidHeader");
    REQUIRE(written(Unhashed{UINT64_MAX, {}}) == "!Invalid");
    REQUIRE(written(Unhashed{UINT64_MAX - 1, {}}) == "00" "feffffffffffffff");
    for (std::string line; next_line(line);) {
        const std::string name = take_word(line);
        print(name == "Batch"     ? events_of<BatchFrames>(line)
              : name == "Counted" ? events_of<CountedFrames>(line)
              : name == "Checked" ? events_of<Checked>(line)
              : name == "Peer"    ? events_of<Peer>(line)
              : name == "Pulse"   ? events_of<Pulse>(line)
                                  : events_of<Hashed>(line));
    }
}
