"""Walls in what no solution has a use for. Every square keeps its place."""

from sokoscope.solver.level import Cell, Level, inside


def cleaned(level: Level) -> Level:
    """Without empty dead ends, and without boxes that start on goals and can never move."""
    cells = {(row, column): level.rows[row][column] for row, column in inside(level)}
    while useless := _dead_ends(cells) | _frozen_on_goals(cells):
        cells = {cell: character for cell, character in cells.items() if cell not in useless}
    rows = (
        "".join(cells.get((row, column), "#") for column in range(level.width))
        for row in range(level.height)
    )
    return Level(tuple(rows))


def _axes(cell: Cell) -> tuple[tuple[Cell, Cell], tuple[Cell, Cell]]:
    row, column = cell
    return ((row - 1, column), (row + 1, column)), ((row, column - 1), (row, column + 1))


def _dead_ends(cells: dict[Cell, str]) -> set[Cell]:
    """A box pushed into an empty dead end stays there, and no push can start from one."""
    ends = set()
    for cell in [cell for cell, character in cells.items() if character == " "]:
        ways = [beside for axis in _axes(cell) for beside in axis if beside in cells]
        if len(ways) <= 1 and not any(cells[way] in "$*" for way in ways):
            ends.add(cell)
    return ends


def _frozen_on_goals(cells: dict[Cell, str]) -> set[Cell]:
    frozen = {cell for cell, character in cells.items() if character == "*"}

    def can_move(box: Cell) -> bool:
        return any(all(at in cells and at not in frozen for at in axis) for axis in _axes(box))

    while movable := set(filter(can_move, frozen)):
        frozen -= movable
    return frozen
