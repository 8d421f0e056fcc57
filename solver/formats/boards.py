"""Finding the boards in a text.

A regular expression picks out the stretches that could hold one, and only those are read:
sound rows in blocks, the others line by line.
Every text here starts and ends with a newline, and has no other line end.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby
from typing import NamedTuple

from sokoscope.solver.errors import LevelError
from sokoscope.solver.formats.budget import Budget
from sokoscope.solver.formats.pasted import MARGIN, SPACES, clean, plain_spaces
from sokoscope.solver.formats.runlength import MalformedError, TooLongError, compress, expand
from sokoscope.solver.message import Message
from sokoscope.solver.model.level import Level
from sokoscope.solver.model.limits import MAX_SIDE

MAX_LINE = 20_000
"""Room for the largest level on one line."""
TOO_LARGE = Message(
    "the level is far over the limit of {limit} x {limit} squares",
    code="far_too_large",
    limit=MAX_SIDE,
)
COMMENT_EDGE = re.compile(rf"\n[{MARGIN}]*+comment([-_]end)?:.*+", re.IGNORECASE)

_CELLS = str.maketrans("pPbB-_", "@+$*  ")
_NO_ROW = r";|::|\n|#[0-9]++ ?[bpP.] *+\n"
"""A comment, a blank line, or a title such as `#4b`, which does not end as a row does."""
_MAYBE_ROW = rf"(?![{MARGIN}]*+(?:{_NO_ROW}))(?:[^\n#*$]*+[#*$]|[-_@+.`{MARGIN}]++\n)"
# Two searches, since a repeated group takes memory, and a possessive one is wrong before 3.11.5.
_STRETCH_START = re.compile(rf"\n(?={_MAYBE_ROW})")
_STRETCH_END = re.compile(rf"\n(?!{_MAYBE_ROW})")
_BLOCK_OR_LINE = re.compile(
    rf"((?:\n[-_#@+$*. pPbB()0-9\t{SPACES}]++(?=\n)){{1,{MAX_SIDE}}})|\n.*+"
)
_LINE = re.compile(r"\n.*+")
_ROW = re.compile(r"[-_#@+$*. pPbB|()0-9]++")
_WALL_LESS_ROW = re.compile(r"[-_@+$. ]++")
_DAMAGED_ROW = re.compile(r"[-_ ]*+#|[^#]*+#[^#]*+#")
_HEADING = re.compile(r" *+#++(?: *+[0-9]++| ?[^\W_][^#$@|]*+)")
_WALLED = re.compile(r"[-_. ]*+#.*#[-_. ]*+|\S*###\S*+|[^#:]*+###++")
_BANNER = re.compile(r" *+#++ .* #++")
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


@dataclass
class TextBoard:
    start: int
    """Where the newline before it is."""
    end: int
    """Where the newline after it is."""
    cells: str
    """Its rows with newlines between them. Empty if it is too large to expand."""

    @cached_property
    def rows(self) -> tuple[str, ...]:
        return normalise(self.cells)


class _Piece(NamedTuple):
    """A block of sound rows, or one line. The first three fields are those of a board."""

    start: int
    end: int
    cells: str = ""
    damaged: bool = False
    joins: bool = False
    """Whether it forms a board with its neighbours, and not alone."""
    is_whole: bool = False
    """Whether it is one line with three rows and a player."""
    has_word: bool = False
    """Whether it is a heading between walls, or else a row in other letters."""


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


def find_boards(text: str, budget: Budget) -> Iterator[TextBoard]:
    position = 0
    for block_start, block_end in chain(comment_blocks(text), [(len(text), len(text))]):
        budget.count_fragment()
        while (first := _STRETCH_START.search(text, position, block_start + 1)) and (
            last := _STRETCH_END.search(text, first.end(), block_start + 1)
        ):
            position = last.start()
            for board in _boards_of(_pieces(text, first.start(), position, budget)):
                budget.count_level()
                yield board
        position = block_end


def _pieces(text: str, start: int, end: int, budget: Budget) -> Iterator[_Piece | None]:
    """None stands for a line of text."""
    for found in _BLOCK_OR_LINE.finditer(text, start, end + 1):
        if found.start() == end:
            return
        pieces: Iterable[_Piece | None]
        if block := found[1] and _read_block(found):
            pieces = [block]
        else:
            pieces = map(_read_line, _LINE.finditer(text, *found.span()))
        for piece in pieces:
            budget.count_fragment()
            if piece:
                budget.count_characters(len(piece.cells))
            yield piece


def _boards_of(pieces: Iterable[_Piece | None]) -> Iterator[TextBoard]:
    for joins, group in groupby(pieces, lambda piece: piece and piece.joins):
        run = list(filter(None, group))
        if any(piece.has_word for piece in run):
            run = _around_headings(run)
        elif joins:
            run = _joined(run)
        for piece in run:
            if not piece.cells or _is_board(piece.cells, damaged=piece.damaged):
                yield TextBoard(piece.start, piece.end, piece.cells)


def _joined(run: list[_Piece]) -> list[_Piece]:
    if all(piece.is_whole for piece in run):
        return run
    cells = "\n".join([piece.cells for piece in run])
    return [_Piece(run[0].start, run[-1].end, cells, any(piece.damaged for piece in run))]


def _around_headings(run: list[_Piece]) -> list[_Piece]:
    """Lines with words are rows, unless they are a banner or stand beside a complete board."""
    groups = groupby(run, lambda piece: piece.has_word)
    parts = [part for has_word, rows in groups if not has_word for part in _joined(list(rows))]
    levels = (Level(normalise(part.cells)) for part in parts)
    if all(map(_is_banner, run)) or any(not (level.error or level.warnings) for level in levels):
        return parts
    rows = [n for n, piece in enumerate(run) if not piece.has_word or not _is_banner(piece)]
    return _joined(run[rows[0] : rows[-1] + 1]) if parts else []


def _is_banner(piece: _Piece) -> bool:
    return (
        bool(_BANNER.fullmatch(piece.cells)) if piece.has_word else not piece.cells.strip("#-_ \n")
    )


def _is_board(cells: str, *, damaged: bool) -> bool:
    if "##" in cells and cells.strip("-_ \n").count("\n") >= 2:
        return True
    return not damaged and _has_any(cells, "@+pP") and _has_any(cells, "#*$")


def _has_any(text: str, characters: str) -> bool:
    return any(map(text.__contains__, characters))


def _read_block(match: re.Match[str]) -> _Piece | None:
    rows = plain_spaces(match[0][1:])
    try:
        cells = expand(rows.expandtabs() if "\t" in rows else rows, MAX_LINE)
    except (MalformedError, TooLongError):
        return None
    return _Piece(*match.span(), cells, joins=True)


def _read_line(match: re.Match[str]) -> _Piece | None:
    """The line as rows of a board, or None if it is text."""
    line = clean(match[0][1:])
    bracketed = line.endswith("]") and line.lstrip(" ").startswith("[")
    if bracketed:
        line = line.lstrip(" ")[1:-1]
    sound = bool((_ROW if bracketed or _has_any(line, "#*") else _WALL_LESS_ROW).fullmatch(line))
    if not (sound or _is_damaged_row(line)):
        if bracketed or len(line) > MAX_SIDE or not _WALLED.fullmatch(line):
            return None
        return _Piece(*match.span(), line, damaged=True, joins=True, has_word=True)
    try:
        cells = expand(line, MAX_LINE)
    except TooLongError:
        return _Piece(*match.span())
    except MalformedError:
        if not _is_damaged_row(line):
            return None
        if len(line) > MAX_LINE:
            return _Piece(*match.span())
        cells, sound = line, False
    cells = cells.removesuffix("|").replace("|", "\n") or " "
    is_whole = cells.count("\n") >= 2 and _has_any(cells, "@+pP")
    return _Piece(*match.span(), cells, not sound, joins=not bracketed, is_whole=is_whole)


def _is_damaged_row(line: str) -> bool:
    if not _DAMAGED_ROW.match(line) or _HEADING.fullmatch(line):
        return False
    opening = _BEFORE_SECOND_WALL.match(line)
    return not (opening and _WORD.search(line, 0, min(opening.end(), MAX_LINE)))
