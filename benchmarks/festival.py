"""Runs the Festival solver on one level, for peers.py. It needs a POSIX system."""

import math
import os
import re
import select
import subprocess
import tempfile
from pathlib import Path
from time import perf_counter

from sokoscope.solver import Level

# Festival shares out its time in whole seconds, and with too few it skips its best strategy.
# So it is promised plenty, and stopped from outside.
_LEAST_PROMISED = 60
_SECONDS_TO_START = 120
_BEGUN = re.compile(rb"\nLevel 1")
_SAVED = re.compile(rb"(?<!dragonfly )SOLVED!")  # one strategy says so too, before it is saved


def run_festival(program: Path, level: Level, limit: float) -> tuple[float, str | None]:
    """The seconds from the start of the level, and the moves if it was solved."""
    promised = max(_LEAST_PROMISED, math.ceil(limit))
    command = [str(program.resolve()), "level.sok", "-time", str(promised), "-cores", "1"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "level.sok").write_text(f"{level}\n\n", encoding="ascii")
        reader, writer = os.openpty()  # into a pipe, its lines would come late
        with subprocess.Popen(command, cwd=folder, stdout=writer, stderr=writer) as process:
            os.close(writer)
            try:
                seconds, solved = _follow(reader, limit)
            finally:
                process.kill()
                os.close(reader)
        if not solved:
            return seconds, None
        written = Path(folder, "solutions.sok").read_text(errors="replace")
    found = re.search(r"^Solution\n([lurdLURD]*)", written, re.MULTILINE)
    return seconds, found[1] if found else ""


def _follow(terminal: int, limit: float) -> tuple[float, bool]:
    printed = _read_until(terminal, b"", _BEGUN, _SECONDS_TO_START)
    if not _BEGUN.search(printed):
        raise SystemExit(f"Festival did not begin the level. It printed: {printed[-300:]!r}")
    began = perf_counter()
    printed = _read_until(terminal, printed, _SAVED, limit)
    return perf_counter() - began, bool(_SAVED.search(printed))


def _read_until(terminal: int, printed: bytes, mark: re.Pattern[bytes], seconds: float) -> bytes:
    end = perf_counter() + seconds
    while not mark.search(printed) and (left := end - perf_counter()) > 0:
        if select.select([terminal], [], [], left)[0]:
            try:
                more = os.read(terminal, 1 << 16)
            except OSError:  # how Linux says that the program has ended
                break
            if not more:
                break
            printed += more
    return printed
