"""Prints what python-a2s learns from the server on the given loopback port."""

import sys

import a2s


def print_info(address: tuple[str, int]) -> None:
    info = a2s.info(address, timeout=30, encoding="utf-8")
    assert isinstance(info, a2s.SourceInfo)
    print(info.protocol, info.server_name, info.map_name, info.folder, info.game, info.app_id, info.version, sep="|")
    print(info.player_count, info.max_players, info.bot_count, info.server_type, info.platform, sep="|")
    print(info.password_protected, info.vac_enabled, sep="|")
    print(info.port, info.steam_id, info.stv_port, info.stv_name, info.keywords, info.game_id, sep="|")


def print_players(address: tuple[str, int]) -> None:
    for player in a2s.players(address, timeout=30, encoding="utf-8"):
        print(player.index, player.name, player.score, player.duration, sep="|")


def main(port: int, query: str) -> None:
    {"info": print_info, "players": print_players}[query](("127.0.0.1", port))


main(int(sys.argv[1]), sys.argv[2])
