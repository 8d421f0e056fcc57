"""The moves that wait to be tried: lowest f first, then in an order that finds a solution soon.

Within one f, moves are filed in cells by the progress of the position that they start from. Turns
go alternately to the best cell and to the next in rotation, so a dead end cannot hold the search.
A cell gives first the move whose line changes box least often, and of those the newest.
"""

from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.optimal.buckets import Buckets

MOST_CHANGES = 128


class BucketFrontier:
    """`f` never falls, and rises by twos, since all solutions have the same parity."""

    def __init__(self, arena: Arena, cells: int) -> None:
        self.buckets = Buckets(arena)
        self.cells = cells
        self.fewest_changes = self.buckets.arena.ints(cells)  # no lower bucket of a cell has a move
        self.f = self.layer = self.rotates = self.cursor = self.best_cell = 0
        self.node = self.move = self.cell = self.changes = 0

    def add(self, f: int, cell: int, changes: int, node: int, move: int) -> None:
        """An f that is too low, or of the wrong parity, is rounded up."""
        layer = self.layer + max(f - self.f + 1, 0) // 2
        changes = min(changes, MOST_CHANGES - 1)
        self.buckets.widen(self._bucket(layer + 1, 0))
        self.buckets.push(self._bucket(layer, cell) + changes, node, move)
        if layer == self.layer:
            self.fewest_changes[cell] = min(self.fewest_changes[cell], changes)
            self.best_cell = max(self.best_cell, cell)

    def raise_f(self) -> bool:
        """Raise `f` to that of the next move. False if there is none."""
        if not self.buckets.count:
            return False
        while not self._has_move(self.best_cell):
            self.best_cell -= 1
            if self.best_cell < 0:
                self.layer += 1
                self.f += 2
                self.best_cell = self.cells - 1
                for cell in range(self.cells):
                    self.fewest_changes[cell] = 0
        return True

    def pop(self) -> None:
        """After `raise_f`, put the next move in `node`, `move`, `cell` and `changes`."""
        self.rotates ^= 1
        cell = self.best_cell
        if self.rotates:
            cell = self._next_in_rotation()
        self.cell, self.changes = cell, self.fewest_changes[cell]
        self.buckets.pop(self._bucket(self.layer, cell) + self.changes)
        self.node, self.move = self.buckets.first, self.buckets.second

    def _next_in_rotation(self) -> int:
        while True:
            self.cursor = self.cursor - 1 if 0 < self.cursor <= self.best_cell else self.best_cell
            if self._has_move(self.cursor):
                return self.cursor

    def _bucket(self, layer: int, cell: int) -> int:
        """The cell's first, for no changes. There is a layer for each f."""
        return (layer * self.cells + cell) * MOST_CHANGES

    def _has_move(self, cell: int) -> bool:
        start, changes = self._bucket(self.layer, cell), self.fewest_changes[cell]
        while changes < MOST_CHANGES and not self.buckets.tops[start + changes]:
            changes += 1
        self.fewest_changes[cell] = changes
        return changes < MOST_CHANGES
