"""Walls in what no solution has a use for. Every square keeps its place."""

from collections.abc import Container

from sokoscope.solver.model.level import Cell, Level, inside


def cleaned(level: Level) -> Level:
    """Without empty dead ends, and without boxes that start on goals and can never move."""
    cells = {(row, column): level.rows[row][column] for row, column in inside(level)}
    for cell in _frozen_on_goals(cells):
        del cells[cell]
    _fill_dead_ends(cells)
    rows = (
        "".join(cells.get((row, column), "#") for column in range(level.width))
        for row in range(level.height)
    )
    return Level(tuple(rows))


def _axes(cell: Cell) -> tuple[tuple[Cell, Cell], tuple[Cell, Cell]]:
    row, column = cell
    return ((row - 1, column), (row + 1, column)), ((row, column - 1), (row, column + 1))


def _neighbours(cell: Cell, among: Container[Cell]) -> list[Cell]:
    return [beside for axis in _axes(cell) for beside in axis if beside in among]


def _fill_dead_ends(cells: dict[Cell, str]) -> None:
    """A box pushed into an empty dead end stays there, and no push can start from one."""
    pending = list(cells)
    while pending:
        ways = _neighbours(cell := pending.pop(), cells)
        if cells.get(cell) == " " and len(ways) <= 1 and all(cells[at] not in "$*" for at in ways):
            del cells[cell]
            pending += ways


def _frozen_on_goals(cells: dict[Cell, str]) -> set[Cell]:
    frozen = {cell for cell, character in cells.items() if character == "*"}
    pending = list(frozen)
    while pending:
        box = pending.pop()
        free = (all(at in cells and at not in frozen for at in axis) for axis in _axes(box))
        if box in frozen and any(free):
            frozen.remove(box)
            pending += _neighbours(box, frozen)
    return frozen
