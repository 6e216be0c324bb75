// Prints a value with text in each code page, and then two that cannot be written.

#include "protocol.hpp"
#include "support.hpp"

template <class Other>
constexpr bool becomes_gbk = std::is_constructible_v<wire::GbkString, Other> || std::is_assignable_v<wire::GbkString&, Other>;

static_assert(!becomes_gbk<std::string> && !becomes_gbk<const char*> && !becomes_gbk<wire::Big5String>);
static_assert(!std::is_convertible_v<wire::GbkString, std::string> && !std::is_aggregate_v<wire::GbkString>);
static_assert(wire::GbkString::code_page == 936);

int main() {
    protocol::Pages pages;
    pages.gbk = wire::GbkString::from_bytes("a\xD6\xD0");
    pages.korean = wire::EucKrString::from_bytes("\xC7\xD1");
    pages.japanese = wire::ShiftJisString::from_bytes("\x82\xA0\xB1");
    pages.big5 = {wire::Big5String::from_bytes("\xA4\xA4")};
    print(written(pages));

    const Bytes bytes = from_hex(written(pages));
    protocol::Pages read;
    REQUIRE(wire::read(bytes.data(), bytes.size(), read) && read == pages && read.gbk.bytes() == "a\xD6\xD0");

    read.big5.push_back(pages.big5[0]);
    print(written(read));
    pages.gbk = wire::GbkString::from_bytes("中");
    print(written(pages));
}
