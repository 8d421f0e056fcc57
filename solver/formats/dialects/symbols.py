"""Boards in other letters or in digits, where the user says what each character is."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby

from sokoscope.solver.errors import FileError, SettingsError
from sokoscope.solver.formats.pasted import plain_spaces

MEANINGS = {
    "wall": "#",
    "floor": "-",
    "goal": ".",
    "box": "$",
    "player": "@",
    "box-on-goal": "*",
    "player-on-goal": "+",
}
EXAMPLE = "X=wall,B=box,&=player"

_PAIR = re.compile(r" *?(.)\ufe0f? ?= ?([\w-]++)(?: *+,| |$)")
_SEPARATORS = " \t,;|\ufe0f"
_USUAL = "#@+$*.-_pPbB"
_SIZE_OR_NUMBER = re.compile(r" *+[0-9]{1,2}(?:[ \t,]++[0-9]{1,2})? *+")
_ROW_NUMBER = re.compile(r"^ *+[0-9]++[:|)]?")
_PROSE = re.compile(r"[^\W\d]: |[a-z]{2} |^ *(?:;|::) ")
_MOST_LINES_SURVEYED = 5_000
_MOST_CHARACTERS = 20


class Symbols:
    """Characters that are not named keep their usual meaning. Raises SettingsError."""

    def __init__(self, meanings: str | Mapping[str, str]) -> None:
        self._cells: dict[str, str] = {}
        for character, meaning in _pairs(meanings):
            if len(character) != 1:
                raise SettingsError(
                    "a symbol is one character, which {character!r} is not",
                    code="symbol_too_long",
                    character=character,
                )
            if not (cell := MEANINGS.get(meaning.lower().replace("_", "-"))):
                choices = ", ".join(MEANINGS)
                raise SettingsError(
                    "a symbol cannot mean {meaning!r}; choose from {choices}",
                    code="unknown_meaning",
                    meaning=meaning,
                    choices=choices,
                )
            if self._cells.setdefault(character, cell) != cell:
                raise SettingsError(
                    "the symbol {character!r} is given two meanings",
                    code="symbol_twice",
                    character=character,
                )
        self._table = str.maketrans({"\ufe0f": "", **self._cells})
        self._known = "".join([*self._cells, _USUAL, _SEPARATORS])
        self._walls = self._meaning("#")
        self._margin = self._meaning("-") + _SEPARATORS

    def split(self, text: str) -> Iterator[tuple[list[str], bool]]:
        """The lines in runs, each with whether it is a board."""
        for are_rows, run in groupby(text.split("\n"), self._is_row):
            lines = list(run)
            while are_rows and lines and _SIZE_OR_NUMBER.fullmatch(lines[0]):
                yield [lines.pop(0)], False
            is_board = are_rows and len(lines) + "".join(lines).count("|") >= 3
            yield list(map(plain_spaces, lines)) if is_board else lines, is_board

    def translate(self, rows: list[str]) -> list[str]:
        rows = [row.translate(self._table) for row in rows]
        if any(map(str.isdigit, self._cells)) and (digit := re.search("[0-9]", "".join(rows))):
            raise FileError(
                "the symbols do not say what {character!r} is",
                code="symbol_missing",
                character=digit[0],
            )  # it is no run length
        return rows

    def _meaning(self, cell: str) -> str:
        usual = cell if cell not in self._cells else ""
        return usual + "".join(key for key, value in self._cells.items() if value == cell)

    def _is_row(self, line: str) -> bool:
        """It has only known characters, or else starts and ends with a wall."""
        line = plain_spaces(line)
        if line.lstrip(" ").startswith("; ") or not line.strip(_SEPARATORS):
            return False
        if not line.strip(self._known):
            return True
        return any(
            len(row) > 1 and row[0] in self._walls and row[-1] in self._walls
            for row in (line.strip(self._margin), _ROW_NUMBER.sub("", line).strip(self._margin))
        )


def _pairs(meanings: str | Mapping[str, str]) -> list[tuple[str, str]]:
    if not isinstance(meanings, str):
        return list(meanings.items())
    pairs, position = [], 0
    while position < len(meanings.rstrip()):
        if not (pair := _PAIR.match(meanings, position)):
            raise SettingsError(
                "cannot read the symbols from {text!r}; write each character and then what it "
                "is, as in {example}",
                code="symbols_unreadable",
                text=meanings[position:].strip(),
                example=EXAMPLE,
            )
        pairs.append((pair[1], pair[2]))
        position = pair.end()
    return pairs


def characters_in(text: str) -> list[str]:
    """Those that seem to draw boards, with the likely wall first, for asking what each one is."""
    lines = plain_spaces(text).split("\n", _MOST_LINES_SURVEYED)[:-1]
    rows = [line.strip(_SEPARATORS) for line in lines if not _PROSE.search(line)]
    edges = Counter(
        row[0] for row in rows if len(row) > 2 and row[0] == row[-1] and row.strip(row[0])
    )
    if not edges:
        return []
    [(wall, _)] = edges.most_common(1)
    walled = [row for row in rows if row.count(wall) >= 2]
    found = [*dict.fromkeys(c for c in "".join([wall, *walled]) if c not in _SEPARATORS)]
    is_grid = len(walled) >= 3 and any(wall * 3 in re.sub(r"[\s,;\ufe0f]", "", r) for r in walled)
    return found if is_grid and 3 <= len(found) <= _MOST_CHARACTERS else []
