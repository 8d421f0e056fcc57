"""Reading XSB, SOK and the one-line form, which are one format to a reader."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from sokoscope.solver.collection import Collection
from sokoscope.solver.errors import FileError
from sokoscope.solver.formats.boards import TOO_LARGE, Board, UnreadLevel, find_boards
from sokoscope.solver.formats.budget import Budget
from sokoscope.solver.formats.notes import Gap, Kind, author_in, content, fields, kind_of, tidy
from sokoscope.solver.formats.pasted import is_double_spaced
from sokoscope.solver.formats.titles import headings
from sokoscope.solver.level import Level

_LONGEST_GUESSED_TITLE = 60
_TAB_IN_ROW = re.compile(r"\t *+\S")
_FOREIGN_ROWS = re.compile(r"\n *+([^\W_]|%).*\1 *+(?:\n *+\1.*\1 *+){2}(?=\n)")
_SEARCHED_FOR_FOREIGN_ROWS = 20_000


def read_text(text: str, budget: Budget) -> Collection:
    text = "\n" + text.removesuffix("\n") + "\n"
    warnings: tuple[str, ...] = ()
    if is_double_spaced(text):
        text = text.replace("\n\n", "\n")
        warnings = ("every line is followed by an empty one; those were skipped",)
    first_number = budget.levels + 1
    boards = list(find_boards(text, budget))
    if not boards:
        raise FileError(_why_no_board(text))
    gaps = [
        Gap.read(text[: boards[0].start + 1], None),
        *(Gap.read(text[one.end : two.start + 1], one.rows) for one, two in pairwise(boards)),
        Gap.read(text[boards[-1].end :], boards[-1].rows),
    ]
    heads = headings(gaps)
    header = tidy(gaps[0].lines[: heads[0].start])
    author = author_in(fields(header))
    ends = [head.start for head in heads[1:]] + [len(gaps[-1].lines)]
    levels = []
    for index, (board, head) in enumerate(zip(boards, heads, strict=True)):
        above = gaps[index].lines
        own = [above[line] for line in range(head.start, len(above)) if line not in head.above]
        below, solutions = gaps[index + 1].notes_and_solutions(ends[index])
        del below[head.below.start : head.below.stop]
        notes = tidy(own) + tidy(below)
        found = fields(notes)
        levels.append(
            _level_type(board, text)(
                board.rows,
                head.title or str(first_number + index),
                author=author_in(found) or author,
                description=found.get("description", ""),
                notes=notes,
                solutions=solutions,
            )
        )
    warnings += _about_tabs(text, boards, first_number)
    return Collection(tuple(levels), title_in(header), notes=header, warnings=warnings)


def _level_type(board: Board, text: str) -> Callable[..., Level]:
    if board.rows:
        return Level
    return partial(UnreadLevel, cause=TOO_LARGE, source=text[board.start + 1 : board.end])


def _about_tabs(text: str, boards: list[Board], first_number: int) -> tuple[str, ...]:
    numbers = [
        number
        for number, board in enumerate(boards, first_number)
        if _TAB_IN_ROW.search(text, board.start, board.end)
    ]
    if not numbers:
        return ()
    others = f" and {len(numbers) - 1:,} more" if numbers[1:] else ""
    return (f"tabs in level {numbers[0]}{others} were read as stops every 8 columns",)


def title_in(header: tuple[str, ...]) -> str:
    """The name that a header gives its collection: by a key, or else in a short first line."""
    found = fields(header)
    if title := found.get("collection") or found.get("title"):
        return title
    is_name = header and kind_of(header[0]) == Kind.PLAIN
    return content(header[0]) if is_name and len(header[0]) <= _LONGEST_GUESSED_TITLE else ""


def _why_no_board(text: str) -> str:
    if text.isspace():
        return "the file is empty"
    for rows in _FOREIGN_ROWS.finditer(text, 0, _SEARCHED_FOR_FOREIGN_ROWS):
        if rows[1] * 3 in rows[0]:
            return f"no level found: walls seem to be {rows[1]}; expected #"
    return "no level found: there are no board rows, such as #@ $ .#"
