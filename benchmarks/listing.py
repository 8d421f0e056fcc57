"""How long `sokoscope list` takes, as a whole process, on files at and past the size limits.

Each time is also given as a ratio to listing a file of one level in the same run.
"""

import io
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from sokoscope.solver.formats import write
from sokoscope.solver.model.collection import Collection
from sokoscope.solver.model.level import Level, StoredSolution
from sokoscope.solver.model.limits import MAX_FILE_BYTES, MAX_LEVELS

SOKOSCOPE = Path(sys.executable).with_name("sokoscope")
SECONDS_TO_LIST = 3.0
SECONDS_TO_REFUSE = 1.0
SMALL = "#######\n#@ $ .#\n#######\n\n"


def make_level(rng: random.Random, number: int, side: int, moves: int) -> Level:
    inner = side - 2
    squares = rng.choices(" #*", (12, 4, 1), k=inner * inner)
    for place, piece in zip(rng.sample(range(len(squares)), 3), "@$.", strict=True):
        squares[place] = piece
    rows = ("".join(squares[start : start + inner]) for start in range(0, len(squares), inner))
    lines = ("".join(rng.choices("lurdLURD", k=70)) for _ in range(moves // 70))
    return Level(
        ("#" * side, *(f"#{row}#" for row in rows), "#" * side),
        f"Level {number}",
        author=f"Author {number % 97}",
        solutions=(StoredSolution("\n".join(lines), "Solution"),) if moves else (),
    )


def make_file(format: str, side: int, moves: int = 0) -> bytes:
    """As many levels as the limits allow."""
    rng = random.Random(0)
    sample = Collection(tuple(make_level(rng, MAX_LEVELS, side, moves) for _ in range(20)))
    size = max(len(write(sample, format).text) / len(sample), side * (side + 1))
    count = min(MAX_LEVELS, int(0.99 * MAX_FILE_BYTES / size))
    levels = tuple(make_level(rng, number, side, moves) for number in range(1, count + 1))
    return write(Collection(levels, "Benchmark"), format).text.encode()


def zipped(data: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("levels.txt", data)
    return buffer.getvalue()


def cases() -> Iterator[tuple[str, bytes, bool]]:
    """A name, a file, and whether it is to be refused."""
    yield "SOK, many levels", (many := make_file("sok", 21)), False
    yield "the same in a ZIP", zipped(many), False
    yield "SOK, short solutions", make_file("sok", 12, 280), False
    yield "SOK, long solutions", make_file("sok", 50, 50_000), False
    yield "XSB, largest levels", make_file("xsb", 128), False
    yield "SLC", make_file("slc", 15), False
    yield "one-line form", make_file("rle", 22), False
    yield "too many levels", SMALL.encode() * (MAX_FILE_BYTES // len(SMALL)), True
    yield "ZIP bomb", zipped(b"#" * 20 * MAX_FILE_BYTES), True
    yield "run-length bomb", b"9(9(9(27#)))\n\n" * 100_000, True


def seconds(path: Path, *flags: str, refused: bool = False) -> float:
    """The best of three runs."""
    times = []
    for _ in range(3):
        started = time.perf_counter()
        done = subprocess.run([SOKOSCOPE, "list", path, *flags], capture_output=True)
        times.append(time.perf_counter() - started)
        if done.returncode != (2 if refused else 0):
            sys.exit(f"unexpected exit code {done.returncode}: {done.stderr.decode()}")
    return min(times)


def main() -> int:
    misses = 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "levels")
        path.write_text(SMALL)
        base = seconds(path)
        print(f"One level: {base:.2f} s\n{'File':22}{'MB':>6}{'Text':>8}{'JSON':>8}{'Ratio':>7}")
        for name, data, refused in cases():
            path.write_bytes(data)
            text, as_json = (seconds(path, *flags, refused=refused) for flags in ([], ["--json"]))
            slower = max(text, as_json)
            missed = slower > (SECONDS_TO_REFUSE if refused else SECONDS_TO_LIST)
            misses += missed
            times = f"{text:6.2f} s{as_json:6.2f} s{slower / base:7.1f}"
            print(f"{name:22}{len(data) / 2**20:6.1f}{times}{'  too slow' * missed}", flush=True)
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
