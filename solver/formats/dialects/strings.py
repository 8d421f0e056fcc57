"""Boards as lists in JSON, Python and the like: of rows, or of rows of single cells.

No parser is used, since a list is often pasted with the code around it.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

_CELL = r"""(?:"[^"\n]?"|'[^'\n]?'|[0-9](?![0-9]))"""
_ROW_OF_CELLS = re.compile(rf"[\[({{]\s*+((?:{_CELL}[\s,]*+){{3,200}})[\])}}]")
_STRING = r""""[^"\n]*+(?:(?<=\\)"[^"\n]*+){0,99}"|'[^'\n]*+'"""
_TOKEN = re.compile(
    rf"(?P<key>{_STRING}|\w++)\s*+[:=]|(?P<string>{_STRING})|(?:#|//).*+|(?P<edge>[\[\]{{}}();]|\w++)"
)
_DRESSED_ROW = re.compile(
    r"""(?:\blist\((?=["'])|\b[rbf](?=["'])|(?=[\u201c-\u201e\u2018-\u201a]))"""
    r""".(?=[-_@+$*. ]*+#)([-_#@+$*. ]++)["'\u201c\u201d\u2018\u2019]\)?"""
)
"""A row in curly quotes, with a prefix, or in `list()`."""
_WALL = re.compile(r"(\S)[ ,]?\1[ ,]?\1|[0-9]#\|")
_NOTES = {"title": "Title", "name": "Title", "author": "Author", "solution": "Solution"}


@dataclass
class _Record:
    """What stands between one pair of braces."""

    boards: list[str] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        notes = [f"{key}: {value}" for key, value in self.notes.items()]
        return "\n".join([*self.boards, *notes] if len(self.boards) == 1 else self.boards)


def from_strings(text: str) -> str | None:
    text = _DRESSED_ROW.sub(r'"\1"', text)
    if not any(mark in text for mark in "\"'[{"):
        return None
    records = [_Record()]
    for key, strings, edge in _runs(_ROW_OF_CELLS.sub(_as_string, text)):
        if board := _board(strings):
            records[-1].boards.append("\n" + board)
        elif len(strings) == 1 and key in _NOTES:
            records[-1].notes[_NOTES[key]] = " ".join(strings[0].split())
        if edge == "{":
            records.append(_Record())
        elif edge == "}" and len(records) > 1 and (inner := records.pop()).boards:
            records[-1].boards.append(str(inner))
            records[-1].notes.clear()  # they are about the collection
    boards = [str(record) for record in records if record.boards]
    return "\n".join([*boards, ""]) if boards else None


def _as_string(row: re.Match[str]) -> str:
    cells = re.findall(_CELL, row[1])
    return json.dumps("".join(cell if cell.isdigit() else cell[1:-1] or " " for cell in cells))


def _runs(text: str) -> Iterator[tuple[str, list[str], str]]:
    """Each series of adjacent strings, with the key before it and the token that ends it."""
    key = ""
    strings: list[str] = []
    for token in _TOKEN.finditer(text):
        if token["string"]:
            strings.append(_value(token["string"]))
        elif token.lastgroup:
            yield key, strings, token[0]
            key, strings = (token["key"] or "").strip("\"'").lower(), []
    yield key, strings, ""


def _value(literal: str) -> str:
    value = literal[1:-1]
    if "\\" in value:
        with suppress(ValueError):
            value = json.loads(f'"{value}"', strict=False)
    return value.encode(errors="replace").decode().replace("\r", "").strip("\n")


def _board(strings: list[str]) -> str:
    """A string of several lines is a board of its own."""
    text = ("\n\n" if any("\n" in string for string in strings) else "\n").join(strings)
    return text if text.count("\n") + text.count("|") >= 2 and _WALL.search(text) else ""
