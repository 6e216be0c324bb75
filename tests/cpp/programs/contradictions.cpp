// Values that a writer must refuse, which no echo can make.

#include "protocol.hpp"
#include "support.hpp"

namespace {

template <class T, class Change>
std::string changed(Change change) {
    T value;
    change(value);
    return written(value);
}

} // namespace

int main() {
    using namespace protocol;
    REQUIRE(changed<BitFields>([](auto& it) { it.turn = 256; }) == "!Invalid");
    REQUIRE(changed<BitFields>([](auto& it) { it.health = 2048; }) == "!Invalid");
    REQUIRE(changed<BitFields>([](auto& it) { it.mood = static_cast<Mood>(3); }) == "!UnknownTag");
    REQUIRE(changed<Ends>([](auto& it) { it.bytes = {0xFF}; }) == "!Invalid");
    REQUIRE(changed<Ends>([](auto& it) { it.size = UINT64_MAX; }) == "!Invalid");
    REQUIRE(changed<Prefixes>([](auto& it) { it.latin = "中"; }) == "!InvalidText");
    REQUIRE(changed<Prefixes>([](auto& it) { it.title = std::string(401, 'a'); }) == "!TooLong");

    Conditions conditions;
    conditions.weapon = 1;
    REQUIRE(std::string(wire::measure(conditions).error->field) == "Conditions.weapon");
    REQUIRE(written(Order::Halt{}) == "ff2200");
    print("passed");
}
