"""A level: its board as rows of XSB characters, and whether that board is valid."""

import re
from dataclasses import dataclass
from functools import cached_property

from sokoscope.solver.errors import LevelError
from sokoscope.solver.limits import MAX_BOXES, MAX_SIDE

WALL = "#"
PLAYERS = "@+"
BOXES = "$*"
GOALS = ".*+"

Cell = tuple[int, int]
"""A row and a column, counted from 0."""

_UNKNOWN = re.compile(r"[^#@+$*. ]")


@dataclass(frozen=True)
class Level:
    """A board and its title. An invalid board is a Level too, so that it can be listed."""

    rows: tuple[str, ...]
    title: str = ""

    def __str__(self) -> str:
        return "\n".join(self.rows)

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def boxes(self) -> int:
        return _count(str(self), BOXES)

    @cached_property
    def error(self) -> LevelError | None:
        """The first reason why the board cannot be played, if there is one."""
        return _first_error(self)


def cells(level: Level, characters: str) -> list[Cell]:
    """Where any of `characters` stand, in reading order."""
    return [
        (row, column)
        for row, line in enumerate(level.rows)
        for column, character in enumerate(line)
        if character in characters
    ]


def inside(level: Level) -> set[Cell]:
    """The squares that the player could reach if no box stood in the way."""
    unvisited = set(cells(level, " .$*"))
    found = cells(level, PLAYERS)
    for row, column in found:
        beside = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        found += beside & unvisited
        unvisited -= beside
    return set(found)


def _count(text: str, characters: str) -> int:
    return sum(map(text.count, characters))


def _error_at(cell: Cell, cause: str) -> LevelError:
    return LevelError(cause, cell[0] + 1, cell[1] + 1)


def _first_error(level: Level) -> LevelError | None:
    if max(level.width, level.height) > MAX_SIDE:
        size = f"{level.width} x {level.height}"
        return LevelError(f"the level is {size} squares; the limit is {MAX_SIDE} x {MAX_SIDE}")
    for row, line in enumerate(level.rows):
        if unknown := _UNKNOWN.search(line):
            return _error_at((row, unknown.start()), f"unknown character {unknown[0]!r}")
    text = str(level)
    players, boxes, goals = (_count(text, kind) for kind in (PLAYERS, BOXES, GOALS))
    if players == 0:
        return LevelError("the level has no player (@)")
    if players > 1:
        return _error_at(cells(level, PLAYERS)[1], "the level has a second player")
    if boxes == 0:
        return LevelError("the level has no boxes ($)")
    if boxes > MAX_BOXES:
        return LevelError(f"the level has {boxes:,} boxes; the limit is {MAX_BOXES:,}")
    if boxes != goals:
        surplus = cells(level, BOXES if boxes > goals else GOALS)[min(boxes, goals)]
        more = "boxes than goals" if boxes > goals else "goals than boxes"
        counts = f"{max(boxes, goals)} against {min(boxes, goals)}"
        return _error_at(surplus, f"the level has more {more}, {counts}")
    return None
