"""A collection, as the page lists it."""

from contextlib import suppress
from typing import Any

from sokoscope.server.protocol import describe
from sokoscope.solver.errors import LevelError, MoveError
from sokoscope.solver.formats import Collection, read, read_moves
from sokoscope.solver.level import Level, StoredSolution
from sokoscope.solver.solution import Solution, replay

MAX_REPLAYED_MOVES = 2_000_000
_UNREADABLE_COST = 500
UNCHECKED = (
    f"The file holds over {MAX_REPLAYED_MOVES:,} moves, so the later solutions are not shown. "
    "Paste one to check it, or use sokoscope verify."
)


class Replayer:
    """Replays a bounded amount of one file: a few bytes of run lengths make a million moves."""

    def __init__(self) -> None:
        self.left_out = 0
        self._left = MAX_REPLAYED_MOVES

    def replay(self, level: Level, stored: StoredSolution) -> Solution | None:
        """None if the moves are illegal, or come too late in the file."""
        if self._left <= 0:
            self.left_out += 1
            return None
        try:
            letters = read_moves(stored.moves)
        except MoveError:
            self._left -= _UNREADABLE_COST
            return None
        self._left -= len(letters) + level.width * level.height  # laying the board out is work too
        with suppress(MoveError, LevelError):
            return replay(level, letters)
        return None


def read_upload(body: bytes) -> dict[str, Any]:
    return listing(read(body))


def listing(collection: Collection) -> dict[str, Any]:
    replayer = Replayer()
    levels = [_entry(level, replayer) for level in collection]
    return {
        "title": collection.title,
        "notes": collection.notes,
        "warnings": [*collection.warnings, *([UNCHECKED] if replayer.left_out else [])],
        "levels": levels,
    }


def _entry(level: Level, replayer: Replayer) -> dict[str, Any]:
    games = [replayer.replay(level, stored) for stored in level.solutions]
    return {
        "title": level.title,
        "description": level.description,
        "author": level.author,
        "notes": level.notes,
        "rows": level.rows,
        "boxes": level.boxes,
        "error": describe(level.error) if level.error else None,
        "warnings": level.warnings,
        "solutions": [game.lurd for game in games if game and game.solved],
    }
