"""Other ways to write a board down. Each is rewritten as plain rows, for the one text reader.

Every text here starts and ends with a newline, and has no other line end.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from sokoscope.solver.errors import FileError
from sokoscope.solver.formats.boards import comment_blocks
from sokoscope.solver.formats.budget import Budget
from sokoscope.solver.formats.dialects.grid import fenced, is_closed
from sokoscope.solver.formats.dialects.numbers import (
    with_numbered_rows,
    without_column_numbers,
    without_row_numbers,
)
from sokoscope.solver.formats.dialects.spacing import refuse_stray_row, without_separators
from sokoscope.solver.formats.dialects.symbols import Symbols
from sokoscope.solver.formats.dialects.tags import without_tags
from sokoscope.solver.formats.dialects.walls import with_usual_walls
from sokoscope.solver.formats.pasted import INVISIBLE, SPACES, plain_spaces
from sokoscope.solver.model.limits import MAX_SIDE

_PLAYER_ROW = re.compile(r"\n(?=[^\n#]*+#)[-_#$*. 0-9bB|()\[]*+[@+pP][-_#$*. 0-9bB|()\]]*+\n")
_COMMENT = r" *+(?:::|;[^;\n]*+\n|#[0-9]++[bBpP]?\n)"
_BESIDE_CELLS = rf"-_. pPbB0-9,;:|()\[\]\"'>\t{SPACES}{INVISIBLE}"
_GRID = re.compile(
    rf"(?:\n(?!{_COMMENT})[{_BESIDE_CELLS}]*+[#*$@+][{_BESIDE_CELLS}#*$@+]*+(?=\n))"
    rf"{{3,{2 * MAX_SIDE}}}"
)
_HEADING = re.compile(r"[#* ]++(?:[0-9]++[.:]? *+)?")
_QUOTE = re.compile(r"\n(?: ?>)++")


def unpacked(text: str) -> str:
    """The boards of a file that holds them as data, or else the text as it is."""
    if _PLAYER_ROW.search(text):
        return text
    # Their patterns take time to compile, which an ordinary file need not wait for.
    from sokoscope.solver.formats.dialects.coordinates import from_coordinates
    from sokoscope.solver.formats.dialects.pddl import from_pddl
    from sokoscope.solver.formats.dialects.strings import from_strings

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
        plain = _between_headings(rows) or _as_plain(rows)
        return grid[0] if plain is rows else "\n".join(["", *plain])

    text = with_numbered_rows(without_column_numbers(without_tags(text)))
    if symbols:
        return "\n".join(chain.from_iterable(_translated(text, symbols, budget)))
    plain = _GRID.sub(rewrite, with_usual_walls(text, budget))
    if plain != text:
        refuse_stray_row(plain)
    return plain


def _as_plain(rows: list[str]) -> list[str]:
    """The same list if the rows are plain already."""
    return without_separators(without_row_numbers(rows))


def _between_headings(rows: list[str]) -> list[str] | None:
    """A line such as `*****` or `# 1` may touch a whole board whose rows are not plain."""
    if not re.search(r"[0-9,;|\t]|# +# +#", rows[1] + "\n" + rows[-2]):
        return None  # the usual case
    for start, end in ((0, len(rows)), (1, len(rows)), (0, -1), (1, -1)):
        above, inner, below = rows[:start], rows[start:end], rows[end:]
        if len(inner) >= 3 and all(map(_HEADING.fullmatch, above + below)):
            with suppress(FileError):
                plain = _as_plain(inner)
                if plain is not inner and is_closed(plain) and not is_closed(rows):
                    return [*above, *[""] * len(above), *plain, *[""] * len(below), *below]
    return None


def _translated(text: str, symbols: Symbols, budget: Budget) -> Iterator[list[str]]:
    for lines, is_board in symbols.split(text):
        budget.count_fragment()
        if is_board:
            lines = fenced(without_separators(symbols.translate(without_row_numbers(lines))))
        yield lines
