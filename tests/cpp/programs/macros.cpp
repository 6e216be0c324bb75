// Uses names that are macros on some platforms, with those macros and without, and prints messages.

#ifdef HAS_MACROS
#define ANDROID 1
#define ERROR_TIMEOUT 1460L
#define NO false
#define PLATFORM_IOS 0
#define PLATFORM_MAC 0
#define SEVERITY_ERROR 1
#define S_OK 0L
#define TARGET_OS_IOS 0
#define YES true
#define nil nullptr
#endif

#include "TARGET_OS_IOS.hpp"
#include "support.hpp"

namespace game = TARGET_OS_IOS_;

#ifdef HAS_MACROS
static_assert(YES && !NO && ANDROID == 1 && ERROR_TIMEOUT == 1460, "the macros are back");
#else
static_assert(TARGET_OS_IOS::Answer::YES == game::Answer::YES_);
static_assert(game::Answer::NO == game::Answer::NO__);
static_assert(std::is_same_v<game::ANDROID::PLATFORM_MAC, game::ANDROID_::PLATFORM_MAC_>);
static_assert(std::is_same_v<game::Message::S_OK, game::S_OK_>);
static_assert(game::S_OK{7}.ERROR_TIMEOUT == 7);
#endif

int main() {
    game::ANDROID_::Vote vote;
    REQUIRE(std::as_const(vote).YES_() == game::Answer::YES_);
    vote.YES_() = game::Answer::NO__;
    vote.nil__() = game::Answer::NO_;
    vote.platform = game::ANDROID_::PLATFORM_MAC_::SEVERITY_ERROR_;
    print(written(vote));
    print(written(game::Message::S_OK_{7}));
}
