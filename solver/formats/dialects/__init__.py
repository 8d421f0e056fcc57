"""Other ways to write a board down. Each is rewritten as plain rows, for the one text reader.

Every text here starts and ends with a newline, and has no other line end.
"""

import re
from collections.abc import Iterator
from itertools import chain

from sokoscope.solver.formats.boards import comment_blocks
from sokoscope.solver.formats.budget import Budget
from sokoscope.solver.formats.dialects.coordinates import from_coordinates
from sokoscope.solver.formats.dialects.grid import fenced
from sokoscope.solver.formats.dialects.numbers import without_column_numbers, without_row_numbers
from sokoscope.solver.formats.dialects.pddl import from_pddl
from sokoscope.solver.formats.dialects.spacing import refuse_stray_row, without_separators
from sokoscope.solver.formats.dialects.strings import from_strings
from sokoscope.solver.formats.dialects.symbols import Symbols
from sokoscope.solver.formats.dialects.tags import without_tags
from sokoscope.solver.formats.dialects.walls import with_usual_walls
from sokoscope.solver.formats.pasted import INVISIBLE, SPACES, plain_spaces
from sokoscope.solver.limits import MAX_SIDE

_PLAYER_ROW = re.compile(r"\n(?=[^\n#]*+#)[-_#$*. 0-9bB|()\[]*+[@+pP][-_#$*. 0-9bB|()\]]*+\n")
_COMMENT = r" *+(?:::|;[^;\n]*+\n|#[0-9]++[bBpP]?\n)"
_BESIDE_CELLS = rf"-_. pPbB0-9,;:|()\[\]\"'>\t{SPACES}{INVISIBLE}"
_GRID = re.compile(
    rf"(?:\n(?!{_COMMENT})[{_BESIDE_CELLS}]*+[#*$@+][{_BESIDE_CELLS}#*$@+]*+(?=\n))"
    rf"{{3,{2 * MAX_SIDE}}}"
)
_QUOTE = re.compile(r"\n(?: ?>)++")


def unpacked(text: str) -> str:
    """The boards of a file that holds them as data, or else the text as it is."""
    if _PLAYER_ROW.search(text):
        return text
    return from_coordinates(text) or from_pddl(text) or from_strings(text) or text


def plain_rows(text: str, symbols: Symbols | None = None) -> str:
    """The text with each board as ordinary rows. Comment blocks stay as they are."""
    budget = Budget()
    return "".join(
        part if is_comment else _plain_rows(part + "\n", symbols, budget)[:-1]
        for part, is_comment in _parts(text, budget)
    )


def _parts(text: str, budget: Budget) -> Iterator[tuple[str, bool]]:
    position = 0
    for start, end in chain(comment_blocks(text), [(len(text) - 1, len(text))]):
        budget.count_fragment()
        yield text[position:start], False
        yield text[start:end], True
        position = end


def _plain_rows(text: str, symbols: Symbols | None, budget: Budget) -> str:
    def rewrite(grid: re.Match[str]) -> str:
        budget.count_fragment()
        rows = _QUOTE.sub("\n", plain_spaces(grid[0]))[1:].split("\n")
        plain = without_separators(without_row_numbers(rows))
        return grid[0] if plain is rows else "\n".join(["", *plain])

    text = without_column_numbers(without_tags(text))
    if symbols:
        return "\n".join(chain.from_iterable(_translated(text, symbols, budget)))
    plain = _GRID.sub(rewrite, with_usual_walls(text, budget))
    if plain != text:
        refuse_stray_row(plain)
    return plain


def _translated(text: str, symbols: Symbols, budget: Budget) -> Iterator[list[str]]:
    for lines, is_board in symbols.split(text):
        budget.count_fragment()
        if is_board:
            lines = fenced(without_separators(symbols.translate(without_row_numbers(lines))))
        yield lines
