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
#define NIL nullptr
#define PURE = 0
#define MOD_ALT 0x0001
#define None 0L
#define rad1 0x0420
#define FastFence ((void)0)
#define WITH_ENDING(name) name##W
#define SendMessage WITH_ENDING(SendMessage)
#define GetObject GetObjectA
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

#include "wire/TARGET_OS_IOS/hide_macros.hpp"
static void fill(TARGET_OS_IOS::SendMessage& message) {
    message.rad1 = 1;
    message.FastFence = 2;
    message.GetObject = TARGET_OS_IOS::Key::None;
}
#include "wire/TARGET_OS_IOS/restore_macros.hpp"

#ifdef HAS_MACROS
static_assert(rad1 == 0x0420 && None == 0 && MOD_ALT == 1, "the macros are back again");
#endif

int main() {
    game::ANDROID_::Vote vote;
    REQUIRE(std::as_const(vote).YES_() == game::Answer::YES_);
    vote.YES_() = game::Answer::NO__;
    vote.NIL__() = game::Answer::NO_;
    vote.platform = game::ANDROID_::PLATFORM_MAC_::SEVERITY_ERROR_;
    print(written(vote));
    print(written(game::Message::S_OK_{7}));
    game::SendMessage message;
    fill(message);
    REQUIRE(message.GetObject != game::Key::PURE_);
    message.GetObject = game::Key::MOD_ALT_;
    print(written(message));
}
