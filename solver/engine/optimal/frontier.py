"""The moves that wait to be tried: lowest f first, then in an order that finds a solution soon.

Within one f, moves are filed in cells by the progress of the position that they start from. Turns
go alternately to the best cell and to the next in rotation, so a dead end cannot hold the search.
A cell gives its lightest move first, and of those the newest.
"""

from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.optimal.buckets import Buckets

WEIGHTS = 128


class BucketFrontier:
    """`f` never falls, and rises by twos, since all solutions have the same parity."""

    def __init__(self, arena: Arena, cells: int) -> None:
        self.buckets = Buckets(arena)
        self.cells = cells
        self.lightest = self.buckets.arena.ints(cells)  # no lighter bucket of a cell has a move
        self.f = self.layer = self.turn = self.cursor = self.best = 0
        self.node = self.move = self.cell = self.weight = 0

    def add(self, f: int, cell: int, weight: int, node: int, move: int) -> None:
        """An f that is too low, or of the wrong parity, is rounded up."""
        layer = self.layer + max(f - self.f + 1, 0) // 2
        weight = min(weight, WEIGHTS - 1)
        self.buckets.widen((layer + 1) * self.cells * WEIGHTS)
        self.buckets.push((layer * self.cells + cell) * WEIGHTS + weight, node, move)
        if layer == self.layer:
            self.lightest[cell] = min(self.lightest[cell], weight)
            self.best = max(self.best, cell)

    def settle(self) -> bool:
        """Raise `f` to that of the next move. False if there is none."""
        if not self.buckets.count:
            return False
        while not self._has_move(self.best):
            self.best -= 1
            if self.best < 0:
                self.layer += 1
                self.f += 2
                self.best = self.cells - 1
                for cell in range(self.cells):
                    self.lightest[cell] = 0
        return True

    def take(self) -> None:
        """After `settle`, put the next move in `node`, `move`, `cell` and `weight`."""
        self.turn ^= 1
        cell = self.best
        if self.turn:
            while True:
                self.cursor = self.cursor - 1 if 0 < self.cursor <= self.best else self.best
                if self._has_move(self.cursor):
                    break
            cell = self.cursor
        self.cell, self.weight = cell, self.lightest[cell]
        self.buckets.pop((self.layer * self.cells + cell) * WEIGHTS + self.weight)
        self.node, self.move = self.buckets.first, self.buckets.second

    def _has_move(self, cell: int) -> bool:
        start, weight = (self.layer * self.cells + cell) * WEIGHTS, self.lightest[cell]
        while weight < WEIGHTS and not self.buckets.tops[start + weight]:
            weight += 1
        self.lightest[cell] = weight
        return weight < WEIGHTS
