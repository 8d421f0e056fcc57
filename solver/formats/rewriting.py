"""The checks that stand between a user's file and its rewritten copy."""

import re
from collections import Counter

from sokoscope.solver.errors import FileError
from sokoscope.solver.formats import decode, read, write
from sokoscope.solver.model.collection import Collection
from sokoscope.solver.model.level import Level

_BOARD_ROW = re.compile(r"^(?=.*[#*])[-#@+$*._ \tpPbB0-9()|\[\]>`]*$", re.MULTILINE)
_WORD = re.compile(r"[^\W_]+")
_REPLACEMENT = "\N{REPLACEMENT CHARACTER}"


def read_for_rewriting(data: bytes) -> Collection:
    """The levels of a file, or FileError unless all its text would survive being saved."""
    collection = read(data)
    if data.startswith(b"PK\x03\x04") or "SokobanLevels>" in (text := decode(data)):
        raise FileError("it is a ZIP or SLC file, and solutions are saved as SOK", code="not_sok")
    if _REPLACEMENT in text and _REPLACEMENT.encode() not in data:
        raise FileError("some of its text cannot be decoded", code="undecodable")
    if lost := _words(_BOARD_ROW.sub("", text)) - _words(write(collection, "sok").text):
        raise FileError(
            "rewriting it would lose the text {text!r}",
            code="would_lose_text",
            text=next(iter(lost))[:40],
        )
    return collection


def written_whole(collection: Collection) -> bytes:
    """The collection as a SOK file, or FileError unless that reads back the same."""
    text, warnings = write(collection, "sok")
    if warnings:
        raise FileError(
            "it would not be whole: {warning}", code="would_not_be_whole", warning=warnings[0]
        )
    data = text.encode(errors="replace")
    if list(map(_essence, read(data))) != list(map(_essence, collection)):
        raise FileError(
            "its levels and solutions would not read back the same", code="would_differ"
        )
    return data


def survives_writing(level: Level) -> bool:
    """Only a damaged board may not: its unknown characters can mean something in SOK."""
    return not level.error or not write(Collection((level,)), "sok").warnings


def _words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text))


def _essence(level: Level) -> object:
    return level.rows, level.title.split(), [stored.moves.split() for stored in level.solutions]
