"""How many boxes stand on targets without being in the way of any that must be filled sooner."""

from sokoscope.solver.engine.codes import BOX, FREE, INFINITE, NONE
from sokoscope.solver.engine.optimal.cost_matrix import CostMatrix
from sokoscope.solver.engine.position import WorkingPosition
from sokoscope.solver.engine.terrain.lone_box import LoneBox

MOST_WORK = 1 << 22


class FillOrder:
    """Peels the targets in rounds: each takes those that could be filled last at least detour.

    A target then waits for those of later rounds that lie within two squares in a line.
    """

    def __init__(self, costs: CostMatrix, position: WorkingPosition) -> None:
        self.position = position
        self.board = self.position.board
        self.count = self.board.goal_count
        self.squares = self.board.arena.ints(self.count)  # the first to be filled come first
        self.waits_for = self.board.arena.ints(9 * self.count)  # each list ends with NONE
        self.packed = self.board.arena.flags(self.board.size)
        earlier: set[int] = set()
        place = 0
        for batch in reversed(self._peel(costs)):
            for square in batch:
                self._enter(place, square, earlier)
                place += 1
            earlier.update(batch)

    def _enter(self, place: int, square: int, earlier: set[int]) -> None:
        self.squares[place] = square
        at = 9 * place
        for direction in range(4):
            for reach in range(1, 3):
                near = square + reach * self.board.step[direction]
                if not self.board.floor[near]:
                    break
                if near in earlier:
                    self.waits_for[at] = near
                    at += 1
        self.waits_for[at] = NONE

    def _peel(self, costs: CostMatrix) -> list[list[int]]:
        lone, left = LoneBox(self.board), costs.targets
        rounds: list[list[int]] = []
        sources = sorted(set(costs.origins) - set(left))
        lone.measure(sources, costs.backward)
        direct = [lone.distance[square] for square in range(self.board.size)]
        while left and len(rounds) < MOST_WORK // (40 * self.board.size):
            self.board.deadline.spend(28 * self.board.size + 40 * len(left))
            lone.wall_off(left)
            lone.measure(sources, costs.backward)
            detours = {at: self._arrival(lone, at, costs.backward) - direct[at] for at in left}
            least = min(detours.values())
            rounds.append([at for at in left if detours[at] == least])
            left = [at for at in left if detours[at] > least]
        return [*rounds, left]

    def _arrival(self, lone: LoneBox, target: int, backward: bool) -> int:
        """The fewest moves onto a target that `lone` takes for a wall."""
        fewest = INFINITE
        for side in range(4):
            beside = target + self.board.step[side]
            if not backward:
                fewest = min(fewest, lone.side_distance[4 * beside + side] + 1)
            elif lone.cells[target - self.board.step[side]] == FREE:
                fewest = min(fewest, lone.distance[beside] + 1)
        return fewest

    def progress(self) -> int:
        total = 0
        for place in range(self.count):
            square, at = self.squares[place], 9 * place
            packed = self.position.cells[square] == BOX
            while packed and self.waits_for[at] != NONE:
                packed = self.packed[self.waits_for[at]] != 0
                at += 1
            self.packed[square] = packed
            total += packed
        return total
