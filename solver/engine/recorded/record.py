"""One line with a position, on its way from the scanner to the linker."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.recorded.codes import ABSENT
from sokoscope.solver.model.limits import MAX_BOXES

MOST_CELLS = MAX_BOXES + 2
"""The player, and one box more than any level has."""


class PositionRecord:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.cells = self.arena.ints(2 * MOST_CELLS)  # as Places takes them
        self.number = self.word = 0
        self.clear()

    def clear(self) -> None:
        self.count = self.why = 0
        self.g = self.h = self.f = ABSENT
        self.node = NONE

    def add_cell(self, row: int, column: int) -> None:
        if self.count < MOST_CELLS:
            self.cells[2 * self.count] = row
            self.cells[2 * self.count + 1] = column
            self.count += 1

    def hold(self, cells: list[tuple[int, int]]) -> None:
        self.clear()
        for row, column in cells:
            self.add_cell(row, column)
