"""Turns the moves of a search into LURD, filling in the walks by shortest paths."""

from sokoscope.solver.engine.board import Board
from sokoscope.solver.engine.codes import BOX, FREE, LETTERS
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.walk import Walk


class Tracer:
    def __init__(self, board: Board) -> None:
        self.position = WorkingPosition(board)
        self.walk = Walk(self.position)

    def trace_pushes(self, pushes: list[tuple[int, int]]) -> str:
        """The moves that make these pushes, each a square entered and a direction."""
        return self.trace([(0, at, way) for at, way in [(0, 0), *pushes]])

    def trace(self, path: list[tuple[int, int, int]]) -> str:
        """Play a path as `Nodes.path` gives it. Afterwards `position` is where it ends."""
        position = self.position
        board = position.board
        position.arrange(board.start_boxes, board.start_player)
        lurd = "".join([self._play(entered, direction) for _, entered, direction in path[1:]])
        boxes = [square for square in range(board.size) if position.cells[square] == BOX]
        position.arrange(boxes, position.player)
        return lurd

    def _play(self, entered: int, direction: int) -> str:
        position = self.position
        offset = position.board.step[direction]
        self.walk.flood_until(position.player, entered - offset)
        walked = "".join([LETTERS[way] for way in self.walk.directions_to(entered - offset)])
        position.player = entered
        if position.cells[entered] != BOX:
            return walked + LETTERS[direction]
        position.cells[entered] = FREE
        position.cells[entered + offset] = BOX
        return walked + LETTERS[direction].upper()
