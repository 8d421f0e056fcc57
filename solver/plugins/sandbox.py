"""The process in which a plugin runs, so that nothing it does by accident can harm a search.

It is run by its path and imports only the standard library, so it starts at once. It reads and
writes one line of JSON at a time: its id, the plugin's functions, the board, then call after call.
"""

import faulthandler
import io
import json
import math
import numbers
import os
import reprlib
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO

FUNCTIONS = ("heuristic", "is_dead")
LARGEST_ESTIMATE = 1_000_000
MOST_PRINTED_LINES = 100
_HEARTBEAT_SECONDS = 0.1

Square = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Position:
    """What a plugin's function is given. This is public: see docs/plugins.md."""

    player: Square
    boxes: frozenset[Square]
    goals: frozenset[Square]
    floor: frozenset[Square]

    def __str__(self) -> str:
        rows, columns = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*self.floor))  # noqa: B905
        return "\n".join("".join(self._drawn((r, c)) for c in columns) for r in rows)

    def _drawn(self, square: Square) -> str:
        if square not in self.floor:
            return "#"
        pair = "$*" if square in self.boxes else "@+" if square == self.player else " ."
        return pair[square in self.goals]


class Watchdog:
    """Ends the process, after writing where it was, if one piece of work lasts too long.

    faulthandler's timer needs neither signals nor the interpreter's lock, so it works on Windows
    and on a loop inside C code. A thread winds it up for as long as there is progress.
    """

    def __init__(self, report: TextIO, seconds: float) -> None:
        self.seconds = seconds
        self.calls = 0
        self.busy = True
        self._report = report
        self.wind()
        threading.Thread(target=self._beat, daemon=True).start()

    def wind(self) -> None:
        faulthandler.dump_traceback_later(self.seconds, exit=True, file=self._report)

    def _beat(self) -> None:
        while True:
            calls = self.calls
            time.sleep(_HEARTBEAT_SECONDS)
            if not self.busy or self.calls != calls:
                self.wind()


class Prints(io.TextIOBase):
    """Sends what the plugin prints to standard error, each line under the line that printed it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines = 0
        self._mid_line = False

    def write(self, text: str) -> int:
        for piece in text.splitlines(keepends=True):
            if self._lines >= MOST_PRINTED_LINES:
                break
            if not self._mid_line:
                piece = f"{_place(self._path, traceback.extract_stack())}: {piece}"
            self._mid_line = not piece.endswith("\n")
            self._lines += not self._mid_line
            if self._lines == MOST_PRINTED_LINES:
                piece += f"{self._path.name}: what it prints from here on is left out.\n"
            sys.stderr.write(piece)
        return len(text)


class WrongAnswerError(Exception):
    """A function returned what it may not."""


def _place(path: Path, stack: Iterable[traceback.FrameSummary]) -> str:
    lines = [frame.lineno for frame in stack if frame.filename == str(path)]
    return f"{path.name}, line {lines[-1]}" if lines else path.name


def _explain(path: Path, error: BaseException, function: Any = None) -> str:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return f"{path.name}, line {error.lineno or 1}: {type(error).__name__}: {error.msg}"
    place = _place(path, traceback.extract_tb(error.__traceback__))
    if place == path.name and hasattr(function, "__code__"):
        place += f", line {function.__code__.co_firstlineno}"
    if isinstance(error, SystemExit):
        return f"{place}: it called exit(); return a value instead"
    return f"{place}: {type(error).__name__}: {error!s:.300}".removesuffix(": ")


def _load(path: Path) -> dict[str, Callable[[Position], object]]:
    sys.path.insert(0, str(path.parent))
    module = sys.modules["__plugin__"] = ModuleType("__plugin__")
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return {name: found for name in FUNCTIONS if callable(found := getattr(module, name, None))}


def _checked(name: str, value: Any) -> int | None:
    """None stands for infinity."""
    is_bool = type(value).__name__ in ("bool", "bool_")  # NumPy has its own
    if name == "is_dead":
        if is_bool:
            return bool(value)
        raise WrongAnswerError("True or False")
    is_number = isinstance(value, numbers.Real) and not is_bool
    if not (is_number and value >= 0):
        raise WrongAnswerError("a number, 0 or more")
    return None if value == math.inf else int(min(value, LARGEST_ESTIMATE))


def _returning_line(path: Path, function: Callable[[Position], object], position: Position) -> str:
    """Calls the function again, traced, since a value does not tell where it came from."""
    place = path.name

    def trace(frame: Any, event: str, _: object) -> Any:
        nonlocal place
        if event == "return" and frame.f_code.co_filename == str(path):
            place = f"{path.name}, line {frame.f_lineno}"

    sys.setprofile(trace)
    try:
        function(position)
    finally:
        sys.setprofile(None)
    return place


def _call(path: Path, name: str, function: Any, position: Position) -> dict[str, object]:
    try:
        value = function(position)
        try:
            return {"value": _checked(name, value)}
        except WrongAnswerError as wanted:
            place, given = _returning_line(path, function, position), reprlib.repr(value)
            hint = " (is a return missing?)" if value is None else ""
            return {"error": f"{place}: {name} must return {wanted}, not {given}{hint}"}
    except BaseException as error:
        return {"error": _explain(path, error, function)}


def _take_standard_streams(path: Path) -> tuple[TextIO, TextIO]:
    """Keeps the pipes for ourselves: the plugin reads nothing, and writes to standard error."""
    pipes = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = Prints(path)
    return pipes


def main(path: Path, load_seconds: float, call_seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = _take_standard_streams(path)
    replies.write(f"{os.getpid()}\n")
    watchdog = Watchdog(replies, load_seconds)
    try:
        functions = _load(path)
    except BaseException as error:
        replies.write(json.dumps({"error": _explain(path, error)}) + "\n")
        return
    watchdog.seconds, watchdog.busy = call_seconds, False
    watchdog.wind()
    summaries = {name: str(function.__doc__ or "") for name, function in functions.items()}
    replies.write(json.dumps({"value": summaries}) + "\n")
    for request in map(json.loads, requests):
        if isinstance(request, dict):
            goals, floor = (frozenset(map(tuple, request[part])) for part in ("goals", "floor"))
            continue
        name, player, boxes = request
        position = Position(tuple(player), frozenset(map(tuple, boxes)), goals, floor)
        watchdog.calls += 1
        watchdog.busy = True
        reply = _call(path, name, functions[name], position)
        watchdog.busy = False
        replies.write(json.dumps(reply) + "\n")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3]))
    finally:
        os._exit(0)  # without waiting for any thread that the plugin started
