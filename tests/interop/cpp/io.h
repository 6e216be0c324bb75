// Pipes, and sockets on loopback.
#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bytes.h"

inline int connect_to_loopback(int type, int port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int file = socket(AF_INET, type, 0);
    expect(connect(file, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0, "a connection");
    return file;
}

inline void write_once(int file, const uint8_t* data, size_t size) {
    expect(write(file, data, size) == static_cast<ssize_t>(size), "a whole write");
}

inline size_t read_once(int file, Bytes& into) {
    uint8_t buffer[2048];
    ssize_t size = read(file, buffer, sizeof buffer);
    expect(size >= 0, "a read to succeed");
    into.append(buffer, size);
    return size;
}

inline Bytes read_to_end(int file) {
    Bytes bytes;
    while (read_once(file, bytes) > 0) {}
    return bytes;
}
