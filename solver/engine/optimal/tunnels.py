"""A push out of a tunnel square that achieves nothing by itself can wait for the box's next push.

So the two are made as one move.
"""

from sokoscope.solver.engine.codes import FREE
from sokoscope.solver.engine.position import WorkingPosition


class Tunnels:
    def __init__(self, position: WorkingPosition) -> None:
        self.position = position
        self.board = self.position.board

    def run_length(self, square: int, direction: int) -> int:
        """How many pushes to make at once. It ends on whatever is in the way, if anything is."""
        length = 1
        while self._is_idle(square, direction):
            square += self.board.step[direction]
            if self.position.cells[square] != FREE:
                break
            length += 1
        return length

    def _is_idle(self, square: int, direction: int) -> bool:
        """From between two walls, onto a square that is no goal and allows no push sideways."""
        floor, across = self.board.floor, self.board.step[direction ^ 2]
        to = square + self.board.step[direction]
        if floor[square + across] or floor[square - across] or not floor[to]:
            return False
        return not self.board.goal[to] and not floor[to + across] & floor[to - across]
