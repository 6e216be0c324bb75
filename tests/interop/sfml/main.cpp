// Checks the frames of libraries.rs, and then sends its own, all with sf::Packet.
#include <SFML/Network.hpp>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>

constexpr int count = 8, first_of_rust = 0, first_of_peer = 100;
constexpr sf::Int32 values_id = 1001, heartbeat_id = 1002;

static void expect(bool holds, const char* what) {
    if (holds) return;
    std::cerr << "SFML expected " << what << '\n';
    std::exit(1);
}

// Calls `visit` with the id and each value of frame `n`, in order.
static void each_value(int n, auto visit) {
    const char* texts[] = {"", "plain", "你好，안녕", "é😀𠮷"};
    std::string text;
    for (int i = 0; i <= n % 3 * 30; i++) text += texts[n % 4];

    visit(values_id);
    visit(n % 2 == 1);
    visit(sf::Int8(-1 - n));
    visit(sf::Int16(-300 * n - 2));
    visit(sf::Int32(-1000003 * n - 3));
    visit(sf::Int64(-1000000000039 * n - 4));
    visit(sf::Uint8(UINT8_MAX - n));
    visit(sf::Uint16(UINT16_MAX - n));
    visit(sf::Uint32(UINT32_MAX - n));
    visit(sf::Uint64(UINT64_MAX - n));
    visit(n + 0.25f);
    visit(-1 - n / 3.0);
    visit(text);
    visit(sf::Uint32(n % 5));
    for (int i = 0; i < n % 5; i++) visit(sf::Int32(i * 70000 - n));
}

static void expect_frame(sf::TcpSocket& socket, auto each) {
    sf::Packet packet;
    expect(socket.receive(packet) == sf::Socket::Done, "a packet");
    each([&](auto expected) {
        decltype(expected) found{};
        expect(static_cast<bool>(packet >> found), "another value");
        if (found != expected) std::cerr << "found " << found << ", not " << expected << '\n';
        expect(found == expected, "the same value");
    });
    expect(packet.endOfPacket(), "the end of the packet");
}

static void send_frame(sf::TcpSocket& socket, auto each) {
    sf::Packet packet;
    each([&](auto value) { packet << value; });
    expect(socket.send(packet) == sf::Socket::Done, "to send a packet");
}

int main(int argument_count, char** arguments) {
    alarm(30);  // Never outlive a test that has gone.
    expect(argument_count == 2, "a port");
    sf::TcpSocket socket;
    expect(socket.connect(sf::IpAddress::LocalHost, std::stoi(arguments[1])) == sf::Socket::Done, "to connect");

    auto heartbeat = [](auto visit) { visit(heartbeat_id); };
    for (int i = 0; i < count; i++) {
        expect_frame(socket, [&](auto visit) { each_value(first_of_rust + i, visit); });
        expect_frame(socket, heartbeat);
    }
    for (int i = 0; i < count; i++) {
        send_frame(socket, [&](auto visit) { each_value(first_of_peer + i, visit); });
        send_frame(socket, heartbeat);
    }
}
