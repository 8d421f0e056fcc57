"""What the dialects share: drawing a board from its squares, and testing its outer wall."""

from collections.abc import Collection

from sokoscope.solver.formats.boards import normalise
from sokoscope.solver.model.level import Cell, Level


def is_open(rows: list[str]) -> bool:
    """Whether the rows are a valid level with a gap in its outer wall."""
    return bool(Level(normalise("\n".join(rows))).warnings)


def is_closed(rows: list[str]) -> bool:
    """Whether the rows are a valid level with a whole outer wall."""
    level = Level(normalise("\n".join(rows)))
    return not (level.error or level.warnings)


def fenced(rows: list[str]) -> list[str]:
    """A full grid needs no outer wall, but text does: floor at the edge of a text is dropped."""
    if len(set(map(len, rows))) > 1 or not is_open(rows):
        return rows
    wall = "#" * (len(rows[0]) + 2)
    return [wall, *(f"#{row}#" for row in rows), wall]


def drawn(
    rows: range,
    columns: range,
    *,
    walls: Collection[Cell],
    boxes: Collection[Cell],
    goals: Collection[Cell],
    player: Cell,
) -> str:
    def character(cell: Cell) -> str:
        if cell in walls:
            return "#"
        return ("$*" if cell in boxes else "@+" if cell == player else "-.")[cell in goals]

    return "\n".join(fenced(["".join(character((y, x)) for x in columns) for y in rows]))
