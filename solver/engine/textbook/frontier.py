"""The nodes that wait to be expanded. Which leaves first is what makes the algorithm."""

import heapq

from sokoscope.solver.engine.codes import NONE, SUPERSEDED
from sokoscope.solver.engine.heap import BinaryHeap
from sokoscope.solver.engine.textbook.nodes import Nodes
from sokoscope.solver.engine.textbook.priority import Priority

H_BITS = 22
"""A key in the heap is f, and then so many bits of h to break ties."""


class Frontier:
    """A superseded node keeps its entry, and the search skips it when it comes up."""

    def __init__(self, nodes: Nodes) -> None:
        self.nodes = nodes

    def clear(self) -> None:
        raise NotImplementedError

    def reserve(self, more: int) -> None:
        """Make room for so many more nodes."""

    def add_from(self, first: int) -> None:
        """Take in the stored nodes from `first` on: the successors of one node."""

    def first(self) -> int:
        """The node that leaves next, or NONE."""
        return NONE

    def pop(self) -> None:
        """Remove that node."""

    def upcoming(self, limit: int) -> list[int]:
        """The nodes that leave next, in order."""
        raise NotImplementedError


class Queue(Frontier):
    """First in, first out: the store's own order."""

    def clear(self) -> None:
        self.head = 0

    def first(self) -> int:
        return self.head if self.head < self.nodes.count else NONE

    def pop(self) -> None:
        self.head += 1

    def upcoming(self, limit: int) -> list[int]:
        return list(range(self.head, self.nodes.count)[:limit])


class Stack(Frontier):
    """The successors of the latest node leave first. The flags order them among themselves."""

    def __init__(self, nodes: Nodes, low_h_first: bool, newest_first: bool) -> None:
        super().__init__(nodes)
        self.low_h_first = low_h_first
        self.newest_first = newest_first
        self.entries = self.nodes.board.arena.ints(0)
        self.count = self.capacity = 0

    def clear(self) -> None:
        self.count = 0
        self._resize(1)

    def reserve(self, more: int) -> None:
        if self.count + more > self.capacity:
            self._resize(2 * (self.count + more))

    def add_from(self, first: int) -> None:
        bottom = self.count
        for node in range(first, self.nodes.count):
            index = self.count
            self.count += 1
            while index > bottom and self._leaves_later(node, self.entries[index - 1]):
                self.entries[index] = self.entries[index - 1]
                index -= 1
            self.entries[index] = node

    def first(self) -> int:
        return self.entries[self.count - 1] if self.count else NONE

    def pop(self) -> None:
        self.count -= 1

    def upcoming(self, limit: int) -> list[int]:
        found: list[int] = []
        index = self.count
        while index and len(found) < limit:
            index -= 1
            if self.nodes.stage[self.entries[index]] != SUPERSEDED:
                found.append(self.entries[index])
        return found

    def _resize(self, capacity: int) -> None:
        self.entries = self.nodes.board.arena.resize_ints(self.entries, capacity)
        self.capacity = capacity

    def _leaves_later(self, newer: int, older: int) -> bool:
        if self.low_h_first and self.nodes.h[newer] != self.nodes.h[older]:
            return self.nodes.h[newer] > self.nodes.h[older]
        return not self.newest_first


class Heap(Frontier):
    """The lowest priority leaves first. The flags break ties."""

    def __init__(
        self, nodes: Nodes, priority: Priority, low_h_first: bool, newest_first: bool
    ) -> None:
        super().__init__(nodes)
        self.priority = priority
        self.low_h_first = low_h_first
        self.heap = BinaryHeap(self.nodes.board.arena, newest_first)
        self.capacity = 0

    def clear(self) -> None:
        self.heap.count = 0
        self._resize(1)

    def reserve(self, more: int) -> None:
        needed = self.heap.count + more
        if needed > self.capacity:
            self._resize(needed + needed // 4)

    def add_from(self, first: int) -> None:
        for node in range(first, self.nodes.count):
            h = self.nodes.h[node]
            key = self.priority.of(self.nodes.g[node], h, self.nodes.depth[node]) << H_BITS
            if self.low_h_first:
                key += min(h, (1 << H_BITS) - 1)
            self.heap.push(key, node)

    def first(self) -> int:
        return self.heap.nodes[0] if self.heap.count else NONE

    def pop(self) -> None:
        self.heap.pop()

    def upcoming(self, limit: int) -> list[int]:
        found: list[int] = []
        sign = -1 if self.heap.newest_first else 1
        edge = [(0, 0, 0)] if self.heap.count else []
        while edge and len(found) < limit:
            index = heapq.heappop(edge)[2]
            if self.nodes.stage[self.heap.nodes[index]] != SUPERSEDED:
                found.append(self.heap.nodes[index])
            for child in range(2 * index + 1, min(2 * index + 3, self.heap.count)):
                heapq.heappush(edge, (self.heap.keys[child], sign * self.heap.nodes[child], child))
        return found

    def _resize(self, capacity: int) -> None:
        self.heap.resize(capacity)
        self.capacity = capacity
