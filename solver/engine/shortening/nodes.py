"""The nodes of one vicinity search: those that it has reached, and its frontier."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.hash_tables import KeyTable
from sokoscope.solver.engine.heap import BinaryHeap
from sokoscope.solver.engine.memory import Arena


class VicinityNodes:
    """Only a waiting state keeps its boxes, in a row of `layouts` that is then used again."""

    def __init__(self, arena: Arena, width: int) -> None:
        self.arena = arena
        self.width = width
        self.reached = KeyTable(arena)
        self.frontier = BinaryHeap(arena, False)
        # By node. The push that led to it took a box from `source` to `target`.
        self.g = self.arena.longs(0)
        self.parent = self.arena.ints(0)
        self.source = self.arena.ints(0)
        self.target = self.arena.ints(0)
        self.row = self.arena.ints(0)
        self.layouts = self.arena.shorts(0)
        self.free_rows = self.arena.ints(0)
        self.capacity = self.row_capacity = self.entries = self.rows = self.free_count = 0

    def clear(self) -> None:
        self.frontier.count = self.entries = self.rows = self.free_count = 0
        self.reached.clear()

    def offer(self, key: int, g: int, parent: int, source: int, target: int) -> int:
        """Queue a state if this is the best way to it. If it is new, where to write its boxes."""
        if self.entries == self.capacity:
            self._grow()
        offset, node = NONE, self.reached.claim(key, self.reached.count)
        if node == NONE:
            node = self.reached.count - 1
            self.row[node] = self._free_row()
            offset = self.row[node] * self.width
        elif self.g[node] <= g:
            return NONE
        self.g[node], self.parent[node] = g, parent
        self.source[node], self.target[node] = source, target
        self.frontier.push(g, node)
        self.entries += 1
        return offset

    def pop(self) -> int:
        """The cheapest waiting node, or NONE. Its boxes last until the next offer."""
        while self.frontier.count:
            g, node = self.frontier.keys[0], self.frontier.nodes[0]
            self.frontier.pop()
            if self.g[node] == g:  # otherwise a cheaper way has superseded this entry
                self.free_rows[self.free_count] = self.row[node]
                self.free_count += 1
                return node
        return NONE

    def _free_row(self) -> int:
        if self.free_count:
            self.free_count -= 1
            return self.free_rows[self.free_count]
        if self.rows == self.row_capacity:
            capacity = 2 * self.row_capacity + 64
            self.layouts = self.arena.resize_shorts(self.layouts, capacity * self.width)
            self.free_rows = self.arena.resize_ints(self.free_rows, capacity)
            self.row_capacity = capacity
        self.rows += 1
        return self.rows - 1

    def _grow(self) -> None:
        capacity = 2 * self.capacity + 1024
        self.g = self.arena.resize_longs(self.g, capacity)
        self.parent = self.arena.resize_ints(self.parent, capacity)
        self.source = self.arena.resize_ints(self.source, capacity)
        self.target = self.arena.resize_ints(self.target, capacity)
        self.row = self.arena.resize_ints(self.row, capacity)
        self.frontier.resize(capacity)
        self.capacity = capacity
