// Sends its frames in small pieces and then in one write, and expects ours twice too.
#pragma once

#include <netinet/tcp.h>

#include <algorithm>
#include <type_traits>

#include "io.h"

constexpr int sample_id = 1001, heartbeat_id = 1002;

template <class F>
void put_frame(Bytes& out, int id, const Bytes& body) {
    if constexpr (std::is_same_v<F, Pdl>) {
        out.put<uint16_t>(4 + body.left());
        out.put<uint16_t>(id);
    } else {
        out.put<int32_t>(id);
        out.put<int32_t>(body.left());
    }
    out.append(body.data.data(), body.left());
}

template <class F>
Bytes get_frame(Bytes& in, int expected_id) {
    int id, size;
    if constexpr (std::is_same_v<F, Pdl>) {
        size = in.get<uint16_t>() - 4;
        id = in.get<uint16_t>();
    } else {
        id = in.get<int32_t>();
        size = in.get<int32_t>();
    }
    expect(id == expected_id, "frame " + std::to_string(expected_id));
    Bytes body{std::vector<uint8_t>(size)};
    in.take(body.data.data(), size);
    return body;
}

template <class F>
void run_tcp(int port) {
    int stream = connect_to_loopback(SOCK_STREAM, port), on = 1;
    expect(setsockopt(stream, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0, "TCP_NODELAY");
    Bytes in = read_to_end(stream), out;
    for (int i = 0; i < 2 * sample_count; i++) {
        Bytes body = get_frame<F>(in, sample_id);
        F::expect_sample(body, first_of_rust + i % sample_count);
        expect(body.left() == 0, "the end of the body");
        expect(get_frame<F>(in, heartbeat_id).left() == 0, "an empty heartbeat");
    }
    expect(in.left() == 0, "the end of the stream");

    for (int i = 0; i < sample_count; i++) {
        Bytes body;
        F::put_sample(body, first_of_peer + i);
        put_frame<F>(out, sample_id, body);
        put_frame<F>(out, heartbeat_id, {});
    }
    for (size_t start = 0; start < out.left(); start += 3) {
        write_once(stream, &out.data[start], std::min<size_t>(3, out.left() - start));
        usleep(500);
    }
    write_once(stream, out.data.data(), out.left());
}
