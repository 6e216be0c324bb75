// Uses awkward names after the macros of Windows and Unreal, and prints some messages.

#include <cstdio>
#include <cstdlib>
#include <string>

// The standard library has to come before them, as it does in those projects.
#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define check(condition) {}
#define verify(condition) {}
#define ensure(condition) {}
#define TEXT(text) L##text
#define ERROR 0
#define IN
#define OUT
#define OPTIONAL
#define interface struct
#define small char
#define near
#define far

#include "names.hpp"
#include "nested.hpp"
#include "support.hpp"

int main() {
    names::class_ body;
    body.class__ = 1;
    body.std = "a";
    body.min = 2;
    body.check = names::State::ERROR_;
    static_assert(names::State::Usual == names::State::max, "an alias");
    body.errno_ = 3;
    body.near_ = true;
    body.等级 = {{1.5f, names::std_{}}};
    body.names.Item_.x = 4;
    print(written(names::AnyMessage(names::namespace_::Ping{body})));
    print(written(names::AnyMessage(names::A::Ping{})));
    const names::AnyMessage message = names::AnyMessage::get_if_{};
    REQUIRE(message.get_if<names::get_if_>() && !message.get_if<names::OneOf_>());
    print(written(message));

    nested::Packet::Cast cast;
    cast.skill.push_back(nested::Cast::Skill{{nested::Cast::Skill::Rune{7}}});
    print(written(cast));
}
