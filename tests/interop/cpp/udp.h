// A server of acknowledged UDP that acts out a bad network: it ignores the client's first datagram,
// and sends its own packets twice, in reverse, and before the ACK that carries the session id.
#pragma once

#include <set>

#include "io.h"

struct Header {
    int32_t size, session, sequence, module;
    int64_t time;
    int32_t kind, message_id;
};
static_assert(sizeof(Header) == 32);

constexpr int32_t session_id = 4242;

inline void send_packet(int socket, int32_t sequence, int64_t time, int32_t kind, const Bytes& payload) {
    Bytes out;
    out.put(Header{static_cast<int32_t>(payload.left()), session_id, sequence, -sequence, time, kind, 1000 + sequence});
    out.append(payload.data.data(), payload.left());
    write_once(socket, out.data.data(), out.left());
}

inline void send_samples(int socket) {
    for (int32_t sequence = sample_count; sequence >= 1; sequence--) {
        Bytes payload;
        BaseData::put_sample(payload, first_of_peer + sequence - 1);
        for (int copy = 0; copy < 2; copy++) send_packet(socket, sequence, 1LL << 40, sequence, payload);
    }
}

inline void run_udp(int port) {
    int socket = connect_to_loopback(SOCK_DGRAM, port), acks = 0;
    expect(send(socket, "", 0, 0) == 0, "to show its port");
    Bytes ignored;
    read_once(socket, ignored);

    std::set<int32_t> received;
    while (acks < 2 * sample_count || received.size() < sample_count) {
        Bytes in;
        read_once(socket, in);
        auto header = in.get<Header>();
        int32_t sequence = header.sequence;
        expect(static_cast<size_t>(header.size) == in.left(), "the payload's size");
        expect(header.module == -sequence && header.message_id == 1000 + sequence, "the module and message ids");
        expect(header.session == session_id || in.data == ignored.data, "id 0 on the first packet only");
        if (header.kind == 0) {
            expect(header.size == 0 && header.time == 0, "a bare ACK");
            acks++;
            continue;
        }
        expect(header.kind == sequence, "the kind");
        BaseData::expect_sample(in, first_of_rust + sequence - 1);
        expect(in.left() == 0, "the end of the payload");
        if (received.empty()) send_samples(socket);
        received.insert(sequence);
        send_packet(socket, sequence, 0, 0, {});
    }
}
