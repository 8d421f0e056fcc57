"""The text between boards: what each line is, and the notes and solutions among them."""

import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

from sokoscope.solver.errors import SokoscopeError
from sokoscope.solver.formats.boards import TextBoard, comment_blocks
from sokoscope.solver.formats.budget import Budget
from sokoscope.solver.formats.moves import read_moves
from sokoscope.solver.formats.pasted import MARGIN, clean
from sokoscope.solver.model.level import Level, StoredSolution
from sokoscope.solver.model.solution import replay


class LineKind(StrEnum):
    """One letter a kind, so that a string describes a text and can be searched."""

    BLANK = " "
    PLAIN = "p"
    TITLE = "t"
    KEY = "k"
    OTHER = "o"
    MOVES = "m"
    LABELLED_MOVES = "l"
    BRACKETS = "b"
    """What is left on a line when moves are wrapped inside a group."""


_KEY = re.compile(
    r"(title|authors?|collection|copyright|license|description|comment(?:[-_]end)?"
    r"|date(?: created| of last change)?|e-?mail|homepage|web ?site|url|id|difficulty|view"
    r"|solver|optimizer|time|own solution|solution (?:name|comment(?: end)?)) ?:",
    re.IGNORECASE,
)
_MOVES = re.compile(r" *+((?i:solution):)?[0-9 ()\[\]{}*]*+[lurdLURD][lurdLURD0-9 ()\[\]{}*]*+")
_BRACKETS = re.compile(r"[0-9 *]*+[()\[\]{}][0-9 ()\[\]{}*]*+")
_MOVE_BLOCK = re.compile(
    f"[{LineKind.LABELLED_MOVES}{LineKind.MOVES}][{LineKind.MOVES}{LineKind.BRACKETS}]*"
)
_SOLUTION_WORD = re.compile(r"solution|save ?game|snapshot", re.IGNORECASE)
_SHORTEST_SURE_MOVES = 20
_LONGEST_TRIAL = 256
_NOT_CONTENT = f";`{MARGIN}"


def content(line: str) -> str:
    """A line without its margins and its mark of a comment."""
    return line.lstrip(_NOT_CONTENT).removesuffix("`" * line.startswith("`")).strip()


def key_of(line: str) -> str:
    """The key of a `Key: value` line, in lower case, or an empty string."""
    key = _KEY.match(content(line))
    return key[1].lower() if key else ""


def value_of(line: str) -> str:
    return line.partition(":")[2].strip()


def fields(notes: Iterable[str]) -> dict[str, str]:
    """The first value that each key is given."""
    found: dict[str, str] = {}
    for line in notes:
        if ":" in line and (key := key_of(line)) and (value := value_of(line)):
            found.setdefault(key, value)
    return found


def author_in(found: dict[str, str]) -> str:
    return found.get("author") or found.get("authors") or found.get("copyright", "")


def kind_of(line: str) -> LineKind:
    cleaned = clean(line)
    if not cleaned:
        return LineKind.BLANK
    if moves := _MOVES.fullmatch(cleaned):
        return LineKind.LABELLED_MOVES if moves[1] else LineKind.MOVES
    if _BRACKETS.fullmatch(cleaned):
        return LineKind.BRACKETS
    text = content(line)
    if key := _KEY.match(text):
        return LineKind.TITLE if key[1].lower() == "title" and value_of(text) else LineKind.KEY
    is_ruler = not text.strip(text[:1]) and not text.isalnum()
    return LineKind.OTHER if is_ruler or text.startswith("::") else LineKind.PLAIN


def classify(text: str, most: int = sys.maxsize) -> tuple[list[str], list[str]]:
    """The lines between a text's first and last newline, and the kind of each.

    Past `most` lines, those in the middle are not looked at.
    """
    lines = text.split("\n")[1:-1]
    kinds: list[str] = [LineKind.OTHER] * len(lines)
    known: dict[str, LineKind] = {}
    every = range(len(lines))
    for index in every if len(lines) <= most else chain(every[: most // 2], every[-most // 2 :]):
        line = lines[index]
        kinds[index] = kind = known.get(line) or known.setdefault(line, kind_of(line))
        if kind is LineKind.BLANK:
            lines[index] = ""
    last = position = 0
    for start, end in comment_blocks(text):
        first = last + text.count("\n", position, start)
        last, position = first + text.count("\n", start, end), end
        kinds[first:last] = LineKind.OTHER * (last - first)
    return lines, kinds


def tidy(lines: Iterable[str]) -> tuple[str, ...]:
    """Notes without blank lines around them."""
    text = "\n".join(lines).strip("\n")
    return tuple(text.split("\n")) if text else ()


@dataclass
class Gap:
    """The text above the first board, between two, or below the last."""

    lines: list[str]
    kinds: str
    solutions: list[tuple[int, int, int]]
    """For each, the line of its caption if it has one, its first line of moves, and its end."""

    @classmethod
    def read(
        cls,
        text: str,
        board_above: TextBoard | None,
        most: int,
        budget: Budget,
        *,
        is_titled: bool = False,
    ) -> "Gap":
        """`is_titled` says that the board above has a title line over it."""
        lines, kinds = classify(text, most)
        gap = cls(lines, "".join(kinds), [])
        for block in _MOVE_BLOCK.finditer(gap.kinds):
            first, end = block.span()
            caption = gap._caption(first, is_titled=is_titled)
            if board_above is not None and (
                gap._is_surely_moves(caption, first, end)
                or _solves(board_above, lines[first], budget)
            ):
                gap.solutions.append((caption, first, end))
                kinds[caption:end] = LineKind.MOVES * (end - caption)
            else:
                kinds[first:end] = LineKind.PLAIN * (end - first)
        gap.kinds = "".join(kinds).replace(LineKind.BRACKETS, LineKind.PLAIN)
        return gap

    def ends_in_title(self) -> bool:
        return self.is_title_line(len(self.kinds.rstrip(LineKind.BLANK)) - 1)

    def is_title_line(self, index: int) -> bool:
        """SOK's rule, for the last text before a board or moves: no other text touches it above."""
        return (
            index >= 0
            and self.kinds[index] == LineKind.PLAIN
            and (index == 0 or self.kinds[index - 1] in (LineKind.BLANK, LineKind.MOVES))
            and not self.lines[index].lstrip(MARGIN).startswith(";")
        )

    def notes_and_solutions(self, end: int) -> tuple[list[str], tuple[StoredSolution, ...]]:
        """What the lines up to `end` say about the board above."""
        starts = [caption for caption, _, _ in self.solutions] + [end]
        stored = tuple(
            self._stored(*solution, notes_end)
            for solution, notes_end in zip(self.solutions, starts[1:], strict=True)
        )
        return self.lines[: starts[0]], stored

    def _stored(self, caption: int, first: int, end: int, notes_end: int) -> StoredSolution:
        moves = "\n".join([clean(line).lstrip(" ") for line in self.lines[first:end]])
        label, colon, moves = moves.rpartition(":")
        title = self.lines[caption].lstrip(MARGIN) if caption < first else label + colon
        return StoredSolution(moves.lstrip(" "), title, tidy(self.lines[end:notes_end]))

    def _caption(self, first: int, *, is_titled: bool) -> int:
        """The line that names the moves starting at `first`; `first` itself if none does."""
        above = first - 1
        while above >= 0 and self.kinds[above] == LineKind.BLANK:
            above -= 1
        if above < 0 or self.kinds[above] != LineKind.PLAIN or self.kinds[first] != LineKind.MOVES:
            return first
        if above == 0:  # a line directly under the board may be the level's title
            is_caption = is_titled and self.is_title_line(above)
        else:
            is_caption = above == first - 1 or self.is_title_line(above)
        return above if is_caption or _SOLUTION_WORD.search(self.lines[above]) else first

    def _is_surely_moves(self, caption: int, first: int, end: int) -> bool:
        """A title can be spelt in move letters, so one short line needs more evidence."""
        is_long = end - first > 1 or len(self.lines[first].strip(MARGIN)) >= _SHORTEST_SURE_MOVES
        return is_long or bool(_SOLUTION_WORD.search(self.lines[caption]))


def _solves(board: TextBoard, line: str, budget: Budget) -> bool:
    if not budget.affords_trial(len(board.cells) + 2 * _LONGEST_TRIAL):
        return False
    with suppress(SokoscopeError):
        level = Level(board.rows)
        return "$" in str(level) and replay(level, read_moves(line, _LONGEST_TRIAL)).solved
    return False
