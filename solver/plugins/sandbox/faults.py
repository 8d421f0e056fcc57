"""Names the line of a plugin at which something happened."""

import inspect
import io
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FrameType
from typing import Any

MOST_PRINTED_LINES = 100


class WrongAnswerError(Exception):
    """A function returned what it may not."""

    def __init__(self, wanted: str, hint: str = "") -> None:
        super().__init__(wanted)
        self.hint = hint


def place(path: Path, frames: Iterable[tuple[FrameType, int]]) -> str:
    """The first of these frames that is in the file."""
    file = str(path)
    line = next((line for frame, line in frames if frame.f_code.co_filename == file), None)
    return f"{path.name}, line {line}" if line else path.name


def here(path: Path, frame: FrameType | None = None) -> str:
    return place(path, traceback.walk_stack(frame or inspect.currentframe()))


def explain(path: Path, error: BaseException, function: Any = None) -> str:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return f"{path.name}, line {error.lineno or 1}: {type(error).__name__}: {error.msg}"
    where = place(path, reversed(list(traceback.walk_tb(error.__traceback__))))
    if where == path.name and hasattr(function, "__code__"):
        where += f", line {function.__code__.co_firstlineno}"
    if isinstance(error, SystemExit):
        return f"{where}: it called exit(); return a value instead"
    if isinstance(error, RecursionError):
        return (
            f"{where}: RecursionError: its calls went {sys.getrecursionlimit():,} deep. Does it go "
            "round in circles? If not, sys.setrecursionlimit allows more."
        )
    return f"{where}: {type(error).__name__}: {error!s:.300}".removesuffix(": ")


def wrong_answer(where: str, name: str, wanted: WrongAnswerError, value: object) -> str:
    hint = "is a return missing?" if value is None else wanted.hint
    given = "a generator" if inspect.isgenerator(value) else reprlib.repr(value)
    return f"{where}: {name} must return {wanted}, not {given}" + f" ({hint})" * bool(hint)


def call_and_place(path: Path, function: Callable[[Any], Any], given: object) -> tuple[Any, str]:
    """What the function returns and from where, since a value does not tell."""
    frames: list[FrameType] = []

    def catch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code.co_filename == str(path):
            frames.append(frame)
            sys.setprofile(None)

    sys.setprofile(catch)
    try:
        value = function(given)
    finally:
        sys.setprofile(None)
    if inspect.isgenerator(value) and value.gi_frame:
        frames.append(value.gi_frame)
    return value, place(path, ((frame, frame.f_lineno) for frame in frames))


class Prints(io.TextIOBase):
    """Sends what the plugin prints to standard error, each line under the line that printed it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.lines = 0
        self._mid_line = False

    def write(self, text: str) -> int:
        for piece in text.splitlines(keepends=True):
            if self.lines >= MOST_PRINTED_LINES:
                break
            if not self._mid_line:
                piece = f"{here(self._path)}: {piece}"
            self._mid_line = not piece.endswith("\n")
            self.lines += not self._mid_line
            if self.lines == MOST_PRINTED_LINES:
                piece += f"{self._path.name}: what it prints from here on is left out.\n"
            sys.stderr.write(piece)
        return len(text)
