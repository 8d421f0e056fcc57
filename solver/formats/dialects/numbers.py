"""Row and column numbers beside a board, which must not be read as run lengths."""

import re
from itertools import pairwise

from sokoscope.solver.errors import FileError
from sokoscope.solver.formats.dialects.grid import is_open

_GAP = r"[ \t,;|]*+"
_COUNTING = "|".join(_GAP.join(start) for start in ("01234", "12345", "ABCDE", "abcde"))
_FRAME = r"[+|][ :]?--[-+|: ]++"
_COLUMNS = re.compile(
    rf"\n(?:{_GAP}(?:{_COUNTING})[0-9F-Zf-z \t,;|]*+(?:\n[-+ ]++)?| *+{_FRAME})(?=\n)"
)
_LEFT = re.compile(r" *+[(\[]?([0-9]{1,6})[)\]]?(?: *+[:|]|[,;\t]|\.(?= ))?")
_RIGHT = re.compile(r"(?<![0-9])([0-9]{1,6}) *+$")
_COUNT = re.compile(r"[0-9][-_#@+$*.pPbB( ]")


def without_column_numbers(text: str) -> str:
    """The top and bottom of a frame go too."""

    def rewrite(line: re.Match[str]) -> str:
        before = text[text.rfind("\n", 0, line.start()) + 1 : line.start()]
        after = text[line.end() : text.find("\n", line.end() + 1)]
        return "" if "#" in before + after else line[0]

    return _COLUMNS.sub(rewrite, text)


def without_row_numbers(rows: list[str]) -> list[str]:
    """The same list if the rows are not numbered."""
    middle = rows[len(rows) // 2].strip()
    if middle[-1:].isdigit():
        rows = _without_right(rows)
    return _without_left(rows) if _LEFT.match(middle) else rows


def _count_on(numbers: list[int]) -> bool:
    return {after - before for before, after in pairwise(numbers)} in ({1}, {-1})


def _without_right(rows: list[str]) -> list[str]:
    labels = [label for row in rows if (label := _RIGHT.search(row))]
    if len(labels) < len(rows) or not _count_on([int(label[1]) for label in labels]):
        return rows
    return [label.string[: label.start()].rstrip(" \t|,;") for label in labels]


def _without_left(rows: list[str]) -> list[str]:
    labels = [_LEFT.match(row) for row in rows]
    widths = [label.end() if label else 0 for label in labels]
    cut = [row[width:] for row, width in zip(rows, widths, strict=True)]
    numbers = [int(label[1]) for label in labels if label]
    if not _are_labels(numbers, rows, cut):
        return rows
    if "\t" in rows[0][: widths[0]] or len(set(widths)) == 1:
        return cut
    # Numbers of different lengths may be padded to one width, or push their rows to the right.
    aligned = [" " * width + row for row, width in zip(cut, widths, strict=True)]
    gap = min(len(row) - len(row.lstrip(" ")) for row in aligned)
    is_padded = gap >= max(widths) + all(row.startswith(" ") for row in cut)
    if not is_padded and not all(labels):
        raise FileError(f"only some rows of a board are numbered, such as {rows[1].strip()!r}")
    return aligned if is_padded and (is_open(cut) or not is_open(aligned)) else cut


def _are_labels(numbers: list[int], rows: list[str], cut: list[str]) -> bool:
    """No program writes a count of 1 on a row, counts only its first run, or indents every row."""
    rest = "\n".join(cut)
    if not _count_on(numbers):
        is_set_off = "###" in rest or ("#" in rest and all(row.startswith(" ") for row in cut))
        return is_set_off and len(numbers) == len(rows) and not _COUNT.search(rest)
    if len(numbers) < len(rows):
        return min(numbers) <= 2 and len(numbers) >= len(rows) - 2 and not _COUNT.search(rest)
    return min(numbers) <= 1 or not _COUNT.search(rest)
