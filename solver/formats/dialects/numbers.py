"""Row and column numbers beside a board, which must not be read as run lengths."""

import re
from itertools import count, pairwise
from string import ascii_lowercase

from sokoscope.solver.errors import FileError
from sokoscope.solver.formats.dialects.grid import is_open
from sokoscope.solver.model.limits import MAX_SIDE

_GAP = r"[ \t,;|]*+"
_COUNTING = "|".join(_GAP.join(start) for start in ("01234", "12345", "ABCDE", "abcde"))
_FRAME = r"[+|][ :]?--[-+|: ]++"
_COLUMNS = re.compile(
    rf"\n(?:{_GAP}(?:{_COUNTING})[0-9F-Zf-z \t,;|]*+(?:\n[-+ ]++)?| *+{_FRAME})(?=\n)"
)
_LEFT = re.compile(r" *+[(\[]?([0-9]{1,6})[)\]]?(?: *+[:|]|[,;\t]|\.(?= ))?")
_RIGHT = re.compile(r"(?<![0-9])([0-9]{1,6}) *+$")
_COUNT = re.compile(r"[0-9][-_#@+$*.pPbB( ]")
_ROW = r"(?=[^\n#]*+#)[-_#@+$*. pPbB,;|\t]++(?=\n)"
_WORD = r"\n *+(?:[Rr](?:ow|OW)?|[Ll]ine) ?(?= ?[0-9])"
_LETTER = r"\n *+([A-Za-z])(?: ?[:|)]|[ ,;\t])"
_NAMED = re.compile(
    rf"(?P<words>(?:{_WORD} ?[0-9]++(?: ?[:)])?{_ROW}){{3,{MAX_SIDE}}})"
    rf"|(?=\n *+[Aa])(?:{_LETTER}{_ROW}){{3,26}}"
)


def with_numbered_rows(text: str) -> str:
    """Rows labelled `Row 1` or `A` get plain numbers instead."""

    def rewrite(rows: re.Match[str]) -> str:
        if rows["words"]:
            return re.sub(_WORD, "\n", rows[0])
        if not ascii_lowercase.startswith("".join(re.findall(_LETTER, rows[0])).lower()):
            return rows[0]
        numbers = count(1)
        return re.sub(_LETTER, lambda _: f"\n{next(numbers):02}:", rows[0])

    return _NAMED.sub(rewrite, text)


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
    # A paste often loses the spaces before its first number.
    skips_first = all(labels) and len(str(numbers[0])) == len(str(numbers[1]))
    if "\t" in rows[0][: widths[0]] or len(set(widths[skips_first:])) == 1:
        return cut
    # Numbers of different lengths may be padded to one width, or push their rows to the right.
    aligned = [" " * width + row for row, width in zip(cut, widths, strict=True)]
    gap = min(len(row) - len(row.lstrip(" ")) for row in aligned)
    is_padded = gap >= max(widths) + all(row.startswith(" ") for row in cut)
    if not is_padded and not all(labels):
        raise FileError(
            "only some rows of a board are numbered, such as {text!r}",
            code="partly_numbered",
            text=rows[1].strip(),
        )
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
