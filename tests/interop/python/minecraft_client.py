"""Prints what mcstatus learns from the server on the given loopback port."""

import sys

from mcstatus import JavaServer


def main(port: int) -> None:
    # Not `JavaServer.lookup`, which asks DNS.
    server = JavaServer("127.0.0.1", port, timeout=30)
    # As a VarInt, these take one, two and five bytes.
    for protocol in (47, 767, -1):
        status = server.status(tries=1, version=protocol)
        version, players = status.version, status.players
        print(f"{version.name} {version.protocol}: {players.online} of {players.max}: {status.motd.to_plain()}")
    # This raises an error unless the same token comes back.
    server.ping(tries=1, ping_token=-0x0102030405060708)
    print("pong")


main(int(sys.argv[1]))
