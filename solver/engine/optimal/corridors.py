"""Two shapes of wall that spare the forward search some orders of the same pushes."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.optimal.stances import Stances


class Corridors:
    """`gate` has, by stance, the one push to make at once, or NONE.

    `tunnel` has, by `4 * square + direction`, whether a push from there is to be followed by
    another of the same box.
    """

    def __init__(self, stances: Stances, gates: bool, tunnels: bool) -> None:
        self.stances = stances
        self.board = self.stances.board
        self.gate = self.board.arena.ints(self.stances.count)
        self.tunnel = self.board.arena.flags(4 * self.board.size)
        for square in range(self.board.size):
            for stance in range(self.stances.first[square], self.stances.first[square + 1]):
                self.gate[stance] = self._only_push(square, stance) if gates else NONE
            if tunnels and self.board.floor[square]:
                for direction in range(4):
                    self.tunnel[4 * square + direction] = self._is_tunnel(square, direction)

    def _only_push(self, square: int, stance: int) -> int:
        """A box that must move, and can move only onto a square that it keeps the player from."""
        by_side, only = self.stances.by_side, NONE
        if self.board.goal[square]:
            return NONE
        for direction in range(4):
            behind = by_side[4 * square + (direction ^ 1)]
            if behind == stance and self.board.live[square + self.board.step[direction]]:
                if only != NONE or by_side[4 * square + direction] == stance:
                    return NONE
                only = direction
        return only

    def _is_tunnel(self, square: int, direction: int) -> bool:
        floor, across = self.board.floor, self.board.step[direction ^ 2]
        to = square + self.board.step[direction]
        if floor[square + across] or floor[square - across] or not floor[to]:
            return False
        return not self.board.goal[to] and not floor[to + across] & floor[to - across]
