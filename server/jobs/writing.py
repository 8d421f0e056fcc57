"""Files to download, and listings of levels that the page holds with no file behind them."""

from typing import Any

import msgspec

from sokoscope.server.jobs.reading import listing
from sokoscope.solver.formats import Collection, read, write
from sokoscope.solver.formats.moves import wrapped
from sokoscope.solver.model.level import Level, StoredSolution


class _Level(msgspec.Struct):
    rows: tuple[str, ...]
    title: str = ""
    solutions: tuple[str, ...] = ()
    """LURD, finished or not."""


class _Levels(msgspec.Struct):
    levels: list[_Level]
    title: str = ""
    format: str = "sok"


def convert_upload(body: bytes) -> dict[str, Any]:
    """The body is the name of a format, a line end, and a file."""
    format, _, file = body.partition(b"\n")
    return write(read(file), format[:20].decode(errors="replace"))._asdict()


def write_levels(body: bytes) -> dict[str, Any]:
    request = msgspec.json.decode(body, type=_Levels)
    return write(_collection(request), request.format)._asdict()


def list_levels(body: bytes) -> dict[str, Any]:
    return listing(_collection(msgspec.json.decode(body, type=_Levels)))


def _collection(request: _Levels) -> Collection:
    return Collection(tuple(map(_level, request.levels)), request.title)


def _level(given: _Level) -> Level:
    """Moves are not replayed here, so that one wrong solution cannot cost the collection."""
    solutions = (StoredSolution(wrapped(lurd)) for lurd in given.solutions if lurd)
    return Level(given.rows, given.title, solutions=tuple(solutions))
