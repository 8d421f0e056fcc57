"""Cells set apart by spaces, tabs or commas, as printed arrays and spreadsheets have them."""

import re
from math import gcd

from sokoscope.solver.errors import FileError
from sokoscope.solver.formats.dialects.grid import is_open

_TOUCHING = re.compile(r"\S\S")
_SPACED_WALL = re.compile(r"# +# +#")
_SPACED_FLOOR = re.compile(r"[-_] +[^ ]")
_TABLE_ROW = re.compile(
    r"\n[ ,\t]*+#[,;\t](?:[ ,;\t]*+[#@+$*.-][,;\t]){1,200}[ ,;\t]*+#?[ ,;\t]*+\n"
)
_CELL = re.compile(r"\S")


def without_separators(rows: list[str]) -> list[str]:
    """The same list if the cells are not set apart."""
    rows = _without_brackets(rows)
    text = "\n".join(rows)
    if "##" in text:
        is_framed = all("|" in row and "|" not in row.strip(" |") for row in rows)
        return [row.replace("|", "") or "-" for row in rows] if is_framed else rows
    for separator in ",;\t|":
        if separator in text and (joined := _split_at(separator, rows)):
            return joined
    if "\t" in text or not (_SPACED_WALL.search(text) or _SPACED_FLOOR.search(text)):
        return rows
    if not _TOUCHING.search(text) and (joined := _unspaced(rows)):
        return joined
    if _SPACED_WALL.search(rows[0]) and is_open(rows):
        raise FileError(
            "the cells of the board that starts {text!r} seem to be set apart by spaces, but do "
            "not line up in columns; write them with nothing between, and floor as -",
            code="cells_misaligned",
            text=rows[0].strip(),
        )
    return rows


def refuse_stray_row(text: str) -> None:
    """A row that is left once the tables are read was cut off from its board."""
    if row := _TABLE_ROW.search(text):
        raise FileError(
            "an empty line or other text parts the row {text!r} from its board",
            code="row_apart",
            text=row[0].strip(),
        )


def _without_brackets(rows: list[str]) -> list[str]:
    """Brackets also hold a whole level on a line, but each of those has a player."""
    if not all(row.lstrip(" ").startswith("[") and row.rstrip(" ,").endswith("]") for row in rows):
        return rows
    if sum(any(player in row for player in "@+pP") for row in rows) > 1:
        return rows
    inner = [row.strip(" ,").lstrip("[").rstrip("]") for row in rows]
    return rows if any("|" in row for row in inner) else inner


def _split_at(separator: str, rows: list[str]) -> list[str] | None:
    table = [[cell.strip(" \t\"'[]") or "-" for cell in row.split(separator)] for row in rows]
    if any(len(cell) > 1 for cells in table for cell in cells):
        return None
    return ["".join(cells) for cells in table]


def _unspaced(rows: list[str]) -> list[str] | None:
    """No real board leaves every second column empty, for its outer wall would be open."""
    columns = {cell.start() for row in rows for cell in _CELL.finditer(row)}
    first = min(columns)
    if (stride := gcd(*(column - first for column in columns))) > 1:
        return [row[first::stride] for row in rows]
    table = [row.split() for row in rows]
    is_full = len(set(map(len, table))) == 1
    return ["".join(cells) for cells in table] if is_full and is_open(rows) else None
