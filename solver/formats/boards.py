"""Finding the boards in a text.

A regular expression picks out the stretches that could hold one, and only those are looked at
line by line. Every text here starts and ends with a newline, and has no other line end.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from sokoscope.solver.errors import LevelError
from sokoscope.solver.formats.budget import Budget, OverLimitError
from sokoscope.solver.formats.pasted import MARGIN, clean
from sokoscope.solver.formats.runlength import MalformedError, TooLongError, compress, expand
from sokoscope.solver.level import Level
from sokoscope.solver.limits import MAX_LEVELS, MAX_SIDE

MAX_LINE = 20_000
"""Room for the largest level on one line."""
TOO_LARGE = f"the level is far over the limit of {MAX_SIDE} x {MAX_SIDE} squares"
COMMENT_EDGE = re.compile(rf"\n[{MARGIN}]*+comment([-_]end)?:.*+", re.IGNORECASE)

_CELLS = str.maketrans("pPbB-_", "@+$*  ")
_MAYBE_ROW = rf"(?![{MARGIN}]*+(?:;|::|\n))(?:[^\n#*$]*+[#*$]|[-_@+.`{MARGIN}]++\n)"
# Two searches, since a repeated group takes memory, and a possessive one is wrong before 3.11.5.
_STRETCH_START = re.compile(rf"\n(?={_MAYBE_ROW})")
_STRETCH_END = re.compile(rf"\n(?!{_MAYBE_ROW})")
_SIMPLE_ROWS = re.compile(r"[-_#@+$*. 0-9\n]++")
_LINE = re.compile(r"\n(.*+)")
_ROW = re.compile(r"[-_#@+$*. pPbB|()0-9]++")
_WALL_LESS_ROW = re.compile(r"[-_@+$. ]++")
_DAMAGED_ROW = re.compile(r"[-_ ]*+#|[^#]*+#[^#]*+#")
_NUMBER_HEADING = re.compile(r" *+#++ *+[0-9]++")
_BEFORE_SECOND_WALL = re.compile(r"[^#]*+#*+[^#]*+")
_WORD = re.compile(r"[^\W\d_]{3}")


@dataclass(frozen=True)
class UnreadLevel(Level):
    """Keeps the place of a level whose rows could not be made out."""

    cause: str = ""
    source: str = ""

    @cached_property
    def error(self) -> LevelError:
        return LevelError(self.cause)


class Board(NamedTuple):
    start: int
    """Where the newline before it is."""
    end: int
    """Where the newline after it is."""
    rows: tuple[str, ...]
    """Empty if it is too large to expand."""


class _Line(NamedTuple):
    start: int
    end: int
    cells: str = ""
    """Its rows with newlines between them. Empty if it is too large to expand."""
    damaged: bool = False
    joins: bool = False
    """Whether it forms a board with its neighbours, and not alone."""


def one_line(level: Level) -> str:
    """The bracketed run-length form that links use."""
    return "[" + "|".join(compress(row.replace(" ", "-")) or "-" for row in level.rows) + "]"


def normalise(rows: str) -> tuple[str, ...]:
    """Rows in the usual characters, with no margin of floor around them."""
    lines = [line.rstrip(" ") for line in rows.translate(_CELLS).strip("\n").split("\n")]
    while lines and not lines[-1]:
        lines.pop()
    if lines and not lines[0]:
        del lines[: lines.index(next(filter(None, lines)))]
    if all(line[0] == " " for line in lines if line):
        indent = min((len(line) - len(line.lstrip(" ")) for line in lines if line), default=0)
        lines = [line[indent:] for line in lines]
    return tuple(lines)


def comment_blocks(text: str) -> Iterator[tuple[int, int]]:
    """The spans from each `Comment:` line to its `Comment-End:` line."""
    start = None
    for edge in COMMENT_EDGE.finditer(text):
        if not edge[1]:
            start = edge.start()
        elif start is not None:
            yield start, edge.end()
            start = None


def find_boards(text: str, budget: Budget) -> Iterator[Board]:
    position = 0
    for block_start, block_end in (*comment_blocks(text), (len(text), len(text))):
        while (first := _STRETCH_START.search(text, position, block_start + 1)) and (
            last := _STRETCH_END.search(text, first.end(), block_start + 1)
        ):
            position = last.start()
            for board in _boards_in(text, first.start(), position, budget):
                budget.count_level()
                yield board
        position = block_end


def _boards_in(text: str, start: int, end: int, budget: Budget) -> Iterator[Board]:
    if cells := _simple_rows(text, start, end):
        budget.count_characters(len(cells))
        if _is_board(cells, damaged=False):
            yield Board(start, end, normalise(cells))
        return
    lines = (_read_line(line, budget) for line in _LINE.finditer(text, start, end))
    for joins, run in groupby(lines, lambda line: line and line.joins):
        if joins is not None:
            rows = filter(None, run)
            yield from _boards_of_run(rows) if joins else _each_alone(rows)


def _simple_rows(text: str, start: int, end: int) -> str | None:
    """The usual stretch is one sound board, and is expanded in one go."""
    if _SIMPLE_ROWS.fullmatch(text, start, end):
        with suppress(MalformedError, TooLongError):
            return expand(text[start:end], MAX_LINE)
    return None


def _boards_of_run(run: Iterable[_Line]) -> Iterator[Board]:
    lines = list(islice(run, MAX_LEVELS + 1))
    if len(lines) > MAX_LEVELS:
        raise OverLimitError(
            f"the file has over {MAX_LEVELS:,} lines of board without a break; the limits are "
            f"{MAX_SIDE} rows a level and {MAX_LEVELS:,} levels"
        )
    if all(line.cells.count("\n") >= 2 and _has_any(line.cells, "@+pP") for line in lines):
        yield from _each_alone(lines)
        return
    cells = "\n".join(map(attrgetter("cells"), lines))
    if _is_board(cells, damaged=any(line.damaged for line in lines)):
        yield Board(lines[0].start, lines[-1].end, normalise(cells))


def _each_alone(lines: Iterable[_Line]) -> Iterator[Board]:
    for line in lines:
        if not line.cells or _is_board(line.cells, damaged=line.damaged):
            yield Board(line.start, line.end, normalise(line.cells))


def _is_board(cells: str, *, damaged: bool) -> bool:
    if "##" in cells and cells.strip("-_ \n").count("\n") >= 2:
        return True
    return not damaged and _has_any(cells, "@+pP") and _has_any(cells, "#*$")


def _has_any(text: str, characters: str) -> bool:
    return any(character in text for character in characters)


def _read_line(match: re.Match[str], budget: Budget) -> _Line | None:
    """The line as rows of a board, or None if it is text."""
    line = clean(match[1])
    bracketed = line.endswith("]") and line.lstrip(" ").startswith("[")
    if bracketed:
        line = line.lstrip(" ")[1:-1]
    sound = bool((_ROW if bracketed or _has_any(line, "#*") else _WALL_LESS_ROW).fullmatch(line))
    if not (sound or _is_damaged_row(line)):
        return None
    try:
        cells = expand(line, MAX_LINE)
    except TooLongError:
        return _Line(*match.span())
    except MalformedError:
        if not _is_damaged_row(line):
            return None
        if len(line) > MAX_LINE:
            return _Line(*match.span())
        cells, sound = line, False
    budget.count_characters(len(cells))
    cells = cells.removesuffix("|").replace("|", "\n") or " "
    return _Line(*match.span(), cells, damaged=not sound, joins=not bracketed)


def _is_damaged_row(line: str) -> bool:
    if not _DAMAGED_ROW.match(line) or _NUMBER_HEADING.fullmatch(line):
        return False
    opening = _BEFORE_SECOND_WALL.match(line)
    return not (opening and _WORD.search(line, 0, min(opening.end(), MAX_LINE)))
