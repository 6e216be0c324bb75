"""`schema` prints a protocol of 300 messages. `time FOLDER` builds two files that use its C++."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

MESSAGES: int = 300
RUNS: int = 3
TYPES: list[str] = [
    '"int"', '"string"', '"float"', '"list" T="Item"', '"bool"', '"Item"', '"long"', '"list" T="short"',
]
ECHO: str = """bool echo_{0}(std::vector<std::uint8_t>& bytes) {{
    protocol::{0} value;
    return wire::read(bytes.data(), bytes.size(), value) && wire::append(value, bytes);
}}
"""


def schema() -> str:
    def message(index: int) -> str:
        types = (TYPES[(index + 3 * at) % len(TYPES)] for at in range(3 + index % 6))
        fields = "".join(f'<field name="f{at}" type={name}/>' for at, name in enumerate(types))
        return f'<message id="{index + 1}" name="M{index}">{fields}</message>'

    item = '<data name="Item"><field name="id" type="int"/><field name="name" type="string"/></data>'
    return f"<messages>{item}{''.join(map(message, range(MESSAGES)))}</messages>"


def build(source: Path) -> tuple[float, float]:
    """Returns the seconds and the peak megabytes."""
    start = time.monotonic()
    compiler = subprocess.Popen(["g++", "-std=c++17", "-O0", "-c", source, "-o", source.with_suffix(".o")])
    _, status, usage = os.wait4(compiler.pid, 0)
    assert status == 0
    return time.monotonic() - start, usage.ru_maxrss / 1024


def print_times(folder: Path) -> None:
    print(f"\n| `g++ -O0` reads and writes {MESSAGES} messages | seconds | MB |\n|---|--:|--:|")
    each = [f"M{index}" for index in range(MESSAGES)]
    for label, names in [("through their `OneOf`", ["Message"]), ("each by itself", each)]:
        source = folder / "echo.cpp"
        source.write_text('#include "protocol.hpp"\n' + "".join(map(ECHO.format, names)))
        seconds, megabytes = map(statistics.median, zip(*(build(source) for _ in range(RUNS))))
        print(f"| {label} | {seconds:.1f} | {megabytes:.0f} |")


if sys.argv[1] == "schema":
    print(schema())
else:
    print_times(Path(sys.argv[2]))
