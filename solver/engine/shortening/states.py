"""The states of one search for a shortcut, and the queue in which they wait."""

from sokoscope.solver.engine.codes import NONE
from sokoscope.solver.engine.memory import Arena
from sokoscope.solver.engine.shortening.table import Table

NODE_BITS = 22


class States:
    """Only a waiting state keeps its boxes, in a row of `layouts` that is then used again."""

    def __init__(self, arena: Arena, width: int) -> None:
        self.arena = arena
        self.width = width
        self.table = Table(arena)
        self.costs = self.arena.longs(0)
        self.links = self.arena.ints(0)  # parent, source, target and row, for each node
        self.heap = self.arena.longs(0)  # the cost above the node
        self.layouts = self.arena.shorts(0)
        self.free_rows = self.arena.ints(0)
        self.capacity = self.row_capacity = 0
        self.count = self.entries = self.waiting = self.rows = self.free_count = 0

    def clear(self) -> None:
        self.count = self.entries = self.waiting = self.rows = self.free_count = 0
        self.table.clear()

    def offer(self, key: int, cost: int, parent: int, source: int, target: int) -> int:
        """Queue a state if this is the best way to it. If it is new, where to write its boxes."""
        if self.entries == self.capacity:
            self._grow()
        offset, node = NONE, self.table.claim(key, self.count)
        if node == NONE:
            node = self.count
            self.count += 1
            row = self.links[4 * node + 3] = self._row()
            offset = row * self.width
        elif self.costs[node] <= cost:
            return NONE
        self.costs[node] = cost
        self.links[4 * node], self.links[4 * node + 1] = parent, source
        self.links[4 * node + 2] = target
        heap, entry, place = self.heap, cost << NODE_BITS | node, self.waiting
        self.entries += 1
        self.waiting += 1
        while place and heap[(place - 1) >> 1] > entry:
            heap[place] = heap[(place - 1) >> 1]
            place = (place - 1) >> 1
        heap[place] = entry
        return offset

    def take(self) -> int:
        """The cheapest waiting node, or NONE. Its boxes last until the next offer."""
        heap = self.heap
        while self.waiting:
            top = heap[0]
            self.waiting -= 1
            entry, place, child = heap[self.waiting], 0, 1
            while child < self.waiting:
                child += heap[child + 1] < heap[child]
                if entry <= heap[child]:
                    break
                heap[place] = heap[child]
                place, child = child, 2 * child + 1
            heap[place] = entry
            node = top & ((1 << NODE_BITS) - 1)
            if self.costs[node] == top >> NODE_BITS:
                self.free_rows[self.free_count] = self.links[4 * node + 3]
                self.free_count += 1
                return node
        return NONE

    def _row(self) -> int:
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
        self.costs = self.arena.resize_longs(self.costs, capacity)
        self.links = self.arena.resize_ints(self.links, 4 * capacity)
        self.heap = self.arena.resize_longs(self.heap, capacity)
        self.capacity = capacity
