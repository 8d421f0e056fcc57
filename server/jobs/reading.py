"""A collection, as the page lists it."""

from typing import TypedDict

from sokoscope.server.refusals import Refusal, describe
from sokoscope.solver.formats import Collection, read
from sokoscope.solver.formats.moves import MAX_REPLAYED_MOVES, Replayer
from sokoscope.solver.model.level import Level

UNCHECKED = (
    f"The file holds over {MAX_REPLAYED_MOVES:,} moves, so the later solutions are not shown. "
    "Paste one to check it, or verify the file in a terminal, as the manual describes."
)


class ListedLevel(TypedDict):
    title: str
    description: str
    author: str
    notes: list[str]
    rows: tuple[str, ...]
    boxes: int
    error: Refusal | None
    warnings: tuple[str, ...]
    solutions: list[str]


class ListedCollection(TypedDict):
    title: str
    notes: list[str]
    warnings: list[str]
    levels: list[ListedLevel]


def read_upload(body: bytes) -> ListedCollection:
    return listing(read(body))


def listing(collection: Collection) -> ListedCollection:
    replayer = Replayer()
    levels = [_entry(level, replayer) for level in collection]
    return {
        "title": collection.title,
        "notes": _shown(collection.notes),
        "warnings": [*collection.warnings, *([UNCHECKED] if replayer.left_out else [])],
        "levels": levels,
    }


def _shown(notes: tuple[str, ...]) -> list[str]:
    """In SOK, a line that starts with `::` is only for someone who reads the file itself."""
    return [line for line in notes if not line.lstrip().startswith("::")]


def _entry(level: Level, replayer: Replayer) -> ListedLevel:
    games = [replayer.replay(level, stored) for stored in level.solutions]
    return {
        "title": level.title,
        "description": level.description,
        "author": level.author,
        "notes": _shown(level.notes),
        "rows": level.rows,
        "boxes": level.boxes,
        "error": describe(level.error) if level.error else None,
        "warnings": level.warnings,
        "solutions": [game.lurd for game in games if game and game.solved],
    }
