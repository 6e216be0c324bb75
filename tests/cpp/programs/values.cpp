// Prints the bytes of values that values.rs also makes, and reads each back.

#include "protocol.hpp"
#include "support.hpp"

using namespace protocol;

static void show(const Packet& packet) {
    const std::string verdict = written(packet);
    print(verdict);
    if (verdict[0] == '!') return;
    const Bytes bytes = from_hex(verdict);
    Packet read;
    REQUIRE(wire::read(bytes.data(), bytes.size(), read) && read == packet);
}

static Scalars scalars() {
    Scalars value;
    value.small_ = {1, -2, 0x0304, -5};
    value.int_ = -6;
    value.uint = 0x0708090A;
    value.long_ = INT64_MIN + 11;
    value.ulong = UINT64_MAX - 12;
    value.huge = {wire::UInt128{13, 14}, wire::Int128{-1, UINT64_MAX - 14}};
    value.float_ = 1.5f;
    value.double_ = -0.1;
    value.flag = true;
    value.wide_flag = false;
    value.letter = u'\u4E2D';
    value.big = {0x0102, -3, 4, 2.5f, u'\uD55C', wire::Int128{5, 6}};
    value.id.bytes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    value.position = {1, 2, 3};
    value.wrapped_count = 16;
    return value;
}

static Texts texts() {
    const std::string text = "a\u00E9\u4E2D\U0001F389";
    return {text, text, text, text, text, text, text, text, {"", "Hi", text}, text};
}

static Collections collections() {
    Collections value;
    value.bytes = {1, 2};
    value.flags = {true, false};
    value.grid = {{std::nullopt, std::int16_t{3}}, {}};
    value.counted[1] = {4, 5};
    value.bare[2][0] = 6;
    value.big = {7};
    value.tags = {"a", "b"};
    value.titles = {{-1, "low"}, {8, "high"}};
    value.by_mood = {{Mood::Asleep, {Action::Wait{}, Action::Say{"hi", true}}}};
    value.maybe.emplace();
    value.marks.resize(3);
    return value;
}

static Encodings encodings() {
    wire::Guid guid;
    for (std::uint8_t at = 0; at < 16; ++at) guid.bytes[at] = static_cast<std::uint8_t>(0x11 * at);
    Encodings value{{U'A', U'\u4E2D', U'\U0001F600'}, U'\u00E9', u'\uD55C', guid, guid, guid, {true}, {}};
    value.unreal_flags = {true, {true, false}, {false, true}};
    return value;
}

template <class Change>
static void show_texts(Change change) {
    Texts value;
    change(value);
    show(Packet::Texts{value});
}

static void show_bytes(std::size_t count) {
    Collections value;
    value.bytes.resize(count);
    show(Packet::Collections{value});
}

static void show_repeats(int count) {
    Action action;
    while (count-- > 0) action = Action::Repeat{1, std::move(action)};
    show(Act{0, std::move(action), Mood::Calm, Weather::Rain});
}

/// Rust's types cannot hold these.
static void impossible_values_are_refused() {
    for (const char* malformed : {"\x80", "\xC0\x80", "\xED\xA0\x80", "\xE4\xB8"}) {
        for (const auto member : {&Texts::plain, &Texts::big, &Texts::nul, &Texts::wide_fixed}) {
            Texts value;
            value.*member = malformed;
            REQUIRE(written(value) == "!InvalidText");
        }
        Texts value;
        value.unreal = {malformed};
        REQUIRE(written(value) == "!InvalidText");
    }
    Scalars surrogate;
    surrogate.letter = 0xD800;
    REQUIRE(written(surrogate) == "!InvalidChar");
    for (const char32_t no_character : {char32_t{0xD800}, char32_t{0x110000}}) {
        Encodings value;
        value.initial = no_character;
        REQUIRE(written(value) == "!InvalidChar");
    }
    REQUIRE(written(static_cast<Mood>(0)) == "!UnknownTag");
    REQUIRE(written(static_cast<Weather>(128)) == "!UnknownTag");
    Collections repeated;
    repeated.titles = {{1, "a"}, {1, "b"}};
    REQUIRE(written(repeated) == "!DuplicateKey");
    repeated = {};
    repeated.by_point.resize(2);
    REQUIRE(written(repeated) == "!DuplicateKey");
}

static void an_error_names_the_open_field_and_still_has_two_parts() {
    const wire::Error error = *wire::measure(Attach{Tail{}, {}}).error;
    REQUIRE(std::string(error.field) == "Tail.bytes");
    const auto [kind, offset] = error;
    REQUIRE(kind == wire::ErrorKind::Invalid && offset == error.offset);
}

static void one_of_and_box_are_values() {
    const Action inner = Action::Say{std::string(100, 'a'), true};
    Action action = Action::Repeat{2, inner};
    const Action copy = action;
    REQUIRE(copy == action && copy != inner && !action.get_if<Action::Say>());
    action.get_if<Action::Repeat>()->_1->get_if<Action::Say>()->loud = false;
    REQUIRE(copy != action && *copy.get_if<Action::Repeat>()->_1 == inner);

    action = copy;
    action = *action.get_if<Action::Repeat>()->_1;
    REQUIRE(action == inner);
    action = copy;
    action = std::move(*action.get_if<Action::Repeat>()->_1);
    REQUIRE(action == inner && wire::id_of(action) == 2);

    wire::dispatch(action, [](Action::Say& say) { say.text = "b"; }, [](auto&) { REQUIRE(false); });
    REQUIRE(action == Action::Say{"b", true});
    REQUIRE(wire::Box<Action>() == wire::Box<Action>(Action(Action::Wait{})));
}

static void a_message_travels_alone_and_from_a_prefix() {
    const Hello hello{1, "eu", {2, 3}};
    REQUIRE(written(hello) == written(Packet(hello)) && wire::id_of(hello) == 105);
    const Bytes bytes = from_hex(written(hello) + "ee");
    Hello read;
    REQUIRE(wire::read_prefix(bytes.data(), bytes.size(), read).size == bytes.size() - 1);
    REQUIRE(read == hello);
    const wire::Result whole = wire::read(bytes.data(), bytes.size(), read);
    REQUIRE(whole.error->kind == wire::ErrorKind::TrailingBytes);
    REQUIRE(whole.error->offset == bytes.size() - 1);
    Log log;
    REQUIRE(wire::read(bytes.data(), bytes.size(), log).error->kind == wire::ErrorKind::UnknownId);
    REQUIRE(wire::read(nullptr, 0, log).error->kind == wire::ErrorKind::UnexpectedEnd);
}

int main() {
    show(Packet::Scalars{scalars()});
    show(Packet::Texts{texts()});
    show(Packet::Collections{collections()});
    show(Act{9, Action::Move{{1, -1}}, Mood::Angry, static_cast<Weather>(-7)});
    show(Batch{{Signal::Level{3}, Signal::Heartbeat{}}});
    show(encodings());
    show(Attach{std::nullopt, {Tail{{1}}}});
    show(Attach{std::nullopt, {Tail{{1}}, Tail{{2}}}});
    show(Attach{Tail{}, {}});
    show(Unknown{500, Bytes(64)});

    show(Unknown{500, Bytes(65)});
    show(Unknown{100, {}});
    show(Log{{"a", "b", "c", "d"}});
    show(Upload{Bytes(41), {}});
    show_texts([](Texts& value) { value.var.assign(401, 'a'); });
    show_texts([](Texts& value) { value.fixed.assign(13, 'a'); });
    show_texts([](Texts& value) { value.wide_fixed.assign(7, 'a'); });
    show_texts([](Texts& value) { value.nul.assign(1, '\0'); });
    show_texts([](Texts& value) { value.fixed.assign(1, '\0'); });
    // Under `Pdl`: the longest frame, one byte more, and a count past its prefix.
    const std::size_t room = 65535 - wire::measure(Packet::Collections{}).size;
    for (const std::size_t count : {room, room + 1, std::size_t{65536}}) show_bytes(count);
    for (const int count : {128, 129}) show_repeats(count);

    impossible_values_are_refused();
    an_error_names_the_open_field_and_still_has_two_parts();
    one_of_and_box_are_values();
    a_message_travels_alone_and_from_a_prefix();
}
