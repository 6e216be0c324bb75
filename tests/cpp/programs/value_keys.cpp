// What an echo cannot show: the floats between two steps, and that none is copied as its memory.

#include "protocol.hpp"
#include "support.hpp"

#include <limits>

namespace {

using namespace protocol;

std::string rounded(double value) {
    const std::string frame = written(Packet::Exact{value});
    return frame[0] == '!' ? frame : frame.substr(16);
}

std::string lines(const std::string& text) { return written(Packet::Head{Bytes(text.begin(), text.end())}); }

template <class T>
wire::Result read_hex(const std::string& digits, T& value) {
    const Bytes bytes = from_hex(digits);
    return wire::read(bytes.data(), bytes.size(), value);
}

} // namespace

int main() {
    Packet::Track track{{1.25f, -1.25f}, {Spot{1.0f, -0.5f}}};
    const std::string frame = "05000000" "12000000" "02" "03000000" "fdffffff" "01" "64000000" "ceffffff";
    REQUIRE(written(track) == frame);
    REQUIRE(read_hex(frame, track) && track.heights[1] == -1.5f && track.spots[0].y == -0.5f);

    REQUIRE(rounded(0.49999999999999994) == "00" && rounded(0.5) == "01");
    REQUIRE(rounded(2.5) == "03" && rounded(-2.5) == "fd");
    REQUIRE(rounded(127.49) == "7f" && rounded(-128.49) == "80");
    for (const double value : {127.5, -128.5, std::numeric_limits<double>::quiet_NaN(), 1e300}) {
        REQUIRE(rounded(value) == "!Invalid");
    }

    REQUIRE(lines("\r\n\r") == "04000000" "07000000" "0d0a0d" "0d0a0d0a");
    REQUIRE(lines("a\r\n") == "!Invalid" && lines("\r\n\r\na") == "!Invalid");
    REQUIRE(written(Packet::Western{"\xC2\x80"}) == "!InvalidText");

    Names names;
    REQUIRE(read_hex("02" "80ff80" "61ff80", names));
    REQUIRE(read_hex("02" "80ff80" "81ff81", names).error->kind == wire::ErrorKind::DuplicateKey);
    print("passed");
}
