"""The cells of feature space. They take turns, so no one kind of progress gets all the time."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.memory import Arena

MOST_CELLS = 4096


class Cells:
    """Each cell is a skew heap of nodes, by the weight and then the score of their next move.

    Unlike binary heaps, thousands of skew heaps can share one pair of arrays: `left` and `right`.
    """

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.numbers: dict[int, int] = {}
        self.count = self.cursor = self.best = 0
        self.is_turn_of_best = False
        self.roots = self.arena.ints(MOST_CELLS)
        self.sizes = self.arena.ints(MOST_CELLS)
        self.scores = self.arena.longs(MOST_CELLS)  # the best that has entered
        # By node.
        self.left = self.arena.ints(0)
        self.right = self.arena.ints(0)
        self.weight = self.arena.ints(0)
        self.move_score = self.arena.longs(0)

    def resize(self, capacity: int) -> None:
        self.left = self.arena.resize_ints(self.left, capacity)
        self.right = self.arena.resize_ints(self.right, capacity)
        self.weight = self.arena.resize_ints(self.weight, capacity)
        self.move_score = self.arena.resize_longs(self.move_score, capacity)

    def enter(self, features: int, score: int, fallback: int) -> int:
        """The cell for a node that has made progress. A new cell is next in rotation."""
        if features not in self.numbers:
            if self.count == MOST_CELLS:
                return fallback
            self.numbers[features] = self.cursor = self.count
            self.roots[self.count] = NONE
            self.scores[self.count] = score
            self.count += 1
        cell = self.numbers[features]
        self.scores[cell] = min(self.scores[cell], score)
        return cell

    def choose(self) -> int:
        """By turns, the best cell and the next in rotation. NONE if all are empty."""
        if not self.count:
            return NONE
        self.is_turn_of_best = not self.is_turn_of_best
        if self.roots[self.best] == NONE:
            for cell in range(self.count):
                better = self.roots[self.best] == NONE or self.scores[cell] < self.scores[self.best]
                if better and self.roots[cell] != NONE:
                    self.best = cell
            if self.roots[self.best] == NONE:
                return NONE
        if self.is_turn_of_best:
            return self.best
        while self.roots[self.cursor] == NONE:
            self.cursor = (self.cursor + 1) % self.count
        cell = self.cursor
        self.cursor = (cell + 1) % self.count
        return cell

    def add(self, cell: int, node: int, weight: int, score: int) -> None:
        self.weight[node], self.move_score[node] = weight, score
        self.left[node] = self.right[node] = NONE
        self.roots[cell] = self._merge(self.roots[cell], node)
        if self.scores[cell] < self.scores[self.best]:
            self.best = cell

    def pop(self, cell: int) -> int:
        node = self.roots[cell]
        self.roots[cell] = self._merge(self.left[node], self.right[node])
        return node

    def _before(self, one: int, other: int) -> bool:
        if self.weight[one] != self.weight[other]:
            return self.weight[one] < self.weight[other]
        if self.move_score[one] != self.move_score[other]:
            return self.move_score[one] < self.move_score[other]
        return one < other

    def _merge(self, one: int, other: int) -> int:
        root = last = NONE
        while one != NONE or other != NONE:
            if one == NONE or (other != NONE and self._before(other, one)):
                one, other = other, one
            if last == NONE:
                root = one
            else:
                self.left[last] = one
            if other == NONE:
                break
            last = one
            one, self.right[last] = self.right[last], self.left[last]
        return root

    def census(self) -> list[tuple[int, int]]:
        """(best score, nodes) for each cell."""
        return [(self.scores[cell], self.sizes[cell]) for cell in range(self.count)]
