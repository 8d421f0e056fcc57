"""The SOLUTION argument of `verify`: which moves are meant for which level."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from sokoscope.solver.commands.inputs import read_input
from sokoscope.solver.commands.report import HEADING
from sokoscope.solver.errors import FileError, LevelError, MoveError
from sokoscope.solver.formats import decode, read, read_moves
from sokoscope.solver.level import Level
from sokoscope.solver.limits import MAX_FILE_BYTES
from sokoscope.solver.push_list import is_push_list
from sokoscope.solver.solution import replay
from sokoscope.solver.text import counted

_PATH_LIKE = re.compile(r"[^\n]*(?:[/\\]|\.[A-Za-z])[^\n]*")
_SAVED_GAME = re.compile(r"save ?game|snapshot", re.IGNORECASE)


def solution_text(argument: str) -> str:
    """The text of the file that `argument` names, or else `argument` itself."""
    # Path.exists raises on a long solution, as a name that is too long.
    exists = os.path.exists(argument)  # noqa: PTH110
    if not (exists or argument == "-" or _PATH_LIKE.fullmatch(argument)):
        return argument
    data = read_input(argument)
    if len(data) > MAX_FILE_BYTES:
        raise FileError(f"{argument}: the file is over the limit of {MAX_FILE_BYTES >> 20} MB")
    try:
        return decode(data)
    except FileError:
        raise FileError(f"{argument}: the file is binary; expected moves as text") from None


def stored_attempts(level: Level) -> list[str]:
    """A saved game does not claim to be a solution, so it is not judged as one."""
    return [stored.moves for stored in level.solutions if not _SAVED_GAME.match(stored.caption)]


def attempts_in(text: str, levels: Mapping[int, Level], total: int) -> dict[int, list[str]]:
    """The attempts at each of `levels`, which were chosen from a file of `total` levels."""
    if is_push_list(text):
        if reports := _reports(text, levels):
            return reports
    elif stored := _from_level_file(text, levels):
        return stored
    elif pieces := _one_each(text, levels, total):
        return {number: [piece] for number, piece in pieces.items()}
    if len(levels) == 1:
        return {number: [text] for number in levels}
    raise FileError(
        f"cannot tell which moves are for which of the {counted(len(levels), 'levels')}: "
        "give one line or one paragraph for each, or choose one with --level"
    )


def _reports(text: str, levels: Mapping[int, Level]) -> dict[int, list[str]]:
    """The output of `solve`, cut at its headings."""
    parts = HEADING.split(text)
    sections = dict(zip(map(int, parts[1::2]), parts[2::2], strict=True))
    if not sections or len(sections) == len(levels) == 1:
        return {}
    return {n: [sections[n]] if is_push_list(sections.get(n, "")) else [] for n in levels}


def _from_level_file(text: str, levels: Mapping[int, Level]) -> dict[int, list[str]]:
    """The solutions that a level file, such as `solve -o` writes, stores for the same boards."""
    try:
        collection = read(text)
    except FileError:
        return {}
    by_board: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for level in collection:
        by_board[level.rows] += stored_attempts(level)
    return {number: by_board[level.rows] for number, level in levels.items()}


def _one_each(text: str, levels: Mapping[int, Level], total: int) -> dict[int, str]:
    """A file of moves alone, with a line or a paragraph for each level or each chosen level."""
    if len(levels) == 1 and (total == 1 or _solves(text, *levels.values())):
        return {}
    lines = text.removesuffix("\n").split("\n")
    splits = [
        [line for line in lines if line.strip()],
        re.split(r"\n\s*\n", text.strip()),
        lines,  # a level that starts solved has an empty line
    ]
    numberings: list[Sequence[int]] = [range(1, total + 1), list(levels)]
    for numbers in numberings:
        for pieces in splits:
            if len(pieces) == len(numbers) > 1:
                by_number = dict(zip(numbers, pieces, strict=True))
                return {number: by_number[number] for number in levels}
    return {}


def _solves(text: str, level: Level) -> bool:
    with suppress(MoveError, LevelError):
        return replay(level, read_moves(text)).solved
    return False
