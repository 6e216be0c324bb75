// Prints its verdict on each line: a frame, then perhaps a depth limit, then a memory limit.

#include "protocol.hpp"
#include "support.hpp"

int main() {
    for (std::string line; next_line(line);) {
        const Bytes input = from_hex(take_word(line));
        wire::Limits limits;
        if (!line.empty()) limits.max_depth = std::stoul(take_word(line));
        if (!line.empty()) limits.max_memory = std::stoul(take_word(line));
        print(echoed<protocol::Packet>(input, limits));
    }
}
