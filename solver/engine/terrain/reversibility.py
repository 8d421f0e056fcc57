"""Which moves could be taken back, were the box alone."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import INFINITE
from sokoscope.solver.engine.terrain.lone_box import LoneBox


class Reversibility:
    def __init__(self, board: Board) -> None:
        self.lone = LoneBox(board)
        self.size = board.size
        self.known = self.lone.board.arena.flags(self.size)
        self.possible = self.lone.board.arena.flags(self.size * self.size)

    def row(self, source: int) -> int:
        """Where in `possible` to find, by square, whether a box can be pushed back to `source`."""
        offset = source * self.size
        if not self.known[source]:
            self.lone.measure([source], True)
            for square in range(self.size):
                self.possible[offset + square] = self.lone.distance[square] < INFINITE
            self.known[source] = True
        return offset
