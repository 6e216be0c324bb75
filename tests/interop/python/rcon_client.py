"""Logs in to the server on the given loopback port, and prints the output of each command."""

import sys

from rcon.exceptions import WrongPassword
from rcon.source import Client


def main(port: int, password: str, commands: list[str]) -> None:
    try:
        with Client("127.0.0.1", port, timeout=30, passwd=password) as client:
            print("logged in")
            for command in commands:
                # This raises an error unless the reply has the number of the request.
                print(repr(client.run(command, raise_unexpected_terminator=True)))
    except WrongPassword:
        print("wrong password")


main(int(sys.argv[1]), sys.argv[2], sys.argv[3:])
