"""Finds out whether a trace's squares are counted in another way than it says."""

from sokoscope.solver.message import Message
from sokoscope.solver.model.level import BOXES, Level, cells, inside

Cells = list[tuple[int, int]]
"""The player and then the boxes, each a row and a column from 1."""


class Miscounting:
    def __init__(self, level: Level, first_index: int) -> None:
        self._first_index = first_index
        self._floor = {(row + 1, column + 1) for row, column in inside(level)}
        self._boxes = {(row + 1, column + 1) for row, column in cells(level, BOXES)}

    def _is_start(self, position: Cells) -> bool:
        boxes = set(position[1:])
        return position[0] in self._floor and self._boxes & self._floor <= boxes <= self._boxes

    def hint(self, positions: list[Cells]) -> Message | None:
        """If they fit the level, from its start on, only when they are read differently."""
        if self._fit(positions):
            return None
        other_index = 1 - self._first_index
        shift = self._first_index - other_index
        shifted = [[(row + shift, column + shift) for row, column in at] for at in positions]
        if self._fit(shifted):
            return _FROM_1 if other_index else _FROM_0
        if self._fit(_swapped(positions)):
            return _COLUMN_FIRST
        if self._fit(_swapped(shifted)):
            return _COLUMN_FIRST_FROM_1 if other_index else _COLUMN_FIRST_FROM_0
        return None

    def _fit(self, positions: list[Cells]) -> bool:
        allowed = self._floor | self._boxes
        return self._is_start(positions[0]) and all(map(allowed.issuperset, positions))


def _swapped(positions: list[Cells]) -> list[Cells]:
    return [[(column, row) for row, column in position] for position in positions]


_FROM_0 = Message(
    'the squares only fit the level when counted from 0; print the line "from 0" before them',
    code="trace_from_0",
)
_FROM_1 = Message(
    'the squares only fit the level when counted from 1; leave out the line "from 0"',
    code="trace_from_1",
)
_COLUMN_FIRST = Message(
    "the squares only fit the level as column,row; print the row first", code="trace_column_first"
)
_COLUMN_FIRST_FROM_0 = Message(
    "the squares only fit the level as column,row counted from 0; "
    'print the row first, and the line "from 0" before them',
    code="trace_column_first_from_0",
)
_COLUMN_FIRST_FROM_1 = Message(
    "the squares only fit the level as column,row counted from 1; "
    'print the row first, and leave out the line "from 0"',
    code="trace_column_first_from_1",
)
